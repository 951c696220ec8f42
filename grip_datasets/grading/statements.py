"""Finds where a reply states each answer. The last statement decides."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..records.facts import Boxes, Fact, Value
from .markup import plain, visible_text
from .values import REFUSAL, is_bare, stated_value

LONGEST_STATEMENT = 400  # characters; bounding it keeps grading linear
_LONGEST_BOX_LIST = 4000
_LONGEST_BARE_REPLY = 30  # words
_MOST_PASSING_REMARKS = 6
_COUNT = Fact("answer", "integer", 0)

_BULLET = re.compile(r"^\s*(?:[-*•] |\d{1,2}[.)] (?=\S))")
# A name with no colon after it is a marker only when it has its line to itself.
_HEADING = re.compile(r"(?:\A|\n)[#*_ ]*(?:final )?\Z", re.IGNORECASE)
_SECOND_THOUGHT = re.compile(r"\s*\(?(?:or|alternatively)\b", re.IGNORECASE)
_HYPOTHETICAL = re.compile(r"^[^.]*\b(?:if|unless|had)\b", re.IGNORECASE)
_CONCLUSION = re.compile(
    r"(?:^|[.!] )\W*(?:so|therefore|thus|hence|in conclusion|in total|overall)\b(.*)", re.IGNORECASE
)
_NO_ANSWER_YET = re.compile(r"\b(?:sorry|apologi[sz]e|i can(?:no|')t|let me|let's|i need|please)\b|\?", re.IGNORECASE)
_CONFIDENCE = re.compile(
    r"\D{0,16}?(?<![-\d.])(\d*\.?\d+) ?(%|percent|(?:/|out of) ?[1-9]\d*)?(?! ?(?:-|to|or) ?\d|\.?\d)"
)


class Marker(NamedTuple):
    name: str
    kind: str  # "field" (name: value), "box", or "remark" (the answer is..., which may not state one at all)
    named: bool  # false for a correction such as "actually, it is"
    start: int
    end: int


def find_answers(reply: str, key: Sequence[Fact]) -> tuple[list[Value], float | None]:
    """What the reply states for each fact (None where it commits to nothing), and its confidence."""
    text = visible_text(reply)
    markers = _find_markers(text, tuple(fact.name for fact in key))
    confidence = _confidence(text, markers)
    if key[0].type == "boxes" and len(key) == 1:
        return [_boxes(text, markers)], confidence
    if len(key) == 1:
        own = [marker for marker in markers if marker.name != "confidence"]
        try:
            return [_last_value(text, own, markers, key[0])], confidence
        except LookupError:
            return [_unmarked_value(_without_confidence(text, markers), key[0])], confidence
    if not any(marker.name not in ("answer", "confidence") for marker in markers):
        return _values_in_order(text, markers, key), confidence
    return [_named_value(text, markers, fact) for fact in key], confidence


def _find_markers(text: str, names: tuple[str, ...]) -> list[Marker]:
    pattern, by_spelling = _marker_pattern(names)
    markers = []
    for found in pattern.finditer(text):
        name = by_spelling.get(_squeeze(found["name"] or ""), "answer")
        kind = "box" if found["box"] else "field" if found["field"] is not None or found["tag"] else "remark"
        if found["field"] != "" or _HEADING.search(text, max(0, found.start() - 24), found.start()):
            markers.append(Marker(name, kind, not found["correction"], *found.span()))
    return markers


@lru_cache(maxsize=1024)
def _marker_pattern(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    known = sorted({*names, "answer", "confidence"}, key=len, reverse=True)
    spellings = "|".join(r"(?:[ -]|\\?_)?".join(map(re.escape, re.split(r"[_ -]", name))) for name in known)
    initials = re.escape("".join({name[0] for name in known} | set("\\<acwi")))
    pattern = (
        rf"(?=[{initials}])(?:(?<![^\W_])(?P<name>{spellings})"
        rf"(?: level| score)?(?: \([^()\n]{{0,30}}\))?[*_`\"'}}]{{0,4}}"
        r"(?:(?P<field> ?(?::|=>?)|(?= ?\n))"
        r"| (?:is|(?:should|would|must|could|might|seems to|appears to) be|of)\b:?| ?-? (?=[\d(\\$*]))"
        r"|(?P<tag><answer>)|(?P<box>\\(?:boxed|fbox)|<\|begin_of_box\|>)"
        r"|\b(?P<correction>(?:actually|wait)\b[^\n]{0,60}?\b(?:it's|it is|there are|it should be|make that)\b"
        r"|correction:|i meant?\b))"
    )
    return re.compile(pattern, re.IGNORECASE), {_squeeze(name): name for name in known}


def _squeeze(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _last_value(text: str, own: list[Marker], markers: list[Marker], fact: Fact) -> Value:
    """Raises LookupError when no marker states anything."""
    firm = next((place for place in reversed(range(len(own))) if own[place].kind != "remark"), -1)
    for marker in reversed(own[firm + 1 :][-_MOST_PASSING_REMARKS:]):
        statement = _statement(text, marker, markers, fact)
        if _HYPOTHETICAL.search(statement) or (not marker.named and len(statement.partition(". ")[0].split()) > 4):
            continue
        try:
            return stated_value(statement, fact, must_lead=True)
        except LookupError:
            continue
    if firm < 0:
        raise LookupError(fact.name)
    marker = own[firm]
    if marker.kind == "box":
        return stated_value(_boxes_on_line(text, marker), fact)
    return stated_value(_statement(text, marker, markers, fact), fact)


def _named_value(text: str, markers: list[Marker], fact: Fact) -> Value:
    own = [marker for marker in markers if marker.name == fact.name]
    # A fact's name is an ordinary word, so prose about it never overrides its own line.
    fields = [marker for marker in own if _ends_statement(text, marker)]
    try:
        return _last_value(text, fields or own, markers, fact)
    except LookupError:
        return None


def _statement(text: str, marker: Marker, markers: list[Marker], fact: Fact) -> str:
    """The rest of the marker's line, or the list under it, up to the next field."""
    end = marker.end + LONGEST_STATEMENT
    following = (m.start for m in markers if m.start >= marker.end and m.kind != "box" and _ends_statement(text, m))
    rest = text[marker.end : min(end, next(following, end))].partition("</answer>")[0]
    first, *lines = re.split(r'(?<=["\]\d]),\s*"(?!y")\w+" ?:', rest)[0].split("\n")
    first = first.strip()
    one_a_line = (
        fact.type in ("set", "ordering") and lines and all(len(line.split()) in (1, 2) for line in (first, lines[0]))
    )
    if first.strip("*_`$:[\\") and not first.endswith((",", "[", ":")) and not one_a_line:
        return f"{first} {lines[0]}" if lines and _SECOND_THOUGHT.match(lines[0]) else first
    items: list[str] = []
    for line in lines:
        if line.strip(" *_`$[]\\") and not line.startswith("```"):
            if items and not _BULLET.match(line) and len(line.split()) > 3:
                break
            items.append(_BULLET.sub("", line).strip(" ,"))
        elif items:
            break
    return f"{first} {', '.join(items)}".strip()


def _ends_statement(text: str, marker: Marker) -> bool:
    return marker.name == "confidence" or (marker.kind == "field" and text[marker.end - 1] in ":=>")


def _boxes_on_line(text: str, marker: Marker) -> str:
    """The last box, with whatever on its line offers an alternative to it or continues its list."""
    before = text[max(0, marker.start - LONGEST_STATEMENT) : marker.start].rpartition("\n")[2]
    after = text[marker.end : marker.end + LONGEST_STATEMENT].partition("<|end_of_box|>")[0]
    depth, close = 0, len(after)
    for place, character in enumerate(after):
        depth += (character == "{") - (character == "}")
        if character == "}" and not depth:
            close = place + 1
            break
    earlier = re.search(r"(?:\\boxed\{[^{}]*\}[$, >]*(?:and |or )?\$?)+$|\b(?:or|not) \W*$", before)
    later = re.match(r"[$\\)\], (]*(?:or|maybe|possibly)\b.*", after[close:])
    return (earlier[0] if earlier else "") + after[:close] + (later[0] if later else "")


def _without_confidence(text: str, markers: list[Marker]) -> str:
    last = next((marker for marker in reversed(markers) if marker.name == "confidence"), None)
    return text[: last.start] + text[last.end :].partition("\n")[2] if last else text


def _unmarked_value(text: str, fact: Fact) -> Value:
    """With no marker, only a short reply, a bare first or last line, or a closing conclusion is an answer."""
    lines = [line.strip() for line in text.split("\n") if line.strip(" \t`*$[]\\")]
    if not lines or REFUSAL.search(text):
        return None
    last = lines[-1][-LONGEST_STATEMENT:]
    if conclusion := _CONCLUSION.search(last):
        return stated_value(conclusion[1], fact)
    short = len(text) <= LONGEST_STATEMENT
    if short and all(is_bare(_BULLET.sub("", line), fact) for line in lines):
        return stated_value(", ".join(_BULLET.sub("", line) for line in lines), fact)
    for line, neighbours in ((lines[-1], lines[-2:-1]), (lines[0], lines[1:2])):
        alone = not _BULLET.match(line) and not any(is_bare(n[:LONGEST_STATEMENT], fact) for n in neighbours)
        if len(lines) > 1 and alone and len(line.split()) <= 12 and is_bare(line[:LONGEST_STATEMENT], fact):
            return stated_value(line[:LONGEST_STATEMENT], fact)
    if short and len(text.split()) <= _LONGEST_BARE_REPLY and not _NO_ANSWER_YET.search(text):
        return stated_value(" ".join(_BULLET.sub(", ", line) for line in lines), fact)
    return None


def _values_in_order(text: str, markers: list[Marker], key: Sequence[Fact]) -> list[Value]:
    """Several facts given without their names, as in "Answer: left, 3"."""
    last = next((marker for marker in reversed(markers) if marker.name == "answer"), None)
    statement = _statement(text, last, markers, key[0]) if last else _without_confidence(text, markers).strip()
    parts = re.split(r"[;\n]" if re.search(r"[;\n]", statement) else ",", statement)
    if len(statement) <= LONGEST_STATEMENT and len(parts) == len(key):
        pairs = list(zip(parts, key, strict=True))
        distinct = len({fact.vocabulary for fact in key}) > 1 or not key[0].vocabulary
        if distinct and all(is_bare(part, fact) for part, fact in pairs):
            return [stated_value(part, fact) for part, fact in pairs]
    return [None] * len(key)


def _boxes(text: str, markers: list[Marker]) -> Boxes | None:
    at = max(text.rfind('annotation"'), text.rfind("annotation'"), text.rfind("annotation:"))
    evidence = (
        re.match(r"annotation['\"]?\s*:\s*(\[.*)", text[at : at + _LONGEST_BOX_LIST], re.DOTALL) if at >= 0 else None
    )
    try:
        count = _last_value(text, [marker for marker in markers if marker.name == "answer"], markers, _COUNT)
        listed = json.JSONDecoder().raw_decode(evidence[1])[0] if evidence else None
        boxes = tuple((float(x0), float(y0), float(x1), float(y1)) for x0, y0, x1, y1 in listed)  # type: ignore[union-attr]
    except (LookupError, ValueError, TypeError, RecursionError, OverflowError):
        return None
    return None if count is None else Boxes(boxes, count)


def _confidence(text: str, markers: list[Marker]) -> float | None:
    own = [marker for marker in markers if marker.name == "confidence"]
    last = next((marker for marker in reversed(own) if marker.kind == "field"), own[-1] if own else None)
    found = _CONFIDENCE.match(plain(text[last.end : last.end + 60].lstrip().partition("\n")[0])) if last else None
    if not found:
        return None
    value, unit = float(found[1]), found[2] or ""
    scale = re.search(r"\d+", unit)
    value /= int(scale[0]) if scale else 100 if unit or value > 10 else 1
    return value if value <= 1 else None
