"""Finds the ticks by bearing, gives them values from the numerals beside them, and interpolates the needle."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, WHITE
from grip_datasets.records.facts import Value

from .shared.dial import dark_runs, darkness_by_bearing, find_rim
from .shared.lettering import ink_mask
from .shared.text import find_words, read_label
from .shared.vision import Floats, Parameters, Pixels, Point, bearing, blobs, expect, near

_ROUND_NUMBERS = sorted({*range(-12, 41), *range(-100, 401, 5), *range(-400, 1601, 50)})
_NUMERALS = {str(number).replace("-", "−"): number for number in _ROUND_NUMBERS}


@dataclass(frozen=True)
class Gauge:
    NOTATION = (
        "A round gauge with one needle. Each direction is in degrees clockwise from straight up, and negative to the "
        "left. `numerals` maps each printed number to the direction of its tick, and `ticks` has every tick, long or "
        "short. The red zone runs from `red_zone_start` to the last tick."
    )

    numerals: dict[int, float]
    ticks: tuple[float, ...]
    needle: float
    red_zone_start: float

    @cached_property
    def tick_values(self) -> Floats:
        places = [self.ticks.index(direction) for direction in self.numerals.values()]
        line = np.polyfit(places, list(self.numerals), 1)
        values = np.polyval(line, np.arange(len(self.ticks), dtype=np.float64)).round(6)
        expect(np.allclose(values[places], list(self.numerals)), "the numerals are uneven")
        return values


def read(pixels: Pixels) -> Gauge:
    centre, rim = find_rim(pixels)
    red_bearings, red_radii = _polar(pixels, "red", centre)
    ring = float(red_radii.min()) - 1
    ticks = np.sort([_signed(b) for b, _ in dark_runs(darkness_by_bearing(pixels, centre, ring - 9, ring - 4))])
    expect(len(ticks) > 8 and np.ptp(np.diff(ticks)) < 1, "the ticks are uneven")

    outside_ticks, middle = np.zeros(pixels.shape[:2], np.uint8), (round(centre[0]), round(centre[1]))
    cv2.circle(outside_ticks, middle, round(rim - 10), 255, -1)
    cv2.circle(outside_ticks, middle, round(ring + 6), 0, -1)
    places, numbers = [], []
    for word in find_words(ink_mask(pixels) & outside_ticks, 10):
        places.append(np.abs(ticks - _signed(bearing(centre, word.centre))).argmin())
        numbers.append(_NUMERALS[read_label(pixels, word.box, list(_NUMERALS), background=WHITE)])
    expect(len(set(numbers)) == len(numbers) >= 3, "too few numerals, or one twice")

    needle_bearings, needle_radii = _polar(pixels, "blue", centre)
    needle = needle_bearings[needle_radii > ring / 2].mean()
    even = np.polyval(np.polyfit(np.arange(len(ticks)), ticks, 1), np.arange(len(ticks))).round(1).tolist()
    numerals = {number: even[place] for number, place in sorted(zip(numbers, places, strict=True))}
    return Gauge(numerals, tuple(even), round(float(needle), 1), round(float(red_bearings.min()), 1))


def _signed(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def _polar(pixels: Pixels, colour: str, centre: Point) -> tuple[Floats, Floats]:
    """The bearing, from -180 to 180, and the radius of each pixel of a colour."""
    parts = blobs(near(pixels, NAMED[colour], 70), 40)
    expect(parts, f"nothing is {colour}")
    x, y = (np.concatenate([part.points() for part in parts]) - centre).T
    return np.degrees(np.arctan2(x, -y)), np.hypot(x, y)


def answer(gauge: Gauge, question_type: str, given: Parameters) -> Value:
    values = gauge.tick_values
    needle, red_from = np.interp([gauge.needle, gauge.red_zone_start], gauge.ticks, values).tolist()
    low, high = float(values[0]), float(values[-1])
    half = "lower" if needle - low < high - needle else "upper"
    nearest = float(values[np.abs(values - needle).argmin()])
    match question_type:
        case "scale_maximum":
            return high
        case "scale_minimum":
            return low
        case "scale_half":
            return half
        case "nearest_tick":
            return nearest
        case "distance_from_red_zone":
            return abs(needle - red_from)
        case "value_after_rise":
            return needle + (high - low) * given["percent"] / 100
        case "open_gauge_reading":
            return {"value": nearest, "half": half}
    raise KeyError(question_type)
