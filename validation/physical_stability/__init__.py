"""Tells branching piles, which are all yellow, from a single stack."""

from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, blobs, near
from . import piles, stack

Reading = stack.Stack | piles.Piles


def read(pixels: Pixels) -> Reading:
    faces = blobs(near(pixels, piles.FILL), 300)
    return piles.read(pixels, faces) if faces else stack.read(pixels)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, piles.Piles):
        return piles.answer(reading, question_type, given)
    return stack.answer(reading, question_type, given)
