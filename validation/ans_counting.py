"""Counts the separate shapes on the panel. A photo's count comes from its annotations."""

from typing import Any

from grip_datasets.records.facts import Value

from .shared.annotations import photo_shown
from .shared.arrays import measure_panel
from .shared.vision import Parameters, Pixels, expect


def read(pixels: Pixels) -> int:
    return measure_panel(pixels).items


def answer(count: int, question_type: str, given: Parameters) -> Value:
    expect(question_type == "count", "a photo has no reader: its key comes from its annotations")
    return count


def annotated_answer(pixels: Pixels, scene: dict[str, Any], photos: str) -> Value:
    return len(photo_shown(pixels, photos, scene["photo"]).points) if scene["photo"] else None
