"""Like L shapes on a numbered grid, a few of them turned the wrong way."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from grip_datasets.generation import INK, NAMED, Canvas, Point, Stream, require

from ..shared.numbered_grid import NumberedGrid

Pair = tuple[int, int]  # down and right: a cell's row and column from 1, or the corner of its cell that an L fills
CORNERS = tuple(product((-1, 1), (-1, 1)))
# Each symmetry makes sets of four, so the odd one of a set is plain.
SYMMETRIES = ("4-fold rotation", "vertical and horizontal mirrors", "diagonal mirrors")
_COLOURS = ("blue", "purple", "teal", "red")


@dataclass(frozen=True)
class Settings:
    size: int  # cells along a side; even, so that no cell lies on a vertical or horizontal mirror
    pitch: int  # px a cell
    shapes: int  # about how many Ls
    faults: tuple[int, int]  # fewest and most Ls that are turned


@dataclass(frozen=True)
class Scene:
    size: int
    symmetry: str
    shapes: tuple[tuple[Pair, Pair], ...]  # each L's cell and corner
    faults: tuple[Pair, ...]
    colour: str = "blue"
    pitch: int = 40
    margins: tuple[int, int] = (0, 0)

    @cached_property
    def grid(self) -> NumberedGrid:
        return NumberedGrid(self.size, self.pitch, self.margins)

    def arms(self, cell: Pair, corner: Pair) -> tuple[tuple[Point, Point], tuple[Point, Point]]:
        """An L's two strokes, each from its bend."""
        (down, right), reach = corner, max(6.5, 0.27 * self.pitch)
        x, y = (part + 0.5 for part in self.grid.at(*cell))  # the grid's lines are a pixel wide, to one side
        bend = x + right * reach, y + down * reach
        return (bend, (x - right * reach, bend[1])), (bend, (bend[0], y - down * reach))


def offset_images(symmetry: str, down: int, right: int) -> list[Pair]:
    """The other three images of an offset from the centre."""
    others = {SYMMETRIES[0]: (right, -down), SYMMETRIES[1]: (down, -right), SYMMETRIES[2]: (right, down)}
    a, b = others[symmetry]
    return [(a, b), (-a, -b), (-down, -right)]


def images(size: int, symmetry: str, cell: Pair) -> list[Pair]:
    doubled = offset_images(symmetry, 2 * cell[0] - size - 1, 2 * cell[1] - size - 1)
    return [((down + size + 1) // 2, (right + size + 1) // 2) for down, right in doubled]


def _outvoted(size: int, symmetry: str, shapes: Mapping[Pair, Pair]) -> int:
    """How many shapes agree with fewer than two of their images."""
    return sum(
        sum(
            shapes.get(at) == way
            for at, way in zip(images(size, symmetry, cell), offset_images(symmetry, *corner), strict=True)
        )
        < 2
        for cell, corner in shapes.items()
    )


def sample(rng: Stream, settings: Settings) -> Scene:
    size, symmetry, count = settings.size, rng.choice(SYMMETRIES), rng.randint(*settings.faults)
    # The diagonals stay empty, since a cell on a mirror would have a set of two.
    lines = range(1, size + 1)
    cells = ((row, column) for row, column in product(lines, lines) if row not in (column, size + 1 - column))
    firsts = [cell for cell in cells if cell < min(images(size, symmetry, cell))]
    sets = round(settings.shapes * rng.uniform(0.92, 1.08) / 4)

    def attempt() -> Scene:
        shapes: dict[Pair, Pair] = {}
        faults = []
        for number, first in enumerate(rng.sample(firsts, sets)):
            corner, places = rng.choice(CORNERS), [first, *images(size, symmetry, first)]
            shapes.update(zip(places, [corner, *offset_images(symmetry, *corner)], strict=True))
            if number < count:
                faults.append(odd := rng.choice(places))
                shapes[odd] = rng.choice([other for other in CORNERS if other != shapes[odd]])
        rivals = (_outvoted(size, other, shapes) for other in SYMMETRIES if other != symmetry)
        require(min(rivals) > len(shapes) / 2, "second_symmetry")
        look = rng.choice(_COLOURS), settings.pitch, (rng.randint(0, 2), rng.randint(0, 2))
        return Scene(size, symmetry, tuple(sorted(shapes.items())), tuple(sorted(faults)), *look)

    return rng.retry(attempt)


def draw(scene: Scene) -> Canvas:
    grid = scene.grid
    # The darker lines share the pattern's symmetry, so that a person can compare block with block.
    canvas = grid.draw([step for step in range(1, scene.size) if (step - scene.size // 2) % 5 == 0])
    middle, end = (scene.size + 1) / 2, scene.size + 0.5
    canvas.segments(
        np.add([(grid.at(0.5, middle), grid.at(end, middle)), (grid.at(middle, 0.5), grid.at(middle, end))], 0.5),
        INK,
        1.5,
    )
    arms = [arm for cell, corner in scene.shapes for arm in scene.arms(cell, corner)]
    canvas.segments(arms, NAMED[scene.colour], max(3, scene.pitch / 9))
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"symmetry": scene.symmetry, "state": "broken" if scene.faults else "intact", "faults": len(scene.faults)}
