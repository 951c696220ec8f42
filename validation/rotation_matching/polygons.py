"""Finds each shape's corners, and lays the reference's over a candidate's at every eighth of a turn, and mirrored."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import PAPER
from grip_datasets.records.facts import Value

from ..shared.panels import Panel
from ..shared.vision import Floats, Parameters, blobs, expect, near

Corners = tuple[tuple[int, int], ...]
_MOST_GAP = 5  # px between two corners that are the same
_LEAST_CORNER_HEIGHT = 4.5
_TURNS = np.exp(1j * np.radians(np.arange(0, 360, 45)))[:, None]


@dataclass(frozen=True)
class Polygons:
    NOTATION = (
        "A reference polygon and four lettered candidates. Each is given by its corners, clockwise from the highest, "
        "as [x, y] in pixels from the middle of its panel. x grows to the right and y downward."
    )

    reference: Corners
    candidates: dict[str, Corners]

    @cached_property
    def matches(self) -> tuple[str, int, str]:
        """The copy, its turn, and the mirror image."""
        turned = _centred(self.reference) * _TURNS
        both_hands = np.array([turned, -turned.conj()[:, ::-1]])
        copies, mirrors = [], []
        for letter, corners in self.candidates.items():
            expect(len(corners) == len(self.reference), "a candidate has another number of corners")
            # In order, since the same corners can be joined into another shape.
            from_each_corner = np.array([np.roll(_centred(corners), start) for start in range(len(corners))])
            gaps = np.abs(both_hands[:, :, None] - from_each_corner).max(axis=3).min(axis=2)
            copies += [(letter, 45 * int(step)) for step in np.flatnonzero(gaps[0] <= _MOST_GAP)]
            mirrors += [letter] * int((gaps[1] <= _MOST_GAP).sum())
        expect(len(copies) == len(mirrors) == 1, "there is not exactly one copy and one mirror image")
        return *copies[0], mirrors[0]


def _centred(corners: Corners) -> NDArray[np.complex128]:
    places = np.array([complex(*corner) for corner in corners])
    return np.asarray(places - places.mean())


def read(panels: Mapping[str, Panel]) -> Polygons:
    shapes = {}
    for caption, panel in panels.items():
        (shape,) = blobs(~near(panel.pixels, PAPER, 60), 200)
        middle = np.array(panel.pixels.shape[1::-1]) // 2
        outline = (shape.contour[:, 0] - middle).astype(np.float32)
        found = _where_sides_meet(outline, _find_corners(outline))
        corners = [(round(corner.real), round(corner.imag)) for corner in reversed(found)]
        highest = corners.index(min(corners, key=lambda corner: corner[1]))
        shapes[caption] = (*corners[highest:], *corners[:highest])
    return Polygons(shapes.pop("Reference"), shapes)


def _find_corners(outline: Floats) -> list[complex]:
    """Simplify the outline, then drop the points that barely stand out from the line between their neighbours."""
    corners = [complex(x, y) for x, y in cv2.approxPolyDP(outline, 1.5, closed=True)[:, 0].tolist()]
    while True:
        threes = zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True)
        heights = [abs(((here - start) / (end - start)).imag * (end - start)) for start, here, end in threes]
        if min(heights) >= _LEAST_CORNER_HEIGHT:
            return corners
        del corners[heights.index(min(heights))]


def _where_sides_meet(outline: Floats, rough: list[complex]) -> list[complex]:
    """A simplified outline's corner can slide far along a side, so each side is fitted, without its ends."""
    points = outline[:, 0] + 1j * outline[:, 1]
    places = [int(np.abs(points - corner).argmin()) for corner in rough]
    sides = []
    for start, end in zip(places, places[1:] + places[:1], strict=True):
        length = (end - start) % len(points)
        middle = outline.take(range(start + length // 5, start + length - length // 5), axis=0, mode="wrap")
        across, down, x, y = cv2.fitLine(middle, cv2.DIST_L2, 0, 0.01, 0.01)[:, 0].tolist()
        sides.append((complex(x, y), complex(across, down)))
    pairs = zip(sides[-1:] + sides[:-1], sides, strict=True)
    return [a + way * ((b - a) / other).imag / (way / other).imag for (a, way), (b, other) in pairs]


def answer(polygons: Polygons, question_type: str, given: Parameters) -> Value:
    rotated, turn, mirrored = polygons.matches
    match question_type:
        case "corner_count":
            return len(polygons.reference)
        case "rotated_copy":
            return rotated
        case "rotation_angle":
            return turn
        case "mirror_image":
            return mirrored
        case "turn_back":
            further = given["degrees"] if given["direction"] == "clockwise" else 360 - given["degrees"]
            return next(back for back in range(0, 360, 45) if (turn + further + back) % 360 == 0)
        case "open_copy_and_mirror":
            return {"rotated_copy": rotated, "mirror_image": mirrored}
    raise KeyError(question_type)
