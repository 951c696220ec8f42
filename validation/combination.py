"""Finds the squares inside each outlined shape, then tries every placement of every piece on the target."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, PAPER
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.tiling import judge_fit, occupancy
from .shared.vision import Blob, Parameters, Pixels, blobs, expect, near, yes_no


@dataclass(frozen=True)
class Reading:
    NOTATION = (
        "A target and four lettered sets of pieces, all made of equal squares and shown as they are drawn. # is a "
        "square, o is the square with a dot, and . is no square. Each set's pieces are listed from left to right."
    )

    target: Grid
    sets: dict[str, list[Grid]]

    @cached_property
    def verdicts(self) -> dict[str, str]:
        verdicts = {
            letter: judge_fit(self.target.mask, [piece.mask for piece in pieces], "wrong area", "needs a flip")
            for letter, pieces in self.sets.items()
        }
        expect(list(verdicts.values()).count("fits") == 1, "not exactly one set fits")
        return verdicts


def read(pixels: Pixels) -> Reading:
    panels = captioned_panels(pixels, ("Target", *OPTION_LETTERS))
    (target,) = _read_shapes(panels["Target"].pixels)
    expect((target.cells == "o").sum() == 1, "the target needs one dot")
    return Reading(target, {letter: _read_shapes(panels[letter].pixels) for letter in OPTION_LETTERS})


def _read_shapes(pixels: Pixels) -> list[Grid]:
    """From left to right."""
    drawn = ~near(pixels, PAPER, 30)
    painted = drawn & ~near(pixels, INK, 90)
    every_square = [square.box for square in blobs(painted, 200)]
    shapes = []
    for shape in sorted(blobs(drawn, 200), key=lambda shape: shape.left):
        squares = [box for box in every_square if _encloses(shape, box[0], box[1])]
        pitch = squares[0][2] - squares[0][0] + 2
        places = [(round((x - shape.box[0]) / pitch), round((y - shape.box[1]) / pitch)) for x, y, _, _ in squares]
        symbols = np.where(occupancy(places), "#", ".")
        for (left, top, right, bottom), place in zip(squares, places, strict=True):
            symbols[place] = "#" if painted[(top + bottom) // 2, (left + right) // 2] else "o"
        shapes.append(Grid.of(symbols.T.tolist()))
    return shapes


def _encloses(shape: Blob, x: int, y: int) -> bool:
    return shape.box[0] <= x < shape.box[2] and cv2.pointPolygonTest(shape.contour, (x, y), False) >= 0


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    fitting = next(letter for letter, verdict in reading.verdicts.items() if verdict == "fits")
    match question_type:
        case "target_cells":
            return int(reading.target.mask.sum())
        case "edge_cells":
            lines = reading.target.mask.sum(axis=0 if given["edge"].endswith("column") else 1)
            return int(lines[0 if given["edge"].startswith(("left", "top")) else -1])
        case "set_cells":
            return sum(int(piece.mask.sum()) for piece in reading.sets[given["letter"]])
        case "fitting_set":
            return fitting
        case "set_verdict":
            return reading.verdicts[given["letter"]]
        case "connected_without_cell":
            return yes_no(len(blobs(np.asarray(reading.target.cells == "#"), 1, 4)) == 1)
        case "open_fitting_and_flipped":
            flipped = [letter for letter, verdict in reading.verdicts.items() if verdict == "needs a flip"]
            expect(len(flipped) <= 1, "two sets need a flip")
            return {"fitting_set": fitting, "needs_a_flip": flipped[0] if flipped else "none"}
        case "open_fitting_set":
            rejected = max(set(OPTION_LETTERS) - {fitting})
            return {"fitting_set": fitting, "rejected_set": f"{rejected} {reading.verdicts[rejected]}"}
    raise KeyError(question_type)
