"""Counts the separate shapes on the panel. A photo's count comes from its annotations."""

from dataclasses import dataclass
from typing import Any

from grip_datasets.drawing.palette import GRID
from grip_datasets.records.facts import Value

from .shared.annotations import photo_shown
from .shared.arrays import Centres, measure_panel
from .shared.vision import Parameters, Pixels, expect, near

_IS_PHOTO = "a photo has no reader: its key comes from its annotations"


@dataclass(frozen=True)
class Array:
    NOTATION = "Separate marks of one kind. `marks` has each one's centre as [x, y], in pixels from the top left."

    marks: Centres


def read(pixels: Pixels) -> Array:
    expect(near(pixels[:1], GRID, 8).all(), _IS_PHOTO)
    return Array(measure_panel(pixels).marks)


def answer(array: Array, question_type: str, given: Parameters) -> Value:
    expect(question_type == "count", _IS_PHOTO)
    return len(array.marks)


def annotated_answer(pixels: Pixels, scene: dict[str, Any], photos: str) -> Value:
    return len(photo_shown(pixels, photos, scene["photo"]).points) if scene["photo"] else None
