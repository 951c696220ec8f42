"""Reads the rows' and columns' names, and finds every clock's hands where they cross two rings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grip_datasets.records.facts import Box, Value
from grip_datasets.records.grids import Grid

from ..shared.text import read_label
from ..shared.vision import Floats, Parameters, Pixels, angle_between, around, expect, sample

_HOURS = [str(hour) for hour in range(1, 13)]
_MINUTES = [f":{minute:02d}" for minute in range(0, 60, 5)]
_BEARINGS = np.arange(0, 360, 2)
_LONG_HAND = 11  # degrees to each side that it covers on the inner ring


@dataclass(frozen=True)
class Wall:
    NOTATION = (
        "A wall of 12-hour clocks, with the rows and columns named as in the picture. Each clock is the direction of "
        "its short hand, a slash, and that of its long hand, in degrees clockwise from the 12 at the top."
    )

    clocks: Grid

    @cached_property
    def times(self) -> dict[str, str]:
        times = {}
        for row, clocks in zip(self.clocks.row_names, self.clocks.rows, strict=True):
            for column, clock in zip(self.clocks.column_names, clocks, strict=True):
                short, long = map(int, clock.split("/"))
                minute = round(long / 30) % 12 * 5
                hour = round((short - minute / 2) / 30)
                expect(angle_between(short, 30 * hour + minute / 2) < 6, "the hour hand does not agree with the minute")
                times[row + column] = f"{hour % 12 or 12}:{minute:02d}"
        return times


def read(pixels: Pixels, dials: Sequence[Box]) -> Wall:
    size, boxes = math.isqrt(len(dials)), np.array(dials)
    expect(size**2 == len(dials), "the clocks do not fill a square")
    rows = ((boxes[:, :2] + boxes[:, 2:]) / 2)[boxes[:, 1].argsort()].reshape(size, size, 2)
    centres = np.array([row[row[:, 0].argsort()] for row in rows])
    radius, (left, top) = np.mean(boxes[:, 2:] - boxes[:, :2]) / 2, boxes[:, :2].min(axis=0)
    hours = [read_label(pixels, (2, y - 15, left - 4, y + 15), _HOURS, bold=True) for y in centres[:, 0, 1]]
    minutes = [read_label(pixels, (x - 30, 2, x + 30, top - 4), _MINUTES, bold=True) for x in centres[0, :, 0]]
    inner, outer = (
        (sample(pixels, centres.reshape(-1, 1, 2) + around((0, 0), share * radius, _BEARINGS)).min(axis=-1) < 140)
        for share in (0.42, 0.64)
    )
    long = _middle(outer)
    short = _middle(inner & (np.abs((_BEARINGS - long[:, None] + 180) % 360 - 180) > _LONG_HAND))
    clocks = [f"{round(a) % 360}/{round(b) % 360}" for a, b in zip(short, long, strict=True)]
    return Wall(Grid.of(np.reshape(clocks, (size, size)).tolist(), hours, minutes))


def _middle(dark: Floats) -> Floats:
    """The mean dark bearing of each ring."""
    pull = dark @ np.exp(1j * np.radians(_BEARINGS))
    expect((np.abs(pull) > 0.95 * dark.sum(axis=1)).all(), "a clock has not one short hand and one long hand")
    return np.asarray(np.angle(pull, deg=True))


def answer(wall: Wall, question_type: str, given: Parameters) -> Value:
    times, place = dict(wall.times), given["start"]
    match question_type:
        case "time_on_wall":
            return times[place]
        case "minutes_between_clocks":
            (hour, minute), (to_hour, to_minute) = (map(int, times[at].split(":")) for at in (place, given["other"]))
            return (60 * (to_hour - hour) + to_minute - minute) % 720
        case "clocks_read_until":
            count = 1
            while (place := times.pop(place)) != given["time"]:
                expect(place in times, "the time never comes")
                count += 1
            return count
        case "last_time_read" | "open_last_time_read" | "last_time_after_swap":
            if question_type == "last_time_after_swap":
                times[given["first"]], times[given["second"]] = times[given["second"]], times[given["first"]]
            for _ in range(given["count"]):
                place = times[place]
            return place
    raise KeyError(question_type)
