"""Counts each gear's drawn teeth, finds which gears interlock, and passes the rotation on from contact to contact."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER, Colour
from grip_datasets.records.facts import Box, Value

from .shared.text import LETTERS, find_words, read_label
from .shared.vision import Mask, Parameters, Pixels, around, crop, expect, near, sample

_DRIVER, _DRIVEN, _UPPER = (252, 200, 120), (196, 212, 230), (176, 224, 170)
_COLOURS = {_DRIVER: "orange", _DRIVEN: "blue", _UPPER: "green"}
_COUNTS = [str(count) for count in range(8, 50)]
_SPEEDS = [str(speed) for speed in range(5, 400, 5)]
_FEWEST_TEETH = 8
_LEAST_AREA = 600  # within the centres of the outermost pixels
_RING = around((0, 0), 1, np.arange(0, 360, 0.5))


@dataclass(frozen=True)
class Gear:
    colour: str
    teeth: int
    centre: tuple[int, int]
    radius: int
    letter: str = ""

    @property
    def upper(self) -> bool:
        return self.colour == "green"


@dataclass(frozen=True)
class Train:
    NOTATION = (
        "Gears, each with its printed tooth count and any letter. The orange one is the driver, with `driver_rpm` "
        "printed beside it. `centre` is [x, y] in pixels from the top left, and `radius` reaches the tips of the "
        "teeth. Green gears lie in a layer above the rest. Two gears of one layer mesh if their centres are closer "
        "than the sum of their radii, and two of different layers with the same centre are fixed together."
    )

    driver_rpm: int
    gears: list[Gear]

    @cached_property
    def named(self) -> dict[str, Gear]:
        """The driver first. A gear with no letter goes by its place."""
        return {gear.letter or str(place): gear for place, gear in enumerate(self.gears)}

    @cached_property
    def speeds(self) -> dict[str, float]:
        return _speeds(self.named, self.driver_rpm)


@dataclass(frozen=True)
class _Body:
    box: Box
    rim: Mask
    holes: list[Mask]


def read(pixels: Pixels) -> Train:
    bodies = {fill: _find_bodies(near(pixels, fill, 14)) for fill in _COLOURS}
    expect(len(bodies[_DRIVER]) == 1, "not one driver")
    gears = [_read_gear(pixels, body, fill) for fill, found in bodies.items() for body in found]
    letters = [gear.letter for gear in gears if gear.letter]
    expect(len(letters) == len(set(letters)), "a letter appears twice")
    # The red words are the speed and then its unit; the arrow is larger than either.
    around_driver = crop(pixels, bodies[_DRIVER][0].box, 150)
    red = cv2.subtract(around_driver[..., 0], around_driver[..., 1]) > 85
    words = [word for word in find_words(red, 7) if word.width < 45 and 12 < word.height < 19]
    expect(words, "no speed")
    box = min(words, key=lambda word: word.left).box
    return Train(int(read_label(around_driver, box, _SPEEDS, ink=NAMED["red"], background=PAPER)), gears)


def _find_bodies(mask: Mask) -> list[_Body]:
    contours, links = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    bodies = []
    for number, rim in enumerate(contours):
        if (area := -cv2.contourArea(rim, oriented=True)) >= _LEAST_AREA:  # a hole winds the other way
            holes = [contours[hole] for hole in np.flatnonzero(links[0, :, 3] == number).tolist()]
            if area - sum(map(cv2.contourArea, holes)) >= _LEAST_AREA:
                x, y, width, height = cv2.boundingRect(rim)
                bodies.append(_Body((x, y, x + width, y + height), rim, holes))
    return bodies


def _read_gear(pixels: Pixels, body: _Body, fill: Colour) -> Gear:
    (x, y), tip = cv2.minEnclosingCircle(body.rim.astype(np.float32) + 0.5)
    left, top = map(int, body.box[:2])
    own = np.zeros(crop(pixels, body.box).shape[:2], np.uint8)
    cv2.fillPoly(own, [body.rim], 255, offset=(-left, -top))
    ring = sample(own, (tip - 5) * _RING + (x - left, y - top))
    # A gear that lies over part of the rim adds only slow waves.
    drawn = _FEWEST_TEETH + int(np.abs(np.fft.rfft(ring))[_FEWEST_TEETH:].argmax())
    boxes = _find_printing(body)
    expect(1 <= len(boxes) <= 2, "a gear lacks its count")
    printed = int(read_label(pixels, boxes[-1], _COUNTS, background=fill))
    expect(printed == drawn, f"a gear marked {printed} has {drawn} teeth")
    letter = read_label(pixels, boxes[0], LETTERS, bold=True, background=fill) if boxes[1:] else ""
    return Gear(_COLOURS[fill], drawn, (round(x), round(y)), round(tip), letter)


def _find_printing(body: _Body) -> list[Box]:
    """The lines of text on a gear from the top down, which are the small holes in its colour."""
    lines: list[Box] = []
    for x, y, width, height in sorted(map(cv2.boundingRect, body.holes), key=lambda hole: hole[1]):
        if 11 <= height <= 20:
            left, top, right, bottom = lines.pop() if lines and y < lines[-1][1] + 6 else (math.inf, math.inf, 0, 0)
            lines.append((min(left, x + 2), min(top, y + 2), max(right, x + width - 2), max(bottom, y + height - 2)))
    return lines


def _on_one_shaft(first: Gear, second: Gear) -> bool:
    return first.upper != second.upper and math.dist(first.centre, second.centre) < 5


def _speeds(gears: dict[str, Gear], rpm: float) -> dict[str, float]:
    """Signed rpm, positive for the driver's direction."""
    reached = [next(iter(gears))]
    speeds = {reached[0]: rpm}
    for name in reached:
        driving = gears[name]
        for other, gear in gears.items():
            meshes = (
                gear.upper == driving.upper and math.dist(gear.centre, driving.centre) < gear.radius + driving.radius
            )
            if other not in speeds and (meshes or _on_one_shaft(gear, driving)):
                speeds[other] = -speeds[name] * driving.teeth / gear.teeth if meshes else speeds[name]
                reached.append(other)
    expect(len(speeds) == len(gears), "a gear meshes with nothing")
    return speeds


def answer(train: Train, question_type: str, given: Parameters) -> Value:
    gears, speeds = train.named, train.speeds
    fastest = max(speeds, key=lambda name: abs(speeds[name]))
    ways = {name: "same" if speed > 0 else "opposite" for name, speed in speeds.items()}
    match question_type:
        case "gear_count":
            return len(gears)
        case "gear_teeth":
            return gears[given["gear"]].teeth
        case "gear_direction" | "compound_direction":
            return ways[given["gear"]]
        case "gears_with_driver":
            return {name for name in LETTERS if ways.get(name) == "same"}
        case "fastest_gear":
            return fastest
        case "gear_speed" | "compound_speed":
            return abs(speeds[given["gear"]])
        case "speed_after_swap":
            pair = (next(iter(gears)), given["gear"])
            swapped = {a: replace(gears[a], teeth=gears[b].teeth) for a, b in (pair, pair[::-1])}
            return abs(_speeds(gears | swapped, train.driver_rpm)[given["gear"]])
        case "speed_after_refit":
            small = [
                n for n, gear in gears.items() if gear.upper and any(_on_one_shaft(gear, g) for g in gears.values())
            ]
            refitted = {name: replace(gears[name], teeth=given["teeth"]) for name in small}
            return abs(_speeds(gears | refitted, train.driver_rpm)[given["gear"]])
        case "open_compound_train":
            return {"speed": abs(speeds[given["gear"]]), "direction": ways[given["gear"]]}
        case "open_gear_train":
            return {"fastest_gear": fastest, "direction": ways[given["gear"]]}
    raise KeyError(question_type)
