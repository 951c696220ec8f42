"""Cuts a grid of L shapes into tiles, and compares that picture with its flips and turns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.records.facts import Value

from ..shared.numbered_grid import read_numbers
from ..shared.vision import Blob, Parameters, Pixels, expect

Cells = NDArray[np.bool_]
# One of each symmetry's moves. The others are the half turn, and the two together.
_MOVES: dict[str, Callable[[Any], Any]] = {
    "4-fold rotation": np.rot90,
    "upright and level mirrors": np.fliplr,
    "diagonal mirrors": np.transpose,
}


@dataclass(frozen=True)
class Reading:
    filled: Cells
    symmetry: str
    turned: Cells

    def answer(self, question_type: str, given: Parameters) -> Value:
        match question_type:
            case "shapes_in_row":
                return int(self.filled[given["row"] - 1].sum())
            case "lattice_symmetry":
                return self.symmetry
            case "turned_count":
                return int(self.turned.sum())
            case "turned_sum":
                return _sum_of_numbers(self.turned, given["axis"])
            case "repair_sum":
                return sum(_sum_of_numbers(copy, given["axis"]) for copy in _copies(self.turned, self.symmetry))
            case "open_symmetry_and_turned":
                return {"symmetry": self.symmetry, "turned": int(self.turned.sum())}
        raise KeyError(question_type)


def _copies(cells: Cells, symmetry: str) -> list[Cells]:
    moved = _MOVES[symmetry](cells)
    return [moved, np.rot90(moved, 2), np.rot90(cells, 2)]


def read(pixels: Pixels, frame: Blob) -> Reading:
    rows, columns = (np.array([*read_numbers(pixels, frame, edge).values()], int) for edge in ("left", "top"))
    expect(len(rows) == len(columns), "the grid is not square")
    size, half = len(rows), round(0.42 * (rows[-1] - rows[0]) / (len(rows) - 1))
    window = np.arange(-half, half)
    red, green, blue = cv2.split(pixels)
    coloured = cv2.subtract(cv2.max(red, blue), cv2.min(red, green)) > 80  # unlike the grid's lines and its frame
    tiles = coloured[np.ix_((rows[:, None] + window).ravel(), (columns[:, None] + window).ravel())]
    # An L is reduced to the quarter of its cell that holds most ink, which is where it bends.
    quarters = tiles.reshape(size, 2, half, size, 2, half).sum(axis=(2, 5))
    most = quarters.max(axis=(1, 3), keepdims=True)
    filled = most[:, 0, :, 0] > 2 * half
    bends = ((quarters == most) & filled[:, None, :, None]).reshape(2 * size, 2 * size)
    expect(bends.sum() == filled.sum(), "a shape has no one bend")
    outvoted = {name: bends & (np.sum(_copies(bends, name), axis=0) < 2) for name in _MOVES}
    symmetry = min(outvoted, key=lambda name: outvoted[name].sum())
    turned = outvoted[symmetry].reshape(size, 2, size, 2).any(axis=(1, 3))
    expect(not (turned & np.any(_copies(turned, symmetry), axis=0)).any(), "a set has two odd shapes")
    return Reading(filled, symmetry, np.asarray(turned))


def _sum_of_numbers(cells: Cells, axis: str) -> int:
    return int((np.nonzero(cells)[axis == "column"] + 1).sum())
