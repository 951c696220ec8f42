"""Fits a line to a beam's colour, and finds where two beams meet."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import Colour

from ..shared.vision import Floats, Pixels, near


@dataclass(frozen=True)
class Beam:
    face: Colour
    start: Floats
    end: Floats


def find_beam(halved: Pixels, face: Colour) -> Beam | None:
    inside = cv2.erode(near(halved, face, 8), np.ones((2, 2), np.uint8))
    if cv2.countNonZero(inside) < 200:
        return None
    points = cv2.findNonZero(inside).reshape(-1, 2)
    direction, middle = cv2.fitLine(points, cv2.DIST_L2, 0, 0, 0).reshape(2, 2).astype(float)
    reach, middle = 2 * (points @ direction - middle @ direction), 2 * middle - 0.5
    return Beam(face, middle + reach.min() * direction, middle + reach.max() * direction)


def meeting(first: Beam, second: Beam) -> complex | None:
    a, b, c, d = (complex(*end) for end in (first.start, first.end, second.start, second.end))
    area = ((b - a).conjugate() * (d - c)).imag
    if abs(area) <= 1000:
        return None
    shares = [((c - a).conjugate() * span).imag / area for span in (d - c, b - a)]
    return a + shares[0] * (b - a) if all(0 < share < 1 for share in shares) else None
