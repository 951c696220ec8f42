"""Samples and draws a projectile's path and a wall."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from grip_datasets.generation import (
    GRID,
    MUTED,
    NAMED,
    Canvas,
    Point,
    Rejected,
    Stream,
    arc_points,
    require,
)

from ..shared.geometry import towards
from ..shared.labels import Labeller, fanning_from

OPEN_HEIGHT = 13  # metres
PEAKS = (3, 23)  # as far below the open question's height as above it, which balances that question
TEXT = 20
WALL_WIDTH = 8
ANGLES = range(20, 71)
DASH = 7  # px, as is the gap after it


@dataclass(frozen=True)
class Settings:
    gravities: tuple[float, ...] = (9.8, 9.8, 9.8, 10, 8.9, 3.7)  # in m/s^2, drawn evenly
    peak_margin: float = 0.7  # metres between the peak and a height that it is compared with
    angle_margin: int = 4  # degrees by which the two launch angles differ in their distance from 45
    wall_margin: tuple[float, float] = (16, 70)  # px between the path and the top of the wall
    angle_step: int = 1  # degrees between the launch angles that may be drawn


@dataclass(frozen=True)
class Launch:
    speed: int
    angle: int
    gravity: float

    @property
    def range(self) -> float:
        return self.speed**2 * math.sin(math.radians(2 * self.angle)) / self.gravity

    @property
    def peak(self) -> float:
        return self.height_at(self.range / 2)

    @property
    def flight_time(self) -> float:
        return 2 * self.speed * math.sin(math.radians(self.angle)) / self.gravity

    def height_at(self, x: float) -> float:
        return x * math.tan(math.radians(self.angle)) * (1 - x / self.range)


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    origin: Point
    scale: float  # px per metre, on both axes
    launch: Launch
    wall_distance: int
    wall_height: int
    stated_height: int
    other_angle: int

    @property
    def clears(self) -> bool:
        return self.launch.height_at(self.wall_distance) > self.wall_height

    @property
    def heading(self) -> float:
        """The y of the printed values, which leaves equal margins above and below the figure."""
        return self.height - self.origin[1] - 44

    @property
    def printed(self) -> dict[str, Point]:
        """The speed, the angle and the gravity, each with its place."""
        launch = self.launch
        texts = (f"v = {launch.speed} m/s", f"θ = {launch.angle} degrees", f"g = {launch.gravity:g} m/s²")
        return {text: (self.width * (0.2 + 0.3 * column), self.heading) for column, text in enumerate(texts)}

    def at(self, across: float, up: float) -> Point:
        """From metres to pixels."""
        return self.origin[0] + across * self.scale, self.origin[1] - up * self.scale


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(740, 790), rng.randint(530, 560)
    origin = (rng.uniform(50, 70), height - rng.randint(80, 95))
    stated_height, gravity = OPEN_HEIGHT + rng.sign() * rng.randint(1, 7), rng.choice(settings.gravities)
    above, clears, angles = rng.chance(), rng.chance(), ANGLES[:: settings.angle_step]
    other_angle = rng.choice(angles)
    angle = rng.choice([a for a in angles if abs(abs(a - 45) - abs(other_angle - 45)) >= settings.angle_margin])

    def attempt() -> Scene:
        peak = rng.uniform(stated_height, PEAKS[1]) if above else rng.uniform(PEAKS[0], stated_height)
        launch = Launch(round(math.sqrt(2 * gravity * peak) / math.sin(math.radians(angle))), angle, gravity)
        require((launch.peak > stated_height) == above, "other_answer")
        require(
            min(abs(launch.peak - h) for h in (stated_height, OPEN_HEIGHT)) >= settings.peak_margin, "peak_near_tie"
        )
        scale = min((width - origin[0] - 50) / launch.range, (origin[1] - 130) / launch.peak) * rng.uniform(0.9, 1)
        distance = round(launch.range * rng.uniform(0.3, 0.85))
        passing = launch.height_at(distance)
        wall = round(passing + (-1 if clears else 1) * rng.uniform(*settings.wall_margin) / scale)
        require(wall * scale >= 22 and wall * scale <= origin[1] - 100, "wall_out_of_range")
        require(abs(passing - wall) >= max(0.5, settings.wall_margin[0] / scale), "wall_near_tie")
        require((passing > wall) == clears and distance * scale >= 150, "wall_misplaced")
        spare = origin[1] - 130 - max(launch.peak * scale, wall * scale + 30, 110)
        centred = (origin[0], origin[1] - max(0, round(spare / 2)))
        return Scene(width, height, centred, scale, launch, distance, wall, stated_height, other_angle)

    return rng.retry(attempt)


def draw(scene: Scene) -> Canvas:
    canvas, launch, (x, ground) = Canvas(scene.width, scene.height), scene.launch, scene.origin
    labeller = Labeller(canvas, clearance=6, bounds=(0, scene.heading + 22, scene.width, ground))
    for text, place in scene.printed.items():
        canvas.text(place, text, TEXT)
    canvas.rectangle((20, ground, scene.width - 20, ground + 12), GRID)
    canvas.line([(20, ground), (scene.width - 20, ground)], MUTED, 2)

    wall, top = scene.at(scene.wall_distance, scene.wall_height)
    canvas.rectangle((wall - WALL_WIDTH / 2, top, wall + WALL_WIDTH / 2, ground), NAMED["orange"])
    across = [launch.range * step / 80 for step in range(81)]
    path = [scene.at(metres, launch.height_at(metres)) for metres in across]
    _draw_path(canvas, path, None if scene.clears else wall)
    tip = towards(scene.origin, 90 - launch.angle, 104)
    arc = max(44, 1500 / launch.angle)  # a narrow angle needs a wider arc to hold its letter
    canvas.line(arc_points(scene.origin, arc, -launch.angle, 0), MUTED, 2)
    canvas.arrow(scene.origin, tip, NAMED["red"])
    canvas.circle(scene.origin, 6, NAMED["red"])
    canvas.text(towards(scene.origin, 90 - launch.angle * 0.46, arc + 16), "θ", 18)
    canvas.text(towards(tip, -launch.angle, 19), "v", TEXT)

    level = ground + 28
    canvas.segments([((end, level - 8), (end, level + 8)) for end in (x, wall)] + [((x, level), (wall, level))], MUTED)
    canvas.text(((x + wall) / 2, level + 22), f"d = {scene.wall_distance} m", TEXT)
    labeller.avoid_discs(path, 3.5)
    labeller.avoid_line([(wall, top), (wall, ground)], WALL_WIDTH)
    labeller.avoid_discs([scene.origin, tip], 50)
    _label_wall(labeller, f"h = {scene.wall_height} m", wall, top, ground)
    return canvas


def _draw_path(canvas: Canvas, path: list[Point], stopped_at: float | None) -> None:
    """Solid as far as the ball gets, and dashed from the wall that stops it to where it would have landed."""
    if stopped_at is None:
        canvas.line(path, NAMED["blue"], 2.5)
        return
    xs, ys = np.transpose(path)
    flown = np.concatenate([[0], np.hypot(np.diff(xs), np.diff(ys)).cumsum()])
    struck, behind = np.interp([stopped_at - WALL_WIDTH / 2, stopped_at + WALL_WIDTH / 2], xs, flown)
    solid = np.append(flown[flown < struck], struck)
    dashes = np.linspace(behind + DASH, flown[-1], 2 * round((flown[-1] - behind) / (2 * DASH)))
    before, after = (np.column_stack([np.interp(at, flown, xs), np.interp(at, flown, ys)]) for at in (solid, dashes))
    canvas.line(before, NAMED["blue"], 2.5)
    canvas.segments(after.reshape(-1, 2, 2), NAMED["blue"], 2)


def _label_wall(labeller: Labeller, text: str, x: float, top: float, ground: float) -> None:
    """Beside the wall as near its middle as the path allows, or else above it."""
    for share in (0.5, 0.35, 0.65, 0.2, 0.8):
        with suppress(Rejected):
            labeller.write((x, ground + share * (top - ground)), text, (90, 270), gaps=(14,), size=TEXT, bold=False)
            return
    labeller.write((x, top), text, fanning_from(0, 45), gaps=(12,), size=TEXT, bold=False)
