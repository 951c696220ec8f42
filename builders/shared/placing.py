"""Puts a figure at a random place inside a box."""

from collections.abc import Sequence

from grip_datasets.generation import Box, Point, Stream, require


def shift_into(rng: Stream, points: Sequence[Point], box: Box, wander: float = 40) -> Point:
    """The offset that brings all the points into the box, at most `wander` from its middle on each axis."""
    offsets = []
    for values, low, high in zip(zip(*points, strict=True), box[:2], box[2:], strict=True):
        room = min(wander, (high - low - max(values) + min(values)) / 2)
        require(room >= 0, "figure_too_large")
        offsets.append((low + high - min(values) - max(values)) / 2 + rng.uniform(-room, room))
    return offsets[0], offsets[1]


def shifted(points: Sequence[Point], offset: Point) -> tuple[Point, ...]:
    return tuple((x + offset[0], y + offset[1]) for x, y in points)
