"""Names every grid line from the printed numbers, looks for a dot where two meet, and moves in complex numbers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.graph_paper import find_grid
from ..shared.vision import Parameters, Pixels, around, expect, sample
from .axes import read_scales

_MOVES: dict[str, Callable[[complex], complex]] = {
    "red": lambda z: z + 3 + 1j,
    "yellow": lambda z: z - 1 + 4j,
    "green": lambda z: z - 4 - 2j,
    "blue": lambda z: z + 2 - 3j,
    "magenta": lambda z: z.conjugate(),
    "brown": lambda z: -z.conjugate(),
    "grey": lambda z: 1j * z.conjugate(),
}


@dataclass(frozen=True)
class Dots:
    NOTATION = (
        "Coloured dots on a grid, with x to the right and y upward. `dots` has a line for each y, which gives the x "
        "and the colour of every dot at that height."
    )

    dots: dict[str, dict[int, str]]

    @cached_property
    def colours(self) -> dict[complex, str]:
        rows = {int(name.removeprefix("y = ")): row for name, row in self.dots.items()}
        return {complex(x, y): colour for y, row in rows.items() for x, colour in row.items()}


def read(pixels: Pixels) -> Dots:
    lines = find_grid(pixels)
    scales = read_scales(pixels, int(lines[0][0]), int(lines[1][-1]), range(-25, 26, 5))
    xs, ys = (np.polyval(scale, at).round().astype(int).tolist() for scale, at in zip(scales, lines, strict=True))
    # Between the lines, so that only a dot has one colour at all four.
    seen = sample(pixels, np.stack(np.meshgrid(*lines), axis=-1)[:, :, None] + around((0, 0), 5, (45, 135, 225, 315)))
    fits = np.array([np.abs(seen - np.array(NAMED[colour])).max(axis=(2, 3)) < 20 for colour in _MOVES])
    expect((fits.any(axis=0) == (seen.min(axis=(2, 3)) < 200)).all(), "a dot has no known colour, or is off the lines")
    dots: dict[str, dict[int, str]] = {}
    for row, column, colour in np.argwhere(fits.transpose(1, 2, 0)).tolist():
        dots.setdefault(f"y = {ys[row]}", {})[xs[column]] = list(_MOVES)[colour]
    return Dots(dots)


def answer(reading: Dots, question_type: str, given: Parameters) -> Value:
    colours, point = dict(reading.colours), complex(given["x"], given["y"])

    def moved(point: complex) -> complex:
        expect(point in colours, "the point is on no dot, or on one that it has passed")
        return _MOVES[colours.pop(point)](point)

    match question_type:
        case "dot_colour":
            return colours[point]
        case "moves_until":
            while point != complex(given["to_x"], given["to_y"]):
                point = moved(point)
            return len(reading.colours) - len(colours)
        case "point_after_move" | "point_after_moves" | "open_point_after_moves" | "point_after_recolouring":
            if question_type == "point_after_recolouring":
                colours[complex(given["dot_x"], given["dot_y"])] = given["colour"]
            for _ in range(given.get("count", 1)):
                point = moved(point)
            return point.real, point.imag
    raise KeyError(question_type)
