"""Calibrates both axes from their printed numbers."""

import numpy as np

from grip_datasets.drawing.palette import PAPER

from ..shared.text import find_words, read_label
from ..shared.vision import Floats, Pixels, expect, near


def read_scales(pixels: Pixels, left: int, bottom: int, values: range) -> tuple[Floats, Floats]:
    """The lines that turn a pixel position into x and into y, from the margins beside the grid's corner."""
    numbers = {str(value).replace("-", "−"): value for value in values}
    return _scale(pixels[bottom + 10 :], 0, numbers), _scale(pixels[: bottom + 10, : left - 5], 1, numbers)


def _scale(pixels: Pixels, axis: int, numbers: dict[str, int]) -> Floats:
    words = find_words(255 - near(pixels, PAPER, 70), 7)
    expect(len(words) >= 3, "an axis has too few numbers")
    values = [numbers[read_label(pixels, word.box, list(numbers))] for word in words]
    positions = [word.centre[axis] for word in words]
    line = np.polyfit(positions, values, 1)
    expect(np.abs(np.polyval(line, positions) - values).max() < 0.15, "the numbers on an axis are uneven")
    return line
