"""A square grid of diagonal mirrors, and the way of a beam through it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

Cell = tuple[int, int]  # row and column, from 1
INWARD = {"top": (1, 0), "bottom": (-1, 0), "left": (0, 1), "right": (0, -1)}
RISING, FALLING, EMPTY = "/", "\\", ""


class Port(NamedTuple):
    edge: str
    position: int


class Beam(NamedTuple):
    struck: list[Cell]
    headings: list[Cell]  # after each reflection, as a step down and to the right
    exit: Port


@dataclass(frozen=True)
class Scene:
    size: int
    mirrors: tuple[tuple[int, int, str], ...]
    entry: Port
    flipped: Cell  # the mirror that level 5 supposes flipped
    side: int = 460
    margins: tuple[int, int] = (0, 0)


@cache
def cells_of(size: int) -> list[Cell]:
    return list(product(range(1, size + 1), range(1, size + 1)))


def mirrors_of(scene: Scene) -> dict[Cell, str]:
    return {(row, column): slant for row, column, slant in scene.mirrors}


def flip(mirrors: Mapping[Cell, str], cell: Cell) -> dict[Cell, str]:
    return {**mirrors, cell: FALLING if mirrors[cell] == RISING else RISING}


def first_cell(size: int, port: Port) -> Cell:
    outer = 1 if port.edge in ("top", "left") else size
    return (outer, port.position) if port.edge in ("top", "bottom") else (port.position, outer)


def trace(size: int, mirrors: Mapping[Cell, str], entry: Port) -> Beam:
    (row, column), (down, right) = first_cell(size, entry), INWARD[entry.edge]
    struck, headings = [], []
    while 1 <= row <= size and 1 <= column <= size:
        if slant := mirrors.get((row, column)):
            struck.append((row, column))
            down, right = (right, down) if slant == FALLING else (-right, -down)
            headings.append((down, right))
        row, column = row + down, column + right
    if down:
        return Beam(struck, headings, Port("bottom" if down > 0 else "top", column))
    return Beam(struck, headings, Port("right" if right > 0 else "left", row))


def load(scene: Scene) -> int:
    return len(trace(scene.size, mirrors_of(scene), scene.entry).struck)


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"size": scene.size}
