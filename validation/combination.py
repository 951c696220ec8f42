"""Finds the squares inside each outlined shape, then tries every placement of every piece on the target."""

from dataclasses import dataclass

import cv2

from grip_datasets.drawing.palette import INK, PAPER
from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.tiling import Occupancy, judge_fit, occupancy
from .shared.vision import Blob, Parameters, Pixels, blobs, expect, near, yes_no


@dataclass(frozen=True)
class Reading:
    target: Occupancy
    unmarked: Occupancy
    areas: dict[str, int]
    verdicts: dict[str, str]


def read(pixels: Pixels) -> Reading:
    panels = captioned_panels(pixels, ("Target", *OPTION_LETTERS))
    ((target, unmarked),) = _read_shapes(panels["Target"].pixels)
    expect(target.sum() == unmarked.sum() + 1, "the target needs one dot")
    sets = {letter: [piece for piece, _ in _read_shapes(panels[letter].pixels)] for letter in OPTION_LETTERS}
    verdicts = {letter: judge_fit(target, pieces, "wrong area", "needs a flip") for letter, pieces in sets.items()}
    expect(list(verdicts.values()).count("fits") == 1, "not exactly one set fits")
    areas = {letter: sum(int(piece.sum()) for piece in pieces) for letter, pieces in sets.items()}
    return Reading(target, unmarked, areas, verdicts)


def _read_shapes(pixels: Pixels) -> list[tuple[Occupancy, Occupancy]]:
    """Each shape's squares, and those of them that have no dot."""
    drawn = ~near(pixels, PAPER, 30)
    painted = drawn & ~near(pixels, INK, 90)
    every_square = [square.box for square in blobs(painted, 200)]
    shapes = []
    for shape in blobs(drawn, 200):
        squares = [box for box in every_square if _encloses(shape, box[0], box[1])]
        pitch = squares[0][2] - squares[0][0] + 2
        places = [(round((x - shape.box[0]) / pitch), round((y - shape.box[1]) / pitch)) for x, y, _, _ in squares]
        filled = occupancy(places)
        plain = filled.copy()
        for (left, top, right, bottom), place in zip(squares, places, strict=True):
            plain[place] = painted[(top + bottom) // 2, (left + right) // 2]
        shapes.append((filled, plain))
    return shapes


def _encloses(shape: Blob, x: int, y: int) -> bool:
    return shape.box[0] <= x < shape.box[2] and cv2.pointPolygonTest(shape.contour, (x, y), False) >= 0


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    fitting = next(letter for letter, verdict in reading.verdicts.items() if verdict == "fits")
    match question_type:
        case "target_cells":
            return int(reading.target.sum())
        case "edge_cells":
            lines = reading.target.sum(axis=1 if given["edge"].endswith("column") else 0)
            return int(lines[0 if given["edge"].startswith(("left", "top")) else -1])
        case "set_cells":
            return reading.areas[given["letter"]]
        case "fitting_set":
            return fitting
        case "set_verdict":
            return reading.verdicts[given["letter"]]
        case "connected_without_cell":
            return yes_no(len(blobs(reading.unmarked, 1, 4)) == 1)
        case "open_fitting_and_flipped":
            flipped = [letter for letter, verdict in reading.verdicts.items() if verdict == "needs a flip"]
            expect(len(flipped) <= 1, "two sets need a flip")
            return {"fitting_set": fitting, "needs_a_flip": flipped[0] if flipped else "none"}
        case "open_fitting_set":
            rejected = max(set(OPTION_LETTERS) - {fitting})
            return {"fitting_set": fitting, "rejected_set": f"{rejected} {reading.verdicts[rejected]}"}
    raise KeyError(question_type)
