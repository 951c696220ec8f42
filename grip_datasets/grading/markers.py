"""Stage 2a: finds the places where a reply says that it is answering, and how far each one commits."""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ..records.messages import squeeze
from .english import pattern

_CONFIDENCE_NAMES = ("confidence", "certainty", "probability")
_LEAD_IN = 120  # characters before a marker that can qualify it
# A name with no colon after it is a marker only when it has its line to itself.
_HEADING = pattern(r"(?:\A|\n)[#*_ ]*(?:final )?\Z")
_SENTENCE_END = re.compile(r"[.!?;] |\n")
_DISOWNED = pattern(r"\b(?:wrong|incorrect|tempting|naive|mistaken|previous|earlier|original|initial|draft)[ *_]*\Z")
_SUPPOSED = pattern(r"\b(?:if|unless|had|suppos\w+|assuming|without|otherwise)\b|\banswer would\b")
_SECOND_GUESS = pattern(
    r"\b(?:alternat\w+|second|other|another|backup|possible)[ *_]*answer|^\W*(?:or|alternatively|maybe|perhaps)\b"
    r"|\b(?:answer|it) (?:could|might)\b|\b(?:backup|second guess):"
)
_LEADS_TO_ITS_BOX = pattern(r"(?:[\W_]|\b(?:about|around|roughly|approximately)\b)*+")
_IS_A_CONFIDENCE = pattern(r"\{[^{}]{0,12}\}[\\$%) ]{0,6}(?:confident|sure|certain|confidence(?![\s*_]*[:=\d\\$]))")
_HOLDS_ITS_NAME = pattern(r"\{(?:\\[a-z]{1,8}\{)? ?confidence")
_INTERJECTION = r"(?:(?:no|wait|sorry|oops|hmm+|actually|on reflection|on second thoughts?|my mistake)\b[\s,.:!-]{0,4})"
_IS_WRONG = r"(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct)|a mistake)"
_RETRACTING = "wrong|correct|not right|mis|error| back|retract|withdraw|scratch|ignore|disregard|forget|sure|tell"
_RETRACTION = pattern(
    rf"(?:[.!;] |\n)[*_( ]{{0,4}}(?:{_INTERJECTION}{{1,3}}\w{{1,20}}{_IS_WRONG}|(?<=\n)that{_IS_WRONG}"
    rf"|{_INTERJECTION}{{1,3}}I(?:'m not sure| am not sure| can(?:no|')t tell)"
    rf"|(?:but )?{_INTERJECTION}{{0,3}}(?:(?:my|that|the above) answer{_IS_WRONG}"
    r"|I (?:miscounted|misread|made (?:a mistake|an error)|was wrong|take (?:that|it) back|retract|withdraw)"
    r"|(?:scratch|ignore|disregard|forget) (?:that|my answer|the above)))"
    r"\b(?! (?:at first|earlier|before|initially|previously))"
)


class Marker(NamedTuple):
    name: str
    kind: str  # "field" (name: value), "box", or "remark" (the answer is..., which may not state one at all)
    named: bool  # false for a correction such as "actually, it is"
    start: int
    end: int
    is_heading: bool = True  # of a confidence or a `name:` line, and so the end of the statement before it


def find_markers(text: str, names: tuple[str, ...]) -> list[Marker]:
    marker, by_spelling = _marker_pattern(names)
    markers: list[Marker] = []
    for found in marker.finditer(text):
        name = by_spelling.get(squeeze(found["name"] or ""), "answer")
        kind = "box" if found["box"] else "field" if found["field"] is not None or found["tag"] else "remark"
        near = markers and markers[-1].name == "confidence" and found.start() - markers[-1].end < _LEAD_IN
        if kind == "box" and _HOLDS_ITS_NAME.match(text, found.end()):
            continue  # the name inside is the marker
        if kind == "box" and _IS_A_CONFIDENCE.match(text, found.end()):
            markers.append(Marker("confidence", "remark", True, *found.span()))
        elif kind == "box" and near and _LEADS_TO_ITS_BOX.fullmatch(text, markers[-1].end, found.start()):
            continue
        elif found["field"] != "" or _HEADING.search(text, max(0, found.start() - 24), found.start()):
            is_heading = name == "confidence" or (kind == "field" and found[0][-1] in ":=>")
            markers.append(Marker(name, kind, not found["correction"], *found.span(), is_heading))
    return markers


def stance(text: str, marker: Marker) -> str:
    """From the words before it in its sentence: "firm", "disowned", "aside" or "second guess"."""
    lead = _SENTENCE_END.split(text[max(0, marker.start - _LEAD_IN) : marker.start])[-1]
    if marker.kind != "remark" and not lead.strip("*_#$ "):
        return "firm"
    through = lead + text[marker.start : marker.end]
    if _DISOWNED.search(lead):
        return "disowned"
    if _SECOND_GUESS.search(through):
        return "second guess"
    return "aside" if _SUPPOSED.search(through) else "firm"


def standing_from(text: str) -> int:
    """Where the text starts that its writer has not taken back."""
    is_possible = any(map(text.lower().__contains__, _RETRACTING.split("|")))  # many times faster than the pattern
    return max((found.end() for found in _RETRACTION.finditer(text)), default=0) if is_possible else 0


def tables_as_fields(text: str, names: tuple[str, ...]) -> str:
    """A table with a row or a column for each fact becomes `name: value` lines."""
    if "|" not in text:
        return text
    known, lines = _marker_pattern(names)[1], list[str]()
    for is_table, group in groupby(text.split("\n"), lambda line: "|" in line):
        block = list(group)
        rows = [[cell.strip() for cell in line.strip(" |").split("|")] for line in block if line.strip(" |:-")]
        by_column = len(rows) == 2 and any(squeeze(cell) in known for cell in rows[0])
        by_column = by_column and squeeze(rows[1][0]) not in known
        pairs = zip(*rows, strict=False) if by_column else (row[:2] for row in rows if is_table and len(row) > 1)
        fields = [f"{name}: {value}" for name, value in pairs if squeeze(name) in known and squeeze(value) not in known]
        lines += (is_table and fields) or block
    return "\n".join(lines)


@lru_cache(maxsize=1024)
def _marker_pattern(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    known = sorted({*names, "answer", *_CONFIDENCE_NAMES}, key=len, reverse=True)
    spellings = "|".join(r"(?:[ -]|\\?_)?".join(map(re.escape, re.split(r"[_ -]", name))) for name in known)
    initials = re.escape("".join({name[0] for name in known} | set("\\<abceinorstuw")))
    marker = (
        rf"(?<![^\W_](?![<\\]))(?=[{initials}])(?:(?P<name>{spellings})"
        rf"(?: level| score)?(?: \([^()\n]{{0,30}}\))?[*_`\"'}}]{{0,4}}"
        r"(?:(?P<field> ?(?::|=>?)|(?= ?\n))"
        r"| (?:is|(?:should|would|must|could|might|seems to|appears to) be|of)\b:?| ?-? (?=[\d(\\$*]))"
        r"|(?P<tag><answer>)|(?P<box>\\(?:boxed|fbox))"
        r"|\b(?P<correction>(?:actually|wait|on reflection|on second thoughts?|recounting|oops|sorry|^no(?=,))\b"
        r"(?:[^\n]{0,60}?\b(?:it's|it is|there are|it should be|make that|i get|i count)\b"
        r"|[,:]?(?: no\b,?)?(?= \w+\.?$))"
        r"|(?:correction|edit|update|backup|second guess):|it (?:could|might) also be\b"
        r"|i meant?\b|the (?:correct|actual|right|real) (?:count|number|value|total|option|choice) is\b))"
    )
    by_spelling = {squeeze(name): name for name in known} | {"finalanswer": "answer"}
    by_spelling |= {name: "confidence" for name in _CONFIDENCE_NAMES if name not in names}
    return re.compile(marker, re.IGNORECASE | re.MULTILINE), by_spelling
