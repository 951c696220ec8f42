"""Samples a matrix and its choices."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from grip_datasets.generation import Point, Stream, arc_points, require

from ..shared.panels import sample_margins
from ..shared.spread import Spread

ATTRIBUTES = ("shape", "colour", "count", "size", "orientation")
SHAPE, COLOUR, COUNT, SIZE, ORIENTATION = range(5)
CHOICES = tuple("12345678")
DIRECTIONS = ("up", "right", "down", "left")
COLOURS = ("red", "blue", "green", "orange", "purple")
RADII = (12, 17, 23)
PANEL = 132
MIDDLE_COUNT = 3

# Every shape has one tip, drawn upward here, so each of the eight orientations looks different.
OUTLINES: dict[str, list[Point]] = {
    "triangle": [(0, -1), (0.5, 0.87), (-0.5, 0.87)],
    "arrow": [(0, -1), (0.7, 0), (0.27, 0), (0.27, 0.95), (-0.27, 0.95), (-0.27, 0), (-0.7, 0)],
    "house": [(0, -1), (0.5, -0.3), (0.5, 0.87), (-0.5, 0.87), (-0.5, -0.3)],
    "drop": [(0, -1), *((x, y) for x, y in arc_points((0, 38), 58, -25, 205) / 100)],
}
SLOTS: dict[int, list[Point]] = {
    1: [(0, 0)],
    2: [(-0.8, 0), (0.8, 0)],
    3: [(0, -0.75), (-0.85, 0.75), (0.85, 0.75)],
    4: [(-0.8, -0.8), (0.8, -0.8), (-0.8, 0.8), (0.8, 0.8)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
}
VALUES = (range(len(OUTLINES)), range(len(COLOURS)), range(1, len(SLOTS) + 1), range(len(RADII)), range(8))
PROGRESSIONS = {COUNT: (-1, 1), SIZE: (-1, 1), ORIENTATION: (-2, -1, 1, 2)}

Look = tuple[int, ...]  # a panel's value of each attribute; orientation counts eighths of a turn clockwise from up


@dataclass(frozen=True)
class Settings:
    varying: tuple[int, int] = (2, 4)  # fewest and most attributes that change across the matrix
    least_needed: int = 2  # varying attributes in which the choices differ, so that their rules must be found


@dataclass(frozen=True)
class Restart:
    """The last row begun from another value of an attribute whose rule is to change by `step`, perhaps 0."""

    attribute: int
    start: int
    step: int


@dataclass(frozen=True)
class Scene:
    matrix: tuple[Look, ...]  # row by row, ending with the missing panel
    choices: tuple[Look, ...]
    restart: Restart
    margins: tuple[int, int] = (24, 20)


class _Plan(NamedTuple):
    restarted: tuple[int, int]  # level 5's attribute and its step
    varying: tuple[int, ...]
    bisected: tuple[int, ...]  # the attributes in which the choices differ


@cache
def _plans(settings: Settings) -> Spread[_Plan]:
    """Every pairing of varying and bisected attributes is about as likely, so the choices do not tell what varies."""
    restarted = [(COUNT, step) for step in (-1, 0, 1)] + [(ORIENTATION, step) for step in (-1, 0, 1, 2)]
    attributes, sizes = range(len(ATTRIBUTES)), range(settings.varying[0], settings.varying[1] + 1)
    plans = (
        _Plan((attribute, step), varying, bisected)
        for attribute, step in restarted
        for size in sizes
        for varying in combinations(attributes, size)
        for bisected in combinations(attributes, 3)
        if (attribute in varying or not step) and len({*varying} & {*bisected}) >= min(settings.least_needed, size)
    )
    sets = sum(math.comb(len(ATTRIBUTES), size) for size in sizes)
    return Spread(
        plans,
        (lambda plan: plan.varying, 1 / sets + 0.01),
        (lambda plan: (plan.restarted, plan.restarted[0] in plan.bisected), 0.53 / len(restarted)),
        (lambda plan: plan.restarted, 1 / len(restarted)),
    )


def sample(rng: Stream, settings: Settings) -> Scene:
    (attribute, step), varying, bisected = _plans(settings).draw(rng)
    # Stated starts and steps are drawn so that every answer is equally likely after any start.
    start = rng.choice((6, 6, 7, 8, 8)) if attribute == COUNT else rng.randrange(0, 8, 2)
    restart = Restart(attribute, start, step * rng.sign() if step == 2 else step)
    matrix = rng.retry(lambda: _sample_matrix(rng, restart, varying))
    return Scene(matrix, _bisect(rng, matrix, bisected), restart, sample_margins(rng))


def _sample_matrix(rng: Stream, restart: Restart, varying: tuple[int, ...]) -> tuple[Look, ...]:
    columns = [rng.retry(partial(_sample_values, rng, a, a in varying, restart)) for a in range(len(ATTRIBUTES))]
    matrix = tuple(zip(*columns, strict=True))
    require(len({matrix[:2], matrix[3:5], matrix[6:8]}) == 3, "rows_alike")
    return matrix


def _sample_values(rng: Stream, attribute: int, varies: bool, restart: Restart) -> list[int]:
    """One attribute's values in the nine panels."""
    pool = VALUES[attribute]
    rules = ["constant", "each once", *["progression"] * (attribute in PROGRESSIONS)]
    if attribute == restart.attribute:
        rule, step = "progression" if restart.step else "constant", restart.step
    else:
        rule, step = rng.choice(rules), rng.choice(PROGRESSIONS.get(attribute, (0,)))
    if not varies:
        values = [rng.choice(pool)] * 9
    elif rule == "constant":
        values = [value for value in rng.sample(pool, 3) for _ in range(3)]
    elif rule == "each once":
        three, shift = rng.sample(pool, 3), rng.sign()
        values = [three[(column + shift * row) % 3] for row in range(3) for column in range(3)]
    else:
        starts = [start for start in pool if advance(attribute, start, 2 * step) in pool]
        values = [advance(attribute, start, n * step) for start in rng.shuffled(starts * 3)[:3] for n in range(3)]
    fitting = completions(attribute, values[:8])
    require(set(fitting.values()) == {values[8]}, "two_completions")
    if attribute == restart.attribute:
        require(len(fitting) == 1, "two_rules")
        require(values[6] != restart.start, "same_start")
        # Any rule can end a row on the middle count. Another count, which the choices show, rules one out.
        require(attribute != COUNT or values[8] == MIDDLE_COUNT or rng.chance(0.2), "count_tells_rule")
    return values


def advance(attribute: int, value: int, steps: int) -> int:
    return (value + steps) % 8 if attribute == ORIENTATION else value + steps


def completions(attribute: int, shown: Sequence[int]) -> dict[str, int]:
    """The ninth value under every rule that the eight shown values fit."""
    found = {}
    for step in range(-3, 5) if attribute in PROGRESSIONS else (0,):
        if all(advance(attribute, shown[place], step) == shown[place + 1] for place in (0, 1, 3, 4, 6)):
            found[f"step {step}"] = advance(attribute, shown[7], step)
    three = set(shown[:3])
    if len(three) == 3 and set(shown[3:6]) == three and len(left := three - set(shown[6:])) == 1:
        found["each once"] = left.pop()
    return found


def _bisect(rng: Stream, matrix: tuple[Look, ...], attributes: tuple[int, ...]) -> tuple[Look, ...]:
    """Give three attributes one wrong value each, in every combination, so that no vote among the choices helps."""
    right = matrix[8]
    seen = [sorted({look[attribute] for look in matrix} - {value}) for attribute, value in enumerate(right)]
    choices = [right]
    for attribute in attributes:
        wrong = rng.choice(seen[attribute] or [value for value in VALUES[attribute] if value != right[attribute]])
        choices += [(*look[:attribute], wrong, *look[attribute + 1 :]) for look in choices]
    return tuple(rng.shuffled(choices))
