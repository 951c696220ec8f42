"""Finds the blue landmarks, whose size tells a few lettered dots from many numbered discs."""

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, blobs, expect, near
from . import landmarks, signposts

Reading = landmarks.Map | signposts.Chart


def read(pixels: Pixels) -> Reading:
    marks = blobs(near(pixels, NAMED["blue"], 60), 60)
    expect(marks, "no landmarks")
    return signposts.read(pixels, marks) if marks[0].width > 24 else landmarks.read(pixels, marks)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, signposts.Chart):
        return signposts.answer(reading, question_type, given)
    return landmarks.answer(reading, question_type, given)
