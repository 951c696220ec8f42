"""Lays the reference's outline over each candidate at every eighth of a turn, as it is and mirrored."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import PAPER
from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.vision import Blob, Floats, Parameters, Pixels, blobs, expect, near, sample

_MOST_GAP = 3.5
_LEAST_CORNER_HEIGHT = 4.5
_PADDING = 12
_TURNS = np.exp(1j * np.radians(np.arange(0, 360, 45)))[:, None].astype(np.complex64)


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
    outline = (reference.contour[:, 0] + 0.5 - reference.centre).astype(np.float32)
    turned = outline.view(np.complex64).T * _TURNS
    both_hands = np.array([turned, -turned.conj()])
    copies, mirrors = [], []
    for letter, shape in shapes.items():
        gaps = _widest_gaps(shape, both_hands)
        copies += [(letter, 45 * int(step)) for step in np.flatnonzero(gaps[0] <= _MOST_GAP)]
        mirrors += [letter] * int((gaps[1] <= _MOST_GAP).sum())
    expect(len(copies) == len(mirrors) == 1, "there is not exactly one copy and one mirror image")
    return Reading(_count_corners(outline), *copies[0], mirrors[0])


def _widest_gaps(shape: Blob, outlines: NDArray[np.complex64]) -> Floats:
    """How far each outline, centred on the shape, strays from the shape's own."""
    left, top, right, bottom = shape.box
    left, top = left - _PADDING, top - _PADDING
    off_edge = np.ones((bottom - top + _PADDING, right - left + _PADDING), np.uint8)
    columns, rows = shape.contour[:, 0].T
    off_edge[rows - top, columns - left] = 0
    distances = cv2.distanceTransform(off_edge, cv2.DIST_L2, 3)
    placed = outlines + (complex(*shape.centre) - complex(left, top))
    return np.asarray(sample(distances, placed[..., None].view(np.float32)).max(axis=-1))


def _count_corners(outline: Floats) -> int:
    """Simplify the outline, then drop the points that barely stand out from the line between their neighbours."""
    corners = [complex(x, y) for x, y in cv2.approxPolyDP(outline, 1.5, closed=True)[:, 0].tolist()]
    while True:
        threes = zip(corners[-1:] + corners[:-1], corners, corners[1:] + corners[:1], strict=True)
        heights = [abs(((here - start) / (end - start)).imag * (end - start)) for start, here, end in threes]
        if min(heights) >= _LEAST_CORNER_HEIGHT:
            return len(corners)
        del corners[heights.index(min(heights))]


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
