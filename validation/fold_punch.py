"""Measures each crease and arrow, then carries every dot of the flat sheet through the folds to see where it lands."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, find_panels, read_caption
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, fit_line, near, sample

_SAME_PLACE = 5


@dataclass(frozen=True)
class Reading:
    folds: int
    holes: Floats  # from the middle of the sheet
    second_holes: int
    pattern: str
    last_direction: str = ""
    # Each by "row" and "column": the numbers of the lines that hold the holes, and the dots under the cross.
    hole_lines: dict[str, set[str]] = field(default_factory=dict)
    cross_lines: dict[str, set[str]] = field(default_factory=dict)
    laid_on_cross: dict[str, set[str]] = field(default_factory=dict)


def read(pixels: Pixels) -> Reading:
    found = find_panels(pixels)
    steps = [panel.pixels for panel in found[: -len(OPTION_LETTERS)]]
    panels = {read_caption(pixels, panel, OPTION_LETTERS): panel.pixels for panel in found[len(steps) :]}
    expect(len(steps) > 1 and len(panels) == len(OPTION_LETTERS), "no row of folds above four patterns")
    guides = np.array([dot.centre for dot in blobs(near(panels["A"], NAMED["brown"], 30), 3)])
    patterns = {letter: _find_holes(panel) for letter, panel in panels.items()}
    flat = np.concatenate([guides, patterns["A"]])
    before = landed = flat
    for step, after in pairwise(steps):
        before, landed = landed, _fold(landed, step)
        expect(np.all(sample(near(after, PAPER), landed) < 128), "the next step does not show the folded sheet")

    def under(spot: Floats) -> NDArray[np.bool_]:
        return np.asarray(np.hypot(*(landed - spot).T) < _SAME_PLACE)

    corner, pitch = flat.min(axis=0), np.ptp(flat, axis=0) / (math.sqrt(len(flat)) - 1)

    def lines(dots: Floats) -> dict[str, set[str]]:
        columns, rows = (np.rint((dots - corner) / pitch).astype(int) + 1).T.tolist()
        return {"row": set(map(str, rows)), "column": set(map(str, columns))}

    (punch,), (cross,) = _find_holes(steps[-1]), blobs(near(steps[-1], NAMED["green"], 30))
    holes, at_cross = flat[under(punch)], under(np.array(cross.centre))
    matching = [letter for letter in OPTION_LETTERS if _same_spots(holes, patterns[letter])]
    expect(len(matching) == 1, "not exactly one pattern matches")
    moved = np.hypot(*(landed - before).T) > _SAME_PLACE
    return Reading(
        folds=len(steps) - 1,
        holes=holes - flat.mean(axis=0),
        second_holes=int(at_cross.sum()),
        pattern=matching[0],
        last_direction=_direction(*(landed - before)[moved].mean(axis=0)),
        hole_lines=lines(holes),
        cross_lines=lines(flat[at_cross]),
        laid_on_cross=lines(before[at_cross & moved]),
    )


def _direction(right: float, down: float) -> str:
    if min(abs(right), abs(down)) > _SAME_PLACE:
        return f"diagonally {_direction(0, down)}"
    if abs(right) > abs(down):
        return "right" if right > 0 else "left"
    return "down" if down > 0 else "up"


def _find_holes(pixels: Pixels) -> Floats:
    solid = cv2.erode(near(pixels, INK, 30), np.ones((5, 5), np.uint8))
    return np.array([hole.centre for hole in blobs(solid, 8)])


def _fold(points: Floats, step: Pixels) -> Floats:
    dashes = cv2.findNonZero(near(step, NAMED["blue"], 40)).reshape(-1, 2) + 0.5
    on_crease, direction = fit_line(dashes)
    heading = np.round(np.arctan2(direction[1], direction[0]) / (np.pi / 4)) * np.pi / 4
    across = np.array([-np.sin(heading), np.cos(heading)])
    # The arrow is thickest in its head, on the side that stays.
    arrow = near(step, NAMED["red"], 40)
    x, y, width, height = cv2.boundingRect(arrow)
    alone = cv2.copyMakeBorder(arrow[y : y + height, x : x + width], 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    column, row = cv2.minMaxLoc(cv2.distanceTransform(alone, cv2.DIST_L2, 3))[3]
    if ((x + column - 1, y + row - 1) - on_crease) @ across > 0:
        across = -across
    return np.asarray(points - 2 * np.maximum((points - on_crease) @ across, 0)[:, None] * across)


def _same_spots(first: Floats, second: Floats) -> bool:
    close = np.linalg.norm(first[:, None] - second, axis=2) < _SAME_PLACE
    return len(first) == len(second) and bool(close.any(axis=1).all())


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    match question_type:
        case "last_fold_direction":
            return reading.last_direction
        case "dot_laid_on_cross":
            return {line: int(number) for line, (number,) in reading.laid_on_cross.items()}
        case "lines_under_cross":
            return reading.cross_lines[given["line"]]
        case "lines_after_second_punch":
            return reading.cross_lines[given["line"]] | reading.hole_lines[given["line"]]
        case "fold_count":
            return reading.folds
        case "hole_count":
            return len(reading.holes)
        case "unfolded_pattern" | "open_unfolded_pattern":
            return reading.pattern
        case "holes_in_half":
            x, y = reading.holes.T
            return int({"left": x < 0, "right": x > 0, "top": y < 0, "bottom": y > 0}[given["half"]].sum())
        case "holes_after_second_punch":
            return len(reading.holes) + reading.second_holes
    raise KeyError(question_type)
