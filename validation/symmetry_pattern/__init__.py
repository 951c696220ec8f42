"""Finds the black marks: the frame of a grid, or else a centre dot and crosses."""

from grip_datasets.drawing.palette import INK
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, blobs, expect, near
from . import lattice, rosette

Reading = rosette.Rosette | lattice.Lattice


def read(pixels: Pixels) -> Reading:
    marks = sorted(blobs(near(pixels, INK, 60), 30), key=lambda mark: mark.width)
    expect(marks, "there is no centre and no grid")
    is_framed = marks[-1].width > pixels.shape[1] / 2
    return lattice.read(pixels, marks[-1]) if is_framed else rosette.read(pixels, marks)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    return reading.answer(question_type, given)
