"""The high rungs of `symmetry_pattern`: like L shapes on a numbered grid, a few of them turned the wrong way."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from grip_datasets.generation import INK, NAMED, OPEN, Canvas, Question, Stream, Template, facts, require

from .numbered_grid import NumberedGrid

Pair = tuple[int, int]  # down and right: a cell's row and column from 1, or the corner of its cell that an L fills
CORNERS = tuple(product((-1, 1), (-1, 1)))
# Each symmetry makes sets of four, so the odd one of a set is plain.
SYMMETRIES = ("4-fold rotation", "upright and level mirrors", "diagonal mirrors")
_AXES = ("row", "column")
_COLOURS = ("blue", "purple", "teal", "red")


@dataclass(frozen=True)
class LatticeSettings:
    size: int  # even, so that no cell lies on an upright or level mirror
    pitch: int
    shapes: int
    faults: tuple[int, int]


@dataclass(frozen=True)
class Lattice:
    size: int
    symmetry: str
    shapes: tuple[tuple[Pair, Pair], ...]  # each L's cell and corner
    faults: tuple[Pair, ...]
    colour: str = "blue"
    pitch: int = 40
    margins: tuple[int, int] = (0, 0)


def _moved(symmetry: str, down: int, right: int) -> list[Pair]:
    """The other three images of an offset from the centre."""
    others = {SYMMETRIES[0]: (right, -down), SYMMETRIES[1]: (down, -right), SYMMETRIES[2]: (right, down)}
    a, b = others[symmetry]
    return [(a, b), (-a, -b), (-down, -right)]


def _images(size: int, symmetry: str, cell: Pair) -> list[Pair]:
    doubled = _moved(symmetry, 2 * cell[0] - size - 1, 2 * cell[1] - size - 1)
    return [((down + size + 1) // 2, (right + size + 1) // 2) for down, right in doubled]


def _outvoted(size: int, symmetry: str, shapes: Mapping[Pair, Pair]) -> int:
    """How many shapes agree with fewer than two of their images."""
    return sum(
        sum(
            shapes.get(at) == way
            for at, way in zip(_images(size, symmetry, cell), _moved(symmetry, *corner), strict=True)
        )
        < 2
        for cell, corner in shapes.items()
    )


def sample_lattice(rng: Stream, settings: LatticeSettings) -> Lattice:
    size, symmetry, count = settings.size, rng.choice(SYMMETRIES), rng.randint(*settings.faults)
    # The diagonals stay empty, since a cell on a mirror would have a set of two.
    lines = range(1, size + 1)
    cells = ((row, column) for row, column in product(lines, lines) if row not in (column, size + 1 - column))
    firsts = [cell for cell in cells if cell < min(_images(size, symmetry, cell))]
    sets = round(settings.shapes * rng.uniform(0.92, 1.08) / 4)

    def attempt() -> Lattice:
        shapes: dict[Pair, Pair] = {}
        faults = []
        for number, first in enumerate(rng.sample(firsts, sets)):
            corner, places = rng.choice(CORNERS), [first, *_images(size, symmetry, first)]
            shapes.update(zip(places, [corner, *_moved(symmetry, *corner)], strict=True))
            if number < count:
                faults.append(odd := rng.choice(places))
                shapes[odd] = rng.choice([other for other in CORNERS if other != shapes[odd]])
        rivals = (_outvoted(size, other, shapes) for other in SYMMETRIES if other != symmetry)
        require(min(rivals) > len(shapes) / 2, "second_symmetry")
        look = rng.choice(_COLOURS), settings.pitch, (rng.randint(0, 2), rng.randint(0, 2))
        return Lattice(size, symmetry, tuple(sorted(shapes.items())), tuple(sorted(faults)), *look)

    return rng.retry(attempt)


def draw_lattice(scene: Lattice) -> Canvas:
    grid, reach = NumberedGrid(scene.size, scene.pitch, scene.margins), max(6.5, 0.27 * scene.pitch)
    # The darker lines share the pattern's symmetry, so that a person can compare block with block.
    canvas = grid.draw([step for step in range(1, scene.size) if (step - scene.size // 2) % 5 == 0])
    middle, end = (scene.size + 1) / 2, scene.size + 0.5
    canvas.segments(
        np.add([(grid.at(0.5, middle), grid.at(end, middle)), (grid.at(middle, 0.5), grid.at(middle, end))], 0.5),
        INK,
        1.5,
    )
    arms = []
    for cell, (down, right) in scene.shapes:
        x, y = (part + 0.5 for part in grid.at(*cell))  # the grid's lines are a pixel wide, to one side
        bend = x + right * reach, y + down * reach
        arms += [(bend, (x - right * reach, bend[1])), (bend, (bend[0], y - down * reach))]
    canvas.segments(arms, NAMED[scene.colour], max(3, scene.pitch / 9))
    return canvas


_SETS = (
    "L shapes were laid out in sets of four with one symmetry about the centre of the grid, which carries each L, and "
    "the way it faces, onto the others of its set"
)
_LAYOUT = (
    f"{_SETS}. It is a 4-fold rotation, a pair of upright and level mirrors, or a pair of diagonal mirrors. In a few "
    "sets, one L was then turned within its cell, so that it no longer fits the other three. "
)
_NUMBERS = " Rows are numbered at the sides, and columns above and below."
IN_ROW = Template("shapes_in_row", 1, "How many L shapes are in row {row}? Rows are numbered at the sides.")
SYMMETRY = Template("lattice_symmetry", 2, _LAYOUT + "With which symmetry were the shapes laid out?")
FAULTS = Template("turned_count", 3, _LAYOUT + "How many Ls were turned?")
FAULT_SUM = Template(
    "turned_sum", 4, _LAYOUT + "What is the sum of the {axis} numbers of all the turned Ls?" + _NUMBERS
)
REPAIR_SUM = Template(
    "repair_sum",
    5,
    _LAYOUT + "Suppose each turned L stays as it is, and the other three of its set are redrawn to fit it. What is the "
    "sum of the {axis} numbers of all the redrawn Ls?" + _NUMBERS,
)
OPEN_FAULTS = Template(
    "open_symmetry_and_turned",
    OPEN,
    f"Look at the grid, whose {_SETS}, before one L in each of a few sets was turned within its cell: find the "
    "rotation or the pair of mirrors that carries the pattern onto itself, check each L against the others of its "
    "set, and conclude with the symmetry and the number of turned Ls. Justify both by describing which parts map onto "
    "each other and the row and column of each turned L, and give your confidence from 0 to 1.",
)
LATTICE_TEMPLATES = (IN_ROW, SYMMETRY, FAULTS, FAULT_SUM, REPAIR_SUM, OPEN_FAULTS)


def ask_lattice(rng: Stream, scene: Lattice) -> list[Question]:
    rows = [row for (row, _), _ in scene.shapes]
    row = rng.by_answer(range(1, scene.size + 1), rows.count)
    symmetry, count = facts.label(scene.symmetry, SYMMETRIES), facts.integer(len(scene.faults))
    # The two sums run along different axes, or the second would follow from the first and the count.
    first, second = rng.shuffled((0, 1))
    redrawn = [image for cell in scene.faults for image in _images(scene.size, scene.symmetry, cell)]
    return [
        IN_ROW.ask(facts.integer(rows.count(row)), row=row),
        SYMMETRY.ask(symmetry),
        FAULTS.ask(count),
        FAULT_SUM.ask(facts.integer(sum(cell[first] for cell in scene.faults)), axis=_AXES[first]),
        REPAIR_SUM.ask(facts.integer(sum(cell[second] for cell in redrawn)), axis=_AXES[second]),
        OPEN_FAULTS.ask({"symmetry": symmetry, "turned": count}),
    ]


def lattice_glances(scene: Lattice, question: Question) -> dict[str, str | float]:
    """How full the grid looks must not tell how many shapes are turned."""
    if question.template not in (FAULTS, FAULT_SUM, REPAIR_SUM):
        return {}
    return {"tenths filled": round(10 * len(scene.shapes) / scene.size**2)}
