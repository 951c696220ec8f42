"""Measures arrays of items on a grey panel: how many, their total area, and the area of their convex hull."""

from typing import NamedTuple

import cv2
import numpy as np

from grip_datasets.drawing.palette import GRID, WHITE
from grip_datasets.records.facts import Value

from .vision import Mask, Parameters, Pixels, expect, near


class Panel(NamedTuple):
    items: int
    surface_area: float
    field_area: float


def measure_panel(pixels: Pixels) -> Panel:
    ink = 255 - near(pixels, GRID, 90)
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    expect(outlines, "an empty panel")
    expect(not any(map(_has_waist, outlines)), "items touch")
    return Panel(len(outlines), cv2.countNonZero(ink), cv2.contourArea(cv2.convexHull(np.concatenate(outlines))))


def _has_waist(outline: Mask) -> bool:
    """Every item is convex, so a dent deeper than a pixel's step is where two items meet."""
    dents = cv2.convexityDefects(outline, cv2.convexHull(outline, returnPoints=False)) if len(outline) > 4 else None
    return dents is not None and bool(max(dents.ravel()[3::4].tolist(), default=0) / 256 > 2)


def read_pair(pixels: Pixels) -> tuple[Panel, Panel]:
    divider = np.flatnonzero(near(pixels[:1], WHITE, 8))
    expect(len(divider) == 10 == divider[-1] - divider[0] + 1, "no white divider")
    left, right = measure_panel(pixels[:, : divider[0]]), measure_panel(pixels[:, divider[-1] + 1 :])
    expect(left.items != right.items, "both sides have the same number")
    return left, right


def side_with_more(panels: tuple[Panel, Panel], question_type: str, given: Parameters) -> Value:
    return "left" if panels[0].items > panels[1].items else "right"
