"""Finds the framed panels of a picture, the captions above them, and the outlines of shapes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import GRID
from grip_datasets.errors import UnreadableError

from .text import read_label
from .vision import Mask, Pixels, Point, crop, expect, near

OPTION_LETTERS = ("A", "B", "C", "D")
_LEAST_SIDE = 60
_FRAME = 5


@dataclass(frozen=True)
class Panel:
    box: tuple[int, int, int, int]  # the frame's outer edge, in the whole picture
    pixels: Pixels  # what the frame encloses


@dataclass(frozen=True)
class Outline:
    """The outer boundary of a connected part of a mask."""

    contour: NDArray[np.int32]  # the column and row of each pixel on it, as OpenCV gives them
    box: tuple[int, int, int, int]
    area: int  # in pixels, without any holes

    @property
    def centre(self) -> Point:
        """Of all that it encloses."""
        moments = cv2.moments(self.contour)
        return moments["m10"] / moments["m00"] + 0.5, moments["m01"] / moments["m00"] + 0.5


def find_outlines(mask: Mask, least_area: int = 12) -> list[Outline]:
    """The parts that `blobs` finds, from the top. Where they are few, this takes a fraction of the time."""
    contours, links = cv2.findContours(mask.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    areas = [0.0] * len(contours)
    for place, contour in enumerate(contours):
        # Pick's theorem counts the pixels on and within a part's boundary, and those within a hole's.
        inside, around = cv2.contourArea(contour) - len(contour) / 2 + 1, int(links[0, place, 3])
        if around < 0:
            areas[place] += inside + len(contour)
        else:
            areas[around] -= inside
    found = []
    for contour, area in zip(contours, areas, strict=True):
        if area >= max(least_area, 1):
            x, y, width, height = cv2.boundingRect(contour)
            found.append(Outline(np.asarray(contour, np.int32), (x, y, x + width, y + height), round(area)))
    return sorted(found, key=lambda outline: (outline.box[1], outline.contour.item(0)))


def find_panels(pixels: Pixels) -> list[Panel]:
    """Every panel, in reading order."""
    contours, _ = cv2.findContours(near(pixels, GRID, 16), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    panels = [
        Panel((x, y, x + width, y + height), pixels[y + _FRAME : y + height - _FRAME, x + _FRAME : x + width - _FRAME])
        for x, y, width, height in map(cv2.boundingRect, contours)
        if min(width, height) >= _LEAST_SIDE
    ]
    expect(panels, "there are no panels")
    tops = [panel.box[1] for panel in panels]
    return sorted(panels, key=lambda panel: (sum(top < panel.box[1] - _FRAME for top in tops), panel.box[0]))


def read_caption(pixels: Pixels, panel: Panel, captions: Sequence[str]) -> str:
    left, top, right, _ = panel.box
    strip = crop(pixels, (left, top - 26, right, top - 3), 2)
    try:
        return _read_strip(strip.tobytes(), strip.shape, tuple(captions))
    except UnreadableError as error:
        raise UnreadableError(f"above the panel at {left}, {top}: {error}") from None


@lru_cache(maxsize=128)
def _read_strip(levels: bytes, shape: tuple[int, ...], captions: tuple[str, ...]) -> str:
    """The same captions recur, pixel for pixel, from one picture to the next."""
    strip = np.frombuffer(levels, np.uint8).reshape(shape)
    return read_label(strip, (0, 0, shape[1], shape[0]), captions, bold=True)


def captioned_panels(pixels: Pixels, captions: Sequence[str]) -> dict[str, Panel]:
    """The panels by caption, in reading order. Each must have a different one of the captions."""
    panels = find_panels(pixels)
    found = {read_caption(pixels, panel, captions): panel for panel in panels}
    expect(len(found) == len(panels), "two panels have one caption")
    return found
