"""Reads the key and the colour in every numbered cell, and walks from cell to cell, counting the dots."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.numbered_grid import find_frame, read_numbers
from ..shared.text import read_label
from ..shared.vision import Floats, Parameters, Pixels, around, blobs, expect, near, sample
from .rose import read_rose

_SYMBOLS = {name[0].upper(): NAMED[name] for name in ("red", "yellow", "green", "blue", "magenta")}
_SYMBOLS |= {"N": NAMED["brown"], "A": NAMED["grey"], "K": INK}
_BEARINGS = tuple(f"{degrees}°" for degrees in range(0, 360, 45))
_NUMBERS_WIDTH = 36  # px right of the frame


@dataclass(frozen=True)
class Beacons:
    NOTATION = (
        "A grid of coloured dots: R is red, Y yellow, G green, B blue, M magenta, N brown, A grey, K black, and . is "
        "an empty cell. `key` gives each colour's bearing. `north` is the way that the compass rose's N points, in "
        "degrees clockwise from straight up."
    )

    north: int
    key: dict[str, int]
    dots: Grid

    def bearing_at(self, cell: tuple[int, int]) -> int:
        return self.key[self.dots.rows[cell[0] - 1][cell[1] - 1]]

    def step(self, bearing: int) -> tuple[int, int]:
        """Down and to the right."""
        way = cmath.rect(1, math.radians(bearing + self.north))
        return round(-way.real), round(way.imag)

    def leg(self, cell: tuple[int, int], bearing: int) -> tuple[int, int]:
        (row, column), (down, across), rows = cell, self.step(bearing), self.dots.rows
        to_meet = 3
        while to_meet:
            row, column = row + down, column + across
            expect(0 < row <= len(rows) and 0 < column <= len(rows), "a bearing leads off the map")
            to_meet -= rows[row - 1][column - 1] != "."
        return row, column


def read(pixels: Pixels) -> Beacons:
    frame = find_frame(pixels)
    chart, side = np.hsplit(pixels, [frame.right + _NUMBERS_WIDTH])
    side = np.ascontiguousarray(side)
    xs, ys = (list(read_numbers(chart, frame, edge).values()) for edge in ("top", "left"))
    # A number's ink is not quite centred, so the cells come from a line through them all.
    xs, ys = (np.polyval(np.polyfit(range(len(at)), at, 1), range(len(at))).tolist() for at in (xs, ys))
    rose, north = read_rose(side)
    below, key = side[rose.bottom + 8 :], {}
    for symbol, colour in _SYMBOLS.items():
        dots = blobs(near(below, colour, 20), 250)
        expect(len(dots) == 1, "a colour is not once in the key")
        label = read_label(below, (dots[0].right + 6, dots[0].top, below.shape[1], dots[0].bottom), _BEARINGS)
        key[symbol] = int(label.removesuffix("°"))
    return Beacons(north, key, Grid.of(_symbols(pixels, np.stack(np.meshgrid(xs, ys), axis=-1))))


def _symbols(pixels: Pixels, cells: Floats) -> list[list[str]]:
    seen = sample(pixels, cells[:, :, None] + around((0, 0), 4, (45, 135, 225, 315)))
    fits = np.array([np.abs(seen - np.array(colour)).max(axis=(2, 3)) < 20 for colour in _SYMBOLS.values()])
    expect((fits.any(axis=0) == (seen.min(axis=(2, 3)) < 200)).all(), "a dot has no known colour, or is off its cell")
    return list(np.where(fits.any(axis=0), np.array([*_SYMBOLS])[fits.argmax(axis=0)], ".").tolist())


def answer(beacons: Beacons, question_type: str, given: Parameters) -> Value:
    cell = given["row"], given["column"]
    match question_type:
        case "bearing_of_colour":
            return beacons.bearing_at(cell)
        case "way_on_page":
            down, across = beacons.step(beacons.bearing_at(cell))
            return "-".join(filter(None, (("", "down", "up")[down], ("", "right", "left")[across])))
        case "journey_end_cell" | "open_journey_end_cell" | "journey_end_cell_after_change":
            changed = given.get("changed_row"), given.get("changed_column")
            for _ in range(given["legs"]):
                cell = beacons.leg(cell, given["bearing"] if cell == changed else beacons.bearing_at(cell))
            return {"row": cell[0], "column": cell[1]}
        case "legs_between_cells":
            for legs in range(1, beacons.dots.cells.size):
                if (cell := beacons.leg(cell, beacons.bearing_at(cell))) == (given["to_row"], given["to_column"]):
                    return legs
            expect(False, "the journey never arrives")
    raise KeyError(question_type)
