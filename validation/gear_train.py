"""Counts each gear's drawn teeth, finds which gears interlock, and passes the rotation on from contact to contact."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER, Colour
from grip_datasets.records.facts import Value

from .shared.lettering import ink_mask
from .shared.text import LETTERS, find_words, read_label
from .shared.vision import Blob, Parameters, Pixels, Point, around, blobs, crop, expect, near, sample

_DRIVER, _DRIVEN = (252, 200, 120), (196, 212, 230)
_COUNTS = [str(count) for count in range(8, 50)]
_SPEEDS = [str(speed) for speed in range(5, 400, 5)]


@dataclass(frozen=True)
class Gear:
    centre: Point
    tip: float  # the radius at the tips of the teeth
    teeth: int


@dataclass(frozen=True)
class Train:
    gears: dict[str, Gear]  # the driver first
    rpm: int


def read(pixels: Pixels) -> Train:
    bodies = {fill: blobs(near(pixels, fill, 14), 1500) for fill in (_DRIVER, _DRIVEN)}
    expect(len(bodies[_DRIVER]) == 1, "not one driver")
    gears = dict(_read_gear(pixels, body, fill) for fill, found in bodies.items() for body in found)
    expect(len(gears) == 1 + len(bodies[_DRIVEN]), "a letter appears twice")
    # The red words are the speed and then its unit; the arrow is larger than either.
    red = cv2.subtract(pixels[..., 0], pixels[..., 1]) > 85
    words = [word for word in find_words(red, 7) if word.width < 45 and 12 < word.height < 19]
    expect(words, "no speed")
    box = min(words, key=lambda word: word.left).box
    return Train(gears, int(read_label(pixels, box, _SPEEDS, ink=NAMED["red"], background=PAPER)))


def _read_gear(pixels: Pixels, body: Blob, fill: Colour) -> tuple[str, Gear]:
    edge = body.outline()
    (x, y), tip = cv2.minEnclosingCircle(edge.astype(np.float32))
    ring = sample(body.mask.astype(np.float32), around((x - body.left, y - body.top), tip - 5, np.arange(0, 360, 0.5)))
    drawn = 1 + int(np.abs(np.fft.rfft(ring))[1:].argmax())
    left, top = round(x) - 15, round(y) - 22
    face = crop(pixels, (left, top, left + 30, top + 44))
    words = sorted(find_words(ink_mask(face), 7), key=lambda word: word.top)
    expect(len(words) == 2, "a gear lacks its letter or its count")
    printed = int(read_label(face, words[1].box, _COUNTS, background=fill))
    expect(printed == drawn, f"a gear marked {printed} has {drawn} teeth")
    return read_label(face, words[0].box, LETTERS, bold=True, background=fill), Gear((x, y), tip, drawn)


def _speeds(gears: dict[str, Gear], rpm: float) -> dict[str, float]:
    """Signed rpm, positive for the driver's direction."""
    reached = [next(iter(gears))]
    speeds = {reached[0]: rpm}
    for name in reached:
        for other, gear in gears.items():
            if other not in speeds and math.dist(gear.centre, gears[name].centre) < gear.tip + gears[name].tip:
                speeds[other] = -speeds[name] * gears[name].teeth / gear.teeth
                reached.append(other)
    expect(len(speeds) == len(gears), "a gear meshes with nothing")
    return speeds


def answer(train: Train, question_type: str, given: Parameters) -> Value:
    gears, speeds = train.gears, _speeds(train.gears, train.rpm)
    fastest = max(speeds, key=lambda name: abs(speeds[name]))
    ways = {name: "same" if speed > 0 else "opposite" for name, speed in speeds.items()}
    match question_type:
        case "gear_count":
            return len(gears)
        case "gear_direction":
            return ways[given["gear"]]
        case "fastest_gear":
            return fastest
        case "gear_speed":
            return abs(speeds[given["gear"]])
        case "speed_after_swap":
            pair = (next(iter(gears)), given["gear"])
            swapped = {a: replace(gears[a], teeth=gears[b].teeth) for a, b in (pair, pair[::-1])}
            return abs(_speeds(gears | swapped, train.rpm)[given["gear"]])
        case "open_gear_train":
            return {"fastest_gear": fastest, "direction": ways[given["gear"]]}
    raise KeyError(question_type)
