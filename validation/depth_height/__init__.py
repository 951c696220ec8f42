"""A few objects stand on a dark ground, and a crowd on paper."""

from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels
from . import crowd, objects

Reading = objects.Shapes | objects.Stacks | crowd.Crowd


def read(pixels: Pixels) -> Reading:
    return crowd.read(pixels) if pixels[0, 0].min() > 128 else objects.read(pixels)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, crowd.Crowd):
        return crowd.answer(reading, question_type, given)
    return objects.answer(reading, question_type, given)
