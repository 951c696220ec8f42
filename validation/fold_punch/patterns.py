"""Reads a sheet with one punch, a cross and four patterns, of which one must have the dots under the punch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.panels import OPTION_LETTERS, Panel, read_caption
from ..shared.vision import Floats, Parameters, Pixels, blobs, expect, near
from .folds import LINES, Dot, Fold, Lattice, carry_dots, find_holes


@dataclass(frozen=True)
class Sheet:
    NOTATION = (
        "A square sheet with rows and columns of dots is folded and then punched. A place is [row, column] on the flat "
        "sheet, from 1 at the top left, and 3.5 is midway between 3 and 4. Each fold, in order, has the two ends of "
        "its dashed `crease`, and the way that its `arrow` carries the flap over. `punch` is the black circle on the "
        "folded sheet, and `cross` the green cross. Each of the `patterns` is a flat sheet with `#` for a hole."
    )

    dots_a_side: int
    folds: tuple[Fold, ...]
    punch: Dot
    cross: Dot
    patterns: dict[str, Grid]

    @cached_property
    def stages(self) -> list[Floats]:
        """Where every dot lies on the flat sheet, and then after each fold."""
        return carry_dots(self.dots_a_side, self.folds)

    def under(self, dot: Dot) -> NDArray[np.bool_]:
        return np.asarray((self.stages[-1] == dot).all(axis=1))


def read(pixels: Pixels, found: Sequence[Panel]) -> Sheet:
    steps = [panel.pixels for panel in found[: -len(OPTION_LETTERS)]]
    panels = {read_caption(pixels, panel, OPTION_LETTERS): panel.pixels for panel in found[len(steps) :]}
    expect(len(steps) > 1 and len(panels) == len(OPTION_LETTERS), "no row of folds above four patterns")
    guides = np.array([dot.centre for dot in blobs(near(panels["A"], NAMED["brown"], 30), 3)])
    holes = {letter: find_holes(panel) for letter, panel in panels.items()}
    flat = np.concatenate([guides, holes["A"]])
    side = math.isqrt(len(flat))
    lattice = Lattice(side, flat.min(axis=0), np.ptp(flat, axis=0) / (side - 1))

    def grid(at: list[Dot]) -> Grid:
        return Grid.of([".#"[(row, column) in at] for column in range(1, side + 1)] for row in range(1, side + 1))

    (punch,) = lattice.dots(find_holes(steps[-1]))
    (cross,) = lattice.dots([mark.centre for mark in blobs(near(steps[-1], NAMED["green"], 30))])
    patterns = {letter: grid(lattice.dots(at)) for letter, at in holes.items()}
    return Sheet(side, lattice.read_folds(steps), punch, cross, patterns)


def answer(sheet: Sheet, question_type: str, given: Parameters) -> Value:
    flat, at_punch, at_cross = sheet.stages[0], sheet.under(sheet.punch), sheet.under(sheet.cross)
    match question_type:
        case "last_fold_direction":
            return sheet.folds[-1].direction
        case "dot_laid_on_cross":
            (dot,) = set(map(tuple, sheet.stages[-2][at_cross].tolist())) - {sheet.cross}
            return dict(zip(LINES, map(round, dot), strict=True))
        case "lines_under_cross" | "lines_after_second_punch":
            dots = flat[at_cross if question_type == "lines_under_cross" else at_cross | at_punch]
            return {f"{number:g}" for number in dots[:, LINES.index(given["line"])]}
        case "fold_count":
            return len(sheet.folds)
        case "hole_count":
            return int(at_punch.sum())
        case "unfolded_pattern" | "open_unfolded_pattern":
            matching = [letter for letter, grid in sheet.patterns.items() if (grid.mask.ravel() == at_punch).all()]
            expect(len(matching) == 1, "not exactly one pattern matches")
            return matching[0]
        case "holes_in_half":
            y, x = (flat[at_punch] - flat.mean(axis=0)).T
            return int({"left": x < 0, "right": x > 0, "top": y < 0, "bottom": y > 0}[given["half"]].sum())
        case "holes_after_second_punch":
            return int(at_punch.sum() + at_cross.sum())
    raise KeyError(question_type)
