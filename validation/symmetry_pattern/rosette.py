"""Reflects or turns each shape's pixels about the centre, and tests whether they land on the same colour."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Blob, Floats, Parameters, Pixels, blobs, expect, near, sample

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
_ALL_MOVES = np.hstack([move for moves in _MOVES.values() for move in moves])  # side by side, for one product


@dataclass(frozen=True)
class Reading:
    shapes: int
    symmetry: str
    in_complete_sets: int
    spot: Floats  # each cross, from the centre
    sets_by_kind: dict[str, int] = field(default_factory=dict)

    def answer(self, question_type: str, given: Parameters) -> Value:
        state = "intact" if self.in_complete_sets == self.shapes else "broken"
        match question_type:
            case "shape_count":
                return self.shapes
            case "intact_or_broken":
                return state
            case "symmetry":
                return self.symmetry
            case "shapes_in_complete_sets":
                return self.in_complete_sets
            case "complete_sets_of_kind":
                return self.sets_by_kind.get(given["kind"], 0)
            case "circles_to_add" | "shapes_to_add":
                return _lacking(self)
            case "open_state_and_symmetry":
                return {"state": state, "symmetry": self.symmetry}
        raise KeyError(question_type)


def read(pixels: Pixels, marks: Sequence[Blob]) -> Reading:
    """The black `marks` are the centre, and then the crosses."""
    centre = np.array(marks[0].centre)
    shifts = np.resize(centre, _ALL_MOVES.shape[1]) - centre @ _ALL_MOVES
    alike: defaultdict[tuple[str, str], list[Floats]] = defaultdict(list)
    for colour in ("red", "orange", "green", "blue", "purple"):
        for shape in blobs(near(pixels, NAMED[colour], 40), 200):
            points = shape.points()
            alike[f"{colour} shapes", _form(shape, points)].append(points)
    shapes, whole = sum(map(len, alike.values())), {name: list[tuple[str, str]]() for name in _MOVES}
    for kinds, members in alike.items():
        # Only a shape of the same colour and form is an image: a triangle covers most of a circle.
        mask, (columns, rows) = np.zeros(pixels.shape[:2], np.uint8), np.concatenate(members).astype(int).T
        mask[rows, columns] = 255
        widened = cv2.dilate(mask, np.ones((3, 3), np.uint8))
        for points in members:
            images = (points[::5] @ _ALL_MOVES + shifts).reshape(-1, len(shifts) // 2, 2)
            overlaps = iter(((sample(widened, images) > 127).sum(axis=0) / len(images)).tolist())
            for name, moves in _MOVES.items():
                if min(islice(overlaps, len(moves))) >= _LEAST_OVERLAP:
                    whole[name].append(kinds)
    matched = {name: len(kinds) for name, kinds in whole.items()}
    # One displaced shape spoils one set and no more.
    fitting = [name for name, moves in _MOVES.items() if matched[name] >= max(1, shapes - len(moves) - 1)]
    expect(fitting, "no symmetry fits")
    symmetry = fitting[-1]
    expect(len(fitting) == 1 or "mirror" not in fitting[0], "a mirror and another symmetry both fit")
    kinds_seen = Counter(kind for kinds in whole[symmetry] for kind in kinds)
    sets = {kind: count // (len(_MOVES[symmetry]) + 1) for kind, count in kinds_seen.items()}
    return Reading(shapes, symmetry, matched[symmetry], np.array([cross.centre for cross in marks[1:]]) - centre, sets)


def _form(shape: Blob, points: Floats) -> str:
    """By how much it fills of the circle through its farthest pixel: a triangle 41%, and a square 64%."""
    x, y = points[:, 0] - shape.centre[0], points[:, 1] - shape.centre[1]
    filled = shape.area / (np.pi * (x * x + y * y).max())
    return "circles" if filled > 0.87 else "squares" if filled > 0.6 else "triangles"


def _lacking(reading: Reading) -> int:
    """The images of crosses that lie on no cross, each counted once."""
    places = np.concatenate([reading.spot, *(reading.spot @ _MOVES[reading.symmetry])])
    repeated = np.tril(np.linalg.norm(places[:, None] - places, axis=2) < 8, -1).any(axis=1)
    return int((~repeated).sum()) - len(reading.spot)
