"""Samples and draws nested regular polygons."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

from grip_datasets.generation import (
    INK,
    Canvas,
    Point,
    Rejected,
    Stream,
    require,
)

from .geometry import angle_apart, regular_polygon, towards
from .placing import shift_into
from .spread import Spread

MARGIN = 20
LEAST_RADIUS = 28
LEAST_STEP = 2.1  # degrees
LEAST_MOVE = 20  # degrees by which the counterfactual's extra shapes change the rotation
# Any move of over 20 degrees modulo 60 is within the tolerance of 30, so adding 30 would always be right.
LEAST_HEXAGON_MOVE = 12
RATIO_BAND, TURN_BAND = 0.1, 5  # in the side ratio's logarithm, and in degrees
LOOSEST, TIGHTEST = 0.38, 0.89  # shrink factors


@dataclass(frozen=True)
class Settings:
    shapes: tuple[int, int] = (3, 9)  # fewest and most nested outlines
    change: tuple[float, float] = (1.35, 1.7)  # a changing scene's largest shrink factor over its smallest
    least_gap: float = 5.5  # px between the middles of two outlines
    zoom: float = 1  # a larger canvas gives deep nests room for more ratios and turns
    more: tuple[int, int] = (4, 5)  # fewest and most outlines that level 5 adds, whatever the count


@dataclass(frozen=True)
class Scene:
    size: int
    sides: int
    centres: tuple[Point, ...]  # outermost first
    radii: tuple[float, ...]
    first_turn: float
    step: float  # clockwise
    more: int  # the shapes that the counterfactual adds


class _Case(NamedTuple):
    outlines: int
    ratio_band: int
    turn_band: int  # of the whole turn, which may be negative or more than a period
    more: int


def sample(sides: int, rng: Stream, settings: Settings) -> Scene:
    size = round(settings.zoom * rng.randint(*_sizes(sides)))
    changing, first_turn, outer = rng.chance(), rng.uniform(0, 360), rng.uniform(0.98, 1) * _most_radius(sides, size)
    count, ratio_band, turn_band, more = _cases(sides, settings).draw(rng)

    def attempt() -> tuple[list[float], float]:
        ratio, change = math.exp(RATIO_BAND * (ratio_band + rng.random())), rng.uniform(*settings.change) ** rng.sign()
        both, most = _nests(sides, settings, outer, count, ratio, change)
        step = TURN_BAND * (turn_band + rng.random()) / (count - 1)
        require(LEAST_STEP <= abs(step) <= most, "no_room_to_turn")
        require(more in _enough_more(step, settings, sides), "moves_too_little")
        return both[changing], step

    radii, step = rng.retry(attempt, 2000)
    corners = regular_polygon((0, 0), outer, sides, first_turn)
    centres = [shift_into(rng, corners, (MARGIN, MARGIN, size - MARGIN, size - MARGIN), 20)]
    for around, inside in pairwise(radii):
        room = clearance(around, inside, step, sides) - settings.least_gap
        centres.append(towards(centres[-1], rng.uniform(0, 360), min(room * rng.uniform(0.25, 0.6), 0.08 * around)))
    return Scene(size, sides, tuple(centres), tuple(radii), first_turn, step, more)


def _sizes(sides: int) -> tuple[int, int]:
    return (790, 810) if sides == 3 else (700, 740)


def _most_radius(sides: int, size: float) -> float:
    return (size - 2 * MARGIN) / (2 * math.sin(math.pi * (sides // 2) / sides))


@cache
def _cases(sides: int, settings: Settings) -> Spread[_Case]:
    """Each count with the side ratios and turns that it has room for. Deep nests have room for few."""
    outer = 0.98 * _most_radius(sides, settings.zoom * _sizes(sides)[0])
    counts, bands = range(settings.shapes[0], settings.shapes[1] + 1), 360 // sides // TURN_BAND
    change, cases = 1.015 * settings.change[0], list[_Case]()
    for count in counts:
        steps = {band: TURN_BAND * (band + 0.5) / (count - 1) for band in range(-bands, bands)}
        mores = {band: _enough_more(step, settings, sides) for band, step in steps.items() if abs(step) >= LEAST_STEP}
        for ratio_band in range(40):
            most, ratio = 0.0, math.exp(RATIO_BAND * (ratio_band + 0.5))
            for sign in (-1, 1):
                with suppress(Rejected):
                    most = max(most, _nests(sides, settings, outer, count, ratio, change**sign)[1])
            reached = (band for band in mores if abs(steps[band]) <= most)
            cases += [_Case(count, ratio_band, band, more) for band in reached for more in mores[band]]

    def band_after_more(case: _Case) -> float:
        return (case.turn_band + 0.5) * (1 + case.more / (case.outlines - 1)) % bands // 1

    # The tolerances span three bands of ratio and four of rotation.
    most_of_turn = max(0.24 / 4, 1.01 / bands)
    return Spread(
        cases,
        (lambda case: (case.outlines, case.ratio_band), 0.22 / len(counts)),
        (lambda case: case.ratio_band, 0.24 / 3),
        (band_after_more, most_of_turn),
        (lambda case: case.turn_band % bands, most_of_turn),
        # Level 5 states `more`, so it must not tell the count.
        (lambda case: (case.outlines, case.more), 1.1 / len(counts) / (settings.more[1] - settings.more[0] + 1)),
        (lambda case: case.outlines, 1.02 / len(counts)),
    )


def _nests(
    sides: int, settings: Settings, outer: float, count: int, ratio: float, change: float
) -> tuple[list[list[float]], float]:
    """The radii of a constant nest and a changing one, and the largest step that both have room for.

    Both must fit the count, overall ratio and step, so that none of these tells them apart.
    """
    factor = ratio ** (-1 / (count - 1))
    ramp = [factor * change ** (i / (count - 2) - 0.5) for i in range(count - 1)]
    require(min(ramp) >= LOOSEST and max(ramp) <= TIGHTEST, "too_much_change")
    require(outer / ratio >= LEAST_RADIUS, "innermost_too_small")
    both = [list(accumulate(factors, mul, initial=outer)) for factors in ([factor] * len(ramp), ramp)]
    return both, min(_most_turn(a, b, sides, settings.least_gap) for radii in both for a, b in pairwise(radii))


def _enough_more(step: float, settings: Settings, sides: int) -> list[int]:
    least = LEAST_HEXAGON_MOVE if sides == 6 else LEAST_MOVE
    return [
        more
        for more in range(settings.more[0], settings.more[1] + 1)
        if angle_apart(more * step, 0, 360 / sides) > least
    ]


def clearance(around: float, inside: float, step: float, sides: int) -> float:
    """The gap between the inner polygon's corners and the outer one's sides when they share a centre."""
    half = math.pi / sides
    return around * math.cos(half) - inside * math.cos(half - math.radians(angle_apart(step, 0, 360 / sides)))


def _most_turn(around: float, inside: float, sides: int, gap: float) -> float:
    reach = (around * math.cos(math.pi / sides) - gap) / inside
    return 180 / sides - math.degrees(math.acos(min(1, reach)))


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.size, scene.size)
    for index, (centre, radius) in enumerate(zip(scene.centres, scene.radii, strict=True)):
        canvas.polygon(
            regular_polygon(centre, radius, scene.sides, scene.first_turn + index * scene.step), None, INK, 2
        )
    return canvas
