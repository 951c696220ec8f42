"""Tells a net alone from a net beside a board."""

import numpy as np

from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, near
from . import net, rolling

Reading = net.Sheet | rolling.Board


def read(pixels: Pixels) -> Reading:
    tiles = near(pixels, rolling.TILE, 6)
    return rolling.read(pixels, tiles) if np.count_nonzero(tiles) > 20_000 else net.read(pixels)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, rolling.Board):
        return rolling.answer(reading, question_type, given)
    return net.answer(reading, question_type, given)
