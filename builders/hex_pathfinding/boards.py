"""A board of hexagons, and the shortest ways across it."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from grip_datasets.generation import NAMED, WHITE, Point, mix

# Axial coordinates: the first grows to the right, and the second toward the lower right.
Tile = tuple[int, int]
DIRECTIONS = {
    "upper-left": (0, -1),
    "upper-right": (1, -1),
    "left": (-1, 0),
    "right": (1, 0),
    "lower-left": (-1, 1),
    "lower-right": (0, 1),
}
PLAIN, HOLE = mix(NAMED["yellow"], WHITE, 0.82), NAMED["grey"]


@dataclass(frozen=True)
class Scene:
    radius: int
    holes: tuple[Tile, ...]
    start: Tile
    home: Tile
    marked: Tile
    board_width: int = 700
    margins: tuple[int, int] = (24, 24)

    @property
    def pitch(self) -> float:
        return self.board_width / (2 * self.radius + 1)

    @property
    def reach(self) -> float:
        """From a tile's centre to a corner."""
        return self.pitch / math.sqrt(3)

    @property
    def size(self) -> tuple[int, int]:
        return self.board_width + 2 * self.margins[0], round(self.reach * (3 * self.radius + 2)) + 2 * self.margins[1]

    def at(self, tile: Tile) -> Point:
        (width, height), (q, r) = self.size, tile
        return width / 2 + (q + r / 2) * self.pitch, height / 2 + 1.5 * r * self.reach


def moves_apart(a: Tile, b: Tile) -> int:
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


@cache
def board_of(radius: int) -> dict[Tile, list[Tile]]:
    """Each tile's neighbours."""
    span = range(-radius, radius + 1)
    tiles = [(q, r) for r in span for q in span if abs(q + r) <= radius]
    beside = {(q, r): [(q + dq, r + dr) for dq, dr in DIRECTIONS.values()] for q, r in tiles}
    return {tile: [other for other in others if other in beside] for tile, others in beside.items()}


def search(radius: int, holes: Collection[Tile], start: Tile) -> dict[Tile, tuple[int, int]]:
    """The fewest moves to each tile that can be reached, and the number of paths that short."""
    board = board_of(radius)
    unreached = set(board).difference(holes, [start])
    found, edge, moves = {start: (0, 1)}, {start: 1}, 0
    while edge:
        onward: dict[Tile, int] = {}
        for tile, paths in edge.items():
            found[tile] = moves, paths
            for other in board[tile]:
                if other in unreached:
                    onward[other] = onward.get(other, 0) + paths
        unreached.difference_update(onward)
        edge, moves = onward, moves + 1
    return found


@lru_cache(maxsize=2)
def search_from_start(scene: Scene, *blocked: Tile) -> dict[Tile, tuple[int, int]]:
    return search(scene.radius, (*scene.holes, *blocked), scene.start)


def way_home(scene: Scene, *blocked: Tile) -> tuple[int, int]:
    """The fewest moves and the number of paths that short, or zeros if there is no way."""
    return search_from_start(scene, *blocked).get(scene.home, (0, 0))


def load(scene: Scene) -> int:
    return way_home(scene)[0]


def conditions(scene: Scene) -> dict[str, str | float]:
    moves, after = way_home(scene)[0], way_home(scene, scene.marked)[0]
    return {
        "radius": scene.radius,
        "detour": "yes" if moves > moves_apart(scene.start, scene.home) else "no",
        "without_x": "same" if after == moves else "longer" if after else "cut off",
    }
