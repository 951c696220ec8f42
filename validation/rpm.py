"""Measures the shapes of each panel, then puts each choice in the gap and tests whether every row obeys one rule."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.panels import find_panels, read_caption
from .shared.vision import Parameters, Pixels, blobs, coverage, crop, expect, near, sample

Look = dict[str, int]

_CHOICES = tuple("12345678")
_COLOURS = ("red", "blue", "green", "orange", "purple")
_DIRECTIONS = ("up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left")
_SIZES = {"small": 23, "medium": 33, "large": 44}  # px from tip to base
# Each shape's width over its length, at these shares of the way from its tip.
_SHARES = np.array([0.2, 0.35, 0.65, 0.8])
_PROFILES = {
    "triangle": (0.11, 0.19, 0.35, 0.43),
    "arrow": (0.28, 0.49, 0.28, 0.28),
    "house": (0.29, 0.5, 0.53, 0.53),
    "drop": (0.19, 0.32, 0.58, 0.56),
}
_SPAN = np.linspace(-1.3, 1.3, 33)
# Sampling grids for a shape of unit area, each with its top toward one of the first four directions.
_GRIDS = ((_SPAN + 1j * _SPAN[:, None]) * np.exp(1j * np.pi / 4 * np.arange(4))[:, None, None]).astype(np.complex64)
_PAINTS = np.array([NAMED[name] for name in _COLOURS])


@dataclass(frozen=True)
class Panel:
    shape: str
    colour: str
    count: int
    size: str
    orientation: str

    @cached_property
    def look(self) -> Look:
        """Each attribute as a number, in the order in which it may progress."""
        return {
            "shape": list(_PROFILES).index(self.shape),
            "colour": _COLOURS.index(self.colour),
            "count": self.count,
            "size": list(_SIZES).index(self.size),
            "orientation": _DIRECTIONS.index(self.orientation),
        }


@dataclass(frozen=True)
class Puzzle:
    NOTATION = (
        "A 3 x 3 matrix of panels whose last holds a question mark, and eight numbered choices. Each row's panels are "
        "listed from left to right. A panel holds `count` like shapes, and `orientation` is the way their tips point."
    )

    top_row: tuple[Panel, ...]
    middle_row: tuple[Panel, ...]
    bottom_row: tuple[Panel, ...]
    choices: dict[str, Panel]

    @cached_property
    def matrix(self) -> list[Look]:
        return [panel.look for panel in (*self.top_row, *self.middle_row, *self.bottom_row)]


def read(pixels: Pixels) -> Puzzle:
    panels = find_panels(pixels)
    expect(len(panels) == 17, "there are not nine panels and eight choices")
    matrix = tuple(_measure(panel.pixels) for panel in panels[:8])
    choices = {read_caption(pixels, panel, _CHOICES): _measure(panel.pixels) for panel in panels[9:]}
    return Puzzle(matrix[:3], matrix[3:6], matrix[6:], choices)


def _measure(pixels: Pixels) -> Panel:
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
    from_tip = widths if pointed_top else widths[::-1]
    profile = (np.interp(_SHARES * len(widths) - 0.5, range(len(widths)), from_tip) / len(widths)).tolist()
    shape = min(_PROFILES, key=lambda name: math.dist(_PROFILES[name], profile))
    size = min(_SIZES, key=lambda name: abs(math.log(_SIZES[name] / length)))
    expect(math.dist(_PROFILES[shape], profile) < 0.13, "a shape is none of the four")
    return Panel(shape, _COLOURS[colour], len(shapes), size, _DIRECTIONS[orientation])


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


def _right_choice(puzzle: Puzzle) -> str:
    fitting = [
        caption
        for caption, panel in puzzle.choices.items()
        if all(_obeys_a_rule([*puzzle.matrix, panel.look], attribute) for attribute in panel.look)
    ]
    expect(len(fitting) == 1, f"{len(fitting)} choices fit")
    return fitting[0]


def _change_along_row(puzzle: Puzzle, attribute: str) -> int:
    rows = [[look[attribute] for look in puzzle.matrix[start : start + 3]] for start in (0, 3)]
    (step,) = _steps(rows, attribute)
    return 2 * step


def answer(puzzle: Puzzle, question_type: str, given: Parameters) -> Value:
    varying = {name for name in puzzle.matrix[0] if len({look[name] for look in puzzle.matrix}) > 1}
    match question_type:
        case "shapes_in_panel":
            return puzzle.matrix[3 * (given["row"] - 1) + given["column"] - 1]["count"]
        case "shapes_in_choice":
            return puzzle.choices[given["choice"]].count
        case "choice_difference":
            first, second = puzzle.choices[given["first"]].look, puzzle.choices[given["second"]].look
            (name,) = (name for name in first if first[name] != second[name])
            return name
        case "varying_attributes":
            return varying
        case "right_choice":
            return _right_choice(puzzle)
        case "count_after_restart":
            return given["count"] + _change_along_row(puzzle, "count")
        case "direction_after_restart":
            return _DIRECTIONS[(_DIRECTIONS.index(given["direction"]) + _change_along_row(puzzle, "orientation")) % 8]
        case "open_choice_and_attributes":
            return {"choice": _right_choice(puzzle), "varying_attributes": varying}
    raise KeyError(question_type)
