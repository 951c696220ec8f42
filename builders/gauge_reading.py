"""A round gauge with one needle and a red zone, on a scale of varied range, unit, sweep and tick interval."""

import math
from dataclasses import dataclass

import numpy as np

from grip_datasets.generation import (
    INK,
    MUTED,
    NAMED,
    OPEN,
    WHITE,
    Canvas,
    Domain,
    Ladder,
    Point,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    arc_points,
    facts,
    on,
    text_box,
)

from .shared.dial import draw_hand, draw_ticks
from .shared.geometry import towards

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


MAXIMUM = Template("scale_maximum", 1, "What is the highest value on the gauge's scale?")
MINIMUM = Template("scale_minimum", 1, "What is the lowest value on the gauge's scale?")
HALF = Template("scale_half", 2, "Does the needle point into the lower or the upper half of the scale's range?")
READING = Template("nearest_tick", 3, "What is the value of the tick mark, long or short, nearest to the needle?")
FROM_RED = Template(
    "distance_from_red_zone",
    4,
    "How far, in the gauge's units, is the needle's reading from the lowest value of the red zone? Give a positive "
    "number, whichever side of that value it is on.",
)
AFTER_RISE = Template(
    "value_after_rise",
    5,
    "Suppose the reading rose by {percent}% of the scale's whole range (its highest value minus its lowest). What "
    "would the value be, in the gauge's units, even if it is past the end of the scale?",
)
OPEN_READING = Template(
    "open_gauge_reading",
    OPEN,
    "Look at the gauge's needle and scale: work out what one short tick interval is worth, find the tick mark nearest "
    "to the needle, and conclude with that tick's value and whether it lies in the lower or the upper half of the "
    "range. Justify both by describing the numerals on either side of the needle and the ticks that you counted, and "
    "give your confidence from 0 to 1.",
)


def _signed(value: float) -> str:
    """A term of a sum."""
    return f"({value:g})" if value < 0 else f"{value:g}"


def _find_half(scene: Scene) -> tuple[str, list[Step]]:
    scale, half = scene.scale, "lower" if scene.needle < scene.scale.intervals / 2 else "upper"
    low, high = scale.low, scale.value(scale.intervals)
    middle = f"The scale runs from {low} to {high:g}, so its middle, at the top, is {(low + high) / 2:g}."
    leaning = f"The needle points {'left' if half == 'lower' else 'right'} of the top, into the {half} half."
    return half, [Step(middle, _ticks(scene, 0, scale.intervals)), Step(leaning, _needle(scene))]


def _ticks(scene: Scene, *positions: int) -> list[Spot]:
    return on(INK, *(scene.at(position, -6) for position in positions))


def _needle(scene: Scene) -> list[Spot]:
    return on(NAMED["blue"], scene.at(scene.needle, -40))


def _count_to(scale: Scale, tick: int) -> str:
    """Which tick this is, counted from the numeral before it, and its value."""
    past = tick % scale.divisions
    numeral = f"{scale.value(tick - past):g}"
    if not past:
        return f"the tick numbered {numeral}"
    return (
        f"tick {past} after the numeral {numeral}, which is {numeral} + {past} × {scale.tick:g} = {scale.value(tick):g}"
    )


def _find_nearest_tick(scene: Scene) -> tuple[float, list[Step]]:
    scale, nearest = scene.scale, round(scene.needle)
    before = int(scene.needle) // scale.divisions * scale.divisions
    numerals = f"{scale.value(before):g} and {scale.value(before + scale.divisions):g}"
    worth = f"{scale.divisions} tick intervals, so each is worth {scale.step} / {scale.divisions} = {scale.tick:g}"
    return scale.value(nearest), [
        Step(
            f"By the needle, the numerals {numerals} enclose {worth}.", _ticks(scene, before, before + scale.divisions)
        ),
        Step(
            f"The needle is {'nearest to' if scene.needle % 1 else 'on'} {_count_to(scale, nearest)}.", _needle(scene)
        ),
    ]


def _read_needle(scene: Scene) -> tuple[float, list[Step]]:
    """To a tenth of a tick interval."""
    (nearest, steps), off = _find_nearest_tick(scene), round(scene.needle - round(scene.needle), 1)
    reading = round(nearest + off * scene.scale.tick, 3)
    place = f"about {abs(off):g} of an interval {'past' if off > 0 else 'short of'} that tick"
    return reading, steps + [Step(f"It stands {place}, so it reads about {reading:g}.")] * bool(off)


def _ask_from_red(scene: Scene) -> Question:
    scale, (reading, steps) = scene.scale, _read_needle(scene)
    low, high = sorted((reading, scale.value(scene.red_from)))
    red = on(NAMED["red"], scene.at(scene.red_from + 0.1, RED_BAND / 2))
    steps += [
        Step(f"The red zone starts at {_count_to(scale, scene.red_from)}.", red),
        Step(f"The difference is about {high:g} - {_signed(low)} = {high - low:g}."),
    ]
    exact = facts.number(abs(scene.needle - scene.red_from) * scale.tick, scene.tolerance * scale.tick)
    return FROM_RED.ask(exact.estimated(high - low), steps)


def _ask_after_rise(scene: Scene) -> Question:
    scale, (reading, steps) = scene.scale, _read_needle(scene)
    span = scale.step * scale.steps
    rise, whole = span * scene.rise / 100, f"{scale.low + span} - {_signed(scale.low)} = {span}"
    steps += [
        Step(f"The whole range is {whole}, and {scene.rise}% of it is {rise:g}.", _ticks(scene, 0, scale.intervals)),
        Step(f"The value would be about {reading:g} + {rise:g} = {round(reading + rise, 3) + 0:g}."),
    ]
    risen = scale.value(scene.needle + scale.intervals * scene.rise / 100)
    exact = facts.number(risen, scene.tolerance * scale.tick)
    return AFTER_RISE.ask(exact.estimated(round(reading + rise, 3)), steps, percent=scene.rise)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    scale = scene.scale
    end, position = rng.choice(((MINIMUM, 0), (MAXIMUM, scale.intervals)))
    last = f"The numerals rise clockwise, and the {'last' if position else 'first'} is {scale.value(position):g}."
    (side, to_half), (nearest, to_tick) = _find_half(scene), _find_nearest_tick(scene)
    half, reading = facts.label(side, ("lower", "upper")), facts.number(nearest)
    return [
        end.ask(facts.number(scale.value(position)), [Step(last, _ticks(scene, position))]),
        HALF.ask(half, to_half),
        READING.ask(reading, to_tick),
        _ask_from_red(scene),
        _ask_after_rise(scene),
        OPEN_READING.ask({"value": reading, "half": half}, to_tick + to_half),
    ]


_FROM_ZERO = (0, 1, 2, 3, 4)

DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(numbered_steps=(8, 11), intervals=(36, 55), radius=(285, 320), most_off_tick=0.33),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(MAXIMUM, MINIMUM, HALF, READING, FROM_RED, AFTER_RISE, OPEN_READING),
    conditions=lambda scene: {
        "needle": "between_ticks" if scene.needle % 1 else "on_tick",
        "sweep": scene.sweep,
        "ticks_per_numeral": scene.scale.divisions,
        "scale_starts": "at zero" if not scene.scale.low else "above zero" if scene.scale.low > 0 else "below zero",
    },
    # A coarse scale has few intervals, so a whole one as the tolerance would reward a guess.
    ladder=Ladder(
        unit="tick intervals",
        load=lambda scene: scene.scale.intervals,
        below=(
            Settings(
                numbered_steps=(5, 7),
                intervals=(10, 14),
                most_off_tick=0.15,
                numeral_steps=(10,),
                lowest_steps=_FROM_ZERO,
                tolerance=0.4,
            ),
            Settings(
                numbered_steps=(4, 6),
                intervals=(16, 25),
                most_off_tick=0.2,
                numeral_steps=(10, 20),
                lowest_steps=_FROM_ZERO,
                tolerance=0.6,
            ),
        ),
    ),
)
