"""Finds the marks of arrays on a grey panel, with their total area and the area of their convex hull."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import GRID, WHITE
from grip_datasets.records.facts import Value

from .vision import Mask, Parameters, Pixels, expect, near

Centres = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Panel:
    marks: Centres
    surface_area: int
    field_area: int


@dataclass(frozen=True)
class Pair:
    NOTATION = (
        "Two panels of separate marks, left and right of a divider. `marks` has each mark's centre as [x, y], in "
        "pixels from its panel's top left corner. `surface_area` is the area that the marks cover, and `field_area` "
        "the area that they spread over, in square pixels."
    )

    left: Panel
    right: Panel


def measure_panel(pixels: Pixels) -> Panel:
    ink = 255 - near(pixels, GRID, 90)
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    expect(outlines, "an empty panel")
    expect(not any(map(_has_waist, outlines)), "items touch")
    marks = tuple((x + width // 2, y + height // 2) for x, y, width, height in map(cv2.boundingRect, outlines[::-1]))
    return Panel(marks, cv2.countNonZero(ink), round(cv2.contourArea(cv2.convexHull(np.concatenate(outlines)))))


def _has_waist(outline: Mask) -> bool:
    """Every item is convex, so a dent deeper than a pixel's step is where two items meet."""
    dents = cv2.convexityDefects(outline, cv2.convexHull(outline, returnPoints=False)) if len(outline) > 4 else None
    return dents is not None and bool(max(dents.ravel()[3::4].tolist(), default=0) / 256 > 2)


def read_pair(pixels: Pixels) -> Pair:
    divider = np.flatnonzero(near(pixels[:1], WHITE, 8))
    expect(len(divider) == 10 == divider[-1] - divider[0] + 1, "no white divider")
    left, right = measure_panel(pixels[:, : divider[0]]), measure_panel(pixels[:, divider[-1] + 1 :])
    expect(len(left.marks) != len(right.marks), "both sides have the same number")
    return Pair(left, right)


def side_with_more(pair: Pair, question_type: str, given: Parameters) -> Value:
    return "left" if len(pair.left.marks) > len(pair.right.marks) else "right"
