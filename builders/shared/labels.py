"""Finds clear spots for labels, each plainly beside the thing that it names."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import INK, Box, Canvas, Colour, Point, Points, Rejected, boxes_touch, text_box

from .geometry import towards

_STEP = 3  # px between the discs that stand for a line
_RIVAL_MARGIN = 12  # a label is this much nearer to its anchor than to any rival


def fanning_from(bearing: float, step: int = 20) -> list[float]:
    """Bearings all the way round, those nearest to the preferred one first."""
    return [bearing, *(bearing + side * turn for turn in range(step, 181, step) for side in (1, -1))]


class Labeller:
    """Tell it what is drawn, then ask it to write each label. A label with no clear spot rejects the scene."""

    def __init__(self, canvas: Canvas, clearance: float = 5, bounds: Box | None = None) -> None:
        self._canvas, self._clearance = canvas, clearance
        self._bounds = bounds or (0, 0, canvas.width, canvas.height)
        self._discs: NDArray[np.float64] = np.empty((0, 3))
        self._boxes: list[Box] = []

    def avoid_discs(self, centres: Points, radius: float) -> None:
        discs = np.full((len(centres), 3), radius, float)
        discs[:, :2] = centres
        self._discs = np.concatenate([self._discs, discs])

    def avoid_line(self, points: Points, width: float = 2) -> None:
        legs = []
        for a, b in pairwise(points):
            steps = 1 + int(math.dist(a, b) / _STEP)
            legs.append(np.arange(steps + 1)[:, None] * (np.subtract(b, a) / steps) + a)
        self.avoid_discs(np.concatenate(legs), width / 2)

    def avoid_box(self, box: Box) -> None:
        self._boxes.append(box)

    def is_clear(self, box: Box) -> bool:
        left, top, right, bottom = self._bounds
        if min(box[0] - left, box[1] - top, right - box[2], bottom - box[3]) < self._clearance:
            return False
        if any(boxes_touch(box, other, 2 * self._clearance) for other in self._boxes):
            return False
        x, y, radius = self._discs.T
        distance = np.hypot(x - x.clip(box[0], box[2]), y - y.clip(box[1], box[3]))
        return bool((distance >= radius + self._clearance).all())

    def write(
        self,
        anchor: Point,
        text: str,
        bearings: Iterable[float],
        *,
        gaps: Sequence[float] = (12,),
        rivals: Iterable[Point] = (),
        size: int = 20,
        colour: Colour = INK,
        bold: bool = True,
    ) -> Box:
        """Write at the first of the bearings that is clear, with the ink's edge one of `gaps` from the anchor.

        `rivals` are the points that the label must not seem to name; the anchor may be among them.
        """
        left, top, right, bottom = text_box((0, 0), text, size, bold=bold)
        others = [rival for rival in rivals if rival != anchor]
        for bearing in bearings:
            dx, dy = towards((0, 0), bearing, 1)
            for gap in gaps:
                reach = min(
                    (gap + (right - left) / 2) / max(abs(dx), 1e-9),
                    (gap + (bottom - top) / 2) / max(abs(dy), 1e-9),
                    gap + abs(dx) * (right - left) / 2 + abs(dy) * (bottom - top) / 2,
                )
                x, y = at = towards(anchor, bearing, reach)
                box = (x + left, y + top, x + right, y + bottom)
                if all(math.dist(at, other) >= reach + _RIVAL_MARGIN for other in others) and self.is_clear(box):
                    self.avoid_box(box)
                    return self._canvas.text(at, text, size, colour, bold=bold)
        raise Rejected("no_room_for_label")
