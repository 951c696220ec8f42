"""Polygons on a lattice, and where their outlines are drawn among other lines."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

FIGURE_SPAN = 3
STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))

Node = tuple[int, int]
Link = tuple[Node, Node]  # one step of a line, with the lesser node first
Figure = tuple[Node, ...]  # every node on the outline, in order


def as_grid(links: Iterable[Link], lattice: tuple[int, int]) -> NDArray[np.uint8]:
    """1 where a step is missing, by the step's kind and its lesser node."""
    grid = np.ones((len(STEPS), lattice[0] + 1, lattice[1] + 1), np.uint8)
    for (x, y), (a, b) in links:
        grid[STEPS.index((a - x, b - y)), x, y] = 0
    return grid


def missing_steps(figure: Figure, grid: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """How many steps of the outline are not drawn, at each offset."""
    width, height = size_of(figure)
    across, down = grid.shape[1] - width, grid.shape[2] - height
    missing = np.zeros((across, down), np.uint8)
    for (x, y), (a, b) in links_of(figure):
        missing += grid[STEPS.index((a - x, b - y)), x : x + across, y : y + down]
    return missing


def whole_at(figure: Figure, grid: NDArray[np.uint8]) -> list[Node]:
    xs, ys = (missing_steps(figure, grid) == 0).nonzero()
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def mirror(figure: Figure) -> Figure:
    width, _ = size_of(figure)
    return tuple((width - x, y) for x, y in figure)


def links_of(nodes: Sequence[Node]) -> list[Link]:
    """The steps around a closed outline, starting with the one that closes it."""
    return [(a, b) if a < b else (b, a) for a, b in pairwise((nodes[-1], *nodes))]


def moved(nodes: Iterable[Node], offset: Node) -> Figure:
    return tuple([(x + offset[0], y + offset[1]) for x, y in nodes])


def size_of(figure: Figure) -> tuple[int, int]:
    xs, ys = zip(*figure, strict=True)
    return max(xs), max(ys)


def find(figure: Figure, links: Collection[Link], lattice: tuple[int, int]) -> list[Node]:
    """Every offset at which the whole outline is drawn."""
    return whole_at(figure, as_grid(links, lattice))


def corners_of(figure: Figure) -> list[Node]:
    around = zip((figure[-1], *figure), figure, (*figure[1:], figure[0]), strict=False)
    return [(x, y) for (a, b), (x, y), (c, d) in around if (x - a, y - b) != (c - x, d - y)]


def count_sides(figure: Figure) -> int:
    return len(corners_of(figure))
