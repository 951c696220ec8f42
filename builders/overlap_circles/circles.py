"""Circles in a frame, and how they are drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from grip_datasets.generation import MUTED, NAMED, PAPER, Canvas, Point, mix

FRAME = 12
MOST_DEEP = 4


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float

    def overlaps(self, other: "Circle") -> bool:
        return math.dist(self.centre, other.centre) < self.radius + other.radius


@dataclass(frozen=True)
class Scene:
    size: int
    circles: tuple[Circle, ...]


def span(circles: Sequence[Circle]) -> float:
    return max(math.dist(a.centre, b.centre) for a, b in combinations(circles, 2))


def layout(scene: Scene) -> str:
    return "clustered" if span(scene.circles) < (scene.size - 2 * FRAME) / 2 else "spread"


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.size, scene.size)
    canvas.rectangle((FRAME, FRAME, scene.size - FRAME, scene.size - FRAME), outline=mix(MUTED, PAPER, 0.3))
    for circle in scene.circles:
        canvas.circle(circle.centre, circle.radius, outline=NAMED["blue"], width=2.5)
    return canvas


def load(scene: Scene) -> int:
    return len(scene.circles)


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"layout": layout(scene), "circles": len(scene.circles)}
