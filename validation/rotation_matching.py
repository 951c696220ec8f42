"""Lays the reference's outline over each candidate at every eighth of a turn, as it is and mirrored."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import PAPER
from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.vision import Blob, Floats, Parameters, Pixels, blobs, expect, near, sample

_MOST_GAP = 3.5
_LEAST_CORNER_HEIGHT = 4.5
_PADDING = 12


@dataclass(frozen=True)
class Reading:
    corners: int
    rotated: str
    turn: int
    mirrored: str


def read(pixels: Pixels) -> Reading:
    shapes = {}
    for caption, panel in captioned_panels(pixels, ("Reference", *OPTION_LETTERS)).items():
        (shapes[caption],) = blobs(~near(panel.pixels, PAPER, 60), 200)
    reference = shapes.pop("Reference")
    outline = reference.outline() - reference.centre
    turned = (outline[:, 0] + 1j * outline[:, 1]) * np.exp(1j * np.radians(np.arange(0, 360, 45)))[:, None]
    plain = np.stack([turned.real, turned.imag], axis=-1)
    copies, mirrors = [], []
    for letter, shape in shapes.items():
        gaps = _widest_gaps(shape, np.stack([plain, plain * (-1, 1)]))
        copies += [(letter, 45 * int(step)) for step in np.flatnonzero(gaps[0] <= _MOST_GAP)]
        mirrors += [letter] * int((gaps[1] <= _MOST_GAP).sum())
    expect(len(copies) == len(mirrors) == 1, "there is not exactly one copy and one mirror image")
    return Reading(_count_corners(outline), *copies[0], mirrors[0])


def _widest_gaps(shape: Blob, outlines: Floats) -> Floats:
    """How far each outline, centred on the shape, strays from the shape's own."""
    corner = np.array([shape.left, shape.top]) - _PADDING
    off_edge = np.ones((shape.height + 2 * _PADDING, shape.width + 2 * _PADDING), np.uint8)
    columns, rows = (shape.outline() - corner).astype(int).T
    off_edge[rows, columns] = 0
    distances = cv2.distanceTransform(off_edge, cv2.DIST_L2, 3)
    return np.asarray(sample(distances, outlines + (shape.centre - corner)).max(axis=-1))


def _count_corners(outline: Floats) -> int:
    """Simplify the outline, then drop the points that barely stand out from the line between their neighbours."""
    corners = cv2.approxPolyDP(outline.astype(np.float32), 1.5, closed=True)[:, 0]
    while True:
        before = np.roll(corners, 1, axis=0)
        chord, rise = np.roll(corners, -1, axis=0) - before, corners - before
        heights = np.abs(chord[:, 0] * rise[:, 1] - chord[:, 1] * rise[:, 0]) / np.hypot(*chord.T)
        if heights.min() >= _LEAST_CORNER_HEIGHT:
            return len(corners)
        corners = np.delete(corners, heights.argmin(), axis=0)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    match question_type:
        case "corner_count":
            return reading.corners
        case "rotated_copy":
            return reading.rotated
        case "rotation_angle":
            return reading.turn
        case "mirror_image":
            return reading.mirrored
        case "turn_back":
            further = given["degrees"] if given["direction"] == "clockwise" else 360 - given["degrees"]
            return next(turn for turn in range(0, 360, 45) if (reading.turn + further + turn) % 360 == 0)
        case "open_copy_and_mirror":
            return {"rotated_copy": reading.rotated, "mirror_image": reading.mirrored}
    raise KeyError(question_type)
