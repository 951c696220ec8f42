"""The working that the questions about the light share."""

import math

from grip_datasets.generation import (
    Fact,
    Spot,
    Step,
    on,
)

from .drawing import SHADOW, wire_colour
from .scenes import Scene, side_of
from .solids import GRID_STEP, TILT, Solid, away_from, base_reach, outline_of, shadow_length, shadow_of

_LOOKS = {
    "cube": "straight edges and square faces",
    "sphere": "a round outline with a ring about its middle",
    "cone": "a round base and sides that meet in a point",
    "cylinder": "a round base and a round top, joined by upright sides",
}
_SIDES = ("back", "right", "front", "left")


def _on_wire(solid: Solid) -> list[Spot]:
    outline = outline_of(solid)
    return on(wire_colour(solid), outline[outline[:, 1].argmin()])


def _on_shadow(solid: Solid, elevation: float) -> list[Spot]:
    """Just inside its far end."""
    shadow = shadow_of(solid, elevation)
    tip = shadow[((shadow - solid.foot) @ (away_from(solid.azimuth)[:2] / (1, -math.sin(math.radians(TILT))))).argmax()]
    inward = shadow.mean(axis=0) - tip
    return on(SHADOW, tip + 6 * inward / math.hypot(*inward))


def name_kind(solid: Solid) -> Step:
    return Step(f"The {solid.colour} solid has {_LOOKS[solid.kind]}, so it is a {solid.kind}.", _on_wire(solid))


def _way(azimuth: float) -> str:
    """Where on the floor a shadow points."""
    quarter, off = divmod(5 * round(-azimuth / 5) + 45, 90)
    side, swing = _SIDES[quarter % 4], off - 45
    if not swing:
        return f"straight toward the {side}"
    beside = _SIDES[(quarter + (1 if swing > 0 else -1)) % 4]
    return f"toward the {side}, turned about {abs(swing)} degrees to the {beside}"


def follow_shadows(scene: Scene) -> list[Step]:
    steps = [
        Step(
            f"On the floor, the {s.colour} {s.kind}'s shadow points {_way(s.azimuth)}.", _on_shadow(s, scene.elevation)
        )
        for s in sorted(scene.solids, key=lambda solid: solid.foot)
    ]
    if scene.odd_colour != "none":
        return [*steps, Step(f"Two shadows agree, and that of the {scene.odd_colour} one disagrees with them.")]
    return [*steps, Step("The shadows all point the same way.")] if len(steps) > 1 else steps


def find_side(scene: Scene) -> tuple[Fact, Step]:
    side, falls = side_of(scene.azimuth), side_of(scene.azimuth + 180).value
    return side, Step(f"A shadow that falls toward the {falls} means a light on the opposite side, the {side.value}.")


def measure_elevation(scene: Scene) -> tuple[int, list[Step]]:
    """From the tallest solid whose shadow agrees, in squares of the floor. A ball is the last choice."""
    sound = [solid for solid in scene.solids if solid.azimuth == scene.azimuth]
    solid = max(sound, key=lambda solid: (solid.kind != "sphere", solid.height))
    name, length = f"{solid.colour} {solid.kind}", shadow_length(solid, scene.elevation)
    if solid.kind == "sphere":
        rise, run = _in_squares(solid.radius), _in_squares(length)
        size, start = f"The {name} has a radius of about {rise:g}", "the point where it touches the floor"
        elevation = round(2 * math.degrees(math.atan(rise / run)))
        working = f"The ray that grazes a ball rises at 2 × arctan({rise:g} / {run:g})"
    else:
        rise, run = _in_squares(solid.height), _in_squares(length - base_reach(solid) * (solid.kind != "cone"))
        size = f"Allowing for the tilt of the view, the {name} has a height of about {rise:g}"
        start = "under its point" if solid.kind == "cone" else "the edge of its base"
        elevation = round(math.degrees(math.atan(rise / run)))
        working = f"The ray over its top rises at arctan({rise:g} / {run:g})"
    return elevation, [
        Step(f"{size}, in floor squares.", _on_wire(solid)),
        Step(f"Along the floor, its shadow reaches about {run:g} from {start}.", _on_shadow(solid, scene.elevation)),
        Step(f"{working}, about {elevation} degrees."),
    ]


def _in_squares(pixels: float) -> float:
    """To a fiftieth, which is a pixel: any coarser would move the key."""
    return round(pixels) / GRID_STEP
