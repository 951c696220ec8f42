"""Tells small views, which have a red dot, from large numbered ones."""

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, blobs, near
from . import plans, views

Reading = views.Drawing | plans.Plan


def read(pixels: Pixels) -> Reading:
    dots = blobs(near(pixels, NAMED["red"]), 60)
    return views.read(pixels, dots) if dots else plans.read(pixels)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, plans.Plan):
        return plans.answer(reading, question_type, given)
    return views.answer(reading, question_type, given)
