"""Draws a train with its tooth counts and the driver's arrow and speed."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import INK, NAMED, Canvas, Point, arc_points, require

from ..shared.geometry import angle_apart, bearing_of, towards
from ..shared.labels import Labeller
from .gears import ADDENDUM, ADDENDUM_SHARE, DEDENDUM, MODULE, Gear, Scene

DRIVER_FILL, GEAR_FILL, UPPER_FILL = (252, 200, 120), (196, 212, 230), (176, 224, 170)
# One tooth, as (turn from its middle in pitches, height above the pitch circle).
TOOTH = ((-0.28, -DEDENDUM), (-0.215, 0), (-0.1, ADDENDUM), (0.1, ADDENDUM), (0.215, 0), (0.28, -DEDENDUM))
ARROW_GAP, ARROW_LENGTH = 20, 72


def outline(gear: Gear) -> NDArray[np.float64]:
    turns, heights = np.tile(TOOTH, (gear.teeth, 1)).T
    bearings = np.radians(gear.phase + (turns + np.arange(gear.teeth).repeat(len(TOOTH))) * 360 / gear.teeth)
    offsets = (gear.radius + heights * (gear.module / MODULE)) * np.array([np.sin(bearings), -np.cos(bearings)])
    return np.asarray(offsets.T + gear.centre, np.float64)


def draw_train(scene: Scene, bearings: Iterable[int], least_room: float = -math.inf) -> Canvas:
    """The driver's arrow stands at the one of `bearings` that has most room, which must be `least_room` px."""
    canvas = Canvas(scene.width, scene.height)
    labeller = Labeller(canvas, clearance=8)
    for gear in sorted(scene.gears, key=lambda gear: gear.upper):
        fill = DRIVER_FILL if gear is scene.gears[scene.driver] else UPPER_FILL if gear.upper else GEAR_FILL
        canvas.polygon(outline(gear), fill, INK, 1.25)
        x, y = gear.centre
        letter_size, count_size, rise = _type_sizes(gear)
        if gear.letter:
            canvas.text((x, y - rise), gear.letter, letter_size, bold=True)
        canvas.text(count_spot(scene.gears, gear), str(gear.teeth), count_size)
        labeller.avoid_discs([gear.centre], gear.radius + ADDENDUM_SHARE * gear.module)
    _draw_drive(canvas, labeller, scene, bearings, least_room)
    return canvas


def _type_sizes(gear: Gear) -> tuple[int, int, int]:
    """Of the letter and the count, and how far each stands from the middle."""
    return (20, 18, 11) if gear.module == MODULE else (18, 16, 9)


def count_spot(gears: Sequence[Gear], gear: Gear) -> Point:
    """The middle, or on the large wheel of a compound gear its rim, above or below and away from what lies over it."""
    if gear.letter:
        return gear.centre[0], gear.centre[1] + _type_sizes(gear)[2]
    over = [
        g for g in gears if g.upper and not gear.upper and math.dist(g.centre, gear.centre) < g.radius + gear.radius
    ]
    if not over:
        return gear.centre
    small = next(other for other in over if other.centre == gear.centre)
    covered = [bearing_of(gear.centre, other.centre) for other in over if other is not small]
    bearing = max((0, 180), key=lambda side: min((angle_apart(side, other) for other in covered), default=0))
    return towards(gear.centre, bearing, (small.radius + gear.radius) / 2 - 1.5)


def _draw_drive(canvas: Canvas, labeller: Labeller, scene: Scene, bearings: Iterable[int], least_room: float) -> None:
    """A curved arrow and the speed, on the side of the driver that has most room."""
    driver = scene.gears[scene.driver]
    orbit, others = driver.radius + ARROW_GAP, [gear for gear in scene.gears if gear is not driver]

    def room(bearing: float) -> float:
        x, y = spot = towards(driver.centre, bearing, orbit + 20)
        to_gears = (math.dist(spot, gear.centre) - gear.radius for gear in others)
        return min(x - 20, y + 15, scene.width - x - 20, scene.height - y + 15, *to_gears)

    bearing = max(bearings, key=room)
    require(room(bearing) >= least_room, "no_room_for_arrow")
    turn = math.degrees(ARROW_LENGTH / orbit) / 2 * (1 if scene.clockwise else -1)
    arc = arc_points(driver.centre, orbit, bearing - turn - 90, bearing + 0.55 * turn - 90)
    canvas.line(arc, NAMED["red"], 3)
    canvas.arrow((arc[-1, 0], arc[-1, 1]), towards(driver.centre, bearing + turn, orbit), NAMED["red"], 3, 15)
    labeller.avoid_line(arc_points(driver.centre, orbit, bearing - turn - 90, bearing + turn - 90), 8)
    anchor = towards(driver.centre, bearing, orbit)
    labeller.write(anchor, f"{scene.rpm} rpm", [bearing], gaps=(14, 20, 26), size=20, colour=NAMED["red"], bold=False)
