"""Reads columns of cubes standing on a ruled ground plate.

Cells are counted from the plate's nearest corner: `a` along its left edge and `b` along its right edge.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER

from .vision import Blob, Floats, Pixels, along, blobs, coverage, crop, expect, near, sample

Cube = tuple[int, int, int]

TONES = ((255, 226, 158), (240, 172, 72), (192, 118, 40))  # top, left and right
PLATE, PLATE_LINE = (220, 226, 234), (138, 148, 164)
MARGIN = 0.3  # of a cell, round the ruled part of the plate
TALLEST = 4
_LEVELS = np.arange(1, TALLEST + 1)[:, None]
_SPECK = np.ones((4, 4), np.uint8)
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
    marked: Cube | None = None  # has a red dot on its top

    @property
    def cubes(self) -> list[Cube]:
        return [(a, b, z) for (a, b), height in self.heights.items() for z in range(height)]


def find_plates(pixels: Pixels) -> list[Blob]:
    """Each plate together with the cubes on it."""
    found = blobs(~near(pixels, PAPER, 14), 600)
    return [blob for blob in found if np.logical_and(near(crop(pixels, blob.box), TONES[0]), blob.mask).any()]


def measure_axes(pixels: Pixels, plate: Blob) -> Floats:
    """One step along `a`, along `b` and upward, on screen. The view has no perspective, so two give the third."""
    left, nearest, right = _corners(plate)
    steps = []
    for end, other in ((left, right), (right, left)):
        inward = (other - nearest) / math.dist(other, nearest) * 3
        path = along(nearest + inward, end + inward, max(400, round(2 * math.dist(end, nearest))))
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
    left, right = (_fit_edge(xs[part], ys[part]) for part in (slice(2, lowest - 2), slice(lowest + 3, -2)))
    x = (right[1] - left[1]) / (left[0] - right[0])
    first, middle, last = (
        np.array([at, slope * at + offset])
        for at, (slope, offset) in ((plate.left - 0.3, left), (x, left), (plate.right + 0.3, right))
    )
    return first, middle, last


def _fit_edge(xs: Floats, ys: Floats) -> tuple[float, float]:
    """The least-squares slope and offset, at a fifth of the cost of numpy's general fit."""
    middle = float(xs[0] + xs[-1]) / 2
    apart = xs - middle
    slope = float(apart @ ys / (apart @ apart))
    return slope, float(ys.sum()) / len(ys) - slope * middle


def read_pile(pixels: Pixels, plate: Blob, axes: Floats) -> Pile:
    """Place each top face by its far edges, then redraw the columns to check them and to see which cubes show."""
    window = crop(pixels, plate.box)
    origin = _corners(plate)[1] + MARGIN * (axes[0] + axes[1]) - (plate.left, plate.top)
    body = plate.mask.view(np.uint8)
    tones = [near(window, tone) & body for tone in TONES]
    face_area = abs(float(axes[0, 0] * axes[1, 1] - axes[0, 1] * axes[1, 0]))
    to_ground = np.linalg.inv(axes[:2])
    heights: dict[tuple[int, int], int] = {}
    for patch in blobs(tones[0], round(0.06 * face_area), 4):
        a, b, height = _locate_top(patch, origin + _LEVELS * axes[2], to_ground)
        expect(heights.setdefault((a, b), height) == height, "two tops over one cell")
    expect(heights, "no cubes")

    cubes = sorted(Pile(heights, 0).cubes, key=lambda cube: (-cube[0] - cube[1], cube[2]))
    outlines = np.rint(((_FACES + np.array(cubes)[:, None, None]) @ axes + origin - 0.5) * 16).astype(np.int32)
    owners, faces = np.zeros(body.shape, np.uint16), np.zeros(body.shape, np.uint8)  # both count from 1
    for number, of_cube in enumerate(outlines, 1):
        for face, corners in enumerate(of_cube, 1):
            cv2.fillConvexPoly(owners, corners, number, cv2.LINE_8, 4)
            cv2.fillConvexPoly(faces, corners, face, cv2.LINE_8, 4)
    found = tones[0] + 2 * tones[1] + 3 * tones[2]
    toned, agrees = found > 0, found == faces
    wrong = (toned | ~plate.mask) & ~agrees
    expect(not cv2.erode(wrong.view(np.uint8), _SPECK).any(), "the columns do not explain the picture")
    seen = np.bincount(owners[toned & agrees], minlength=len(cubes) + 1)[1:]
    dot = owners[(near(window, NAMED["red"]) & body).view(bool)]
    return Pile(heights, int((seen < 0.04 * face_area).sum()), cubes[dot[len(dot) // 2] - 1] if len(dot) else None)


def _locate_top(patch: Blob, lifted: Floats, to_ground: Floats) -> tuple[int, int, int]:
    """The cell and height at which the patch lies within one square and its upper rim on that square's far edges.

    `lifted` is the plate's origin raised to each height.
    """
    rim = np.array([patch.left + 0.5 + np.arange(patch.width), patch.top - 1.0 + patch.mask.argmax(axis=0)])
    cells = np.floor((patch.centre - lifted) @ to_ground)
    a, b = (to_ground.T @ rim)[:, None] - (lifted @ to_ground + cells).T[..., None]
    misfits = (abs(np.maximum(a, b) - 1) - np.minimum(np.minimum(a, b), 0)).sum(axis=1) / patch.width
    misfits[cells.min(axis=1) < 0] = np.inf
    best = int(misfits.argmin())
    expect(misfits[best] < 0.12, "a top face lies off the grid")
    return int(cells[best, 0]), int(cells[best, 1]), best + 1
