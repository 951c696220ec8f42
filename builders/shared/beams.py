"""Beams in a square grid of diagonal mirrors: tracing one, and laying mirrors so that one runs long."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from grip_datasets.generation import Stream, require

Cell = tuple[int, int]  # row and column, from 1
INWARD = {"top": (1, 0), "bottom": (-1, 0), "left": (0, 1), "right": (0, -1)}
RISING, FALLING, EMPTY = "/", "\\", ""
_PULL = 0.55  # how strongly a steered beam prefers the way toward its next waypoint


class Port(NamedTuple):
    edge: str
    position: int


class Beam(NamedTuple):
    cells: list[Cell]
    struck: list[Cell]
    exit: Port


def flip(mirrors: Mapping[Cell, str], cell: Cell) -> dict[Cell, str]:
    return {**mirrors, cell: FALLING if mirrors[cell] == RISING else RISING}


def first_cell(size: int, port: Port) -> Cell:
    outer = 1 if port.edge in ("top", "left") else size
    return (outer, port.position) if port.edge in ("top", "bottom") else (port.position, outer)


def trace(size: int, mirrors: Mapping[Cell, str], entry: Port) -> Beam:
    (row, column), (down, right) = first_cell(size, entry), INWARD[entry.edge]
    cells, struck = [], []
    while 1 <= row <= size and 1 <= column <= size:
        cells.append((row, column))
        if slant := mirrors.get((row, column)):
            struck.append((row, column))
            down, right = (right, down) if slant == FALLING else (-right, -down)
        row, column = row + down, column + right
    if down:
        return Beam(cells, struck, Port("bottom" if down > 0 else "top", column))
    return Beam(cells, struck, Port("right" if right > 0 else "left", row))


def steer(rng: Stream, size: int, settled: dict[Cell, str], entry: Port, reflections: int, share: float) -> None:
    """Settle each open cell as the beam comes to it, so that it tours the grid and leaves after about `reflections`.

    `share` of the cells get a mirror. The beam makes for each quarter of the grid in turn, and last for a random edge.
    """

    def run(cell: Cell, way: Cell, slant: str) -> tuple[Cell, Cell, int]:
        """Where the beam next meets an open cell or the outside, its heading there, and the reflections between."""
        (row, column), (down, right), turns, held = cell, way, 0, slant
        while True:
            if held:
                down, right = (right, down) if held == FALLING else (-right, -down)
                turns += 1
            row, column = row + down, column + right
            if (row, column) != cell and (row, column) not in settled:
                return (row, column), (down, right), turns
            held = settled.get((row, column), slant)

    def inside(cell: Cell) -> bool:
        return 1 <= cell[0] <= size and 1 <= cell[1] <= size

    quarters = rng.shuffled((row, column) for row in (0.25, 0.75) for column in (0.25, 0.75))
    tour = [(0.5 + row * size, 0.5 + column * size) for row, column in quarters]
    goal = first_cell(size, Port(rng.choice(list(INWARD)), rng.randint(1, size)))
    here, way, made = first_cell(size, entry), INWARD[entry.edge], 0
    if here in settled:
        here, way, made = run(here, way, settled[here])
    odds = {EMPTY: 1 - share, RISING: share / 2, FALLING: share / 2}
    while inside(here):
        leaving = reflections - made <= 1.2 * share * math.dist(here, goal)
        target = goal if leaving else tour[len(tour) * made // reflections]
        runs = {slant: run(here, way, slant) for slant in odds}
        allowed = [slant for slant, (cell, _, _) in runs.items() if inside(cell) or made >= 0.9 * reflections]
        require(allowed, "beam_forced_out")
        pull = _PULL * (3 if leaving else 1)
        weights = [odds[slant] * math.exp(-pull * math.dist(runs[slant][0], target)) for slant in allowed]
        (settled[here],) = rng.choices(allowed, weights)
        here, way, turns = runs[settled[here]]
        made += turns
