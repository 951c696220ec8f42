"""The nets of a cube: sampling, folding and drawing them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from grip_datasets.generation import (
    NIGHT,
    WHITE,
    Canvas,
    Point,
    Stream,
)

Cell = tuple[int, int]
Direction = tuple[int, int, int]

LETTERS = tuple("ABCDEF")
FACE, EDGE = (44, 78, 132), (170, 200, 240)
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
NETS = {  # by their longest straight strip; rows are separated by slashes
    4: ("#.../####/#...", "#.../####/.#..", "#.../####/..#.", "#.../####/...#", ".#../####/.#..", ".#../####/..#."),
    3: ("##../.###/.#..", "##../.###/..#.", "##../.###/...#", "###../..###"),
    2: ("##../.##./..##",),
}


@dataclass(frozen=True)
class Settings:
    strips: tuple[int, ...] = (2, 3, 4)  # the squares that the net's longest straight strip may have
    prefers_bends: bool = False  # whether level 3 names a face whose opposite lies round a bend, where the net has any
    prefers_lines: bool = False  # whether it names one whose opposite lies in a straight strip with it
    folds: tuple[int, int] = (6, 12)  # between opposite faces, summed over the three pairs


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    corner: Point
    side: float
    cells: tuple[Cell, ...]  # column and row of A, B, C...
    net: str = ""
    prefers_bends: bool = False
    prefers_lines: bool = False

    def at(self, x: float, y: float) -> Point:
        return self.corner[0] + x * self.side, self.corner[1] + y * self.side


def cells_of(net: str) -> list[Cell]:
    return [(x, y) for y, row in enumerate(net.split("/")) for x, mark in enumerate(row) if mark == "#"]


def sample(rng: Stream, settings: Settings) -> Scene:
    nets, (fewest, most) = NETS[rng.choice(settings.strips)], settings.folds
    net = rng.choice([net for net in nets if fewest <= folds_between_opposites(tuple(cells_of(net))) <= most])
    across, down, transposed = rng.sign(), rng.sign(), rng.chance()
    turned = [(across * y, down * x) if transposed else (across * x, down * y) for x, y in cells_of(net)]
    left, top = map(min, zip(*turned, strict=True))
    cells = tuple(rng.shuffled((x - left, y - top) for x, y in turned))
    width, height, side = rng.randint(520, 580), rng.randint(520, 580), rng.uniform(76, 90)
    columns, rows = (max(axis) + 1 for axis in zip(*cells, strict=True))
    corner = (width - columns * side) / 2 + rng.uniform(-16, 16), (height - rows * side) / 2 + rng.uniform(-16, 16)
    return Scene(width, height, corner, side, cells, net, settings.prefers_bends, settings.prefers_lines)


def fold(cells: tuple[Cell, ...]) -> dict[Cell, Direction]:
    """The way that each square faces once folded, found by rolling a cube over the net."""

    def reverse(direction: Direction) -> Direction:
        return -direction[0], -direction[1], -direction[2]

    facing: dict[Cell, Direction] = {}

    def roll(cell: Cell, under: Direction, east: Direction, south: Direction) -> None:
        if cell in cells and cell not in facing:
            facing[cell] = under
            x, y = cell
            roll((x + 1, y), east, reverse(under), south)
            roll((x - 1, y), reverse(east), under, south)
            roll((x, y + 1), south, east, reverse(under))
            roll((x, y - 1), reverse(south), east, under)

    roll(cells[0], (0, 0, 1), (1, 0, 0), (0, 1, 0))
    return facing


@lru_cache(maxsize=256)
def folds_between_opposites(cells: tuple[Cell, ...]) -> int:
    """The folds on the way from a face to its opposite, summed over the three pairs. No such way doubles back."""
    facing = fold(cells)
    pairs = ((a, b) for a, b in combinations(cells, 2) if facing[a] == tuple(-part for part in facing[b]))
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs)


def longest_line(cells: tuple[Cell, ...]) -> list[Cell]:
    def strip(x: int, y: int, dx: int, dy: int) -> list[Cell]:
        return [(x, y), *strip(x + dx, y + dy, dx, dy)] if (x, y) in cells else []

    return max((strip(*cell, *step) for cell in cells for step in ((1, 0), (0, 1))), key=len)


def longest_strip(cells: tuple[Cell, ...]) -> int:
    return len(longest_line(cells))


def draw(scene: Scene) -> Canvas:
    canvas, at = Canvas(scene.width, scene.height, NIGHT), scene.at
    for letter, (x, y) in zip(LETTERS, scene.cells, strict=True):
        canvas.rectangle((*at(x, y), *at(x + 1, y + 1)), FACE)
        canvas.text(at(x + 0.5, y + 0.5), letter, 34, WHITE, bold=True)
    for x, y in scene.cells:
        for dx, dy in STEPS:
            edge = [at(x + (1 + dx + end * dy) / 2, y + (1 + dy + end * dx) / 2) for end in (-1, 1)]
            if (x + dx, y + dy) not in scene.cells:
                canvas.line(edge, EDGE, 3)
            elif dx + dy > 0:
                canvas.dashed(edge, EDGE, 2)
    return canvas
