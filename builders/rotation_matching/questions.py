"""The questions about a polygon and its candidates."""

import math

from grip_datasets.generation import (
    OPEN,
    Options,
    Question,
    Step,
    Stream,
    Template,
    facts,
)

from ..shared.panels import OPTION_LETTERS
from .comparing import Comparison
from .scenes import KINDS, TURNS, Scene, bounds, outline_of

_COPY = "One candidate is the reference turned in the plane by a multiple of 45 degrees, with no flip or distortion. "
CORNERS = Template(
    "corner_count", 1, "How many corners does the reference shape have? Count those that point inward as well."
)
ROTATED = Template(
    "rotated_copy", 2, "Which candidate is the reference shape turned in the plane, with no flip or distortion?"
)
ANGLE = Template("rotation_angle", 3, _COPY + "By how many degrees clockwise, from 0 to 315, has it been turned?")
MIRRORED = Template(
    "mirror_image", 4, "Which candidate is an exact mirror image of the reference shape, turned but not distorted?"
)
TURN_BACK = Template(
    "turn_back",
    5,
    _COPY + "Suppose it is turned a further {degrees} degrees {direction}. How many degrees clockwise, from 0 to 315, "
    "must it then be turned to stand exactly as the reference does?",
)
OPEN_MATCH = Template(
    "open_copy_and_mirror",
    OPEN,
    "Look at the reference shape and the four turned candidates: follow the corners around each one, set aside those "
    "whose proportions differ, and conclude with the candidate that is the reference merely rotated and the one that "
    "is its exact mirror image. Justify both by describing the order in which distinctive corners and sides follow "
    "each other clockwise, and give your confidence from 0 to 1.",
)
TEMPLATES = (CORNERS, ROTATED, ANGLE, MIRRORED, TURN_BACK, OPEN_MATCH)


def _place_of(scene: Scene, kind: str) -> int:
    return [candidate.kind for candidate in scene.candidates].index(kind)


def _ask_turn_back(rng: Stream, turn: int, steps: list[Step]) -> Question:
    further, sign = rng.choice(TURNS[:4]), rng.sign()
    direction, total = "clockwise" if sign > 0 else "counterclockwise", turn + sign * further
    now, back = total % 360, -total % 360
    adding = f"{turn} {'+' if sign > 0 else '-'} {further} = {total}{'' if now == total else f', the same as {now},'}"
    rest = f"Completing the full turn takes 360 - {now} = {back} degrees." if now else "So it needs no more turning."
    after = Step(f"After the further turn it is {adding} degrees clockwise from the reference.")
    return TURN_BACK.ask(facts.angle(back, 0), [*steps, after, Step(rest)], degrees=further, direction=direction)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    copy, mirror = (_place_of(scene, kind) for kind in KINDS[:2])
    rotated, mirrored = (facts.label(OPTION_LETTERS[place], OPTION_LETTERS) for place in (copy, mirror))
    comparison, turn = Comparison(scene), scene.candidates[copy].turn
    start, checks = comparison.reference(), [comparison.check(place) for place in range(len(KINDS))]
    is_copy, is_mirror = Step(f"So {rotated.value} is the copy."), Step(f"So {mirrored.value} is the mirror image.")
    both = Step(f"So {rotated.value} is the copy, and {mirrored.value} is the mirror image.")
    to_turn = [start, *checks[: copy + 1], is_copy, *comparison.turn(copy)]
    return [
        CORNERS.ask(facts.integer(len(scene.reference)), comparison.count()),
        ROTATED.ask(rotated, [start, *checks, is_copy]),
        ANGLE.ask(facts.angle(turn, 0), to_turn),
        MIRRORED.ask(mirrored, [start, *checks, is_mirror]),
        _ask_turn_back(rng, turn, to_turn),
        OPEN_MATCH.ask({"rotated_copy": rotated, "mirror_image": mirrored}, [start, *checks, both]),
    ]


def options(scene: Scene) -> list[Options]:
    attributes = []
    for candidate in scene.candidates:
        points = outline_of(scene, candidate)
        sides = list(zip(points, points[1:] + points[:1], strict=True))
        left, top, right, bottom = bounds(points)
        attributes.append(
            {
                "area": round(abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in sides)) / 2),
                "perimeter": round(sum(math.dist(a, b) for a, b in sides), 1),
                "longest side": round(max(math.dist(a, b) for a, b in sides), 1),
                "width": round(right - left),
                "height": round(bottom - top),
            }
        )
    asked = ((ROTATED, "rotated"), (MIRRORED, "mirrored"))
    # Every candidate has the reference's corners, so level 1 may be counted on any of them.
    return [Options(template.name, attributes, _place_of(scene, kind), (CORNERS.name,)) for template, kind in asked]


def conditions(scene: Scene) -> dict[str, str | float]:
    turn = scene.candidates[_place_of(scene, "rotated")].turn
    return {"corners": len(scene.reference), "degrees_from_upright": min(turn, 360 - turn)}
