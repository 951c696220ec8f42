"""Measures each crease and arrow, then carries every dot of the flat sheet through the folds to see where it lands."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, fit_line, near, sample

_STEPS = tuple(f"Step {step}" for step in range(1, 6))
_SAME_PLACE = 5


@dataclass(frozen=True)
class Reading:
    folds: int
    holes: Floats  # from the middle of the sheet
    second_holes: int
    pattern: str


def read(pixels: Pixels) -> Reading:
    panels = {caption: panel.pixels for caption, panel in captioned_panels(pixels, _STEPS + OPTION_LETTERS).items()}
    steps = [panels[step] for step in _STEPS if step in panels]
    guides = np.array([dot.centre for dot in blobs(near(panels["A"], NAMED["brown"], 30), 3)])
    flat = np.concatenate([guides, _find_holes(panels["A"])])
    landed = flat
    for step, after in pairwise(steps):
        landed = _fold(landed, step)
        expect(np.all(sample(near(after, PAPER), landed) < 128), "the next step does not show the folded sheet")

    def under(spot: Floats) -> Floats:
        return np.asarray(flat[np.hypot(*(landed - spot).T) < _SAME_PLACE])

    (punch,), (cross,) = _find_holes(steps[-1]), blobs(near(steps[-1], NAMED["green"], 30))
    holes = under(punch)
    matching = [letter for letter in OPTION_LETTERS if _same_spots(holes, _find_holes(panels[letter]))]
    expect(len(matching) == 1, "not exactly one pattern matches")
    return Reading(len(steps) - 1, holes - flat.mean(axis=0), len(under(np.array(cross.centre))), matching[0])


def _find_holes(pixels: Pixels) -> Floats:
    solid = cv2.erode(near(pixels, INK, 30), np.ones((5, 5), np.uint8))
    return np.array([hole.centre for hole in blobs(solid, 8)])


def _fold(points: Floats, step: Pixels) -> Floats:
    dashes = np.argwhere(near(step, NAMED["blue"], 40))[:, ::-1] + 0.5
    on_crease, direction = fit_line(dashes)
    heading = np.round(np.arctan2(direction[1], direction[0]) / (np.pi / 4)) * np.pi / 4
    across = np.array([-np.sin(heading), np.cos(heading)])
    # The arrow is thickest in its head, on the side that stays.
    thickness = cv2.distanceTransform(near(step, NAMED["red"], 40), cv2.DIST_L2, 3)
    if (cv2.minMaxLoc(thickness)[3] - on_crease) @ across > 0:
        across = -across
    return np.asarray(points - 2 * np.maximum((points - on_crease) @ across, 0)[:, None] * across)


def _same_spots(first: Floats, second: Floats) -> bool:
    close = np.linalg.norm(first[:, None] - second, axis=2) < _SAME_PLACE
    return len(first) == len(second) and bool(close.any(axis=1).all())


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    match question_type:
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
