"""Reads numbered beams that share two colours."""

import numpy as np

from grip_datasets.drawing.palette import INK, PAPER, Colour

from ..shared.text import find_words, read_label
from ..shared.vision import Pixels, blobs, near
from .beams import Beam

_NUMBERS = [str(number) for number in range(1, 70)]


def read_trellis(pixels: Pixels, faces: list[Colour]) -> list[tuple[str, Beam]]:
    """From each number, walk the way that stays off the paper longest."""
    paper, ink = near(pixels, PAPER, 10), near(pixels, INK, 60)
    digits = np.zeros_like(ink)
    for glyph in blobs(ink, 15):
        if max(glyph.width, glyph.height) < 26:
            digits[glyph.top : glyph.bottom, glyph.left : glyph.right] |= glyph.mask
    beams = []
    for word in find_words(digits, 7):
        x, y = map(int, word.centre)
        rays = {(1, 0): paper[y, x:], (-1, 0): paper[y, x::-1], (0, 1): paper[y:, x], (0, -1): paper[y::-1, x]}
        length, way = max((int(ray.argmax()), way) for way, ray in rays.items())
        face = min(faces, key=lambda face: abs(pixels[word.top - 3, x].astype(int) - face).max())
        inner = word.left + 1, word.top + 1, word.right - 1, word.bottom - 1
        start = np.array(word.centre)
        name = read_label(pixels, inner, _NUMBERS, bold=True, background=face)
        beams.append((name, Beam(face, start, start + np.multiply(way, length))))
    return beams
