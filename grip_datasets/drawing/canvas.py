"""An anti-aliased canvas: shapes are drawn as colour indices at four times the size, then averaged down.

A shape is checked and listed when it is given, and its cells are set only by `png`.
Coordinates are continuous, with y downward: the top-left pixel covers 0 to 1 on both axes.
"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..errors import require
from ..records.facts import Box
from .palette import INK, PAPER, Colour
from .png import SCALE, encode
from .typeface import font

Point = tuple[float, float]
Points = Sequence[Point] | NDArray[Any]

SMALLEST_TEXT = 14
_LONGEST_SIDE = 4096  # px; only a researcher's own settings come near it
_SHIFT = 4  # OpenCV takes fixed-point coordinates with this many fractional bits
_UNIT = SCALE << _SHIFT
_HALF = 1 << (_SHIFT - 1)
# The cells of the last picture. Encoding left it blank, which is cheaper than clearing new memory.
_spare: deque[NDArray[np.uint8]] = deque(maxlen=1)


class Canvas:
    """Rejects the scene when a shape or label would be clipped, or when two labels would collide."""

    def __init__(self, width: int, height: int, background: Colour = PAPER) -> None:
        require(max(width, height) <= _LONGEST_SIDE, "picture_too_large")
        self.width, self.height = width, height
        self._marks: list[tuple[Callable[..., object], tuple[object, ...]]] = []
        self._indices = {background: 0}
        self.labels: dict[Box, str] = {}

    def polygon(
        self, points: Points, fill: Colour | None = None, outline: Colour | None = None, width: float = 2
    ) -> None:
        self._paint(self._path(points), fill, outline, width)

    def polygons(
        self, shapes: NDArray[Any], fills: Sequence[Colour | None], outline: Colour | None = None, width: float = 2
    ) -> None:
        """Many polygons with equally many corners, each drawn over those before it."""
        for path, fill in zip(self._path(shapes.reshape(-1, 2)).reshape(shapes.shape), fills, strict=True):
            self._paint(path, fill, outline, width)

    def rectangle(
        self, box: Box, fill: Colour | None = None, outline: Colour | None = None, width: float = 2, radius: float = 0
    ) -> None:
        """`box` is left, top, right, bottom. `radius` rounds the corners."""
        left, top, right, bottom = box
        if radius:
            left, top, right, bottom = left + radius, top + radius, right - radius, bottom - radius
            centres = ((right, bottom), (left, bottom), (left, top), (right, top))
            arcs = [arc_points(centre, radius, 90 * turn, 90 * turn + 90) for turn, centre in enumerate(centres)]
            self.polygon(np.concatenate(arcs), fill, outline, width)
            return
        self._require_inside(box)
        if fill:
            self._mark(_fill, left, top, right, bottom, self._index(fill))
        if outline:
            self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], None, outline, width)

    def circle(
        self, centre: Point, radius: float, fill: Colour | None = None, outline: Colour | None = None, width: float = 2
    ) -> None:
        x, y = centre
        self._require_inside((x - radius, y - radius, x + radius, y + radius))
        if not fill:
            self.line(arc_points(centre, radius, 0, 360), outline or INK, width)
            return
        cell = (math.floor(x * SCALE), math.floor(y * SCALE))
        if outline:
            self._mark(cv2.circle, cell, round((radius + width / 2) * SCALE), self._index(outline), -1)
            radius -= width / 2
        self._mark(cv2.circle, cell, round(radius * SCALE), self._index(fill), -1)

    def line(self, points: Points, colour: Colour = INK, width: float = 2) -> None:
        """A line through two or more points, with round ends and joins."""
        self._stroke(self._path(points), colour, width, closed=False)

    def segments(
        self, ends: Sequence[tuple[Point, Point]] | NDArray[Any], colour: Colour = INK, width: float = 2
    ) -> None:
        """Many separate segments at once, such as ticks or a grid."""
        if len(ends):
            paths = self._path(np.reshape(ends, (-1, 2))).reshape(-1, 2, 2)
            self._mark(cv2.polylines, paths, False, self._index(colour), _thickness(width), cv2.LINE_8, _SHIFT)

    def dashed(self, points: Points, colour: Colour = INK, width: float = 2, dash: float = 7, gap: float = 6) -> None:
        """Each leg starts and ends on a dash, so corners always show."""
        dashes = []
        for start, end in pairwise(np.asarray(points, float)):
            length = math.dist(start, end)
            count = max(1, round((length + gap) / (dash + gap)))
            whole = count * (dash + gap) - gap
            shares = (np.arange(count)[:, None] * (dash + gap) + (0, dash)) / whole
            dashes.append(start + shares[..., None] * (end - start))
        self.segments(np.concatenate(dashes), colour, width)

    def arrow(self, tail: Point, tip: Point, colour: Colour = INK, width: float = 3, head: float = 14) -> None:
        """An arrow whose point is exactly at `tip`."""
        length = math.dist(tail, tip)
        dx, dy = (tip[0] - tail[0]) / length * head, (tip[1] - tail[1]) / length * head
        x, y = tip[0] - dx, tip[1] - dy
        self.line([tail, (x, y)], colour, width)
        self.polygon([tip, (x - dy * 0.42, y + dx * 0.42), (x + dy * 0.42, y - dx * 0.42)], colour)

    def text(
        self, at: Point, text: str, size: int = 18, colour: Colour = INK, *, bold: bool = False, align: str = "centre"
    ) -> Box:
        """Draw one line with its capitals centred on `at` vertically, and return the box of its ink.

        `align` says whether `at` is the "left", "centre" or "right" of the ink.
        """
        box = text_box(at, text, size, bold=bold, align=align)
        self._require_inside(box)
        require(not any(boxes_touch(box, other, 2) for other in self.labels), "labels_collide")
        self.labels[box] = text
        mask, _ = _text_mask(text, size, bold)
        self._mark(_stamp, mask, round(box[0] * SCALE), round(box[1] * SCALE), self._index(colour))
        return box

    def png(self) -> bytes:
        memory = _blank_memory(self.width * self.height * SCALE**2)
        cells = np.ndarray((self.height * SCALE, self.width * SCALE), np.uint8, memory)
        for draw, arguments in self._marks:
            draw(cells, *arguments)
        picture = encode(cells, list(self._indices))
        _spare.append(memory)
        return picture

    def _mark(self, draw: Callable[..., object], *arguments: object) -> None:
        """Pass numbers and arrays: garbage collection walks lists and slices, and a picture has thousands of marks."""
        self._marks.append((draw, arguments))

    def _index(self, colour: Colour) -> int:
        if len(self._indices) > 200:
            raise ValueError("a canvas holds at most 200 colours; shade in fewer steps")
        return self._indices.setdefault(colour, len(self._indices))

    def _path(self, points: Points) -> NDArray[np.int32]:
        path: NDArray[np.int32] = np.rint(np.multiply(points, _UNIT)).astype(np.int32)
        left, top, width, height = cv2.boundingRect(path)
        self._require_inside((left / _UNIT, top / _UNIT, (left + width - 1) / _UNIT, (top + height - 1) / _UNIT))
        return path - _HALF

    def _paint(self, path: NDArray[np.int32], fill: Colour | None, outline: Colour | None, width: float) -> None:
        if fill:
            self._mark(cv2.fillPoly, path[None], self._index(fill), cv2.LINE_8, _SHIFT)
        if outline:
            self._stroke(path, outline, width, closed=True)

    def _stroke(self, path: NDArray[np.int32], colour: Colour, width: float, *, closed: bool) -> None:
        self._mark(cv2.polylines, path[None], closed, self._index(colour), _thickness(width), cv2.LINE_8, _SHIFT)

    def _require_inside(self, box: Box) -> None:
        require(box[0] >= 0 and box[1] >= 0 and box[2] <= self.width and box[3] <= self.height, "clipped")


def arc_points(centre: Point, radius: float, start: float, end: float) -> NDArray[np.float64]:
    """Points along an arc. Angles are degrees, clockwise on screen from the positive x axis."""
    return _arc(radius, start, end) + centre


@lru_cache(maxsize=1024)
def _arc(radius: float, start: float, end: float) -> NDArray[np.float64]:
    steps = max(3, math.ceil(abs(end - start) / 360 * 9 * math.sqrt(radius)))
    turns = np.radians(start + (end - start) / steps * np.arange(steps + 1))
    return np.asarray(radius * np.column_stack([np.cos(turns), np.sin(turns)]))


def text_box(at: Point, text: str, size: int = 18, *, bold: bool = False, align: str = "centre") -> Box:
    """Where `Canvas.text` would put its ink, for placing labels before anything is drawn."""
    mask, rise = _text_mask(text, size, bold)
    height, width = mask.shape[0] / SCALE, mask.shape[1] / SCALE
    left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align]
    return left, at[1] - rise, left + width, at[1] - rise + height


def boxes_touch(a: Box, b: Box, margin: float = 0) -> bool:
    return a[0] < b[2] + margin and b[0] < a[2] + margin and a[1] < b[3] + margin and b[1] < a[3] + margin


def _blank_memory(size: int) -> NDArray[np.uint8]:
    with suppress(IndexError):  # one `pop` and no test before it, since threads draw too
        if len(memory := _spare.pop()) >= size:
            return memory
    return np.zeros(size, np.uint8)


def _fill(cells: NDArray[np.uint8], left: float, top: float, right: float, bottom: float, index: int) -> None:
    cells[_span(top, bottom), _span(left, right)] = index


def _stamp(cells: NDArray[np.uint8], mask: NDArray[np.bool_], left: int, top: int, index: int) -> None:
    np.copyto(cells[top : top + mask.shape[0], left : left + mask.shape[1]], index, where=mask)


def _span(start: float, end: float) -> slice:
    first, last = sorted((round(start * SCALE), round(end * SCALE) - 1))
    return slice(max(0, first), last + 1)


def _thickness(width: float) -> int:
    # OpenCV's strokes come out one or two cells wider than asked.
    return max(1, round(width * SCALE) - 1)


@lru_cache(maxsize=4096)
def _text_mask(text: str, size: int, bold: bool) -> tuple[NDArray[np.bool_], float]:
    """The ink of a label at canvas scale, and how far its top lies above the middle of a capital."""
    if size < SMALLEST_TEXT:
        raise ValueError(f"text must be {SMALLEST_TEXT} px or more")
    face = font(size * SCALE, bold)
    left, top, right, bottom = face.getbbox(text, anchor="ls")
    image = Image.new("L", (math.ceil(right - left), math.ceil(bottom - top)))
    ImageDraw.Draw(image).text((-left, -top), text, 255, face, anchor="ls")
    ink = np.asarray(image) >= 128
    x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
    capital = -face.getbbox("H", anchor="ls")[1]
    return ink[y : y + height, x : x + width].copy(), (-top - y - capital / 2) / SCALE
