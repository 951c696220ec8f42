"""Arrays of dots, rectangles or ellipses that never touch, alone or as a left and a right panel."""

import math
from bisect import bisect, insort
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import GRID, NAMED, WHITE, Canvas, Rejected, Stream, arc_points

SHAPES = ("dots", "rectangles", "ellipses")
COLOURS = ("red", "green", "blue", "purple")
DIVIDER = 10
LEAST_GAP = 4
_TURNS = np.linspace(0, math.pi, 24, endpoint=False).tolist()


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    area: float
    aspect: float = 1
    turn: float = 0


@dataclass(frozen=True)
class Arrays:
    """One or two panels of one size."""

    width: int
    height: int
    shape: str
    colour: str
    panels: tuple[tuple[Mark, ...], ...]


def half_axes(shape: str, area: float, aspect: float) -> tuple[float, float]:
    short = math.sqrt(area / aspect / (4 if shape == "rectangles" else math.pi))
    return short * aspect, short


def reach(shape: str, mark: Mark) -> float:
    """The radius of the circle round a mark."""
    long, short = half_axes(shape, mark.area, mark.aspect)
    return math.hypot(long, short) if shape == "rectangles" else long


def outline(shape: str, mark: Mark) -> NDArray[np.float64]:
    long, short = half_axes(shape, mark.area, mark.aspect)
    unit = _SQUARE if shape == "rectangles" else _CIRCLE
    cos, sin = math.cos(mark.turn), math.sin(mark.turn)
    return np.asarray(unit @ np.array([[long * cos, long * sin], [-short * sin, short * cos]]) + (mark.x, mark.y))


_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)
_CIRCLE = arc_points((0, 0), 12, 0, 360)[:-1] / 12


def unplaced(rng: Stream, shape: str, areas: Sequence[float]) -> list[Mark]:
    """Marks of these areas, largest first, which is the easiest order to place them in."""
    if shape == "dots":
        return [Mark(0, 0, area) for area in sorted(areas, reverse=True)]
    turns = (0, math.pi / 2) if shape == "rectangles" else _TURNS
    return [Mark(0, 0, area, rng.uniform(1.3, 1.7), rng.choice(turns)) for area in sorted(areas, reverse=True)]


def scatter(shape: str, marks: Sequence[Mark], spots: NDArray[np.complex128], gap: float = LEAST_GAP) -> list[Mark]:
    """Put each mark on the next of the spots (x + iy) that is clear of the marks before it."""
    reaches, untried = [reach(shape, mark) for mark in marks], map(complex, spots)
    widest, placed = 2 * max(reaches, default=0) + gap, []
    taken: list[tuple[float, float, float]] = []  # x, y and reach, from left to right, so that few need comparing
    for mark, own in zip(marks, reaches, strict=True):
        for spot in untried:
            x, y = spot.real, spot.imag
            beside = taken[bisect(taken, (x - widest,)) : bisect(taken, (x + widest,))]
            if all(math.hypot(x - a, y - b) >= other + own + gap for a, b, other in beside):
                break
        else:
            raise Rejected("no_room")
        insort(taken, (x, y, own))
        placed.append(Mark(x, y, mark.area, mark.aspect, mark.turn))
    return placed


def unit_pairs(rng: Stream, count: int) -> NDArray[np.float64]:
    """Two rows of uniform numbers from 0 to 1."""
    return np.asarray(np.frombuffer(rng.randbytes(4 * count), "<u2").reshape(2, count) / 65535, float)


def fill_panel(rng: Stream, shape: str, areas: Sequence[float], side: int) -> tuple[Mark, ...]:
    marks = unplaced(rng, shape, areas)
    margin = max(reach(shape, mark) for mark in marks) + 8

    def attempt() -> tuple[Mark, ...]:
        x, y = margin + unit_pairs(rng, 20 * len(marks)) * (side - 2 * margin)
        return tuple(scatter(shape, marks, x + 1j * y))

    return rng.retry(attempt)


def draw_arrays(arrays: Arrays) -> Canvas:
    step, colour = arrays.width + DIVIDER, NAMED[arrays.colour]
    canvas = Canvas(step * len(arrays.panels) - DIVIDER, arrays.height, GRID)
    if len(arrays.panels) == 2:
        canvas.rectangle((arrays.width, 0, step, arrays.height), WHITE)
    for place, marks in enumerate(arrays.panels):
        for mark in marks:
            if arrays.shape == "dots":
                canvas.circle((mark.x + place * step, mark.y), reach("dots", mark), colour)
            elif arrays.shape == "rectangles":
                across, down = half_axes("rectangles", mark.area, mark.aspect)[:: -1 if mark.turn else 1]
                x, y = mark.x + place * step, mark.y
                canvas.rectangle((x - across, y - down, x + across, y + down), colour)
            else:
                canvas.polygon(outline("ellipses", mark) + np.array([place * step, 0]), colour)
    return canvas
