"""Stage 2b: picks the statement that decides each fact. It is the last firm one that the reply has not taken back."""

import re
from collections.abc import Sequence
from contextlib import suppress

from ..records.facts import Boxes, Fact, Value, integer
from .english import pattern, role_after
from .evidence import find_boxes
from .markers import Marker, find_markers, stance, standing_from, tables_as_fields
from .markup import plain, visible_text
from .mentions import find_mentions, spell_in_digits
from .values import REFUSAL, is_bare, stated_value

LONGEST_STATEMENT = 400  # characters
_MOST_STATEMENTS = 16  # that are read for one fact; with the bound above, it keeps grading linear
_LONGEST_BARE_REPLY = 30  # words
_BULLET = re.compile(r"^\s*(?:[-*•] |\d{1,2}[.)] (?=\S))")
_SECOND_THOUGHT = pattern(r"\s*\(?(?:or|alternatively)\b")
_HYPOTHETICAL = pattern(r"^[^.]*\b(?:if|unless|had)\b")
_CONCLUSION = pattern(r"(?:^|[.!,;] )\W*+(?:so|therefore|thus|hence|in conclusion|in total|overall)\b(.*)")
_NO_ANSWER_YET = pattern(r"\b(?:sorry|apologi[sz]e|i can(?:no|')t|let me|let's|i need|please)\b|\?|\w\(\w+=")
_CONFIDENCE = re.compile(
    r"\D{0,16}?(?<![-\d.])(\d*\.?\d+) ?(%|percent|(?:/|out of) ?[1-9]\d*)?(?! ?(?:-|to|or) ?\d|\.?\d)"
)
_SIGN_OFF = pattern(
    r"(?m)(?:(?<=[.!] )|^)\W{0,4}(?:(?:please )?let me know|(?:i )?hope (?:this|that)|feel free|would you like"
    r"|is there anything|if you (?:have|need|want|would))\b.*"
)
# What stands beside a box and changes its meaning: more of a list, an alternative, a bound, a sign or a factor.
_BEFORE_A_BOX = pattern(
    r"(?:\\boxed\{[^{}]*+\}[$, >=/]*+(?:(?:and|or|to) \$?)?)++$|\d ?(?:-|to) ?\$?$|-$"
    r"|(?:\b(?:or|not|at least|at most|than|up to|between|minus|before|after|past|nicht|pas|non|не)|\\[gln]eq?"
    r"|[<>≥≤](?<![-=]>))\W*+$"
)
_AFTER_A_BOX = re.compile(
    r"[$\\)\], (]*+(?:or|maybe|possibly|(?:\S+ )?(?:co|an)\S+wise)\b.*|\$?(?:\\pi|\\sqrt|[π√^+])\S*| ?(?:-|to) ?\d+"
)
_BRACED = re.compile(r"\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+)\}")


def find_answers(reply: str, key: Sequence[Fact]) -> tuple[list[Value], float | None]:
    """What the reply states for each fact (None where it commits to nothing), and its confidence."""
    names = tuple(fact.name for fact in key)
    text = tables_as_fields(visible_text(reply), names)
    markers, standing = find_markers(text, names), standing_from(text)
    confidence = _confidence(text, markers)
    # A correction that names some of several facts leaves the others as they were.
    if len(key) > 1 and any(marker.name in names and marker.start >= standing for marker in markers):
        return [_named_value(text, markers, fact, standing) for fact in key], confidence
    if standing:
        text = text[standing:].lstrip(" .,:;!-")
        markers = find_markers(text, names)
    if len(key) > 1:
        return _values_in_order(text, markers, key), confidence
    own = [marker for marker in markers if marker.name != "confidence"]
    fact = integer(0) if key[0].type == "boxes" else key[0]  # boxes come with their count
    try:
        value = _last_value(text, own, markers, fact)
    except LookupError:
        value = _unmarked_value(_without_confidence(text, markers), fact) if fact is key[0] else None
    if fact is not key[0] and value is not None:
        value = None if (boxes := find_boxes(text)) is None else Boxes(boxes, value)
    return [value], confidence


def _last_value(text: str, own: list[Marker], markers: list[Marker], fact: Fact) -> Value:
    """An aside or a second guess counts only after no firm answer. Raises LookupError if no marker states anything."""
    fields = [marker for marker in own if marker.kind == "field"]
    candidates = own[-_MOST_STATEMENTS:]
    stated: list[tuple[str, Value]] = []  # from the last backward
    for marker in reversed([field for field in fields[-1:] if field not in candidates] + candidates):
        field = next((field for field in reversed(fields) if field.start < marker.start), None)
        with suppress(LookupError):
            stated.append(_read(text, marker, field, markers, fact))
            if stated[-1][0] == "firm":
                break
    if not stated:
        raise LookupError(fact.name)
    _, value = stated[-1] if stated[-1][0] == "firm" else stated[0]
    return None if any(manner == "second guess" and guess != value for manner, guess in stated) else value


def _read(text: str, marker: Marker, field: Marker | None, markers: list[Marker], fact: Fact) -> tuple[str, Value]:
    """A marker's stance and value, given the last field before it. Raises LookupError when it states nothing."""
    manner = stance(text, marker)
    if manner == "disowned":
        return "aside", None
    if marker.kind == "box":
        on_its_line = field and text.find("\n", field.end, marker.start) < 0
        if field and on_its_line and (fact.type in ("set", "ordering") or marker.start - field.end < 24):
            raise LookupError(fact.name)  # the line is read as a whole
        before = text[max(0, marker.start - LONGEST_STATEMENT) : marker.start].rpartition("\n")[2]
        after = text[marker.end : marker.end + LONGEST_STATEMENT]
        content, close = (box[1], box.end()) if (box := _BRACED.match(after)) else (after, len(after))
        earlier, later = _BEFORE_A_BOX.search(before), _AFTER_A_BOX.match(after, close)
        value = stated_value((earlier[0] if earlier else "") + content + (later[0] if later else ""), fact)
        # After an answer line, a box in passing or one with no answer in it is part of a remark.
        announced = on_its_line or role_after(re.split("[.,:]", before)[-1], fact) in ("bare", "said")
        is_firm = not field or (announced and not before.endswith("the ") and is_bare(content, fact))
        return manner if is_firm else "aside", value
    statement = _statement(text, marker, markers, fact)
    if marker.kind == "field":
        return manner, stated_value(statement, fact)
    if not marker.named and len(statement.partition(". ")[0].split()) > 4:
        raise LookupError(fact.name)
    return "aside" if _HYPOTHETICAL.search(statement) else manner, stated_value(statement, fact, must_lead=True)


def _named_value(text: str, markers: list[Marker], fact: Fact, standing: int) -> Value:
    own = [marker for marker in markers if marker.name == fact.name]
    for candidates in ([marker for marker in own if marker.start >= standing], own):
        # A fact's name is an ordinary word, so prose about it never overrides its own line.
        fields = [marker for marker in candidates if marker.is_heading]
        with suppress(LookupError):
            return _last_value(text, fields or candidates, markers, fact)
    return None


def _statement(text: str, marker: Marker, markers: list[Marker], fact: Fact) -> str:
    """The rest of the marker's line, or the list under it, up to the next field."""
    end = marker.end + LONGEST_STATEMENT
    following = (m.start for m in markers if m.start >= marker.end and m.kind != "box" and m.is_heading)
    rest = text[marker.end : min(end, next(following, end))].partition("</answer>")[0]
    first, *lines = re.split(r'(?<=["\]\d]),\s*"(?!y")\w+" ?:', rest)[0].split("\n")
    first = first.strip()
    one_a_line = lines and all(len(line.split()) in (1, 2) for line in (first, lines[0]))
    one_a_line = one_a_line and fact.type in ("set", "ordering")
    if first.strip("*_`$:[\\") and not first.endswith((",", "[", ":")) and not one_a_line:
        return f"{first} {lines[0]}" if lines and _SECOND_THOUGHT.match(lines[0]) else first
    items: list[str] = []
    for line in lines:
        is_blank = not line.strip(" *_`$[]\\") or line.startswith("```")
        if items and (is_blank or (not _BULLET.match(line) and len(line.split()) > 3)):
            break
        items += [] if is_blank else [_BULLET.sub("", line).strip(" ,")]
    return f"{first} {', '.join(items)}".strip()


def _without_confidence(text: str, markers: list[Marker]) -> str:
    last = next((marker for marker in reversed(markers) if marker.name == "confidence"), None)
    return text[: last.start] + text[last.end :].partition("\n")[2] if last else text


def _unmarked_value(text: str, fact: Fact) -> Value:
    """With no marker, only a short reply, a bare first or last line, or a closing conclusion is an answer."""
    text = _SIGN_OFF.sub("", text)
    lines = [line.strip() for line in text.split("\n") if line.strip(" \t`*$[]\\")]
    if not lines or REFUSAL.search(text):
        return None
    conclusion = _CONCLUSION.search(lines[-1][-LONGEST_STATEMENT:])
    if conclusion and (
        fact.type in ("name", "set") or find_mentions(spell_in_digits(plain(conclusion[1]), fact), fact)
    ):
        return stated_value(conclusion[1], fact, prose=True)
    short = len(text) <= LONGEST_STATEMENT
    if short and all(is_bare(_BULLET.sub("", line), fact) for line in lines):
        return stated_value(", ".join(_BULLET.sub("", line) for line in lines), fact, prose=True)
    for line, neighbours in ((lines[-1], lines[-2:-1]), (lines[0], lines[1:2])):
        alone = not _BULLET.match(line) and not any(is_bare(n[:LONGEST_STATEMENT], fact) for n in neighbours)
        if len(lines) > 1 and alone and len(line.split()) <= 12 and is_bare(line[:LONGEST_STATEMENT], fact):
            return stated_value(line[:LONGEST_STATEMENT], fact)
    if short and len(text.split()) <= _LONGEST_BARE_REPLY and not _NO_ANSWER_YET.search(text):
        return stated_value(" ".join(_BULLET.sub(", ", line) for line in lines), fact, prose=True)
    return None


def _values_in_order(text: str, markers: list[Marker], key: Sequence[Fact]) -> list[Value]:
    """Several facts given without their names, as in "Answer: left, 3"."""
    last = next((marker for marker in reversed(markers) if marker.name == "answer"), None)
    statement = _statement(text, last, markers, key[0]) if last else _without_confidence(text, markers).strip()
    parts = re.split(r"[;\n]" if re.search(r"[;\n]", statement) else ",", statement)
    distinct = len({fact.vocabulary for fact in key}) > 1 or not key[0].vocabulary
    if distinct and len(statement) <= LONGEST_STATEMENT and len(parts) == len(key) and all(map(is_bare, parts, key)):
        return list(map(stated_value, parts, key))
    return [None] * len(key)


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
