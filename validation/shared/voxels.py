"""Reads columns of cubes standing on a ruled ground plate.

Cells are counted from the plate's nearest corner: `a` along its left edge and `b` along its right edge.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.grids import Grid

from .vision import Blob, Floats, Pixels, along, blobs, coverage, crop, expect, near, sample

Cube = tuple[int, int, int]

TONES = ((255, 226, 158), (240, 172, 72), (192, 118, 40))  # top, left and right
PLATE, PLATE_LINE = (220, 226, 234), (138, 148, 164)
MARGIN = 0.3  # of a cell, round the ruled part of the plate
TALLEST = 4
_LEVELS = np.arange(1, TALLEST + 1)[:, None]
_SPECK = np.ones((4, 4), np.uint8)
_CORNERS = np.concatenate(  # round a cube's outline, and then round its top, left and right faces
    [
        [(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 1), (0, 1, 1), (0, 1, 0)],
        [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)],
        [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)],
        [(0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1)],
    ]
)


@dataclass(frozen=True)
class Pile:
    heights: dict[tuple[int, int], int]
    marked: Cube | None = None  # has a red dot on its top

    @property
    def cubes(self) -> list[Cube]:
        return [(a, b, z) for (a, b), height in self.heights.items() for z in range(height)]


@dataclass(frozen=True)
class Redrawn:
    pile: Pile
    outlines: dict[Cube, NDArray[np.int32]]  # from the back, in sixteenths of a pixel of the plate's box
    confirmed: NDArray[np.bool_]  # where that box shows the face that was redrawn there
    face_area: float  # of a top


def plan_of(symbols: Mapping[tuple[int, int], object]) -> Grid:
    """The cells from above, with the nearest corner at the lower left."""
    rows, columns = (max(axis) + 1 for axis in zip(*symbols, strict=True))
    return Grid.of([symbols.get((a, b), ".") for b in range(columns)] for a in reversed(range(rows)))


def plan_of_heights(pile: Pile) -> Grid:
    """Each column's height, with a star for a red dot."""
    dotted = pile.marked and pile.marked[:2]
    return plan_of({cell: f"{height}{'*' * (cell == dotted)}" for cell, height in pile.heights.items()})


def pile_in(plan: Grid) -> Pile:
    cells = {(a, b): text for a, row in enumerate(plan.rows[::-1]) for b, text in enumerate(row) if text != "."}
    heights = {cell: int(text.rstrip("*")) for cell, text in cells.items()}
    return Pile(heights, marked=next(((*cell, heights[cell] - 1) for cell, text in cells.items() if "*" in text), None))


def find_plates(pixels: Pixels) -> list[Blob]:
    """Each plate together with the cubes on it."""
    found, tops = blobs(~near(pixels, PAPER, 14), 600), near(pixels, TONES[0])
    return [blob for blob in found if np.logical_and(crop(tops, blob.box), blob.mask).any()]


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
    bottom = np.flatnonzero(ys == plate.bottom).tolist()
    lowest = sum(bottom) // len(bottom)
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


def read_pile(pixels: Pixels, plate: Blob, axes: Floats) -> Redrawn:
    """Place each top face by its far edges, then redraw the columns to check them."""
    window = np.ascontiguousarray(crop(pixels, plate.box))  # or each mask of it would copy it
    origin = _corners(plate)[1] + MARGIN * (axes[0] + axes[1]) - (plate.left, plate.top)
    body = plate.mask.view(np.uint8)
    tones = [near(window, tone) & body for tone in TONES]
    face_area = abs(float(axes[0, 0] * axes[1, 1] - axes[0, 1] * axes[1, 0]))
    patches = blobs(tones[0], round(0.06 * face_area), 4)
    expect(patches, "no cubes")
    heights: dict[tuple[int, int], int] = {}
    for a, b, height in _locate_tops(patches, origin + _LEVELS * axes[2], np.asarray(cv2.invert(axes[:2])[1], float)):
        expect(heights.setdefault((a, b), height) == height, "two tops over one cell")

    cubes = sorted(Pile(heights).cubes, key=lambda cube: (-cube[0] - cube[1], cube[2]))
    places = np.array(cubes) @ axes + origin - 0.5
    outlines = np.rint((places[:, None] + _CORNERS @ axes) * 16).astype(np.int32)
    faces = np.zeros(body.shape, np.uint8)
    for corners in outlines:
        for face, of_face in enumerate((corners[6:10], corners[10:14], corners[14:]), 1):
            cv2.fillConvexPoly(faces, of_face, face, cv2.LINE_8, 4)
    found = tones[0] + 2 * tones[1] + 3 * tones[2]
    toned, agrees = found > 0, found == faces
    wrong = (toned | ~plate.mask) & ~agrees
    expect(not cv2.erode(wrong.view(np.uint8), _SPECK).any(), "the columns do not explain the picture")
    marked = None
    if (dot := cv2.findNonZero(near(window, NAMED["red"]) & body)) is not None:
        spot = (16 * dot.reshape(-1, 2)[len(dot) // 2]).tolist()
        covering = [cv2.pointPolygonTest(corners[:6], spot, False) >= 0 for corners in outlines]
        marked = next(compress(reversed(cubes), reversed(covering)), None)
    return Redrawn(Pile(heights, marked), dict(zip(cubes, outlines[:, :6], strict=True)), toned & agrees, face_area)


def _locate_tops(patches: list[Blob], lifted: Floats, to_ground: Floats) -> list[Cube]:
    """The cell and height at which each patch lies within one square and its upper rim on that square's far edges.

    `lifted` is the plate's origin raised to each height.
    """
    widths = np.array([patch.width for patch in patches])
    xs = np.concatenate([np.arange(patch.left + 0.5, patch.right) for patch in patches])
    ys = np.concatenate([patch.mask.argmax(axis=0) + (patch.top - 1) for patch in patches])
    cells = np.floor((np.array([patch.centre for patch in patches])[:, None] - lifted) @ to_ground)
    a, b = (to_ground.T @ (xs, ys))[:, None] - (lifted @ to_ground + cells).T.repeat(widths, axis=2)
    strays = abs(np.maximum(a, b) - 1) - np.minimum(np.minimum(a, b), 0)
    misfits = np.add.reduceat(strays, widths.cumsum() - widths, axis=1) / widths
    tops = []
    for fits, places in zip(misfits.T.tolist(), cells.astype(int).tolist(), strict=True):
        misfit, level = min((fits[level] if min(cell) >= 0 else math.inf, level) for level, cell in enumerate(places))
        expect(misfit < 0.12, "a top face lies off the grid")
        tops.append((places[level][0], places[level][1], level + 1))
    return tops
