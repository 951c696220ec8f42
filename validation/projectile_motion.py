"""Reads the printed values, flies the ball in small time steps, and checks the drawing against that flight."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from .shared.lettering import ink_mask
from .shared.text import find_words, read_label
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, near, yes_no

_WHOLE = tuple(str(number) for number in range(1, 260))
_DECIMAL = (*(f"{tenths / 10:g}" for tenths in range(10, 130)), "9.81", "8.87", "3.71", "1.62")
_TIME_STEP = 0.002


@dataclass(frozen=True)
class Throw:
    NOTATION = (
        "A ball's path over level ground, and a thin wall. These values are printed: the launch speed v in m/s, the "
        "launch angle θ in degrees, the gravity g in m/s², and the wall's distance d and height h in metres."
    )

    printed: dict[str, float]

    @cached_property
    def flight(self) -> tuple[Floats, Floats]:
        return _fly(self.printed["v"], self.printed["θ"], self.printed["g"])


def read(pixels: Pixels) -> Throw:
    values = _printed_values(pixels)
    throw = Throw({symbol: values[symbol] for symbol in "vθgdh"})
    x, y = throw.flight
    ball, wall = blobs(near(pixels, NAMED["red"], 40), 60), blobs(near(pixels, NAMED["orange"], 60), 6)
    expect(ball and wall, "no ball or no wall")
    left, top, width, _ = cv2.boundingRect(near(pixels, NAMED["blue"], 60))
    origin, ground = min(part.left for part in ball) + 6, max(part.bottom for part in ball) - 6
    scale = (left + width - 1 - origin) / x[-1]
    drawn = (ground - top - 1, wall[0].centre[0] - origin, ground - min(part.top for part in wall))
    expect(np.abs(scale * np.array([y.max(), values["d"], values["h"]]) - drawn).max() <= 4, "not drawn to scale")
    return throw


def _printed_values(pixels: Pixels) -> dict[str, float]:
    """Each is written as a symbol, an equals sign and a number."""
    words = find_words(cv2.morphologyEx(ink_mask(pixels), cv2.MORPH_CLOSE, np.ones((5, 1), np.uint8)), 7, 8)
    values = {}
    for sign in (word for word in words if 4 <= word.height <= 8 and 10 <= word.width <= 16):
        line = [word for word in words if word is not sign and abs(word.centre[1] - sign.centre[1]) < 8]
        before = max((word for word in line if word.left < sign.left), key=lambda word: word.left)
        after = min((word for word in line if word.left > sign.left), key=lambda word: word.left)
        symbol = read_label(pixels, before.box, "vθgdh")
        values[symbol] = float(read_label(pixels, after.box, _DECIMAL if symbol == "g" else _WHOLE))
    expect(len(values) == 5, f"only {sorted(values)} are printed")
    return values


def _fly(speed: float, angle: float, gravity: float) -> tuple[Floats, Floats]:
    """Positions at each time step until the ball lands."""
    steps = math.ceil(2 * speed / gravity / _TIME_STEP) + 2
    rising = speed * math.sin(math.radians(angle)) - gravity * _TIME_STEP * (np.arange(steps) + 0.5)
    y = np.cumsum(rising) * _TIME_STEP
    y = y[y >= 0]
    return speed * math.cos(math.radians(angle)) * _TIME_STEP * np.arange(1, len(y) + 1), y


def answer(throw: Throw, question_type: str, given: Parameters) -> Value:
    values, (x, y) = throw.printed, throw.flight
    match question_type:
        case "launch_angle":
            return round(values["θ"])
        case "peak_above":
            return yes_no(y.max() > given["height"])
        case "distance_at_peak":
            return float(x[y.argmax()])
        case "flight_and_wall":
            return {
                "flight_time": len(y) * _TIME_STEP,
                "clears_wall": yes_no(np.interp(values["d"], x, y) > values["h"]),
            }
        case "landing_at_other_angle":
            return float(_fly(values["v"], given["angle"], values["g"])[0][-1])
        case "range_at_other_angle":
            return "longer" if _fly(values["v"], given["angle"], values["g"])[0][-1] > x[-1] else "shorter"
        case "open_peak":
            return {"distance_to_peak": float(x[y.argmax()]), "peak_above_13_m": yes_no(y.max() > 13)}
    raise KeyError(question_type)
