"""Finds the blue landmarks, whose size tells lettered dots, the dot in a colour key and numbered discs apart."""

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, blobs, expect, near
from . import beacons, landmarks, signposts

Reading = landmarks.Map | signposts.Chart | beacons.Beacons


def read(pixels: Pixels) -> Reading:
    marks = blobs(near(pixels, NAMED["blue"], 60), 60)
    expect(marks, "no landmarks")
    widest = max(mark.width for mark in marks)
    if widest > 24:
        return signposts.read(pixels, marks)
    return beacons.read(pixels) if widest > 17 else landmarks.read(pixels, marks)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, beacons.Beacons):
        return beacons.answer(reading, question_type, given)
    if isinstance(reading, signposts.Chart):
        return signposts.answer(reading, question_type, given)
    return landmarks.answer(reading, question_type, given)
