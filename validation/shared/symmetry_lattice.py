"""Reads a grid of dots into an array, and compares the array with its flips and turns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grip_datasets.records.facts import Value

from .numbered_grid import read_numbers
from .vision import Blob, Parameters, Pixels, expect

Cells = NDArray[np.bool_]


@dataclass(frozen=True)
class LatticeReading:
    dots: Cells
    symmetry: str
    strays: Cells


def _copies(cells: Cells) -> dict[str, list[Cells]]:
    return {
        "4-fold rotation": [np.rot90(cells, turns) for turns in (1, 2, 3)],
        "2-fold rotation": [np.rot90(cells, 2)],
        "vertical mirror": [np.fliplr(cells)],
        "horizontal mirror": [np.flipud(cells)],
    }


def read_lattice(pixels: Pixels, frame: Blob) -> LatticeReading:
    rows, columns = (np.array([*read_numbers(pixels, frame, edge).values()], int) for edge in ("left", "top"))
    expect(len(rows) == len(columns), "the grid is not square")
    dots = pixels[np.ix_(rows, columns)].min(axis=2) < 128
    unmatched = {name: dots & ~np.all(copies, axis=0) for name, copies in _copies(dots).items()}
    # A 4-fold pattern leaves the same dots unmatched under a half turn, and comes first.
    symmetry = min(unmatched, key=lambda name: unmatched[name].sum())
    strays = unmatched[symmetry]
    expect(not (dots & np.any(_copies(strays)[symmetry], axis=0)).any(), "a stray has one of its images")
    return LatticeReading(dots, symmetry, strays)


def _sum_of_numbers(cells: Cells, axis: str) -> int:
    return int((np.nonzero(cells)[axis == "column"] + 1).sum())


def answer_lattice(reading: LatticeReading, question_type: str, given: Parameters) -> Value:
    match question_type:
        case "dots_in_row":
            return int(reading.dots[given["row"] - 1].sum())
        case "lattice_symmetry":
            return reading.symmetry
        case "stray_count":
            return int(reading.strays.sum())
        case "stray_sum":
            return _sum_of_numbers(reading.strays, given["axis"])
        case "repair_sum":
            return sum(_sum_of_numbers(copy, given["axis"]) for copy in _copies(reading.strays)[reading.symmetry])
        case "open_symmetry_and_strays":
            return {"symmetry": reading.symmetry, "strays": int(reading.strays.sum())}
    raise KeyError(question_type)
