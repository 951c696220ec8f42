"""Counts the shapes on each side, which must be as many as the photos have annotated points."""

from typing import Any

from grip_datasets.generation.photos import load_photos
from grip_datasets.records.facts import Value

from .shared.arrays import read_pair
from .shared.vision import Parameters, Pixels, expect


def read(pixels: Pixels) -> tuple[int, int]:
    """Counts alone: the marks' places are the photos' annotations, so they are never written out."""
    pair = read_pair(pixels)
    return len(pair.left.marks), len(pair.right.marks)


def answer(counts: tuple[int, int], question_type: str, given: Parameters) -> Value:
    return "left" if counts[0] > counts[1] else "right"


def annotated_answer(pixels: Pixels, scene: dict[str, Any], photos: str) -> Value:
    counts, annotated = read(pixels), [len(load_photos(photos)[name].points) for name in scene["pair"]["names"]]
    expect(list(counts) == annotated, "the marks are not as many as the annotated points")
    return answer(counts, "more_side", {})
