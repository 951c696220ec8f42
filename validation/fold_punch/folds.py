"""Measures each crease and arrow, then carries every dot of the flat sheet through the folds to see where it lands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import ArrayLike

from grip_datasets.drawing.palette import INK, NAMED, PAPER

from ..shared.vision import Floats, Pixels, blobs, expect, fit_line, near, sample

Dot = tuple[int, int]  # row and column
ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
ARROWS |= {"up-left": (-1, -1), "up-right": (-1, 1), "down-left": (1, -1), "down-right": (1, 1)}
LINES = ("row", "column")


@dataclass(frozen=True)
class Fold:
    crease: tuple[tuple[float, float], tuple[float, float]]
    arrow: str

    def carry(self, dots: Floats) -> Floats:
        way = np.array(ARROWS[self.arrow])
        return np.asarray(dots + 2 * np.maximum((self.crease[0] - dots) @ way, 0)[:, None] * way / (way @ way))

    @property
    def direction(self) -> str:
        way, is_diagonal, _ = self.arrow.partition("-")
        return f"diagonally {way}" if is_diagonal else way


def carry_dots(side: int, folds: Sequence[Fold]) -> list[Floats]:
    """Where every dot lies on the flat sheet, and then after each fold."""
    stages = [np.argwhere(np.ones((side, side))) + 1.0]
    for fold in folds:
        stages.append(fold.carry(stages[-1]))
    return stages


@dataclass(frozen=True)
class Lattice:
    """Where the flat sheet's dots lie in every panel."""

    side: int
    corner: Floats
    pitch: Floats

    @classmethod
    def of(cls, sheet: Pixels) -> Self:
        """Creases, arrows and holes hide some dots, but no whole row or column."""
        guides = np.array([dot.centre for dot in blobs(near(sheet, NAMED["brown"], 30), 3)])
        expect(len(guides) > 9, "the sheet has no dots")
        side = 1 + int((np.diff(np.sort(guides[:, 0])) > 8).sum())
        return cls(side, guides.min(axis=0), np.ptp(guides, axis=0) / (side - 1))

    def _on_sheet(self, points: ArrayLike) -> Floats:
        return np.asarray((np.subtract(points, self.corner) / self.pitch + 1)[:, ::-1])

    def dots(self, points: ArrayLike) -> list[Dot]:
        places = self._on_sheet(points)
        expect(np.abs(places - places.round()).max() < 0.2, "a hole or the cross is not on a dot")
        return [(round(row), round(column)) for row, column in places.tolist()]

    def fold(self, ends: Floats, arrow: str) -> Fold:
        start, end = sorted(map(tuple, ((2 * self._on_sheet(ends)).round() / 2).tolist()))
        expect(np.subtract(end, start) @ ARROWS[arrow] == 0, "an arrow is not square to its crease")
        return Fold((start, end), arrow)

    def read_folds(self, steps: Sequence[Pixels]) -> tuple[Fold, ...]:
        """One from each step but the last."""
        folds = [self.fold(*_find_fold(step)) for step in steps[:-1]]
        for landed, after in zip(carry_dots(self.side, folds)[1:], steps[1:], strict=True):
            places = self.corner + (landed[:, ::-1] - 1) * self.pitch
            expect(np.all(sample(near(after, PAPER, 40), places) < 128), "the next step does not show the folded sheet")
        return tuple(folds)


def find_holes(pixels: Pixels) -> Floats:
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
    return ends, next(name for name, way in ARROWS.items() if way == (round(down), round(right)))
