"""Traces the outer boundaries of a mask's parts."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from .vision import Mask, Point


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
