"""The questions about a gauge, with their solutions."""

from grip_datasets.generation import INK, NAMED, OPEN, Question, Spot, Step, Stream, Template, facts, on

from .scenes import RED_BAND, Scale, Scene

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
TEMPLATES = (MAXIMUM, MINIMUM, HALF, READING, FROM_RED, AFTER_RISE, OPEN_READING)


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
