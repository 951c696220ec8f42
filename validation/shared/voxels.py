"""Reads columns of cubes standing on a ruled ground plate.

Cells are counted from the plate's nearest corner: `a` along its left edge and `b` along its right edge.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import PAPER

from .vision import Blob, Floats, Pixels, along, blobs, coverage, crop, expect, near, sample

Cube = tuple[int, int, int]

TONES = ((255, 226, 158), (240, 172, 72), (192, 118, 40))  # top, left and right
PLATE, PLATE_LINE = (220, 226, 234), (138, 148, 164)
MARGIN = 0.3  # of a cell, round the ruled part of the plate
TALLEST = 4
_FACES = np.array(
    [
        [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)],
        [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)],
        [(0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1)],
    ]
)


@dataclass(frozen=True)
class Pile:
    heights: dict[tuple[int, int], int]
    hidden: int

    @property
    def cubes(self) -> list[Cube]:
        return [(a, b, z) for (a, b), height in self.heights.items() for z in range(height)]


def find_plates(pixels: Pixels) -> list[Blob]:
    """Each plate together with the cubes on it."""
    found = blobs(~near(pixels, PAPER, 14), 600)
    return [blob for blob in found if near(crop(pixels, blob.box), TONES[0])[blob.mask].any()]


def measure_axes(pixels: Pixels, plate: Blob) -> Floats:
    """One step along `a`, along `b` and upward, on screen. The view has no perspective, so two give the third."""
    left, nearest, right = _corners(plate)
    steps = []
    for end, other in ((left, right), (right, left)):
        inward = (other - nearest) / math.dist(other, nearest) * 3
        path = along(nearest + inward, end + inward, 400)
        ruled = coverage(sample(pixels, path), PLATE_LINE, PLATE) > 0.25
        lines = np.count_nonzero(ruled[1:] & ~ruled[:-1])
        expect(lines >= 2, "the plate is not ruled")
        steps.append((end - nearest) / (lines - 1 + 2 * MARGIN))
    (ax, ay), (bx, by) = steps
    return np.array([*steps, (0, -math.sqrt(ax * ax + bx * bx - ay * ay - by * by))])


def _corners(plate: Blob) -> tuple[Floats, Floats, Floats]:
    """The left, nearest and right corners, from lines fitted to the two near edges, which nothing covers."""
    xs = plate.left + 0.5 + np.arange(plate.width)
    ys = plate.bottom - plate.mask[::-1].argmax(axis=0)
    lowest = int(np.flatnonzero(ys == ys.max()).mean())
    expect(8 < lowest < plate.width - 8, "no plate")
    left, right = (np.polyfit(xs[part], ys[part], 1) for part in (slice(2, lowest - 2), slice(lowest + 3, -2)))
    x = (right[1] - left[1]) / (left[0] - right[0])
    first, middle, last = (
        np.array([at, np.polyval(line, at)])
        for at, line in ((plate.left - 0.3, left), (x, left), (plate.right + 0.3, right))
    )
    return first, middle, last


def read_pile(pixels: Pixels, plate: Blob, axes: Floats) -> Pile:
    """Place each top face by its far edges, then redraw the columns to check them and to see which cubes show."""
    window = crop(pixels, plate.box)
    origin = _corners(plate)[1] + MARGIN * (axes[0] + axes[1]) - (plate.left, plate.top)
    tones = [(near(window, tone) > 0) & plate.mask for tone in TONES]
    face_area = abs(float(np.linalg.det(axes[:2])))
    heights: dict[tuple[int, int], int] = {}
    for patch in blobs(tones[0], round(0.06 * face_area), 4):
        a, b, height = _locate_top(patch, origin, axes)
        expect(heights.setdefault((a, b), height) == height, "two tops over one cell")
    expect(heights, "no cubes")

    cubes = sorted(Pile(heights, 0).cubes, key=lambda cube: (-cube[0] - cube[1], cube[2]))
    drawn = np.zeros(plate.mask.shape, np.uint8)  # three numbers for each cube, one a face
    for number, cube in enumerate(cubes, 1):
        for face, corners in enumerate((_FACES + cube) @ axes + origin - 0.5):
            cv2.fillConvexPoly(drawn, np.rint(corners * 16).astype(np.int32), 3 * number + face, cv2.LINE_8, 4)
    wrong = np.zeros(drawn.shape, np.uint8)
    seen = np.zeros(3 * len(cubes) + 3, np.intp)
    for face, tone in enumerate(tones):
        expected = (drawn > 0) & (drawn % 3 == face)
        wrong |= (tone & ~expected) | (expected & ~plate.mask)
        seen += np.bincount(drawn[tone & expected], minlength=len(seen))
    expect(not cv2.erode(wrong, np.ones((4, 4), np.uint8)).any(), "the columns do not explain the picture")
    return Pile(heights, int((seen.reshape(-1, 3)[1:].sum(axis=1) < 0.04 * face_area).sum()))


def _locate_top(patch: Blob, origin: Floats, axes: Floats) -> tuple[int, int, int]:
    """The cell and height at which the patch lies within one square and its upper rim on that square's far edges."""
    rim = np.column_stack([patch.left + 0.5 + np.arange(patch.width), patch.top - 1.0 + patch.mask.argmax(axis=0)])
    to_ground = np.linalg.inv(axes[:2])
    fits = []
    for height in range(1, TALLEST + 1):
        lifted = origin + height * axes[2]
        cell = np.floor((patch.centre - lifted) @ to_ground)
        within = (rim - lifted) @ to_ground - cell
        misfit = abs(within.max(axis=1) - 1) + np.maximum(-within.min(axis=1), 0)
        if cell.min() >= 0:
            fits.append((float(misfit.mean()), int(cell[0]), int(cell[1]), height))
    expect(fits and min(fits)[0] < 0.12, "a top face lies off the grid")
    return min(fits)[1:]
