"""Nested regular polygons, each smaller than the last and turned by the same angle. One domain per side count."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

from grip_datasets.generation import (
    INK,
    OPEN,
    Canvas,
    Domain,
    Ladder,
    Point,
    Question,
    Rejected,
    Stream,
    Template,
    facts,
    require,
)

from .geometry import angle_apart, regular_polygon, towards
from .placing import shift_into
from .spread import Spread

SHRINKING = ("constant", "changing")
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
        require(more in _enough_more(step, count, sides), "moves_too_little")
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
        mores = {band: _enough_more(step, count, sides) for band, step in steps.items() if abs(step) >= LEAST_STEP}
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


def _enough_more(step: float, count: int, sides: int) -> list[int]:
    """Never much more than is drawn, so that an error in judging one step is not multiplied many times over."""
    least = LEAST_HEXAGON_MOVE if sides == 6 else LEAST_MOVE
    return [more for more in range(2, count + 2) if angle_apart(more * step, 0, 360 / sides) > least]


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


def _templates(shape: str, period: int) -> tuple[Template, ...]:
    factor = f"each {shape}'s side divided by the side of the {shape} just outside it"
    modulo = (
        f"A turn of {period} degrees leaves such a {shape} looking the same, so give a clockwise angle from 0 to "
        f"{period}; a turn of 10 degrees anticlockwise counts as {period - 10}."
    )
    return (
        Template("shape_count", 1, f"How many {shape}s are drawn, one inside another?"),
        Template("shrink_factor", 2, f"The shrink factor is {factor}. Going inward, is it constant or changing?"),
        Template("side_ratio", 3, f"What is the outermost {shape}'s side length divided by the innermost one's?"),
        Template("rotation", 4, f"How far is the innermost {shape} turned clockwise from the outermost? {modulo}"),
        Template(
            "rotation_after_more",
            5,
            f"Each {shape} is turned by the same angle from the one just outside it. If {{more}} more were added "
            "inside in the same way, how far would the new innermost be turned clockwise from the outermost? "
            f"{modulo}",
        ),
        Template(
            "open_nesting",
            OPEN,
            f"Follow the {shape}s from the outermost inward: count them, compare the shrink factor ({factor}) from "
            f"step to step, track how they turn, and conclude with the count, whether the shrink factor is constant "
            f"or changing, and the clockwise rotation of the innermost from the outermost, in degrees modulo {period}. "
            "Justify these by describing how the sides shorten and where the corners point, and give your confidence "
            "from 0 to 1.",
        ),
    )


def _shrinking(scene: Scene) -> str:
    factors = [inside / around for around, inside in pairwise(scene.radii)]
    return "constant" if math.isclose(min(factors), max(factors)) else "changing"


def ask(templates: tuple[Template, ...], rng: Stream, scene: Scene) -> list[Question]:
    counting, shrinking, ratio, rotation, rotation_after, open_question = templates
    steps, period = len(scene.radii) - 1, 360 // scene.sides
    count, factor = facts.integer(len(scene.radii)), facts.label(_shrinking(scene), SHRINKING)
    turned = facts.angle(steps * scene.step, 10, period)
    return [
        counting.ask(count),
        shrinking.ask(factor),
        ratio.ask(facts.number(scene.radii[0] / scene.radii[-1], percent=15)),
        rotation.ask(turned),
        rotation_after.ask(facts.angle((steps + scene.more) * scene.step, 10, period), more=scene.more),
        open_question.ask({"count": count, "shrink_factor": factor, "rotation": turned}),
    ]


def nested_domain(sides: int, shape: str) -> Domain:
    templates = _templates(shape, 360 // sides)
    return Domain(
        family="transformations_and_induction",
        standard=Settings(),
        hard=Settings(shapes=(6, 9), change=(1.22, 1.32), least_gap=5, zoom=1.3),
        sample=partial(sample, sides),
        draw=draw,
        ask=partial(ask, templates),
        templates=templates,
        conditions=lambda scene: {
            "shapes": len(scene.radii),
            "shrink_factor": _shrinking(scene),
            "step": "clockwise" if scene.step > 0 else "anticlockwise",
        },
        ladder=Ladder(
            unit="outlines",
            load=lambda scene: len(scene.radii),
            below=(
                Settings(shapes=(3, 4), change=(1.5, 1.8), least_gap=10),
                Settings(shapes=(3, 6), change=(1.45, 1.8), least_gap=7),
            ),
        ),
        version=2,
    )
