"""Measures the shapes of each panel, then puts each choice in the gap and tests whether every row obeys one rule."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.panels import find_panels, read_caption
from .shared.vision import Floats, Parameters, Pixels, blobs, coverage, crop, expect, near, sample

T = TypeVar("T")
Look = dict[str, int]

_CHOICES = tuple("12345678")
_COLOURS = ("red", "blue", "green", "orange", "purple")
_DIRECTIONS = {"up": 0, "right": 2, "down": 4, "left": 6}
_SPAN = np.linspace(-1.3, 1.3, 33)
# Sampling grids for a shape of unit area, each with its top toward one of the first four directions.
_GRIDS = ((_SPAN + 1j * _SPAN[:, None]) * np.exp(1j * np.pi / 4 * np.arange(4))[:, None, None]).astype(np.complex64)
_PAINTS = np.array([NAMED[name] for name in _COLOURS])


@dataclass(frozen=True)
class Measured:
    colour: int
    count: int
    orientation: int
    length: float
    silhouette: Floats  # upright, and scaled to one area


@dataclass(frozen=True)
class Reading:
    matrix: list[Look]
    choices: dict[str, Look]


def read(pixels: Pixels) -> Reading:
    panels = find_panels(pixels)
    expect(len(panels) == 17, "there are not nine panels and eight choices")
    measured = [_measure(panel.pixels) for panel in panels[:8] + panels[9:]]
    shapes = _group(
        [m.silhouette for m in measured], lambda a, b: cv2.norm(a, b, cv2.NORM_L1) < 0.13 * cv2.sumElems(a)[0]
    )
    sizes = _group([m.length for m in measured], lambda a, b: abs(math.log(a / b)) < 0.16)
    looks = [
        {"shape": shape, "colour": m.colour, "count": m.count, "size": size, "orientation": m.orientation}
        for m, shape, size in zip(measured, shapes, sizes, strict=True)
    ]
    captions = [read_caption(pixels, panel, _CHOICES) for panel in panels[9:]]
    return Reading(looks[:8], dict(zip(captions, looks[8:], strict=True)))


def _measure(pixels: Pixels) -> Measured:
    shapes = blobs(~near(pixels, PAPER, 60), 60)
    first = shapes[0]
    x, y = map(int, first.centre)
    colour = int(np.abs(_PAINTS - pixels[y, x]).sum(axis=1).argmin())
    left, top, right, bottom = first.box
    ink = np.zeros((bottom - top + 4, right - left + 4), np.float32)
    cv2.fillPoly(ink, [first.contour], 1, offset=(2 - left, 2 - top))
    ink[2:-2, 2:-2] *= coverage(crop(pixels, first.box), NAMED[_COLOURS[colour]])
    moments = cv2.moments(ink)
    scale = math.sqrt(moments["m00"])
    centre = complex(moments["m10"], moments["m01"]) / moments["m00"] + (0.5 + 0.5j)
    views = sample(ink, (centre + _GRIDS * scale)[..., None].view(np.float32))
    axis = int(np.abs(views - views[:, :, ::-1]).sum(axis=(1, 2)).argmin())
    widths = [width for width in views[axis].sum(axis=1).tolist() if width > 0.5]
    pointed_top = sum(widths[:3]) < sum(widths[-3:])
    orientation = axis if pointed_top else axis + 4
    length = len(widths) * scale * float(_SPAN[1] - _SPAN[0])
    silhouette = views[axis] if pointed_top else views[axis, ::-1, ::-1].copy()
    return Measured(colour, len(shapes), orientation, length, silhouette)


def _group(items: Sequence[T], alike: Callable[[T, T], object]) -> list[int]:
    """Name each item by the place of the first that is like it."""
    return [next(place for place, other in enumerate(items) if alike(item, other)) for item in items]


def _steps(rows: list[list[int]], attribute: str) -> set[int]:
    steps = {after - before for row in rows for before, after in pairwise(row)}
    return {step % 8 for step in steps} if attribute == "orientation" else steps


def _obeys_a_rule(looks: list[Look], attribute: str) -> bool:
    rows = [[look[attribute] for look in looks[start : start + 3]] for start in (0, 3, 6)]
    steps = _steps(rows, attribute)
    # There are three sizes, so a progression in size also shows each of them once.
    progresses = len(steps) == 1 and attribute in ("count", "orientation")
    each_once = len(set(rows[0])) == 3 and sorted(rows[0]) == sorted(rows[1]) == sorted(rows[2])
    return steps == {0} or progresses or each_once


def _right_choice(reading: Reading) -> str:
    fitting = [
        caption
        for caption, look in reading.choices.items()
        if all(_obeys_a_rule([*reading.matrix, look], attribute) for attribute in look)
    ]
    expect(len(fitting) == 1, f"{len(fitting)} choices fit")
    return fitting[0]


def _change_along_row(reading: Reading, attribute: str) -> int:
    rows = [[look[attribute] for look in reading.matrix[start : start + 3]] for start in (0, 3)]
    (step,) = _steps(rows, attribute)
    return 2 * step


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    varying = {name for name in reading.matrix[0] if len({look[name] for look in reading.matrix}) > 1}
    match question_type:
        case "shapes_in_panel":
            return reading.matrix[3 * (given["row"] - 1) + given["column"] - 1]["count"]
        case "shapes_in_choice":
            return reading.choices[given["choice"]]["count"]
        case "choice_difference":
            first, second = reading.choices[given["first"]], reading.choices[given["second"]]
            (name,) = (name for name in first if first[name] != second[name])
            return name
        case "varying_attributes":
            return varying
        case "right_choice":
            return _right_choice(reading)
        case "count_after_restart":
            return given["count"] + _change_along_row(reading, "count")
        case "direction_after_restart":
            end = (_DIRECTIONS[given["direction"]] + _change_along_row(reading, "orientation")) % 8
            return next(name for name, eighths in _DIRECTIONS.items() if eighths == end)
        case "open_choice_and_attributes":
            return {"choice": _right_choice(reading), "varying_attributes": varying}
    raise KeyError(question_type)
