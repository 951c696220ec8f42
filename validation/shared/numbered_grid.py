"""Reads the numbers printed along the edges of a square grid."""

import numpy as np

from grip_datasets.drawing.palette import INK

from .text import find_words, read_label
from .vision import Blob, Pixels, blobs, expect, near


def find_frame(pixels: Pixels) -> Blob:
    return max(blobs(near(pixels, INK, 30), 400), key=lambda part: part.width)


def read_numbers(pixels: Pixels, frame: Blob, edge: str) -> dict[int, float]:
    """Where each number lies along one edge."""
    strip = {
        "top": pixels[: frame.top - 2],
        "bottom": pixels[frame.bottom + 2 :],
        "left": pixels[:, : frame.left - 2],
        "right": pixels[:, frame.right + 2 :],
    }[edge]
    strip, axis = np.ascontiguousarray(strip), int(edge in ("left", "right"))
    words = sorted(find_words(near(strip, INK, 130), 8, 8), key=lambda word: word.centre[axis])
    numbers = [str(number) for number in range(1, len(words) + 1)]
    expect(len(words) > 1, f"the {edge} edge is not numbered")
    expect([read_label(strip, word.box, numbers) for word in words] == numbers, "the numbers do not run from 1")
    return {number: word.centre[axis] for number, word in enumerate(words, 1)}
