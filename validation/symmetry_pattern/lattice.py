"""Cuts a grid of L shapes into tiles, and compares that picture with its flips and turns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.numbered_grid import read_numbers
from ..shared.vision import Blob, Parameters, Pixels, expect

Cells = NDArray[np.bool_]
# One of each symmetry's moves. The others are the half turn, and the two together.
_MOVES: dict[str, Callable[[Any], Any]] = {
    "4-fold rotation": np.rot90,
    "vertical and horizontal mirrors": np.fliplr,
    "diagonal mirrors": np.transpose,
}
_FORMER_NAMES = {"vertical and horizontal mirrors": "upright and level mirrors"}  # in the retired questions' keys
_SYMBOLS = np.array([["┌", "┐"], ["└", "┘"]])  # by the quarter of its cell in which an L bends


@dataclass(frozen=True)
class Lattice:
    NOTATION = (
        "A square grid of L shapes, with rows from the top down. An L bends at the top left (┌), top right (┐), bottom "
        "left (└) or bottom right (┘) of its cell, and `.` is an empty cell."
    )

    grid: Grid

    @cached_property
    def faults(self) -> tuple[str, Cells]:
        """The symmetry that fits best, and the cells that break it."""
        size = len(self.grid.rows)
        bends = (self.grid.cells[:, None, :, None] == _SYMBOLS[:, None]).reshape(2 * size, 2 * size)
        outvoted = {name: bends & (np.sum(_copies(bends, name), axis=0) < 2) for name in _MOVES}
        symmetry = min(outvoted, key=lambda name: outvoted[name].sum())
        turned = np.asarray(outvoted[symmetry].reshape(size, 2, size, 2).any(axis=(1, 3)))
        expect(not (turned & np.any(_copies(turned, symmetry), axis=0)).any(), "a set has two odd shapes")
        return symmetry, turned

    def answer(self, question_type: str, given: Parameters) -> Value:
        symmetry, turned = self.faults
        match question_type:
            case "shapes_in_row":
                return int(self.grid.mask[given["row"] - 1].sum())
            case "grid_symmetry":
                return symmetry
            case "lattice_symmetry":
                return _FORMER_NAMES.get(symmetry, symmetry)
            case "turned_count":
                return int(turned.sum())
            case "turned_sum":
                return _sum_of_numbers(turned, given["axis"])
            case "repair_sum":
                return sum(_sum_of_numbers(copy, given["axis"]) for copy in _copies(turned, symmetry))
            case "open_grid_symmetry_and_turned":
                return {"symmetry": symmetry, "turned": int(turned.sum())}
            case "open_symmetry_and_turned":
                return {"symmetry": _FORMER_NAMES.get(symmetry, symmetry), "turned": int(turned.sum())}
        raise KeyError(question_type)


def _copies(cells: Cells, symmetry: str) -> list[Cells]:
    moved = _MOVES[symmetry](cells)
    return [moved, np.rot90(moved, 2), np.rot90(cells, 2)]


def read(pixels: Pixels, frame: Blob) -> Lattice:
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
    expect(((quarters == most) & filled[:, None, :, None]).sum() == filled.sum(), "a shape has no one bend")
    bends = quarters.transpose(0, 2, 1, 3).reshape(size, size, 4).argmax(axis=2)
    return Lattice(Grid.of(np.where(filled, _SYMBOLS.ravel()[bends], ".").tolist()))


def _sum_of_numbers(cells: Cells, axis: str) -> int:
    return int((np.nonzero(cells)[axis == "column"] + 1).sum())
