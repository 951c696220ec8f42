"""Measures each crease and arrow, then carries every dot of the flat sheet through the folds to see where it lands."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from .shared.panels import OPTION_LETTERS, find_panels, read_caption
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, fit_line, near, sample

Dot = tuple[int, int]  # row and column
_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
_ARROWS |= {"up-left": (-1, -1), "up-right": (-1, 1), "down-left": (1, -1), "down-right": (1, 1)}
_LINES = ("row", "column")


@dataclass(frozen=True)
class Fold:
    crease: tuple[tuple[float, float], tuple[float, float]]
    arrow: str

    def carry(self, dots: Floats) -> Floats:
        way = np.array(_ARROWS[self.arrow])
        return np.asarray(dots + 2 * np.maximum((self.crease[0] - dots) @ way, 0)[:, None] * way / (way @ way))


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
        stages = [np.argwhere(np.ones((self.dots_a_side,) * 2)) + 1.0]
        for fold in self.folds:
            stages.append(fold.carry(stages[-1]))
        return stages

    def under(self, dot: Dot) -> NDArray[np.bool_]:
        return np.asarray((self.stages[-1] == dot).all(axis=1))


def read(pixels: Pixels) -> Sheet:
    found = find_panels(pixels)
    steps = [panel.pixels for panel in found[: -len(OPTION_LETTERS)]]
    panels = {read_caption(pixels, panel, OPTION_LETTERS): panel.pixels for panel in found[len(steps) :]}
    expect(len(steps) > 1 and len(panels) == len(OPTION_LETTERS), "no row of folds above four patterns")
    guides = np.array([dot.centre for dot in blobs(near(panels["A"], NAMED["brown"], 30), 3)])
    holes = {letter: _find_holes(panel) for letter, panel in panels.items()}
    flat = np.concatenate([guides, holes["A"]])
    side = math.isqrt(len(flat))
    corner, pitch = flat.min(axis=0), np.ptp(flat, axis=0) / (side - 1)

    def on_sheet(points: ArrayLike) -> Floats:
        return np.asarray((np.subtract(points, corner) / pitch + 1)[:, ::-1])

    def dots(points: ArrayLike) -> list[Dot]:
        places = on_sheet(points)
        expect(np.abs(places - places.round()).max() < 0.2, "a hole or the cross is not on a dot")
        return [(round(row), round(column)) for row, column in places.tolist()]

    def grid(at: list[Dot]) -> Grid:
        return Grid.of([".#"[(row, column) in at] for column in range(1, side + 1)] for row in range(1, side + 1))

    folds = []
    for ends, arrow in map(_find_fold, steps[:-1]):
        start, end = sorted(map(tuple, ((2 * on_sheet(ends)).round() / 2).tolist()))
        expect(np.subtract(end, start) @ _ARROWS[arrow] == 0, "an arrow is not square to its crease")
        folds.append(Fold((start, end), arrow))
    (punch,) = dots(_find_holes(steps[-1]))
    (cross,) = dots([mark.centre for mark in blobs(near(steps[-1], NAMED["green"], 30))])
    sheet = Sheet(side, tuple(folds), punch, cross, {letter: grid(dots(at)) for letter, at in holes.items()})
    for landed, after in zip(sheet.stages[1:], steps[1:], strict=True):
        places = corner + (landed[:, ::-1] - 1) * pitch
        expect(np.all(sample(near(after, PAPER), places) < 128), "the next step does not show the folded sheet")
    return sheet


def _find_holes(pixels: Pixels) -> Floats:
    solid = cv2.erode(near(pixels, INK, 30), np.ones((5, 5), np.uint8))
    return np.array([hole.centre for hole in blobs(solid, 8)])


def _find_fold(step: Pixels) -> tuple[Floats, str]:
    """The crease's two ends, and the way that the arrow points."""
    dashes = cv2.findNonZero(near(step, NAMED["blue"], 40)).reshape(-1, 2) + 0.5
    on_crease, direction = fit_line(dashes)
    along = (dashes - on_crease) @ direction
    ends = on_crease + np.outer((along.min() + 1, along.max() - 1), direction)  # less the dashes' round ends
    across = np.array([-direction[1], direction[0]])
    # The arrow is thickest in its head, on the side that stays.
    arrow = near(step, NAMED["red"], 40)
    x, y, width, height = cv2.boundingRect(arrow)
    alone = cv2.copyMakeBorder(arrow[y : y + height, x : x + width], 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    column, row = cv2.minMaxLoc(cv2.distanceTransform(alone, cv2.DIST_L2, 3))[3]
    right, down = across * np.sign(((x + column - 1, y + row - 1) - on_crease) @ across)
    return ends, next(name for name, way in _ARROWS.items() if way == (round(down), round(right)))


def answer(sheet: Sheet, question_type: str, given: Parameters) -> Value:
    flat, at_punch, at_cross = sheet.stages[0], sheet.under(sheet.punch), sheet.under(sheet.cross)
    match question_type:
        case "last_fold_direction":
            way, is_diagonal, _ = sheet.folds[-1].arrow.partition("-")
            return f"diagonally {way}" if is_diagonal else way
        case "dot_laid_on_cross":
            (dot,) = set(map(tuple, sheet.stages[-2][at_cross].tolist())) - {sheet.cross}
            return dict(zip(_LINES, map(round, dot), strict=True))
        case "lines_under_cross" | "lines_after_second_punch":
            dots = flat[at_cross if question_type == "lines_under_cross" else at_cross | at_punch]
            return {f"{number:g}" for number in dots[:, _LINES.index(given["line"])]}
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
