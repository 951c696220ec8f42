"""Counts the red pips. It imports nothing of the builder, or the proof would be worthless."""

from grip_datasets.drawing.palette import NAMED
from grip_validation.shared.vision import Parameters, Pixels, blobs, near


def read(pixels: Pixels) -> int:
    return len(blobs(near(pixels, NAMED["red"], 40), 40))


def answer(pips: int, question_type: str, given: Parameters) -> int:
    return pips
