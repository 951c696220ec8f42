"""Straight beams, where they meet, and which lie in front of which."""

from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from grip_datasets.generation import Point

Line = tuple[complex, complex]
Crossing = tuple[int, int]  # the beam in front, and the beam behind
HALF_WIDTH, THICKNESS = 15, 3 + 6j
HALF_SPAN = HALF_WIDTH + abs(THICKNESS) / 2  # the most that a beam covers either side of its middle line


@dataclass(frozen=True)
class Beam:
    colour: str
    start: Point  # the named end
    end: Point


@dataclass(frozen=True)
class Pile:
    width: int
    height: int
    beams: tuple[Beam, ...]  # in the order of their names
    crossings: tuple[Crossing, ...]
    reversed_crossing: Crossing


def shifted(line: Line, shift: complex) -> Line:
    return line[0] + shift, line[1] + shift


def meeting(first: Line, second: Line) -> complex:
    near, far = (((end - second[0]) / (second[1] - second[0])).imag for end in first)
    return first[0] + (first[1] - first[0]) * near / (near - far)


def across(beam: Line) -> complex:
    return (beam[1] - beam[0]) / abs(beam[1] - beam[0]) * 1j


def sides(beam: Line, reach: float) -> list[Line]:
    return [shifted(beam, side * reach * across(beam)) for side in (-1, 1)]


def reverse(crossings: tuple[Crossing, ...], named: Crossing) -> tuple[Crossing, ...]:
    return tuple((b, a) if (a, b) == named else (a, b) for a, b in crossings)


def is_possible(crossings: tuple[Crossing, ...]) -> bool:
    sorter = TopologicalSorter[int]()
    for front, behind in crossings:
        sorter.add(behind, front)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def beams_before(crossings: Iterable[Crossing], beam: int) -> set[int]:
    """The other beams that are in front of this one, directly or through a chain of crossings."""
    fronts: dict[int, list[int]] = {}
    for front, behind in crossings:
        fronts.setdefault(behind, []).append(front)
    reached = [beam]
    for behind in reached:
        reached += [front for front in fronts.get(behind, ()) if front not in reached]
    return set(reached[1:])


def load(scene: Pile) -> int:
    return len(scene.crossings)


def conditions(scene: Pile) -> dict[str, str | float]:
    return {"crossings": len(scene.crossings), "possible": "yes" if is_possible(scene.crossings) else "no"}
