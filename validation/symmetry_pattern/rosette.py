"""Measures each shape's place and turn, then reflects or turns it about the centre and looks for its like there."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Blob, Parameters, Pixels, Point, angle_between, bearing, blobs, expect, near

_SAME_PLACE = 6  # px
_SAME_TURN = 8  # degrees
_CORNERS = {"circle": 0, "triangle": 3, "square": 4}
# Each symmetry's moves, other than staying put. One takes a direction d to sign * d + turn.
_MOVES = {
    "vertical mirror": [(-1, 0)],
    "horizontal mirror": [(-1, 180)],
    **{
        f"{order}-fold rotation": [(1, turn) for turn in range(360 // order, 360, 360 // order)]
        for order in (2, 3, 4, 6)
    },
}


@dataclass(frozen=True)
class Place:
    direction: int
    distance: int

    def image(self, sign: int = 1, turn: int = 0) -> complex:
        return cmath.rect(self.distance, math.radians(sign * self.direction + turn))


@dataclass(frozen=True)
class Shape(Place):
    colour: str
    form: str
    corner: int | None = None

    def lands_on(self, other: "Shape", sign: int, turn: int) -> bool:
        if abs(self.distance - other.distance) > _SAME_PLACE or (self.colour, self.form) != (other.colour, other.form):
            return False
        corners = _CORNERS[self.form]
        twist = angle_between(corners * (sign * (self.corner or 0) + turn), corners * (other.corner or 0))
        return abs(self.image(sign, turn) - other.image()) <= _SAME_PLACE and twist <= corners * _SAME_TURN


@dataclass(frozen=True)
class Rosette:
    NOTATION = (
        "Coloured shapes and black crosses round a centre dot. Each has its `direction` from the dot, in degrees "
        "clockwise from straight up, and its `distance` in pixels. `corner` is the direction in which one corner of a "
        "triangle or square points."
    )

    shapes: tuple[Shape, ...]
    crosses: tuple[Place, ...]

    @cached_property
    def fit(self) -> tuple[str, list[Shape]]:
        """The symmetry, and the shapes that are in complete sets."""
        whole = {
            name: [
                s for s in self.shapes if all(any(s.lands_on(other, *move) for other in self.shapes) for move in moves)
            ]
            for name, moves in _MOVES.items()
        }
        # One displaced shape spoils one set and no more.
        fitting = [
            name for name, moves in _MOVES.items() if len(whole[name]) >= max(1, len(self.shapes) - len(moves) - 1)
        ]
        expect(fitting, "no symmetry fits")
        expect(len(fitting) == 1 or "mirror" not in fitting[0], "a mirror and another symmetry both fit")
        return fitting[-1], whole[fitting[-1]]

    def answer(self, question_type: str, given: Parameters) -> Value:
        symmetry, in_sets = self.fit
        state = "intact" if len(in_sets) == len(self.shapes) else "broken"
        match question_type:
            case "shape_count":
                return len(self.shapes)
            case "intact_or_broken":
                return state
            case "symmetry":
                return symmetry
            case "shapes_in_complete_sets":
                return len(in_sets)
            case "complete_sets_of_kind":
                of_kind = sum(given["kind"] in (f"{shape.colour} shapes", f"{shape.form}s") for shape in in_sets)
                return of_kind // (len(_MOVES[symmetry]) + 1)
            case "circles_to_add" | "shapes_to_add":
                return _lacking(self.crosses, symmetry)
            case "open_state_and_symmetry":
                return {"state": state, "symmetry": symmetry}
        raise KeyError(question_type)


def read(pixels: Pixels, marks: Sequence[Blob]) -> Rosette:
    """The black `marks` are the centre, and then the crosses."""
    centre = marks[0].centre
    shapes = [
        Shape(*_polar(centre, blob), colour, *_form(blob))
        for colour in ("red", "orange", "green", "blue", "purple")
        for blob in blobs(near(pixels, NAMED[colour], 40), 200)
    ]
    crosses = sorted(_polar(centre, cross) for cross in marks[1:])
    return Rosette(tuple(sorted(shapes, key=lambda shape: shape.direction)), tuple(Place(*at) for at in crosses))


def _polar(centre: Point, blob: Blob) -> tuple[int, int]:
    return round(bearing(centre, blob.centre)) % 360, round(math.dist(centre, blob.centre))


def _form(shape: Blob) -> tuple[str, int | None]:
    """By how much it fills of the circle through its farthest pixel: a triangle 41%, and a square 64%."""
    x, y = (shape.points() - shape.centre).T
    filled = shape.area / (np.pi * (x * x + y * y).max())
    if filled > 0.87:
        return "circle", None
    form = "square" if filled > 0.6 else "triangle"
    # Corners stick out, so the n-th moment points along them.
    corners = _CORNERS[form]
    return form, round(math.degrees(cmath.phase(((1j * x - y) ** corners).sum())) / corners) % (360 // corners)


def _lacking(crosses: Sequence[Place], symmetry: str) -> int:
    """The images of crosses that lie on no cross, each counted once."""
    places = np.array([cross.image(*move) for move in [(1, 0), *_MOVES[symmetry]] for cross in crosses])
    repeated = np.tril(np.abs(places[:, None] - places) < 8, -1).any(axis=1)
    return int((~repeated).sum()) - len(crosses)
