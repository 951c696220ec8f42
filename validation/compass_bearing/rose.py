"""Reads north from the four letters of a compass rose."""

import cmath
import math

from ..shared.lettering import ink_mask
from ..shared.text import read_label
from ..shared.vision import Blob, Pixels, blobs, crop, expect, near

_FACE = (238, 232, 214)


def read_rose(pixels: Pixels) -> tuple[Blob, int]:
    """Its face, and north in degrees clockwise from straight up."""
    faces = blobs(near(pixels, _FACE, 6), 5000)
    expect(len(faces) == 1, "no compass rose")
    rose, face = faces[0], crop(pixels, faces[0].box)
    middle = rose.width / 2, rose.height / 2
    glyphs = [glyph for glyph in blobs(ink_mask(face), 20) if math.dist(glyph.centre, middle) < rose.width / 2]
    expect(len(glyphs) == 4, "the rose lacks its four letters")
    heaviest = max(glyphs, key=lambda glyph: glyph.area)
    points = {
        read_label(face, g.box, "NESW", bold=g is heaviest, background=_FACE): complex(
            g.left + g.right, g.top + g.bottom
        )
        for g in glyphs
    }
    north = points["N"] - points["S"] + (points["E"] - points["W"]) / 1j
    return rose, round(math.degrees(cmath.phase(north * 1j))) % 360
