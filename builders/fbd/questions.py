"""The questions about the forces, with their solutions."""

import math
from collections.abc import Sequence
from itertools import groupby

from grip_datasets.generation import (
    NAMED,
    OPEN,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    facts,
    listed,
    on,
)

from ..shared.geometry import angle_apart, bearing_of, towards
from .scenes import BAR_NEWTONS, LETTERS, Force, Scene, removable

_DRAWN = (
    "Use the arrows as they are drawn, each measured from the dot to its tip, even if the forces do not balance. The "
    "faint rings are one scale bar apart. "
)
_TIES = "Join arrows of equal length with = in place of a comma, as in X, Y = Z."
SIZE = Template(
    "arrow_length",
    1,
    "The faint rings are one scale bar apart. How many scale bars long is arrow {arrow}, from the dot to its tip?",
)
ROLE = Template("arrow_for_force", 2, "Going by its direction as drawn, which arrow stands for the {force} on the box?")
RANKING = Template("length_ranking", 3, _DRAWN + "Rank all the arrows from longest to shortest. " + _TIES)
NET = Template("net_force", 4, _DRAWN + "Going by the scale bar, what is the size of the net force, in newtons?")
REMOVED = Template(
    "direction_after_removal",
    5,
    _DRAWN + "If arrow {arrow} were removed, which way would the net force point, in degrees clockwise from straight "
    "up (right is 90, down 180 and left 270)?",
)
OPEN_RANKING = Template(
    "open_length_ranking",
    OPEN,
    "Look at the force arrows as they are drawn, even if the forces do not balance: measure each from the dot to its "
    "tip, compare the lengths, and conclude with all the arrows from longest to shortest, joining any of equal length "
    "with = (as in X, Y = Z). Justify the ranking by describing each arrow's length against the scale bar, and give "
    "your confidence from 0 to 1.",
)


TEMPLATES = (SIZE, ROLE, RANKING, NET, REMOVED, OPEN_RANKING)
_RULES = {
    "weight": "Weight pulls straight down",
    "tension": "Tension pulls along the rope",
    "normal force": "The normal force pushes at right angles to the surface under the box",
}
_STRAIGHT = {0: "straight up", 90: "straight to the right", 180: "straight down", 270: "straight to the left"}


def _on_arrow(scene: Scene, force: Force) -> list[Spot]:
    return on(NAMED["blue"], towards(scene.centre, force.bearing, force.length - 8))


def _bars(scene: Scene, force: Force) -> int:
    return round(force.length / scene.bar)


def _way(force: Force) -> str:
    return _STRAIGHT.get(degrees := round(force.bearing), f"about {degrees} degrees clockwise from straight up")


def _measure(scene: Scene, force: Force) -> Step:
    bars = _bars(scene, force)
    return Step(f"Arrow {force.letter} ends on ring {bars}, so it is {bars} scale bars long.", _on_arrow(scene, force))


def _add(scene: Scene, forces: Sequence[Force]) -> tuple[float, float, list[Step]]:
    """The newtons to the right and upward."""
    steps, parts = [Step(f"A scale bar is {BAR_NEWTONS} N. Split each force into parts to the right and upward.")], []
    for force in forces:
        newtons = BAR_NEWTONS * _bars(scene, force)
        x, y = towards((0, 0), round(force.bearing), newtons)
        parts.append((right := round(x, 1) + 0.0, up := round(-y, 1) + 0.0))
        text = f"Arrow {force.letter} is {newtons} N, {_way(force)}: {right:g} N to the right and {up:g} N upward."
        steps.append(Step(text, _on_arrow(scene, force)))
    right, up = (round(sum(column), 1) + 0.0 for column in zip(*parts, strict=True))
    return right, up, [*steps, Step(f"In all, that is {right:g} N to the right and {up:g} N upward.")]


def _ask_net(scene: Scene, forces: Sequence[Force]) -> Question:
    right, up, steps = _add(scene, forces)
    size = round(math.hypot(right, up))
    steps.append(Step(f"The net force is √({abs(right):g}² + {abs(up):g}²), about {size} N."))
    return NET.ask(facts.number(size, BAR_NEWTONS / 2), steps)


def _ask_removed(rng: Stream, scene: Scene, forces: Sequence[Force]) -> Question:
    removals = removable(scene.forces)
    # Straight up and straight down are common enough without being chosen.
    (removed,) = rng.choices(list(removals), [1 if angle_apart(b, 0, 180) < 15 else 6 for b in removals.values()])
    right, up, steps = _add(scene, [force for force in forces if force.letter != removed])
    bearing = round(bearing_of((0, 0), (right, -up))) % 360
    steps.append(Step(f"A force with those parts points about {bearing} degrees clockwise from straight up."))
    return REMOVED.ask(facts.angle(bearing, 15), [Step(f"Leave out arrow {removed}."), *steps], arrow=removed)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    forces = sorted(scene.forces, key=lambda force: force.letter)
    measured = rng.by_answer(forces, lambda force: force.length)
    named = rng.choice([force for force in forces if force.role != "other"])
    role = Step(f"{_RULES[named.role]}. Arrow {named.letter} points that way, {_way(named)}.", _on_arrow(scene, named))
    by_length = groupby(sorted(forces, key=lambda force: -force.length), lambda force: _bars(scene, force))
    ranks = {bars: [force.letter for force in tied] for bars, tied in by_length}
    order = ", then ".join(f"{listed(tied)} at {bars} bars" for bars, tied in ranks.items())
    ranking = facts.ordering(ranks.values(), LETTERS)
    ranked = [*(_measure(scene, force) for force in forces), Step(f"From the longest down, that is {order}.")]
    return [
        SIZE.ask(facts.integer(_bars(scene, measured)), [_measure(scene, measured)], arrow=measured.letter),
        ROLE.ask(facts.label(named.letter, [force.letter for force in forces]), [role], force=named.role),
        RANKING.ask(ranking, ranked),
        _ask_net(scene, forces),
        _ask_removed(rng, scene, forces),
        OPEN_RANKING.ask(ranking, ranked),
    ]
