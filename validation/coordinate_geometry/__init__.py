"""Lettered points are all red, and dots that stand for moves have every colour."""

import cv2

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, near
from . import hops, lettered

Reading = lettered.Plot | hops.Dots


def read(pixels: Pixels) -> Reading:
    return (
        hops.read(pixels) if cv2.countNonZero(near(pixels[::4, ::4].copy(), NAMED["blue"])) else lettered.read(pixels)
    )


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, hops.Dots):
        return hops.answer(reading, question_type, given)
    return lettered.answer(reading, question_type, given)
