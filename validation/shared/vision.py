"""Measurements on pixels: colour masks, blobs, sampling along paths, and fitted lines and circles.

Coordinates are continuous, with y downward: the centre of the top-left pixel is (0.5, 0.5).
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from grip_datasets.compiling import compiled
from grip_datasets.drawing.palette import INK, PAPER, Colour
from grip_datasets.errors import UnreadableError

from .labelling import connected_parts

Pixels = NDArray[np.uint8]  # height x width x RGB
Mask = NDArray[Any]  # height x width, non-zero where set
Floats = NDArray[np.floating[Any]]
Point = tuple[float, float]
Parameters = Mapping[str, Any]


@dataclass(frozen=True)
class Blob:
    """A connected part of a mask. `right` and `bottom` are exclusive, and `mask` covers the box alone."""

    left: int
    top: int
    right: int
    bottom: int
    area: int
    centre: Point
    mask: NDArray[np.bool_]

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom

    def points(self) -> Floats:
        cells = cv2.findNonZero(self.mask.view(np.uint8)).reshape(-1, 2)
        return np.asarray(cells + np.array([self.left + 0.5, self.top + 0.5]), float)

    @cached_property
    def contour(self) -> NDArray[np.int32]:
        """The column and row of each pixel on the outer boundary, in order and in OpenCV's shape."""
        cells, corner = self.mask.view(np.uint8), (self.left, self.top)
        contours, _ = cv2.findContours(cells, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE, offset=corner)
        return np.asarray(max(contours, key=len), np.int32)

    def outline(self) -> Floats:
        """The centres of those pixels."""
        return np.asarray(self.contour[:, 0] + 0.5, float)


def expect(condition: object, problem: str) -> None:
    """Give up on a picture that does not look as this domain's pictures do."""
    if not condition:
        raise UnreadableError(problem)


def near(pixels: Pixels, colour: Colour, tolerance: int = 12) -> Mask:
    """255 where every channel is within `tolerance` of the colour, and 0 elsewhere."""
    red, green, blue = map(int, colour)
    return _near(pixels.ravel(), red, green, blue, tolerance).reshape(pixels.shape[:2])


@compiled
def _near(levels: Pixels, red: int, green: int, blue: int, tolerance: int) -> Mask:
    """OpenCV's `inRange` has vector code for single channels only."""
    mask, colour = np.empty(len(levels) // 3, np.uint8), np.array([red, green, blue])
    r0, g0, b0 = np.maximum(colour - tolerance, 0).astype(np.uint8)
    r1, g1, b1 = np.minimum(colour + tolerance, 255).astype(np.uint8)
    for at in range(len(mask)):
        r, g, b = levels[3 * at], levels[3 * at + 1], levels[3 * at + 2]
        mask[at] = 255 * ((r0 <= r) & (r <= r1) & (g0 <= g) & (g <= g1) & (b0 <= b) & (b <= b1))
    return mask


def blobs(mask: Mask, least_area: int = 12, connectivity: int = 8) -> list[Blob]:
    """Connected parts, in the order of their first pixel row by row."""
    return [Blob(*part) for part in connected_parts(mask, least_area, connectivity)]


def crop(pixels: NDArray[Any], box: tuple[float, float, float, float], margin: float = 0) -> NDArray[Any]:
    left, top, right, bottom = box
    rows = slice(max(0, math.floor(top - margin)), max(0, math.ceil(bottom + margin)))
    return pixels[rows, max(0, math.floor(left - margin)) : max(0, math.ceil(right + margin))]


def coverage(pixels: NDArray[Any], ink: Colour = INK, background: Colour = PAPER) -> Floats:
    """How much of each pixel the ink covers, from 0 to 1. Works on any array whose last axis is RGB."""
    towards = np.subtract(ink, background, dtype=np.float32)
    towards /= towards @ towards
    share: Floats = pixels.astype(np.float32).reshape(-1, 3) @ towards - towards @ np.array(background, np.float32)
    return share.clip(0, 1, out=share).reshape(pixels.shape[:-1])


def sample(image: NDArray[Any], points: ArrayLike) -> NDArray[Any]:
    """Interpolated values at points of any shape (..., 2), from a picture, a 0-255 mask or a float32 map."""
    where = np.asarray(points, np.float32) - np.float32(0.5)
    grid = where.reshape(-1, where.shape[-2] if where.ndim > 1 else 1, 2)
    values = cv2.remap(image, grid, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.reshape(values, where.shape[:-1] + image.shape[2:])


def along(start: ArrayLike, end: ArrayLike, count: int) -> Floats:
    """Evenly spaced points from start to end. Arrays of ends give one row of points for each pair."""
    first, last = np.asarray(start, float)[..., None, :], np.asarray(end, float)[..., None, :]
    return np.asarray(first + (last - first) * np.linspace(0, 1, count)[:, None])


def around(centre: ArrayLike, radius: ArrayLike, bearings: ArrayLike) -> Floats:
    """Points at bearings in degrees, clockwise from straight up. Radius and bearings broadcast together."""
    turns, reach = np.radians(np.asarray(bearings, float)), np.asarray(radius, float)
    return np.asarray(np.add(centre, np.stack([reach * np.sin(turns), -reach * np.cos(turns)], axis=-1)))


def bearing(start: Point | Floats, end: Point | Floats) -> float:
    """Degrees clockwise from straight up, from 0 to 360."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def angle_between(a: float, b: float) -> float:
    return min((a - b) % 360, (b - a) % 360)


def fit_line(points: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """A point on the total least-squares line, and its unit direction."""
    shares = np.full(len(points), 1 / len(points)) if weights is None else weights / float(weights.sum())
    middle = shares @ points
    apart = points - middle
    return middle, np.linalg.eigh(apart.T * shares @ apart)[1][:, 1]


def fit_circle(points: Floats) -> tuple[Point, float]:
    """The least-squares centre and radius."""
    terms = np.ones((4, len(points)))
    terms[:2] = points.T
    terms[3] = terms[0] ** 2 + terms[1] ** 2
    sums = terms @ terms.T  # the normal equations, which are small however many the points
    twice_x, twice_y, rest = np.linalg.lstsq(sums[:3, :3], sums[:3, 3])[0].tolist()
    x, y = twice_x / 2, twice_y / 2
    return (x, y), math.sqrt(rest + x * x + y * y)


def yes_no(condition: object) -> str:
    return "yes" if condition else "no"
