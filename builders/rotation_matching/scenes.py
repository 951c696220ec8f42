"""Samples and draws a handed polygon and its four candidates."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from operator import mul

from grip_datasets.generation import (
    INK,
    NAMED,
    WHITE,
    Canvas,
    Point,
    Stream,
    mix,
    require,
)

from ..shared.geometry import distance_to_segment, rotate
from ..shared.panels import OPTION_LETTERS, Row, draw_panels, place_panels, sample_margins

KINDS = ("rotated", "mirrored", "distorted", "distorted and mirrored")
COLOURS = ("blue", "teal", "orange", "purple", "green")
TURNS = tuple(range(45, 360, 45))
PANEL, REACH = 180, 80
ROWS = (Row(["Reference"], PANEL, PANEL), Row(OPTION_LETTERS, PANEL, PANEL))
LEAST_SIDE, LEAST_BEND, MOST_BEND, LEAST_THICKNESS = 24, 32, 145, 16

Corners = list[complex]


@dataclass(frozen=True)
class Settings:
    corners: tuple[int, int] = (5, 9)  # fewest and most corners of the shape
    distortion: tuple[float, float] = (36, 50)  # how far one corner moves, in px
    least_mismatch: float = 25  # how far some corner stays from its partner when unlike shapes are best aligned


@dataclass(frozen=True)
class Candidate:
    kind: str
    turn: int  # clockwise, after any mirroring


@dataclass(frozen=True)
class Scene:
    reference: tuple[Point, ...]
    distorted: tuple[Point, ...]
    candidates: tuple[Candidate, ...]
    colour: str = "blue"
    margins: tuple[int, int] = (24, 20)


def sample(rng: Stream, settings: Settings) -> Scene:
    count = rng.randint(*settings.corners)
    # Either of the pair may be the reference, so nothing about a candidate says which of them is the distorted one.
    reference, distorted = rng.shuffled(rng.retry(lambda: _sample_pair(rng, settings, count)))
    candidates = tuple(Candidate(kind, rng.choice(TURNS)) for kind in rng.shuffled(KINDS))
    return Scene(_points(reference), _points(distorted), candidates, rng.choice(COLOURS), sample_margins(rng))


def _sample_pair(rng: Stream, settings: Settings, count: int) -> tuple[Corners, Corners]:
    first = rng.retry(lambda: _sample_polygon(rng, settings, count))

    def distort() -> Corners:
        second = list(first)
        second[rng.randrange(count)] += cmath.rect(rng.uniform(*settings.distortion), rng.uniform(0, math.tau))
        second = _centred(second)
        _require_plain(second, settings)
        require(min(mismatch(first, second), mismatch(first, _mirror(second))) >= settings.least_mismatch, "too_alike")
        return second

    return first, rng.retry(distort, 40)


def _sample_polygon(rng: Stream, settings: Settings, count: int) -> Corners:
    dents = rng.sample(range(0, count - 1, 2), rng.randint((count - 3) // 2, (count - 1) // 2))
    # A dent must lie well inside the line between its neighbours, which nears the centre as corners get fewer.
    start, flat = rng.uniform(0, math.tau), 68 * math.cos(math.tau / count)

    def corner(place: int) -> complex:
        radius = flat - rng.uniform(6, 32) if place in dents else rng.uniform(44, REACH + 6)
        return cmath.rect(radius, start + math.tau * (place + rng.uniform(-0.45, 0.45)) / count)

    corners = list(map(corner, range(count)))
    # Redrawing one unclear corner at a time is far cheaper than waiting for all to come out clear together.
    for place in [*range(count)] * 2:
        for _ in range(4):
            before, here, after = corners[place - 1], corners[place], corners[(place + 1) % count]
            if LEAST_BEND <= abs(math.degrees(cmath.phase((after - here) / (here - before)))) <= MOST_BEND:
                break
            corners[place] = corner(place)
    corners = _centred(corners)
    scale = min(1, (REACH - 1) / max(map(abs, corners)))
    corners = [corner * scale for corner in corners]
    _require_plain(corners, settings)
    return corners


def _require_plain(corners: Corners, settings: Settings) -> None:
    require(max(map(abs, corners)) <= REACH, "too_large")
    sides = [corner - corners[place - 1] for place, corner in enumerate(corners)]
    require(min(map(abs, sides)) >= LEAST_SIDE, "short_side")
    bends = [math.degrees(cmath.phase(side / sides[place - 1])) for place, side in enumerate(sides)]
    require(all(LEAST_BEND <= abs(bend) <= MOST_BEND for bend in bends), "unclear_corner")
    # A dent is a landmark to follow the corners from; without one, turned shapes look much alike.
    require(min(bends) < 0, "convex")
    require(abs(sum(bends) - 360) < 1 and not _crosses_itself(corners), "sides_cross")
    require(mismatch(corners, _mirror(corners)) >= settings.least_mismatch, "nearly_mirror_symmetric")
    require(mismatch(corners, corners, first_shift=1) >= settings.least_mismatch, "nearly_turn_symmetric")
    points, count = _points(corners), len(corners)
    apart = ((i, j) for i in range(count) for j in range(count) if i not in (j, (j - 1) % count))
    require(all(distance_to_segment(points[i], points[j - 1], points[j]) >= LEAST_THICKNESS for i, j in apart), "thin")


def _crosses_itself(corners: Corners) -> bool:
    """Two crossings cancel in the sum of the bends, so that sum alone misses them."""

    def straddles(side: tuple[complex, complex], other: tuple[complex, complex]) -> bool:
        first, second = (((end - other[0]) / (other[1] - other[0])).imag for end in side)
        return first * second < 0

    sides = combinations(pairwise([*corners, corners[0]]), 2)
    return any(straddles(a, b) and straddles(b, a) for a, b in sides if a[0] not in b and a[1] not in b)


def mismatch(a: Corners, b: Corners, first_shift: int = 0) -> float:
    """The widest gap between paired corners of two centred polygons, under the pairing and turn that fit best."""
    gaps, conjugates = [], [q.conjugate() for q in b] * 2
    for shift in range(first_shift, len(a)):
        turn = cmath.rect(1, cmath.phase(sum(map(mul, a, conjugates[shift:]))))
        gaps.append(max([abs(p - q * turn) for p, q in zip(a, b[shift:] + b[:shift], strict=True)]))
    return min(gaps)


def _centred(corners: Corners) -> Corners:
    middle = sum(corners) / len(corners)
    return [corner - middle for corner in corners]


def _mirror(corners: Corners) -> Corners:
    return [-corner.conjugate() for corner in reversed(corners)]


def _points(corners: Corners) -> tuple[Point, ...]:
    return tuple((round(corner.real, 2), round(corner.imag, 2)) for corner in corners)


def outline_of(scene: Scene, candidate: Candidate) -> list[Point]:
    corners = scene.distorted if "distorted" in candidate.kind else scene.reference
    return [rotate((-x if "mirrored" in candidate.kind else x, y), candidate.turn) for x, y in corners]


def bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def placed_outlines(scene: Scene) -> list[list[Point]]:
    """The corners of the reference and then of each candidate, in the picture."""
    outlines, placed = [list(scene.reference), *(outline_of(scene, candidate) for candidate in scene.candidates)], []
    for panel, outline in zip(place_panels(ROWS, scene.margins), outlines, strict=True):
        left, top, right, bottom = bounds(outline)
        dx, dy = panel.centre[0] - (left + right) / 2, panel.centre[1] - (top + bottom) / 2
        placed.append([(x + dx, y + dy) for x, y in outline])
    return placed


def draw(scene: Scene) -> Canvas:
    canvas, _ = draw_panels(ROWS, scene.margins)
    for outline in placed_outlines(scene):
        canvas.polygon(outline, mix(NAMED[scene.colour], WHITE, 0.5), INK)
    return canvas
