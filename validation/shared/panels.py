"""Finds the framed panels of a picture and reads the captions above them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from grip_datasets.drawing.palette import GRID

from .text import read_label
from .vision import Pixels, expect, near

OPTION_LETTERS = ("A", "B", "C", "D")
_LEAST_SIDE = 60
_FRAME = 5


@dataclass(frozen=True)
class Panel:
    box: tuple[int, int, int, int]  # the frame's outer edge, in the whole picture
    pixels: Pixels  # what the frame encloses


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
    return read_label(pixels, (left, top - 26, right, top - 3), captions, bold=True)


def captioned_panels(pixels: Pixels, captions: Sequence[str]) -> dict[str, Panel]:
    """The panels by caption, in reading order. Each must have a different one of the captions."""
    panels = find_panels(pixels)
    found = {read_caption(pixels, panel, captions): panel for panel in panels}
    expect(len(found) == len(panels), "two panels have one caption")
    return found
