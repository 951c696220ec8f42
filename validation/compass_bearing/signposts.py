"""Reads each landmark's number and bearing, and sights along the bearings for the first landmark in line."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED, WHITE
from grip_datasets.records.facts import Value

from ..shared.text import read_label
from ..shared.vision import Blob, Parameters, Pixels, expect
from .rose import read_rose

_BEARINGS = tuple(f"{degrees}°" for degrees in range(0, 360, 5))
_IN_LINE = 10  # degrees, as the prompts say


@dataclass(frozen=True)
class Landmark:
    x: int
    y: int
    bearing: int


@dataclass(frozen=True)
class Chart:
    NOTATION = (
        "A map with a compass rose and numbered landmarks. `north` is the way that the rose's N points, in degrees "
        "clockwise from straight up. Each landmark is `x` and `y` pixels from the picture's left and top edges, and "
        "has its `bearing` printed under it."
    )

    north: float
    landmarks: dict[int, Landmark]

    @cached_property
    def places(self) -> NDArray[np.complex128]:
        """Northing + i x easting, so that a phase is a bearing."""
        upright = np.array([complex(-mark.y, mark.x) for mark in self.landmarks.values()])
        return np.asarray(upright * np.exp(-1j * np.radians(self.north)))

    def leg_from(self, number: int, bearing: int | None = None) -> int:
        numbers, heading = list(self.landmarks), self.landmarks[number].bearing if bearing is None else bearing
        sights = (self.places - self.places[numbers.index(number)]) * np.exp(-1j * np.radians(heading))
        in_line = (sights.real > 0) & (abs(np.angle(sights, deg=True)) <= _IN_LINE)
        expect(in_line.any(), f"the bearing of {number} leads nowhere")
        return numbers[np.where(in_line, abs(sights), np.inf).argmin()]


def read(pixels: Pixels, discs: list[Blob]) -> Chart:
    numbers, landmarks = tuple(str(number) for number in range(1, len(discs) + 1)), {}
    for disc in discs:
        x, y = (disc.left + disc.right) // 2, (disc.top + disc.bottom) // 2
        number = read_label(pixels, (x - 13, y - 4, x + 13, y + 4), numbers, ink=WHITE, background=NAMED["blue"])
        bearing = read_label(pixels, (x - 16, y + 22, x + 16, y + 30), _BEARINGS)
        landmarks[int(number)] = Landmark(x, y, int(bearing.removesuffix("°")))
    expect(len(landmarks) == len(discs), "a number appears twice")
    return Chart(read_rose(pixels)[1], dict(sorted(landmarks.items())))


def answer(chart: Chart, question_type: str, given: Parameters) -> Value:
    at = given["start"]
    match question_type:
        case "printed_bearing":
            return chart.landmarks[at].bearing
        case "next_landmark":
            return chart.leg_from(at)
        case "journey_end" | "open_journey_end" | "journey_end_after_change":
            for _ in range(given["legs"]):
                at = chart.leg_from(at, given["bearing"] if at == given.get("changed") else None)
            return at
        case "legs_between":
            for legs in range(1, len(chart.landmarks)):
                if (at := chart.leg_from(at)) == given["end"]:
                    return legs
            expect(False, "the journey never arrives")
    raise KeyError(question_type)
