"""Samples and draws a gauge."""

import math
from dataclasses import dataclass

import numpy as np

from grip_datasets.generation import (
    INK,
    MUTED,
    NAMED,
    WHITE,
    Canvas,
    Point,
    Stream,
    arc_points,
    text_box,
)

from ..shared.dial import draw_hand, draw_ticks
from ..shared.geometry import towards

# The step between numerals, and the numbers of tick intervals into which it divides evenly.
DIVISIONS = {1: (2, 5), 2: (2, 4), 5: (5,), 10: (2, 4, 5), 20: (2, 4), 25: (5,), 50: (2, 5), 100: (2, 4, 5)}
SIGNED_UNITS = ("mV", "mA", "°F")
UNITS = ("psi", "kPa", "km/h", "V", "A", "L/min", "kW", "°C")
ON_TICK_SHARE = 0.07
NUMERAL_SIZE, NUMERAL_BAND = 20, 88
MAJOR_TICK, MINOR_TICK, RED_BAND = 24, 14, 10


@dataclass(frozen=True)
class Settings:
    numbered_steps: tuple[int, int] = (4, 8)  # fewest and most steps between numerals on the scale
    intervals: tuple[int, int] = (24, 40)  # fewest and most tick intervals on the scale
    radius: tuple[int, int] = (250, 295)  # px, of the dial
    most_off_tick: float = 0.3  # in tick intervals; a half would be midway
    numeral_steps: tuple[int, ...] = tuple(DIVISIONS)  # the differences that neighbouring numerals may have
    lowest_steps: tuple[int, ...] = (0, 0, 0, -3, -2, -1, 1, 2, 3, 4)  # where the scale starts, in numeral steps
    tolerance: float = 1  # of levels 4 and 5, in tick intervals


@dataclass(frozen=True)
class Scale:
    low: int
    step: int  # between numerals
    steps: int
    divisions: int  # tick intervals in a step
    unit: str

    @property
    def intervals(self) -> int:
        return self.steps * self.divisions

    @property
    def tick(self) -> float:
        return self.step / self.divisions

    def value(self, position: float) -> float:
        """A position is counted in tick intervals from the low end."""
        return self.low + position * self.tick


@dataclass(frozen=True)
class Scene:
    size: int
    centre: Point
    radius: float
    sweep: int
    scale: Scale
    needle: float
    red_from: int
    needle_style: str
    rise: int  # percent of the range
    tolerance: float = 1

    @property
    def ring(self) -> float:
        """The radius at which the ticks end."""
        return self.radius - NUMERAL_BAND

    def bearing(self, position: float) -> float:
        return self.sweep * (position / self.scale.intervals - 0.5)

    def at(self, position: float, outward: float) -> Point:
        return towards(self.centre, self.bearing(position), self.ring + outward)


def sample(rng: Stream, settings: Settings) -> Scene:
    radius, rise = rng.uniform(*settings.radius), rng.choice((15, 20, 25, 30, 40, 50))
    size = math.ceil(2 * radius) + rng.randint(48, 80)
    centre = (size / 2 + rng.uniform(-10, 10), size / 2 + rng.uniform(-10, 10))
    step, (fewest, most) = rng.choice(settings.numeral_steps), settings.intervals
    counts = range(settings.numbered_steps[0], settings.numbered_steps[1] + 1)
    steps, divisions = rng.choice([(n, d) for n in counts for d in DIVISIONS[step] if fewest <= n * d <= most])
    low = step * rng.choice(settings.lowest_steps)
    scale = Scale(low, step, steps, divisions, rng.choice(SIGNED_UNITS if low < 0 else UNITS))
    red_from = round(scale.intervals * rng.uniform(0.6, 0.9))
    # The nearest tick is never the middle one, the start of the red zone or an end of the scale.
    ticks = [t for t in range(1, scale.intervals) if abs(t - scale.intervals / 2) >= 1 and t != red_from]
    lower = rng.chance()
    half = [tick for tick in ticks if (tick < scale.intervals / 2) == lower]
    # A prompt's tolerance gives away the tick interval, so the distance from the red zone, in ticks, is spread evenly.
    nearest = rng.by_answer(half, lambda tick: abs(tick - red_from))
    off_tick = 0 if rng.chance(ON_TICK_SHARE) else rng.sign() * rng.uniform(0.1, settings.most_off_tick)
    sweep, style = rng.randrange(180, 281, 10), rng.choice(("tapered", "sword"))
    return Scene(size, centre, radius, sweep, scale, nearest + off_tick, red_from, style, rise, settings.tolerance)


def draw(scene: Scene) -> Canvas:
    canvas, centre, scale = Canvas(scene.size, scene.size), scene.centre, scene.scale
    ring, bearing = scene.ring, scene.bearing
    canvas.circle(centre, scene.radius, WHITE, INK, 6)
    red = (bearing(scene.red_from) - 90, bearing(scale.intervals) - 90)
    band = np.vstack([arc_points(centre, ring, *red), arc_points(centre, ring + RED_BAND, *red)[::-1]])
    canvas.polygon(band, NAMED["red"])
    canvas.line(arc_points(centre, ring, bearing(0) - 90, red[1]), INK, 2)
    draw_ticks(canvas, centre, map(bearing, range(scale.intervals + 1)), ring - MINOR_TICK, ring, 2)
    numbered = range(0, scale.intervals + 1, scale.divisions)
    draw_ticks(canvas, centre, map(bearing, numbered), ring - MAJOR_TICK, ring, 3)
    # Numerals stand outside the ticks, where the needle cannot cross them.
    for position in numbered:
        numeral = str(round(scale.value(position))).replace("-", "−")
        left, top, right, bottom = text_box((0, 0), numeral, NUMERAL_SIZE)
        dx, dy = towards((0, 0), bearing(position), 1)
        reach = ring + RED_BAND + 9 + abs(dx) * (right - left) / 2 + abs(dy) * (bottom - top) / 2
        canvas.text(towards(centre, bearing(position), reach), numeral, NUMERAL_SIZE)
    canvas.text(towards(centre, 180, 0.62 * ring), scale.unit, 26, MUTED, bold=True)
    draw_hand(canvas, centre, bearing(scene.needle), ring - MINOR_TICK + 2, 7, scene.needle_style, NAMED["blue"])
    canvas.circle(centre, 10, INK)
    return canvas
