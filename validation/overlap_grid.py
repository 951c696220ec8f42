"""Finds the framed cells. In each, the icon in front is the one whose outline runs over the other's fill."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, WHITE, mix
from grip_datasets.records.facts import Box, Boxes, Value

from .shared.text import LETTERS, find_words, read_label
from .shared.vision import Parameters, Pixels, crop, expect, near, yes_no

_HEADER = 32
_LABELS = ("Reference", *LETTERS, *(f"{row}{column}" for row in LETTERS[:6] for column in range(1, 10)))


@dataclass(frozen=True)
class Cell:
    frame: Box
    in_front: str
    behind: str


@dataclass(frozen=True)
class Sheet:
    NOTATION = (
        "Framed cells by their labels, each with the same two icons, one partly hiding the other. Icons are named by "
        "colour. `frame` is the cell's box in pixels, as [left, top, right, bottom] from the picture's top left."
    )

    cells: dict[str, Cell]


def read(pixels: Pixels) -> Sheet:
    frames = _find_frames(pixels)
    boxes = {_label(pixels, box): box for box in frames}
    expect("Reference" in boxes and len(boxes) == len(frames), "no Reference cell, or a letter twice")
    reference = crop(pixels, boxes["Reference"])
    areas = {name: cv2.countNonZero(near(reference, mix(NAMED[name], WHITE, 0.35), 6)) for name in NAMED}
    *_, third, second, first = sorted(areas, key=areas.__getitem__)
    expect(areas[second] > 2 * areas[third] + 40, "not two icons")
    return Sheet({label: Cell(box, *_layers(crop(pixels, box), [first, second])) for label, box in boxes.items()})


def _find_frames(pixels: Pixels) -> list[Box]:
    """From the top down, and then from the left."""
    rims, _ = cv2.findContours(near(pixels, INK), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outer = (cv2.boundingRect(rim) for rim in rims if cv2.contourArea(rim, oriented=True) <= 0)
    frames = ((x, y, x + width, y + height) for x, y, width, height in outer if width > 100 and height > 100)
    return sorted(frames, key=lambda box: (box[1], box[0]))


def _label(pixels: Pixels, box: Box) -> str:
    header = crop(pixels, (box[0] + 6, box[1] + 6, box[2] - 6, box[1] + _HEADER))
    words = find_words(near(header, INK, 100), gap=8)
    expect(len(words) == 1, "a cell without one label")
    return read_label(header, words[0].box, _LABELS, bold=True, background=WHITE)


def _layers(cell: Pixels, colours: list[str]) -> tuple[str, str]:
    """In front and behind."""

    def outline_over(name: str, other: str) -> int:
        fill = near(cell, mix(NAMED[other], WHITE, 0.35), 6)
        x, y, width, height = cv2.boundingRect(fill)
        box = x, y, x + width, y + height
        outline = cv2.dilate(near(crop(cell, box, 2), mix(NAMED[name], INK, 0.5), 6), np.ones((5, 5), np.uint8))
        return cv2.countNonZero(outline & crop(fill, box, 2))

    a, b = outline_over(*colours), outline_over(*reversed(colours))
    expect(max(a, b) > 3 * min(a, b) + 8, "neither icon is plainly in front")
    return colours[a < b], colours[a >= b]


def answer(sheet: Sheet, question_type: str, given: Parameters) -> Value:
    cells = dict(sheet.cells)
    front = cells.pop("Reference").in_front
    matching = [letter for letter, cell in cells.items() if cell.in_front == front]
    match question_type:
        case "cell_count":
            return len(cells)
        case "cell_matches":
            return yes_no(cells[given["cell"]].in_front == front)
        case "match_count":
            return len(matching)
        case "match_boxes":
            return Boxes(tuple(cells[letter].frame for letter in matching), len(matching))
        case "matches_after_reversing":
            return len(set(matching) ^ set(given["cells"]))
        case "matches_after_reversal":
            return len(matching) + sum(-1 if given[name] in matching else 1 for name in ("first", "second"))
        case "open_matching_cells":
            return set(matching)
    raise KeyError(question_type)
