"""The questions about nested regular polygons."""

import math
from itertools import pairwise

from grip_datasets.generation import INK, OPEN, Question, Step, Stream, Template, facts, listed, on

from .geometry import towards
from .nested_scenes import Scene

SHRINKING = ("constant", "changing")


def templates_for(shape: str, period: int) -> tuple[Template, ...]:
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


def shrinking_of(scene: Scene) -> str:
    factors = [inside / around for around, inside in pairwise(scene.radii)]
    return "constant" if math.isclose(min(factors), max(factors)) else "changing"


def _modulo(turn: float, period: int) -> str:
    return f"{turn:g} degrees" + ("" if 0 <= turn < period else f", which is {turn % period:g} modulo {period}")


def ask(shape: str, templates: tuple[Template, ...], rng: Stream, scene: Scene) -> list[Question]:
    counting, shrinking, ratio, rotation, rotation_after, open_question = templates
    turns, period, half = len(scene.radii) - 1, 360 // scene.sides, math.pi / scene.sides
    bearings = [scene.first_turn % period + index * scene.step for index in range(turns + 1)]
    corners = on(INK, *map(towards, scene.centres, bearings, scene.radii))
    across = [radius * math.cos(half) for radius in scene.radii]
    middles = on(INK, *map(towards, scene.centres, (bearing + period / 2 for bearing in bearings), across))
    sides, seen = [round(2 * radius * math.sin(half)) for radius in scene.radii], list(map(round, bearings))

    crossed = Step(f"A line from outside to the middle crosses {turns + 1} outlines, one for each {shape}.", middles)
    trend = "rise" if sides[-1] / sides[-2] > sides[1] / sides[0] else "fall"
    verdict = "are about equal" if shrinking_of(scene) == "constant" else f"{trend} from first to last"
    to_factor = [
        Step(f"From the outermost inward, the sides are about {listed(sides)} px long.", middles),
        Step(f"Each divided by the one before gives {listed(f'{b / a:.2f}' for a, b in pairwise(sides))}."),
        Step(f"These {verdict}, so the shrink factor is {shrinking_of(scene)}."),
    ]
    to_ratio = [
        Step(f"A side of the outermost {shape} is about {sides[0]} px long.", middles[:1]),
        Step(f"A side of the innermost is about {sides[-1]} px long.", middles[-1:]),
        Step(f"The ratio is about {sides[0]} / {sides[-1]} ≈ {sides[0] / sides[-1]:.1f}."),
    ]
    whole, way = seen[-1] - seen[0], "clockwise" if scene.step > 0 else "anticlockwise"
    each = round(whole / turns, 1)
    following = [
        Step(
            f"One corner of the outermost {shape} points about {seen[0]} degrees clockwise from straight up.",
            corners[:1],
        ),
        Step(f"Going inward, the nearest corner moves {way}, to about {listed(seen[1:])} degrees.", corners[1:]),
    ]
    difference = f"The whole clockwise turn is about {seen[-1]} - {seen[0]} = "
    to_rotation = [*following, Step(f"{difference}{_modulo(whole, period)}.")]
    adding = f"{whole} {'+' if each > 0 else '-'} {scene.more} × {abs(each):g}"
    after = round(whole + scene.more * each, 1)
    to_after = [
        *following,
        Step(f"{difference}{whole} degrees in {turns} steps, or about {each:g} a step."),
        Step(f"With {scene.more} more steps it is about {adding} = {_modulo(after, period)}."),
    ]

    count, factor = facts.integer(turns + 1), facts.label(shrinking_of(scene), SHRINKING)
    turned = facts.angle(turns * scene.step, 10, period).estimated(whole % period)
    exact_ratio = facts.number(scene.radii[0] / scene.radii[-1], percent=15)
    turned_after = facts.angle((turns + scene.more) * scene.step, 10, period).estimated(after % period)
    return [
        counting.ask(count, [crossed]),
        shrinking.ask(factor, to_factor),
        ratio.ask(exact_ratio.estimated(round(sides[0] / sides[-1], 1)), to_ratio),
        rotation.ask(turned, to_rotation),
        rotation_after.ask(turned_after, to_after, more=scene.more),
        open_question.ask(
            {"count": count, "shrink_factor": factor, "rotation": turned}, [crossed, *to_factor, *to_rotation]
        ),
    ]
