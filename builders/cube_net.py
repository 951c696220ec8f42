"""One of the eleven nets of a cube, with lettered faces."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from grip_datasets.generation import (
    NIGHT,
    OPEN,
    WHITE,
    Canvas,
    Domain,
    Ladder,
    Point,
    Question,
    Stream,
    Template,
    facts,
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
    prefers_bends: bool = False  # whether to name faces whose opposite lies round a bend, where the net has any
    prefers_lines: bool = False  # whether to name faces whose opposite lies in one straight strip with them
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


def longest_strip(cells: tuple[Cell, ...]) -> int:
    def length(x: int, y: int, dx: int, dy: int) -> int:
        return 1 + length(x + dx, y + dy, dx, dy) if (x, y) in cells else 0

    return max(length(*cell, *step) for cell in cells for step in ((1, 0), (0, 1)))


def draw(scene: Scene) -> Canvas:
    def at(x: float, y: float) -> Point:
        return scene.corner[0] + x * scene.side, scene.corner[1] + y * scene.side

    canvas = Canvas(scene.width, scene.height, NIGHT)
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


_FOLDED = "The net is folded along its dashed lines into a cube. "
STRIP = Template(
    "longest_strip", 1, "In the flat net, how many squares are in the longest straight strip, across or down?"
)
NEIGHBOURS = Template(
    "flat_neighbours", 2, "In the flat net, before any folding, which faces share a dashed fold line with face {face}?"
)
OPPOSITE = Template("opposite_face", 3, _FOLDED + "Which face is then opposite face {face}?")
CORNER = Template("meet_at_corner", 4, _FOLDED + "Do the three faces {faces} all meet at one corner of the cube?")
SWAPPED = Template(
    "opposite_after_swap",
    5,
    "Suppose the letters {face} and {other} swap places on the net, which is then folded along its dashed lines into a "
    "cube. Which letter is opposite {face}?",
)
OPEN_FACE = Template(
    "open_neighbours_and_opposite",
    OPEN,
    "Find face {face} in the net: note the faces that share a dashed fold line with it while the net lies flat, fold "
    "the net into a cube in your mind, and conclude with those flat neighbours and the face that ends up opposite it. "
    "Justify the opposite face by describing the folds that lead to it, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    cell = dict(zip(LETTERS, scene.cells, strict=True))
    facing = fold(scene.cells)
    axis = {letter: tuple(map(abs, facing[cell[letter]])) for letter in LETTERS}
    opposite = {a: b for a in LETTERS for b in LETTERS if a != b and axis[a] == axis[b]}

    def without(*named: str) -> list[str]:
        return [letter for letter in LETTERS if letter not in named]

    def neighbours(face: str) -> facts.Fact:
        x, y = cell[face]
        return facts.subset((b for b in LETTERS if (cell[b][0] - x, cell[b][1] - y) in STEPS), without(face))

    def in_line(face: str) -> bool:
        return any(a == b for a, b in zip(cell[face], cell[opposite[face]], strict=True))

    def meet(faces: tuple[str, ...]) -> bool:
        return len({axis[face] for face in faces}) == 3

    order = rng.shuffled(LETTERS)
    if scene.prefers_bends or scene.prefers_lines:
        order.sort(key=in_line, reverse=scene.prefers_lines)
    folded, opened, displaced, flat = order[:4]
    # Swapping with the opposite face would change nothing.
    moved = rng.choice(without(displaced, opposite[displaced]))
    three = rng.by_answer(combinations(LETTERS, 3), meet)
    return [
        STRIP.ask(facts.integer(longest_strip(scene.cells))),
        NEIGHBOURS.ask(neighbours(flat), face=flat),
        OPPOSITE.ask(facts.label(opposite[folded], without(folded)), face=folded),
        CORNER.ask(facts.yes_no(meet(three)), faces=three),
        SWAPPED.ask(facts.label(opposite[displaced], without(moved, displaced)), face=moved, other=displaced),
        OPEN_FACE.ask(
            {"flat_neighbours": neighbours(opened), "opposite_face": facts.label(opposite[opened], without(opened))},
            face=opened,
        ),
    ]


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(prefers_bends=True, folds=(8, 12)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(STRIP, NEIGHBOURS, OPPOSITE, CORNER, SWAPPED, OPEN_FACE),
    conditions=lambda scene: {"net": scene.net, "longest_strip": longest_strip(scene.cells)},
    ladder=Ladder(
        "folds between opposite faces",
        lambda scene: folds_between_opposites(scene.cells),
        below=(Settings(strips=(3, 4), prefers_lines=True, folds=(6, 7)), Settings(strips=(3, 4), folds=(6, 8))),
    ),
    version=2,
)
