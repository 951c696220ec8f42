"""Lettered gears that mesh in a chain or with one branch, with their tooth counts and the driver's speed printed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.canvas import Canvas, Point, arc_points
from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.facts import Fact
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.geometry import towards
from .shared.labels import Labeller
from .shared.placing import shift_into

LETTERS = "ABCDEFGH"
DRIVER_FILL, GEAR_FILL = (252, 200, 120), (196, 212, 230)
MODULE = 6.4  # px of pitch diameter per tooth
ADDENDUM, DEDENDUM = 0.85 * MODULE, 1.2 * MODULE
# One tooth, as (turn from its middle in pitches, height above the pitch circle).
TOOTH = ((-0.28, -DEDENDUM), (-0.215, 0), (-0.1, ADDENDUM), (0.1, ADDENDUM), (0.215, 0), (0.28, -DEDENDUM))
APART = 24  # px between the tips of gears that do not mesh
ARROW_GAP, ARROW_LENGTH = 20, 72
MARGIN = 30


@dataclass(frozen=True)
class Settings:
    gears: tuple[int, int] = (3, 6)
    teeth: tuple[int, int] = (12, 32)
    width: tuple[int, int] = (740, 790)
    height: tuple[int, int] = (540, 580)


@dataclass(frozen=True)
class Gear:
    letter: str
    teeth: int
    centre: Point
    phase: float  # the bearing of one tooth
    parent: int | None  # the earlier gear that this one meshes with

    @property
    def radius(self) -> float:
        return MODULE * self.teeth / 2


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    gears: tuple[Gear, ...]
    driver: int
    rpm: int
    clockwise: bool


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(*settings.width), rng.randint(*settings.height)
    count = rng.randint(*settings.gears)
    parents = {index: index - 1 for index in range(1, count)}
    if count > 3 and rng.chance():
        branch = rng.randint(3, count - 1)
        parents[branch] = rng.randint(1, branch - 2)
    letters, rpm = rng.shuffled(LETTERS[:count]), rng.randrange(20, 305, 5)
    teeth = rng.sample(range(settings.teeth[0], settings.teeth[1] + 1), count)

    def attempt() -> Scene:
        gears = [Gear(letters[0], teeth[0], (0, 0), rng.uniform(0, 360), None)]
        heading = rng.choice((90, 270))

        def next_gear() -> Gear:
            index = len(gears)
            parent = parents[index]
            spread = 85 if parent == index - 1 else 180
            gear = meshed(gears, parent, letters[index], teeth[index], heading + rng.uniform(-spread, spread))
            gaps = [math.dist(gear.centre, g.centre) - gear.radius - g.radius for g in gears if g is not gears[parent]]
            require(all(gap >= APART + 2 * ADDENDUM for gap in gaps), "gears_too_close")
            return gear

        while len(gears) < count:
            gears.append(rng.retry(next_gear, 20))
        reach = [towards(g.centre, b, g.radius + ADDENDUM) for g in gears for b in (0, 90, 180, 270)]
        x, y = shift_into(rng, reach, (MARGIN, MARGIN, width - MARGIN, height - MARGIN), 20)
        placed = tuple(replace(gear, centre=(gear.centre[0] + x, gear.centre[1] + y)) for gear in gears)
        # Some other gear must turn with the driver, or the question of direction would have one answer.
        drivers = [index for index in range(count) if sum(_turn_with(placed, index)) > 1]
        return Scene(width, height, placed, rng.choice(drivers), rpm, rng.chance())

    return rng.retry(attempt)


def meshed(gears: Sequence[Gear], parent: int, letter: str, teeth: int, bearing: float) -> Gear:
    """A gear at this bearing from its parent, turned so that a gap faces each tooth."""
    mate = gears[parent]
    past_tooth = (bearing - mate.phase) / 360 * mate.teeth
    phase = bearing + 180 + (past_tooth + 0.5) * 360 / teeth
    return Gear(letter, teeth, towards(mate.centre, bearing, mate.radius + MODULE * teeth / 2), phase % 360, parent)


def _turn_with(gears: Sequence[Gear], driver: int) -> list[bool]:
    sides: list[bool] = []
    for gear in gears:
        sides.append(gear.parent is None or not sides[gear.parent])
    return [side == sides[driver] for side in sides]


def outline(gear: Gear) -> NDArray[np.float64]:
    turns, heights = np.tile(TOOTH, (gear.teeth, 1)).T
    bearings = np.radians(gear.phase + (turns + np.arange(gear.teeth).repeat(len(TOOTH))) * 360 / gear.teeth)
    offsets = (gear.radius + heights) * np.array([np.sin(bearings), -np.cos(bearings)])
    return np.asarray(offsets.T + gear.centre, np.float64)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    labeller = Labeller(canvas, clearance=8)
    for index, gear in enumerate(scene.gears):
        x, y = gear.centre
        canvas.polygon(outline(gear), DRIVER_FILL if index == scene.driver else GEAR_FILL, INK, 1.25)
        canvas.text((x, y - 11), gear.letter, 20, bold=True)
        canvas.text((x, y + 11), str(gear.teeth), 18)
        labeller.avoid_discs([gear.centre], gear.radius + ADDENDUM)
    _draw_drive(canvas, labeller, scene)
    return canvas


def _draw_drive(canvas: Canvas, labeller: Labeller, scene: Scene) -> None:
    """A curved arrow and the speed, on the side of the driver that has most room."""
    driver = scene.gears[scene.driver]
    orbit, others = driver.radius + ARROW_GAP, [gear for gear in scene.gears if gear is not driver]

    def room(bearing: float) -> float:
        x, y = spot = towards(driver.centre, bearing, orbit + 20)
        to_gears = (math.dist(spot, gear.centre) - gear.radius for gear in others)
        return min(x - 20, y + 15, scene.width - x - 20, scene.height - y + 15, *to_gears)

    bearing = max(range(0, 360, 15), key=room)
    require(room(bearing) >= 55, "no_room_for_arrow")
    turn = math.degrees(ARROW_LENGTH / orbit) / 2 * (1 if scene.clockwise else -1)
    arc = arc_points(driver.centre, orbit, bearing - turn - 90, bearing + 0.55 * turn - 90)
    canvas.line(arc, NAMED["red"], 3)
    canvas.arrow((arc[-1, 0], arc[-1, 1]), towards(driver.centre, bearing + turn, orbit), NAMED["red"], 3, 15)
    labeller.avoid_line(arc_points(driver.centre, orbit, bearing - turn - 90, bearing + turn - 90), 8)
    anchor = towards(driver.centre, bearing, orbit)
    labeller.write(anchor, f"{scene.rpm} rpm", [bearing], gaps=(14, 20, 26), size=20, colour=NAMED["red"], bold=False)


_DRIVER = "The orange gear is the driver, and the number under each letter is that gear's tooth count. "
COUNT = Template("gear_count", 1, "How many gears are in the picture?")
DIRECTION = Template(
    "gear_direction", 2, "The orange gear is the driver. Does gear {gear} turn the same way as it, or the opposite way?"
)
FASTEST = Template("fastest_gear", 3, _DRIVER + "Which gear, the driver included, makes the most turns per minute?")
SPEED = Template("gear_speed", 4, _DRIVER + "What is the speed of gear {gear}, in rpm, as a positive number?")
SWAPPED = Template(
    "speed_after_swap",
    5,
    _DRIVER + "Suppose gear {gear} and the driver swapped tooth counts, with the gears still meshing and the driver's "
    "rpm unchanged. What would the speed of gear {gear} be, in rpm, as a positive number?",
)
OPEN_TRAIN = Template(
    "open_gear_train",
    OPEN,
    "Follow the meshing teeth outward from the orange driver: track the direction at each contact, compare the "
    "printed tooth counts, and conclude with the gear that makes the most turns per minute, the driver included, and "
    "whether gear {gear} turns the same way as the driver or the opposite way. Justify both by describing the tooth "
    "counts and the chain of contacts that leads to {gear}, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    driver, sides = scene.gears[scene.driver], _turn_with(scene.gears, scene.driver)
    ways = {gear.letter: "same" if side else "opposite" for gear, side in zip(scene.gears, sides, strict=True)}
    driven = [gear for gear in scene.gears if gear is not driver]
    first, second = (rng.by_answer([gear.letter for gear in driven], ways.__getitem__) for _ in range(2))
    timed, swapped = rng.sample(driven, 2)
    fastest = facts.label(min(scene.gears, key=lambda gear: gear.teeth).letter, sorted(ways))

    def way(letter: str) -> Fact:
        return facts.label(ways[letter], ("same", "opposite"))

    return [
        COUNT.ask(facts.integer(len(scene.gears))),
        DIRECTION.ask(way(first), gear=first),
        FASTEST.ask(fastest),
        SPEED.ask(facts.number(scene.rpm * driver.teeth / timed.teeth, percent=2), gear=timed.letter),
        SWAPPED.ask(facts.number(scene.rpm * swapped.teeth / driver.teeth, percent=2), gear=swapped.letter),
        OPEN_TRAIN.ask({"fastest_gear": fastest, "direction": way(second)}, gear=second),
    ]


def _layout(scene: Scene) -> str:
    return "chain" if all(gear.parent == index for index, gear in enumerate(scene.gears[1:])) else "branch"


DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(gears=(6, 8), teeth=(12, 26), width=(790, 830), height=(620, 660)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(COUNT, DIRECTION, FASTEST, SPEED, SWAPPED, OPEN_TRAIN),
    conditions=lambda scene: {"layout": _layout(scene), "gears": len(scene.gears)},
)
