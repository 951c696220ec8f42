"""Finds the lines of a square grid."""

import cv2
import numpy as np

from grip_datasets.drawing.palette import PAPER

from .vision import Floats, Pixels, expect, near


def find_grid(pixels: Pixels) -> tuple[Floats, Floats]:
    """The x of each upright line and the y of each level one, ascending."""
    marked = 255 - near(pixels, PAPER, 15)
    columns, rows = (
        _lines(cv2.reduce(marked, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel().astype(float)) for axis in (0, 1)
    )
    expect(len(columns) > 2 and len(rows) > 2, "no grid")
    expect(np.ptp(np.concatenate([np.diff(columns), np.diff(rows)])) <= 2, "the grid is not square")
    return columns, rows


def _lines(totals: Floats) -> Floats:
    full = np.concatenate([[False], totals > 0.85 * totals.max(), [False]])
    changes = np.flatnonzero(full[1:] != full[:-1])
    return (changes[::2] + changes[1::2]) / 2
