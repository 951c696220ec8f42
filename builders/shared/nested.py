"""Nested regular polygons, each smaller than the last and turned by the same angle. One domain per side count."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from operator import mul

from grip_datasets.drawing.canvas import Canvas, Point
from grip_datasets.drawing.palette import INK
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .geometry import angle_apart, regular_polygon, towards
from .placing import shift_into

SHRINKING = ("constant", "changing")
MARGIN = 20
LEAST_RADIUS = 28
LEAST_STEP = 2.5  # degrees
LEAST_MOVE = 20  # degrees by which the counterfactual's extra shapes change the rotation
LOOSEST, TIGHTEST = 0.38, 0.89  # shrink factors


@dataclass(frozen=True)
class Settings:
    shapes: tuple[int, int] = (3, 9)
    change: tuple[float, float] = (1.35, 1.7)  # a changing scene's largest shrink factor over its smallest
    least_gap: float = 5.5  # px between the middles of two outlines


@dataclass(frozen=True)
class Scene:
    size: int
    sides: int
    centres: tuple[Point, ...]  # outermost first
    radii: tuple[float, ...]
    first_turn: float
    step: float  # clockwise
    more: int  # the shapes that the counterfactual adds


def sample(sides: int, rng: Stream, settings: Settings) -> Scene:
    size = rng.randint(770, 800) if sides == 3 else rng.randint(700, 740)
    count, changing, first_turn = rng.randint(*settings.shapes), rng.chance(), rng.uniform(0, 360)
    widest = 2 * math.sin(math.pi * (sides // 2) / sides)
    outer = rng.uniform(0.97, 1) * (size - 2 * MARGIN) / widest

    def attempt() -> tuple[list[float], float]:
        """Both kinds of scene must fit the count, overall ratio and step, so that none of these tells them apart."""
        change = rng.uniform(*settings.change)
        lowest = max(LOOSEST * math.sqrt(change), (LEAST_RADIUS / outer) ** (1 / (count - 1)))
        require(lowest < TIGHTEST / math.sqrt(change), "too_much_change")
        factor, change = rng.uniform(lowest, TIGHTEST / math.sqrt(change)), change ** rng.sign()
        ramp = [factor * change ** (i / (count - 2) - 0.5) for i in range(count - 1)]
        both = [list(accumulate(factors, mul, initial=outer)) for factors in ([factor] * len(ramp), ramp)]
        most = min(_most_turn(a, b, sides, settings.least_gap) for radii in both for a, b in pairwise(radii))
        require(most > LEAST_STEP, "no_room_to_turn")
        steps = [rng.sign() * rng.uniform(LEAST_STEP, most) for _ in range(16)]
        usable = [step for step in steps if _enough_more(step, count, sides)]
        return both[changing], rng.by_answer(usable, lambda step: (count - 1) * step % (360 / sides) // 10)

    radii, step = rng.retry(attempt, 2000)
    more = rng.choice(_enough_more(step, count, sides))
    corners = regular_polygon((0, 0), outer, sides, first_turn)
    centres = [shift_into(rng, corners, (MARGIN, MARGIN, size - MARGIN, size - MARGIN), 20)]
    for around, inside in pairwise(radii):
        room = clearance(around, inside, step, sides) - settings.least_gap
        centres.append(towards(centres[-1], rng.uniform(0, 360), min(room * rng.uniform(0.25, 0.6), 0.08 * around)))
    return Scene(size, sides, tuple(centres), tuple(radii), first_turn, step, more)


def _enough_more(step: float, count: int, sides: int) -> list[int]:
    """Never much more than is drawn, so that an error in judging one step is not multiplied many times over."""
    return [more for more in range(2, count + 2) if angle_apart(more * step, 0, 360 / sides) > LEAST_MOVE]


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


def nested_domain(sides: int, shape: str) -> Domain[Settings, Scene]:
    templates = _templates(shape, 360 // sides)
    return Domain(
        family="transformations_and_induction",
        standard=Settings(),
        hard=Settings(shapes=(6, 9), change=(1.22, 1.32), least_gap=5),
        sample=partial(sample, sides),
        draw=draw,
        ask=partial(ask, templates),
        templates=templates,
        conditions=lambda scene: {"shapes": len(scene.radii), "shrink_factor": _shrinking(scene)},
    )
