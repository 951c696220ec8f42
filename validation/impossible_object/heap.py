"""Reads the letter of a beam that has a colour of its own."""

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK
from grip_datasets.errors import UnreadableError

from ..shared.text import LETTERS, read_label
from ..shared.vision import Pixels, near
from .beams import Beam

LETTER_INSET = 16


def read_letter(pixels: Pixels, beam: Beam) -> str:
    inward = (beam.end - beam.start) / np.linalg.norm(beam.end - beam.start) * LETTER_INSET
    for x, y in np.array([beam.start + inward, beam.end - inward]).astype(int).tolist():
        window = pixels[y - 16 : y + 17, x - 16 : x + 17].copy()
        # The letter is whatever the face encloses.
        outlines, _ = cv2.findContours(near(window, beam.face, 12), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        within = np.zeros(window.shape[:2], np.uint8)
        cv2.fillConvexPoly(within, cv2.convexHull(max(outlines, key=cv2.contourArea)), 1)
        window[cv2.erode(within, np.ones((3, 3), np.uint8)) == 0] = beam.face
        if cv2.countNonZero(near(window, INK, 40)) > 20:
            return read_label(window, (0, 0, 33, 33), LETTERS, bold=True, background=beam.face)
    raise UnreadableError("a beam has no letter")
