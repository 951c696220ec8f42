"""Reads a sheet with several punches. Its holes are the dots that land under one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels
from .folds import LINES, Dot, Fold, Lattice, carry_dots, find_holes


@dataclass(frozen=True)
class Punched:
    NOTATION = (
        "A square sheet with rows and columns of dots is folded and then punched. A place is [row, column] on the flat "
        "sheet, from 1 at the top left, and 3.5 is midway between 3 and 4. Each fold, in order, has the two ends of "
        "its dashed `crease`, and the way that its `arrow` carries the flap over. `punches` are the black circles on "
        "the folded sheet."
    )

    dots_a_side: int
    folds: tuple[Fold, ...]
    punches: tuple[Dot, ...]


def read(steps: Sequence[Pixels]) -> Punched:
    lattice = Lattice.of(steps[0])
    return Punched(lattice.side, lattice.read_folds(steps), tuple(sorted(lattice.dots(find_holes(steps[-1])))))


def answer(sheet: Punched, question_type: str, given: Parameters) -> Value:
    stages = carry_dots(sheet.dots_a_side, sheet.folds)
    landed = stages[-2 if question_type == "lines_without_last_fold" else -1]
    holes = (landed[:, None] == sheet.punches).all(axis=2).any(axis=1).reshape(sheet.dots_a_side, -1)
    match question_type:
        case "fold_direction":
            return sheet.folds[given["fold"] - 1].direction
        case "punched_lines":
            return {str(punch[LINES.index(given["line"])]) for punch in sheet.punches}
        case "holes_when_unfolded":
            return int(holes.sum())
        case "lines_with_holes" | "lines_without_last_fold":
            tallies = holes.sum(axis=1 - LINES.index(given["line"]))
            return {str(line + 1) for line in np.flatnonzero(tallies == given["count"])}
        case "open_holes_in_row":
            return {str(column + 1) for column in np.flatnonzero(holes[given["row"] - 1])}
    raise KeyError(question_type)
