"""Reflects or turns each shape's pixels about the centre, and tests whether they land on the same colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value

from .shared.vision import Floats, Parameters, Pixels, blobs, expect, near, sample

_LEAST_OVERLAP = 0.88


def _turns(order: int) -> Floats:
    angles = 2 * np.pi * np.arange(1, order) / order
    return np.array([[[np.cos(a), np.sin(a)], [-np.sin(a), np.cos(a)]] for a in angles])


# Each symmetry's moves, other than staying put.
_MOVES = {
    "vertical mirror": np.array([[[-1.0, 0], [0, 1]]]),
    "horizontal mirror": np.array([[[1.0, 0], [0, -1]]]),
    **{f"{order}-fold rotation": _turns(order) for order in (2, 3, 4, 6)},
}


@dataclass(frozen=True)
class Reading:
    shapes: int
    symmetry: str
    in_complete_sets: int
    spot: Floats  # from the centre


def read(pixels: Pixels) -> Reading:
    dot, cross = sorted(blobs(near(pixels, INK, 60), 30), key=lambda mark: mark.width)
    centre = np.array(dot.centre)
    shapes, matched = 0, dict.fromkeys(_MOVES, 0)
    for colour in ("red", "orange", "green", "blue", "purple"):
        mask = near(pixels, NAMED[colour], 40)
        found = blobs(mask, 200)
        widened = cv2.dilate(mask, np.ones((3, 3), np.uint8)) if found else mask
        shapes += len(found)
        for shape in found:
            points = shape.points()[::5] - centre
            for name, moves in _MOVES.items():
                overlaps = (sample(widened, points @ moves + centre) > 127).mean(axis=1)
                matched[name] += bool(overlaps.min() >= _LEAST_OVERLAP)
    # One displaced shape spoils one set and no more.
    fitting = [name for name, moves in _MOVES.items() if matched[name] >= max(1, shapes - len(moves) - 1)]
    expect(fitting, "no symmetry fits")
    symmetry = fitting[-1]
    expect(len(fitting) == 1 or "mirror" not in fitting[0], "a mirror and another symmetry both fit")
    return Reading(shapes, symmetry, matched[symmetry], cross.centre - centre)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    state = "intact" if reading.in_complete_sets == reading.shapes else "broken"
    match question_type:
        case "shape_count":
            return reading.shapes
        case "intact_or_broken":
            return state
        case "symmetry":
            return reading.symmetry
        case "shapes_in_complete_sets":
            return reading.in_complete_sets
        case "shapes_to_add":
            return int((np.hypot(*(reading.spot @ _MOVES[reading.symmetry] - reading.spot).T) > 8).sum())
        case "open_state_and_symmetry":
            return {"state": state, "symmetry": reading.symmetry}
    raise KeyError(question_type)
