"""The high rungs of `symmetry_pattern`: like dots on a numbered grid, with a few strays that lack their images."""

from dataclasses import dataclass
from itertools import product

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.palette import NAMED
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .numbered_grid import NumberedGrid

Cell = tuple[int, int]  # row and column, from 1
SYMMETRIES = ("vertical mirror", "horizontal mirror", "2-fold rotation", "4-fold rotation")
_AXES = ("row", "column")
_COLOURS = ("blue", "purple", "teal", "red")


@dataclass(frozen=True)
class LatticeSettings:
    size: int  # even, so that no cell is its own image
    pitch: int
    dots: int
    strays: tuple[int, int]


@dataclass(frozen=True)
class Lattice:
    size: int
    symmetry: str
    dots: tuple[Cell, ...]  # the strays among them
    strays: tuple[Cell, ...]
    colour: str = "blue"
    pitch: int = 40
    margins: tuple[int, int] = (0, 0)


def _images(size: int, symmetry: str, cell: Cell) -> tuple[Cell, ...]:
    """The other cells of a cell's set."""
    row, column = cell
    up, back = size + 1 - row, size + 1 - column
    if "mirror" in symmetry:
        return ((row, back) if symmetry == "vertical mirror" else (up, column),)
    return ((up, back),) if symmetry == "2-fold rotation" else ((column, up), (up, back), (back, row))


def sample_lattice(rng: Stream, settings: LatticeSettings) -> Lattice:
    size, symmetry, count = settings.size, rng.choice(SYMMETRIES), rng.randint(*settings.strays)
    every = ((cell, *_images(size, symmetry, cell)) for cell in product(range(1, size + 1), range(1, size + 1)))
    sets = [cells for cells in every if cells[0] == min(cells)]
    whole = round((settings.dots * rng.uniform(0.92, 1.08) - count) / len(sets[0]))

    def attempt() -> Lattice:
        chosen = rng.sample(sets, count + whole)
        strays = sorted(rng.choice(cells) for cells in chosen[:count])
        dots = {*strays, *(cell for cells in chosen[count:] for cell in cells)}
        for other in SYMMETRIES:
            if other != symmetry and (other, symmetry) != SYMMETRIES[2:]:
                unmatched = sum(not dots.issuperset(_images(size, other, cell)) for cell in dots)
                require(unmatched >= 2 * settings.strays[1], "second_symmetry")
        margins = (rng.randint(0, 2), rng.randint(0, 2))
        return Lattice(
            size, symmetry, tuple(sorted(dots)), tuple(strays), rng.choice(_COLOURS), settings.pitch, margins
        )

    return rng.retry(attempt)


def draw_lattice(scene: Lattice) -> Canvas:
    grid = NumberedGrid(scene.size, scene.pitch, scene.margins)
    # The darker lines share the pattern's symmetry, so that a person can compare block with block.
    canvas = grid.draw([step for step in range(1, scene.size) if (step - scene.size // 2) % 5 == 0])
    for cell in scene.dots:
        canvas.circle(grid.at(cell[0], cell[1]), max(8, 0.33 * scene.pitch), NAMED[scene.colour])
    return canvas


_LAYOUT = (
    "Dots were laid out on the grid with one symmetry about its centre: a vertical mirror (which swaps left and "
    "right), a horizontal mirror, a 2-fold rotation or a 4-fold rotation. A few stray dots were then added, each in a "
    "cell whose images under that symmetry are all empty. "
)
IN_ROW = Template("dots_in_row", 1, "How many dots are in row {row}? Rows are numbered at the sides.")
SYMMETRY = Template(
    "lattice_symmetry",
    2,
    _LAYOUT + "With which symmetry were the dots laid out? For a rotation, take the highest order.",
)
STRAYS = Template("stray_count", 3, _LAYOUT + "How many stray dots are there?")
_NUMBERS = "Rows are numbered at the sides, and columns above and below."
STRAY_SUM = Template(
    "stray_sum", 4, _LAYOUT + "What is the sum of the {axis} numbers of all the stray dots? " + _NUMBERS
)
REPAIR_SUM = Template(
    "repair_sum",
    5,
    _LAYOUT + "Suppose a new dot is drawn in every empty cell that is an image of a stray dot, so that the symmetry is "
    "whole again. What is the sum of the {axis} numbers of all the new dots? " + _NUMBERS,
)
OPEN_STRAYS = Template(
    "open_symmetry_and_strays",
    OPEN,
    "Look at the dots, which were laid out with one symmetry about the centre of the grid before a few strays were "
    "added in cells whose images are all empty: find the mirror or turn that carries the pattern onto itself, check "
    "each dot against its images, and conclude with the symmetry, where a vertical mirror swaps left and right and a "
    "rotation takes its highest order, and the number of stray dots. Justify both by describing which parts map onto "
    "each other and the row and column of each stray, and give your confidence from 0 to 1.",
)
LATTICE_TEMPLATES = (IN_ROW, SYMMETRY, STRAYS, STRAY_SUM, REPAIR_SUM, OPEN_STRAYS)


def ask_lattice(rng: Stream, scene: Lattice) -> list[Question]:
    rows = [row for row, _ in scene.dots]
    row = rng.by_answer(range(1, scene.size + 1), rows.count)
    symmetry, count = facts.label(scene.symmetry, SYMMETRIES), facts.integer(len(scene.strays))
    # The two sums run along different axes, or the second would follow from the first and the count.
    first, second = rng.shuffled((0, 1))
    missing = [image for cell in scene.strays for image in _images(scene.size, scene.symmetry, cell)]
    return [
        IN_ROW.ask(facts.integer(rows.count(row)), row=row),
        SYMMETRY.ask(symmetry),
        STRAYS.ask(count),
        STRAY_SUM.ask(facts.integer(sum(cell[first] for cell in scene.strays)), axis=_AXES[first]),
        REPAIR_SUM.ask(facts.integer(sum(cell[second] for cell in missing)), axis=_AXES[second]),
        OPEN_STRAYS.ask({"symmetry": symmetry, "strays": count}),
    ]


def lattice_glances(scene: Lattice, question: Question) -> dict[str, str | float]:
    """How full the grid looks must not tell how many dots are strays."""
    if question.template not in (STRAYS, STRAY_SUM, REPAIR_SUM):
        return {}
    return {"tenths filled": round(10 * len(scene.dots) / scene.size**2)}
