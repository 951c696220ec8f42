"""Looks for ink between neighbouring dots, then slides each candidate's outline over the tangle, a dot at a time."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.text import read_label
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, near, sample, yes_no

Dot = tuple[int, int]  # column and row, from 1

_POINT_LETTERS = tuple("PQRSTUVX")
_WAYS = {"-": 1 + 0j, "|": 1j, "\\": 1 + 1j, "/": -1 + 1j}
_SHARES = (0.38, 0.62)  # of a step: clear of a lettered point, and of a diagonal that crosses it


@dataclass(frozen=True)
class Reading:
    NOTATION = (
        "A tangle of lines on a square lattice of dots, and four candidate polygons drawn at the same scale. For each "
        "dot, `tangle` gives the lines that leave it for a neighbour: - to the right, | downward, \\ down and to the "
        "right, / down and to the left, or . for none of these. A dot is [column, row], from 1 at the top left. Each "
        "candidate is its corners in order, on a lattice of its own. `lettered_points` are dots of the tangle."
    )

    tangle: Grid
    candidates: dict[str, list[Dot]]
    lettered_points: dict[str, Dot] = field(default_factory=dict)

    @cached_property
    def steps(self) -> dict[complex, set[complex]]:
        """For each of the eight ways, the dots that a line leaves by it."""
        steps = {}
        for symbol, way in _WAYS.items():
            rows = enumerate(self.tangle.rows, 1)
            steps[way] = {complex(x, y) for y, row in rows for x, lines in enumerate(row, 1) if symbol in lines}
            steps[-way] = {dot + way for dot in steps[way]}
        return steps

    @cached_property
    def hidden(self) -> tuple[str, list[complex]]:
        return _search(self, mirrored=False)


def read(pixels: Pixels) -> Reading:
    panels = captioned_panels(pixels, ("Tangle", *OPTION_LETTERS))
    tangle = panels["Tangle"].pixels
    lattices = {letter: _find_dots(panels[letter].pixels) for letter in OPTION_LETTERS}
    pitch = float(np.ptp(lattices["A"][:, 0])) / 3
    candidates = {letter: _corners(_lines(panels[letter].pixels, dots, pitch)) for letter, dots in lattices.items()}
    points = {}
    for ring in blobs(near(tangle, NAMED["red"], 60), 60):
        x, y = (ring.left + ring.right) / 2, (ring.top + ring.bottom) / 2
        points[read_label(tangle, (x - 5, y - 5, x + 5, y + 6), _POINT_LETTERS, bold=True)] = np.array([x, y])
    dots = np.array([*_find_dots(tangle), *points.values()])
    symbols = np.full(1, "")
    for symbol, drawn in zip(_WAYS, _lines(tangle, dots, pitch), strict=True):
        symbols = np.char.add(symbols, np.where(drawn, symbol, ""))
    places = {letter: np.rint((points[letter] - dots.min(axis=0)) / pitch) + 1 for letter in sorted(points)}
    lettered = {letter: (int(x), int(y)) for letter, (x, y) in places.items()}
    return Reading(Grid.of(np.where(symbols == "", ".", symbols).tolist()), candidates, lettered)


def _find_dots(pixels: Pixels) -> Floats:
    return np.array([dot.centre for dot in blobs(near(pixels, NAMED["blue"], 40), 10)])


def _lines(pixels: Pixels, dots: Floats, pitch: float) -> NDArray[np.bool_]:
    """Whether a line leaves each dot, by way, row and column."""
    spans = np.ptp(dots, axis=0)
    columns, rows = (np.rint(spans / pitch) + 1).astype(int)
    expect(len(dots) == columns * rows, "a dot or lettered point is missing")
    lattice = np.arange(columns) + 1j * np.arange(rows)[:, None]
    places = lattice + np.multiply.outer(_SHARES, list(_WAYS.values()))[..., None, None]
    spots = np.stack([places.real, places.imag], axis=-1) * spans / (columns - 1, rows - 1) + dots.min(axis=0)
    ink = cv2.dilate(near(pixels, INK, 70), np.ones((3, 3), np.uint8))
    inked = (sample(ink, spots.reshape(-1, columns, 2)) > 128).reshape(places.shape)
    within = (places.real >= 0) & (places.real <= columns - 1) & (places.imag <= rows - 1)
    first, second = inked & within
    expect((first == second).all(), "a line stops between two dots")
    return np.asarray(first)


def _corners(lines: NDArray[np.bool_]) -> list[Dot]:
    beside: dict[complex, list[complex]] = {}
    for way, drawn in zip(_WAYS.values(), lines, strict=True):
        for row, column in np.argwhere(drawn).tolist():
            dot = complex(column + 1, row + 1)
            beside.setdefault(dot, []).append(dot + way)
            beside.setdefault(dot + way, []).append(dot)
    expect(beside and all(len(pair) == 2 for pair in beside.values()), "a candidate is not one outline")
    ring = [min(beside, key=lambda dot: (dot.imag, dot.real))]
    while onward := [dot for dot in beside[ring[-1]] if dot not in ring]:
        ring.append(onward[0])
    return [(int(dot.real), int(dot.imag)) for dot in ring if sum(beside[dot]) != 2 * dot]


def _outline(corners: list[complex]) -> list[complex]:
    """Every dot on the way round, and the first again."""
    dots = corners[:1]
    for corner in (*corners[1:], corners[0]):
        while gap := corner - dots[-1]:
            dots.append(dots[-1] + complex(np.sign(gap.real), np.sign(gap.imag)))
    return dots


def _search(reading: Reading, *, mirrored: bool) -> tuple[str, list[complex]]:
    """The one candidate that is drawn, and its outline in the tangle."""
    found = []
    for letter, corners in reading.candidates.items():
        outline = _outline([complex(-x if mirrored else x, y) for x, y in corners])
        shifts = {dot - outline[0] for dot in reading.steps[outline[1] - outline[0]]}
        for start, end in pairwise(outline):
            shifts = {shift for shift in shifts if start + shift in reading.steps[end - start]}
        found += [(letter, [dot + shift for dot in outline]) for shift in shifts]
    expect(len(found) == 1, f"{len(found)} {'mirror images' if mirrored else 'figures'} are hidden")
    return found[0]


def _highest_dot(outline: list[complex]) -> Dot:
    row, column = min((int(dot.imag), int(dot.real)) for dot in outline)
    return column, row


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    hidden, outline = reading.hidden
    points = {letter: complex(*dot) for letter, dot in reading.lettered_points.items()}
    match question_type:
        case "candidate_sides":
            return len(reading.candidates[given["letter"]])
        case "larger_candidate":
            axis = ("wider", "taller").index(given["measure"])
            sizes = {letter: np.ptp(reading.candidates[letter], axis=0) for letter in (given["first"], given["second"])}
            return max(sizes, key=lambda letter: sizes[letter][axis])
        case "hidden_candidate" | "open_hidden_candidate":
            return hidden
        case "points_on_figure":
            return {letter for letter, dot in points.items() if dot in outline}
        case "hidden_place":
            return _highest_dot(outline)
        case "mirrored_candidate":
            return _search(reading, mirrored=True)[0]
        case "mirrored_place":
            return _highest_dot(_search(reading, mirrored=True)[1])
        case "whole_after_erasing":
            return yes_no({points[given["first"]], points[given["second"]]} not in map(set, pairwise(outline)))
    raise KeyError(question_type)
