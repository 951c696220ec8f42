"""The steps of a worked solution, the places that they are about, and how a row stores them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

Colour = tuple[int, int, int]


class Spot(NamedTuple):
    """A pixel that a step is about, and what lies there: ink of a colour, or a printed label."""

    x: float
    y: float
    on: Colour | str


class Step(NamedTuple):
    text: str
    spots: Sequence[Spot] = ()


def on(what: Colour | str, *points: Sequence[float] | Any) -> list[Spot]:
    """Spots on ink of this colour, or on this printed label. The contract checks that it is there."""
    return [Spot(float(x), float(y), what) for x, y in points]


def write_solution(steps: Iterable[Step], answer: str) -> str:
    return "\n".join([*(step.text for step in steps), answer])


def dump_steps(steps: Iterable[Step]) -> str:
    records = [{"text": text, "points": [(int(spot.x), int(spot.y)) for spot in spots]} for text, spots in steps]
    return json.dumps(records, ensure_ascii=False, separators=(",", ":"))


def load_steps(steps: str | None) -> list[dict[str, Any]]:
    """The `steps` column as a list, which is empty for a row without a solution."""
    return list(json.loads(steps)) if steps else []


def listed(parts: Iterable[object], word: str = "and") -> str:
    """Such as "A, B and C", or "none"."""
    *others, last = [str(part) for part in parts] or ["none"]
    return f"{', '.join(others)} {word} {last}" if others else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """Such as "1 mirror" or "3 mirrors"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
