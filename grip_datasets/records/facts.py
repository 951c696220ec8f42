"""Typed facts: what a key holds, and when a value matches one."""

import json
import math
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..errors import InputError
from .names import is_same_name

# By type: an int or float, a str, a set, a list (ordering; a tie is a nested list), a tuple, or Boxes.
Value = Any
Box = tuple[float, float, float, float]

NUMERIC = ("integer", "number", "angle")
LISTED = ("label", "set", "ordering")
LEAST_IOU = 0.5
_ROUNDING = 1e-9


class Boxes(NamedTuple):
    """A count with its evidence."""

    boxes: tuple[Box, ...]
    stated_count: int


@dataclass(frozen=True)
class Fact:
    name: str
    type: str
    value: Value
    tolerance: float = 0
    vocabulary: tuple[str, ...] = ()
    period: float | None = None
    accepted: tuple[Value, ...] = ()
    # Prompts state a relative tolerance as a percentage, because its absolute size would give the value away.
    percent: float | None = field(default=None, compare=False)
    estimate: float | None = field(default=None, compare=False)  # what the steps reach, where that is less exact

    def estimated(self, estimate: float) -> "Fact":
        """The key stays exact, and the written answer has no digits that a viewer could not find."""
        return replace(self, estimate=estimate)

    def named(self, name: str) -> "Fact":
        return replace(self, name=name)

    def matches(self, value: Value) -> bool:
        return self._agree(value, self.value) or any(self._agree(value, right) for right in self.accepted)

    def is_its_vocabulary(self) -> bool:
        """Whether a reply that only repeats the prompt's list of words would be right."""
        return self.type in ("set", "ordering") and self.matches((set if self.type == "set" else list)(self.vocabulary))

    def _agree(self, value: Value, right: Value) -> bool:
        slack = self.tolerance + _ROUNDING
        match self.type:
            case "integer" | "number":
                return bool(abs(value - right) <= slack)
            case "angle":
                return _around(value - right, self.period or 360) <= slack
            case "time":
                return _around(_minutes(value) - _minutes(right), 720) <= slack
            case "point":
                return all(abs(a - b) <= slack for a, b in zip(value, right, strict=True))
            case "name":
                return is_same_name(value, right)
            case "boxes":
                return value.stated_count == right.stated_count and _pair_off(value.boxes, right.boxes)
        return hashable(value) == hashable(right)


def integer(value: int, tolerance: int = 0) -> Fact:
    return Fact("answer", "integer", int(value), tolerance)


def number(value: float, tolerance: float = 0, *, percent: float | None = None) -> Fact:
    value = round(float(value), 3) + 0.0
    if percent is not None:
        tolerance = round(abs(value) * percent / 100, 6)
    return Fact("answer", "number", value, tolerance, percent=percent)


def angle(value: float, tolerance: float, period: float = 360) -> Fact:
    return Fact("answer", "angle", round(float(value) % period, 3) % period, tolerance, period=period)


def label(value: str, vocabulary: Iterable[str], accepted: Iterable[str] = ()) -> Fact:
    return Fact("answer", "label", value, vocabulary=tuple(vocabulary), accepted=tuple(sorted(accepted)))


def name(value: str, synonyms: Iterable[str] = ()) -> Fact:
    """A free answer, with no list of options."""
    return Fact("answer", "name", value, accepted=tuple(sorted(synonyms)))


def yes_no(value: object) -> Fact:
    return label("yes" if value else "no", ("yes", "no"))


def subset(value: Iterable[str], vocabulary: Iterable[str]) -> Fact:
    return Fact("answer", "set", frozenset(value), vocabulary=tuple(vocabulary))


def ordering(value: Iterable[str | list[str]], vocabulary: Iterable[str]) -> Fact:
    ranks = [rank if isinstance(rank, str) else sorted(rank) if len(rank) > 1 else rank[0] for rank in value]
    return Fact("answer", "ordering", ranks, vocabulary=tuple(vocabulary))


def time(hour: int, minute: int) -> Fact:
    return Fact("answer", "time", f"{hour % 12 or 12}:{minute:02d}")


def point(x: float, y: float, tolerance: float = 0) -> Fact:
    return Fact("answer", "point", (x, y), tolerance)


def boxes(value: Sequence[Box]) -> Fact:
    return Fact("answer", "boxes", Boxes(tuple(value), len(value)))


def hashable(value: Value) -> Hashable:
    """A form of any value under which equal answers are equal."""
    if isinstance(value, list):
        return tuple(frozenset([rank] if isinstance(rank, str) else rank) for rank in value)
    return frozenset(value) if isinstance(value, set) else value


def members(value: Value) -> list[str]:
    """The vocabulary entries in a label, set or ordering."""
    return [value] if isinstance(value, str) else [word for part in value for word in members(part)]


def _around(difference: float, period: float) -> float:
    return min(difference % period, -difference % period)


def _minutes(clock: str) -> int:
    hour, minute = clock.split(":")
    return int(hour) * 60 + int(minute)


def _iou(a: Box, b: Box) -> float:
    shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    return shared and shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared)


def _pair_off(given: Sequence[Box], right: Sequence[Box]) -> bool:
    # A key's boxes do not overlap, so no given box can reach the threshold with two of them.
    return len(given) == len(right) and all(any(_iou(box, cell) >= LEAST_IOU for box in given) for cell in right)


def to_plain(value: Value) -> Any:
    """A value as JSON holds it."""
    if isinstance(value, Boxes):
        return value.boxes
    return sorted(value) if isinstance(value, set | frozenset) else value


def dump_facts(facts: Iterable[Fact]) -> str:
    records = []
    for fact in facts:
        optional = {
            "tolerance": fact.tolerance,
            "vocabulary": fact.vocabulary,
            "period": fact.period,
            "accepted": [to_plain(value) for value in fact.accepted],
        }
        record = {"name": fact.name, "type": fact.type, "value": to_plain(fact.value)}
        records.append(record | {key: value for key, value in optional.items() if value})
    return json.dumps(records)


def load_facts(facts: str | Sequence[Mapping[str, Any]]) -> tuple[Fact, ...]:
    """Read the `facts` column, as JSON text or as the list it holds. A malformed key raises InputError."""
    try:
        records = json.loads(facts) if isinstance(facts, str) else facts
    except (ValueError, RecursionError) as error:
        raise InputError(f"bad key: facts is not JSON ({error})") from None
    if not isinstance(records, list | tuple) or not records:
        raise InputError("bad key: facts must be a list of one or more facts")
    loaded = tuple(_load_fact(record) for record in records)
    if len({fact.name.lower() for fact in loaded}) < len(loaded):
        raise InputError("bad key: two facts have one name")
    return loaded


def _load_fact(record: Mapping[str, Any]) -> Fact:
    if not isinstance(record, Mapping) or not {"name", "type", "value"} <= record.keys():
        raise InputError("bad key: each fact needs a name, a type and a value")
    name, kind, period = record["name"], record["type"], record.get("period")
    tolerance, vocabulary = record.get("tolerance") or 0, record.get("vocabulary") or ()
    accepted = record.get("accepted") or ()
    if not isinstance(name, str) or not name.strip():
        raise InputError("bad key: a fact's name must be text")
    if not _is_number(tolerance) or tolerance < 0 or not (period is None or (_is_number(period) and period > 0)):
        raise InputError(f"bad key: the tolerance or period of {name} is not a positive number")
    if not _is_list(vocabulary) or not _is_list(accepted) or not all(isinstance(w, str) and w for w in vocabulary):
        raise InputError(f"bad key: the vocabulary and accepted values of {name} must be lists")
    if kind in LISTED and (not vocabulary or len(set(vocabulary)) < len(vocabulary)):
        raise InputError(f"bad key: {name} needs a vocabulary without repeats")
    value, *others = (_load_value(name, kind, plain, vocabulary) for plain in (record["value"], *accepted))
    return Fact(name, kind, value, tolerance, tuple(vocabulary), period, tuple(others))


def _load_value(name: str, kind: str, plain: Any, vocabulary: Sequence[str]) -> Value:
    def distinct_words(words: list[Any]) -> bool:
        return all(word in vocabulary for word in words) and len(set(words)) == len(words)

    def numbers(values: Any, count: int) -> bool:
        return _is_list(values) and len(values) == count and all(map(_is_number, values))

    match kind:
        case "integer" if _is_number(plain) and plain == int(plain):
            return int(plain)
        case "number" | "angle" if _is_number(plain):
            return plain
        case "name" if isinstance(plain, str) and plain.strip():
            return plain
        case "label" if plain in vocabulary:
            return plain
        case "set" if _is_list(plain) and distinct_words(list(plain)):
            return frozenset(plain)
        case "ordering" if _is_list(plain) and plain and all(plain):
            if distinct_words([word for rank in plain for word in (rank if _is_list(rank) else [rank])]):
                return list(plain)
        case "time" if isinstance(plain, str) and re.fullmatch(r"([01]?\d|2[0-3]):[0-5]\d", plain):
            return plain
        case "point" if numbers(plain, 2):
            return tuple(plain)
        case "boxes" if _is_list(plain) and all(numbers(box, 4) for box in plain):
            return Boxes(tuple(tuple(box) for box in plain), len(plain))
    raise InputError(f"bad key: {plain!r} is not a valid {kind!r} value for {name}")


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)
