"""The right-angled bends of a line: their curves, and their directions in words."""

import math
from collections.abc import Sequence

from grip_datasets.generation import Point

_ARC = [(1 - math.sin(math.pi / 10 * step), 1 - math.cos(math.pi / 10 * step)) for step in range(6)]


def heading(start: Point, end: Point) -> str:
    if start[0] == end[0]:
        return "down" if end[1] > start[1] else "up"
    return "right" if end[0] > start[0] else "left"


def rounded(corners: Sequence[Point], radius: float) -> list[Point]:
    points = [complex(*corner) for corner in corners]
    path = points[:1]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        back, on = ((other - corner) / abs(other - corner) * radius for other in (before, after))
        path += [corner + back * behind + on * ahead for behind, ahead in _ARC]
    return [(point.real, point.imag) for point in [*path, points[-1]]]
