"""A wall of clocks with a row for each hour and a column for each minute, so that a time is also a place."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from grip_datasets.generation import INK, MUTED, WHITE, Canvas, Colour, Point, Stream, require

from ..shared.dial import draw_hand, draw_ticks
from .face import HANDS, hand_angle

_LEAST_HAND_ANGLE = 25
_RADIUS = 0.47  # of the pitch
_HEADINGS = 40  # px for the rows' and columns' names


class Time(NamedTuple):
    hour: int
    minute: int

    def __str__(self) -> str:
        return f"{self.hour}:{self.minute:02d}"


@dataclass(frozen=True)
class Settings:
    size: int  # clocks along a side, up to 12
    pitch: int  # px between the middles of two clocks
    dials: tuple[int, int]  # fewest and most clocks that a question has you read


@dataclass(frozen=True)
class Scene:
    hours: tuple[int, ...]
    minutes: tuple[int, ...]
    shown: tuple[Time, ...]  # row by row
    dials: tuple[int, int]
    to_read: int  # at level 3
    pitch: int = 120
    hand_colour: Colour = HANDS[0]
    margin: int = 12

    @cached_property
    def shows(self) -> dict[Time, Time]:
        """The time on the clock at each place."""
        return dict(zip(map(Time._make, product(self.hours, self.minutes)), self.shown, strict=True))

    def at(self, place: Time) -> Point:
        column, row = self.minutes.index(place.minute), self.hours.index(place.hour)
        corner = self.margin + _HEADINGS + self.pitch / 2
        return corner + column * self.pitch, corner + row * self.pitch


def sample(rng: Stream, settings: Settings) -> Scene:
    hours, minutes = (tuple(sorted(rng.sample(of, settings.size))) for of in (range(1, 13), range(0, 60, 5)))
    places = [Time(*place) for place in product(hours, minutes)]
    # Every time that can be shown plainly lies on one round, so no two chains merge and none repeats a clock.
    circuit = rng.shuffled(place for place in places if hand_angle(*place) >= _LEAST_HAND_ANGLE)
    require(len(circuit) > settings.dials[1] + 3, "too_few_plain_times")
    following = dict(zip(circuit, circuit[1:] + circuit[:1], strict=True))
    shown = tuple(following.get(place) or rng.choice(circuit) for place in places)
    looks = settings.pitch, rng.choice(HANDS), rng.randint(10, 14)
    return Scene(hours, minutes, shown, settings.dials, rng.randint(*settings.dials), *looks)


def draw(scene: Scene) -> Canvas:
    side, radius = 2 * scene.margin + _HEADINGS + len(scene.hours) * scene.pitch, _RADIUS * scene.pitch
    canvas, heading = Canvas(side, side), scene.margin + _HEADINGS / 2 - 4
    for place in map(Time, scene.hours, scene.minutes):
        x, y = scene.at(place)
        canvas.text((heading, y), str(place.hour), 22, bold=True)
        canvas.text((x, heading), f":{place.minute:02d}", 22, bold=True)
    for place, (hour, minute) in scene.shows.items():
        centre = scene.at(place)
        canvas.circle(centre, radius - 1, WHITE, MUTED, 2)
        draw_ticks(canvas, centre, (30 * mark for mark in range(12) if mark % 3), 0.8 * radius, 0.92 * radius, 1.5)
        draw_ticks(canvas, centre, range(0, 360, 90), 0.78 * radius, 0.91 * radius, 3)
        draw_hand(canvas, centre, 30 * hour + minute / 2, 0.5 * radius, 0.12 * radius, "bar", scene.hand_colour)
        draw_hand(canvas, centre, 6 * minute, 0.78 * radius, 0.06 * radius, "bar", scene.hand_colour)
        canvas.circle(centre, 0.08 * radius, INK)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"hand_style": "bar", "numerals": 0, "minute_hand": "on a five-minute mark", "clocks": len(scene.shown)}
