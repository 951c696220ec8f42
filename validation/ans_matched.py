"""Counts the shapes on each side, which must be as many as the photos have annotated points."""

from typing import Any

from grip_datasets.generation.photos import load_photos
from grip_datasets.records.facts import Value

from .shared.arrays import read_pair, side_with_more
from .shared.vision import Pixels, expect

read, answer = read_pair, side_with_more


def annotated_answer(pixels: Pixels, scene: dict[str, Any], photos: str) -> Value:
    panels, annotated = read(pixels), [len(load_photos(photos)[name].points) for name in scene["pair"]["names"]]
    expect([panel.items for panel in panels] == annotated, "the marks are not as many as the annotated points")
    return answer(panels, "more_side", {})
