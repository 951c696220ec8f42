"""Samples and draws a box with its forces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from grip_datasets.generation import (
    GRID,
    INK,
    MUTED,
    NAMED,
    PAPER,
    Box,
    Canvas,
    Point,
    Stream,
    arc_points,
    mix,
    require,
)

from ..shared.geometry import angle_apart, bearing_of, regular_polygon, rotate, towards
from ..shared.labels import Labeller, fanning_from

LETTERS = "ABCDEFGH"  # more than any scene uses, so that the listed vocabulary is never a ranking
PLACES = ("hanging", "level_ground", "slope", "lift")
BAR_NEWTONS = 10  # always the same, or the tolerance of half a bar would hint at the size of the forces
HALF_BOX = 34
BOX_FILL, BOX_EDGE = (253, 240, 200), (205, 160, 70)
RINGS = range(2, 7)  # the lengths that an arrow may have, in scale bars; a ring is drawn at each
RING_COLOUR = mix(GRID, MUTED, 0.15)
LEAST_ANGLE = 32  # degrees between two arrows
LEAST_NET = 55  # px; a shorter net force has no plain direction


@dataclass(frozen=True)
class Settings:
    arrows: tuple[int, int] = (3, 5)  # fewest and most forces; with only two, level 5 would name the longer
    length_ratio: tuple[float, float] = (1.15, 2)  # between one length and the next


@dataclass(frozen=True)
class Force:
    letter: str
    role: str  # "weight", "normal force", "tension" or "other"
    bearing: float
    length: float


@dataclass(frozen=True)
class Scene:
    size: int
    centre: Point
    setting: str
    tilt: float  # the bearing of the rope, or of the surface's normal
    bar: int  # px
    forces: tuple[Force, ...]


def sample(rng: Stream, settings: Settings) -> Scene:
    size, setting, count = rng.randint(620, 660), rng.choice(PLACES), rng.randint(*settings.arrows)
    centre = (size / 2 + rng.uniform(-14, 14), size / 2 + rng.uniform(-2, 12))
    swung = setting == "hanging" and rng.chance()
    tilt = rng.sign() * rng.uniform(18, 36) if swung or setting == "slope" else 0
    roles = ["weight", "tension" if setting == "hanging" else "normal force"] + ["other"] * (count - 2)
    letters, bar = rng.shuffled(LETTERS[:count]), rng.randint(37, 40)
    lengths = [bar * ring for ring in _lengths(rng, count, settings.length_ratio)]

    def attempt() -> Scene:
        bearings, free = [180, tilt % 360], [b for b in range(0, 360, 5) if abs(b - 180) >= LEAST_ANGLE]
        while len(bearings) < count:
            free = [b for b in free if angle_apart(b, bearings[-1]) >= LEAST_ANGLE]
            # Friction and pushes along the surface are the usual extra forces.
            usual = [b for b in (tilt + 90, tilt + 270) if all(angle_apart(b, c) >= LEAST_ANGLE for c in bearings)]
            require(free, "arrows_crowded")
            bearings.append(rng.choice(usual) % 360 if usual and not swung and rng.chance() else rng.choice(free))
        forces = tuple(map(Force, letters, roles, bearings, lengths))
        require(removable(forces), "no_plain_direction")
        return Scene(size, centre, setting, tilt, bar, forces)

    return rng.retry(attempt)


def _lengths(rng: Stream, count: int, ratios: tuple[float, float]) -> list[int]:
    """Lengths in scale bars, in a random order."""
    levels = min(len(RINGS), 1 + sum(rng.chance(0.7) for _ in range(count - 1)))
    apart = [
        rings
        for rings in combinations(RINGS, levels)
        if all(ratios[0] <= b / a <= ratios[1] for a, b in pairwise(rings))
    ]
    rings = rng.by_answer(apart, lambda rings: rings[-1] - rings[0])
    return rng.shuffled([*rings, *rng.choices(rings, k=count - levels)])


def net(forces: Sequence[Force]) -> Point:
    """Where the arrows end when they are laid tip to tail."""
    end = (0.0, 0.0)
    for force in forces:
        end = towards(end, force.bearing, force.length)
    return end


def removable(forces: Sequence[Force]) -> dict[str, float]:
    """The bearing of the net force without each arrow, where it is plain and the removal turns it."""
    before, turned = net(forces), {}
    for removed in forces:
        after = net([force for force in forces if force is not removed])
        turn = angle_apart(bearing_of((0, 0), before), bearing_of((0, 0), after))
        if math.hypot(*after) >= LEAST_NET and (turn > 20 or math.hypot(*before) < 1):
            turned[removed.letter] = bearing_of((0, 0), after)
    return turned


def draw(scene: Scene) -> Canvas:
    canvas, centre = Canvas(scene.size, scene.size), scene.centre
    labeller = Labeller(canvas)
    if scene.setting == "hanging":
        _draw_rope(canvas, labeller, scene)
    elif scene.setting == "lift":
        _draw_lift(canvas, labeller, scene)
    else:
        _draw_surface(canvas, labeller, scene, 250)
    lean = 0 if scene.setting == "hanging" else scene.tilt
    canvas.polygon(regular_polygon(centre, HALF_BOX * math.sqrt(2), 4, lean + 45), BOX_FILL, BOX_EDGE, 2)
    _draw_scale_bar(canvas, labeller, scene)
    tips = [towards(centre, force.bearing, force.length) for force in scene.forces]
    for tip in tips:
        labeller.avoid_line([centre, tip], 12)
    labels = [
        labeller.write(tip, force.letter, fanning_from(force.bearing, 30), gaps=(12, 17), rivals=tips)
        for force, tip in zip(scene.forces, tips, strict=True)
    ]
    _draw_rings(canvas, scene, labels)
    for tip in tips:
        canvas.arrow(centre, tip, NAMED["blue"], 4, 16)
    canvas.circle(centre, 5, INK)
    return canvas


def _draw_rings(canvas: Canvas, scene: Scene, labels: Sequence[Box]) -> None:
    """Equal arrows end on one ring, which makes a tie plain whatever their directions. Rings break round labels."""
    left, top, right, bottom = (np.array(labels) + np.array([-5, -5, 5, 5])).T[..., None]
    for ring in range(1, RINGS[-1] + 1):
        points = arc_points(scene.centre, ring * scene.bar, 0, 360)
        low, high = np.minimum(points[:-1], points[1:]).T, np.maximum(points[:-1], points[1:]).T
        touching = ((high[0] > left) & (high[1] > top) & (low[0] < right) & (low[1] < bottom)).any(axis=0)
        for arc in np.split(points, np.flatnonzero(touching) + 1):
            if len(arc) > 1:
                canvas.line(arc, RING_COLOUR, 1)


def _draw_surface(canvas: Canvas, labeller: Labeller, scene: Scene, reach: float) -> None:
    x, y = scene.centre
    corners = [(-reach, 0), (reach, 0), (reach, 12), (-reach, 12)]
    band = [rotate((x + dx, y + HALF_BOX + 2 + dy), scene.tilt, scene.centre) for dx, dy in corners]
    canvas.polygon(band, GRID)
    canvas.line(band[:2], MUTED, 3)
    labeller.avoid_line([*band, band[0]])


def _draw_rope(canvas: Canvas, labeller: Labeller, scene: Scene) -> None:
    ceiling = 24
    x, _ = hook = towards(scene.centre, scene.tilt, (scene.centre[1] - ceiling) / math.cos(math.radians(scene.tilt)))
    canvas.line([scene.centre, hook], NAMED["brown"], 2)
    canvas.rectangle((x - 70, ceiling - 12, x + 70, ceiling), GRID)
    canvas.line([(x - 70, ceiling), (x + 70, ceiling)], MUTED, 3)
    labeller.avoid_line([scene.centre, hook, (x - 70, ceiling), (x + 70, ceiling)], 3)


def _draw_lift(canvas: Canvas, labeller: Labeller, scene: Scene) -> None:
    (x, y), half = scene.centre, 130
    floor, roof = y + HALF_BOX + 2, y - 276
    cabin = [(x - half, floor), (x - half, roof), (x + half, roof), (x + half, floor)]
    for line in (cabin, [(x - 6, roof), (x - 6, 6)], [(x + 6, roof), (x + 6, 6)]):
        canvas.line(line, mix(MUTED, PAPER, 0.35), 3)
        labeller.avoid_line(line, 3)
    _draw_surface(canvas, labeller, scene, half)


def _draw_scale_bar(canvas: Canvas, labeller: Labeller, scene: Scene) -> None:
    left, y = 30, scene.size - 30
    canvas.rectangle((left, y - 2, left + scene.bar, y + 2), INK)
    for end in (left, left + scene.bar - 2):
        canvas.rectangle((end, y - 7, end + 2, y + 7), INK)
    label = canvas.text((left + scene.bar + 14, y), f"{BAR_NEWTONS} N", 20, align="left")
    labeller.avoid_box((left, y - 20, label[2] + 20, y + 10))
