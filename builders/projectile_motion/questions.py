"""The questions about a projectile's path."""

import math
from dataclasses import replace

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

from .scenes import OPEN_HEIGHT, Scene

_MODEL = (
    "A ball leaves level ground at the printed speed v and angle θ, under the printed gravity g and without air "
    "resistance. The blue curve is its whole path as if there were no wall, dashed from any point where the wall "
    "would stop it. "
)
ANGLE = Template("launch_angle", 1, "What is the launch angle θ, in degrees?")
ABOVE = Template("peak_above", 2, _MODEL + "Is the peak of that path more than {height} m above the ground?")
AT_PEAK = Template(
    "distance_at_peak", 3, _MODEL + "How far, in metres, is the peak horizontally from the launch point?"
)
FLIGHT = Template(
    "flight_and_wall",
    4,
    _MODEL + "What is the flight time, in seconds, along that whole path, and does the ball clear the thin wall of "
    "height h at distance d?",
)
OTHER_ANGLE = Template(
    "landing_at_other_angle",
    5,
    _MODEL + "If the ball were launched at {angle} degrees with the same speed, and there were no wall, how many "
    "metres from the launch point would it land?",
)
OPEN_PEAK = Template(
    "open_peak",
    OPEN,
    "Look at the blue path and the printed speed, angle and gravity: ignoring the wall and air resistance, split the "
    "launch velocity into its two components, find when the ball stops rising, and conclude with the horizontal "
    f"distance in metres from the launch point to the peak and whether the peak is above {OPEN_HEIGHT} m. Justify both "
    "by describing the values that you read and how you combined them, and give your confidence from 0 to 1.",
)
TEMPLATES = (ANGLE, ABOVE, AT_PEAK, FLIGHT, OTHER_ANGLE, OPEN_PEAK)


def _compare(height: float, other: float) -> str:
    return f"{height:g} m is {'above' if height > other else 'below'} {other} m"


def ask(rng: Stream, scene: Scene) -> list[Question]:
    launch, printed = scene.launch, [Spot(*place, text) for text, place in scene.printed.items()]
    speed, angle, g, distance = launch.speed, launch.angle, f"{launch.gravity:g}", scene.wall_distance
    # Each value is worked from the rounded ones before it, so that the sums hold as they are printed.
    up, across = (round(speed * part(math.radians(angle)), 2) for part in (math.sin, math.cos))
    rise, to_wall = round(up / launch.gravity, 3), round(distance / across, 3)
    peak, passing = round(up**2 / (2 * launch.gravity), 1), round(up * to_wall - launch.gravity * to_wall**2 / 2, 1)
    given = Step(f"The picture gives {listed(scene.printed)}.", printed)
    upward = Step(f"The upward speed is {speed} × sin {angle}° ≈ {up:g} m/s.")
    level = Step(f"The horizontal speed is {speed} × cos {angle}° ≈ {across:g} m/s.")
    height = Step(f"The peak's height is {up:g}² / (2 × {g}) ≈ {peak:g} m.")
    rising = Step(f"The ball stops rising after {up:g} / {g} ≈ {rise:g} s.")
    to_peak = [
        given,
        upward,
        level,
        rising,
        Step(f"By then it has gone {across:g} × {rise:g} ≈ {across * rise:.1f} m."),
    ]
    wall = on(NAMED["orange"], scene.at(distance, scene.wall_height / 2))
    to_flight = [
        *(given, upward, level, rising),
        Step(f"It falls for as long again, so the flight takes 2 × {rise:g} ≈ {2 * rise:.2f} s."),
        Step(f"The wall is {distance} m away, which takes {distance} / {across:g} ≈ {to_wall:g} s.", wall),
        Step(f"The path is then {up:g} × {to_wall:g} - {g} × {to_wall:g}² / 2 ≈ {passing:g} m high."),
        Step(
            f"{_compare(passing, scene.wall_height)}, so the ball {'clears' if scene.clears else 'hits'} the wall.",
            wall,
        ),
    ]
    landing, other = replace(launch, angle=scene.other_angle).range, scene.other_angle
    to_landing = [
        given,
        Step(f"On level ground the range is v² × sin 2θ / g, and twice the new angle is {2 * other}°."),
        Step(f"So it lands {speed}² × sin {2 * other}° / {g} ≈ {landing:.1f} m away."),
    ]
    at_peak, stated = facts.number(launch.range / 2, 2).estimated(round(across * rise, 1)), scene.stated_height
    flight = facts.number(launch.flight_time, 0.2).estimated(round(2 * rise, 2))
    return [
        ANGLE.ask(facts.integer(angle), [Step(f"The top line gives θ = {angle} degrees.", printed[1:2])]),
        ABOVE.ask(
            facts.yes_no(launch.peak > stated),
            [given, upward, height, Step(f"{_compare(peak, stated)}.")],
            height=stated,
        ),
        AT_PEAK.ask(at_peak, to_peak),
        FLIGHT.ask({"flight_time": flight, "clears_wall": facts.yes_no(scene.clears)}, to_flight),
        OTHER_ANGLE.ask(facts.number(landing, 2).estimated(round(landing, 1)), to_landing, angle=other),
        OPEN_PEAK.ask(
            {"distance_to_peak": at_peak, "peak_above_13_m": facts.yes_no(launch.peak > OPEN_HEIGHT)},
            [*to_peak, height, Step(f"{_compare(peak, OPEN_HEIGHT)}.")],
        ),
    ]


def printed_figures(scene: Scene) -> int:
    values = (scene.launch.speed, scene.launch.angle, scene.launch.gravity, scene.wall_distance, scene.wall_height)
    return sum(len(f"{value:g}".replace(".", "").strip("0")) for value in values)
