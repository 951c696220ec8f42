"""Tells a field of posts, whose columns are numbered in the sky, from a few solids."""

from grip_datasets.drawing.palette import NIGHT, WHITE
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, near
from . import posts, solids

Reading = solids.Floor | posts.Field


def read(pixels: Pixels) -> Reading:
    is_numbered = near(pixels[:4, :4], NIGHT, 6).all() and near(pixels[: posts.SKY], WHITE, 60).any()
    return posts.read(pixels) if is_numbered else solids.read(pixels)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, posts.Field):
        return posts.answer(reading, question_type, given)
    return solids.answer(reading, question_type, given)
