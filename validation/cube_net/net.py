"""Reads the letter in each square, and pairs opposite faces by the shape of the path between them."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from grip_datasets.drawing.palette import NIGHT, WHITE
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.text import read_label
from ..shared.vision import Parameters, Pixels, blobs, expect, near, yes_no

Net = dict[str, complex]  # each letter's column and row

LETTERS = tuple("ABCDEF")
FACE = (44, 78, 132)
STEPS = (1, -1, 1j, -1j)


@dataclass(frozen=True)
class Sheet:
    NOTATION = (
        "A flat net of six lettered squares, laid out on a grid in which . is no square. Squares that share a side are "
        "joined by a dashed fold line."
    )

    squares: Grid


def read(pixels: Pixels) -> Sheet:
    sheets = blobs(~near(pixels, NIGHT, 20), 500)
    expect(len(sheets) == 1, "not one net")
    (left, top, right, bottom), side = sheets[0].box, math.sqrt(sheets[0].area / 6)
    net = {}
    for glyph in blobs(near(pixels, WHITE, 40), 40):
        letter = read_label(pixels, glyph.box, LETTERS, bold=True, ink=WHITE, background=FACE)
        x, y = glyph.centre
        net[letter] = complex((x - left) // side, (y - top) // side)
    expect(len(set(net.values())) == 6, "not six lettered squares")
    letter_at = {cell: letter for letter, cell in net.items()}
    columns, rows = range(round((right - left) / side)), range(round((bottom - top) / side))
    return Sheet(Grid.of([letter_at.get(complex(x, y), ".") for x in columns] for y in rows))


def _opposite(net: Net, face: str) -> str:
    """Opposite faces hang from the two sides of one straight strip: step onto it, along it, and off the far side."""
    letter_at = {cell: letter for letter, cell in net.items()}
    found = set()
    for step in STEPS:
        for sideways in (step * 1j, step * -1j):
            on_strip = net[face] + step
            while on_strip in letter_at:
                if on_strip + step in letter_at:
                    found.add(letter_at[on_strip + step])
                on_strip += sideways
    expect(len(found) == 1, "the net does not fold into a cube")
    return found.pop()


def _neighbours(net: Net, face: str) -> set[str]:
    return {letter for letter, cell in net.items() if cell - net[face] in STEPS}


def answer(sheet: Sheet, question_type: str, given: Parameters) -> Value:
    net = {face: complex(x, y) for y, row in enumerate(sheet.squares.rows) for x, face in enumerate(row) if face != "."}
    match question_type:
        case "longest_strip":  # no row or column of a cube net has a gap
            lines = Counter(line for cell in net.values() for line in (("column", cell.real), ("row", cell.imag)))
            return max(lines.values())
        case "flat_neighbours":
            return _neighbours(net, given["face"])
        case "opposite_face":
            return _opposite(net, given["face"])
        case "meet_at_corner":
            return yes_no(all(_opposite(net, a) != b for a, b in combinations(given["faces"], 2)))
        case "opposite_after_swap":
            face, other = given["face"], given["other"]
            return _opposite(net | {face: net[other], other: net[face]}, face)
        case "open_neighbours_and_opposite":
            return {"flat_neighbours": _neighbours(net, given["face"]), "opposite_face": _opposite(net, given["face"])}
    raise KeyError(question_type)
