"""Slides the ink of each candidate's outline over the tangle, a dot at a time, until all of it lies on ink."""

from collections import Counter
from dataclasses import dataclass, field

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.text import read_label
from .shared.vision import Floats, Mask, Parameters, Pixels, blobs, expect, near, sample, yes_no

_POINT_LETTERS = tuple("PQRSTUVX")
_CLEAR_OF_DOTS = 0.34  # of the dot spacing; nearer ink may be under a lettered point
_MOST_MISSED = 3


@dataclass(frozen=True)
class Candidate:
    ink: Floats  # points on the outline, from the top-left dot
    sides: int
    size: tuple[int, int]  # in dot spacings


@dataclass(frozen=True)
class Reading:
    pitch: float
    candidates: dict[str, Candidate]
    points: dict[str, Floats]
    hidden: str
    outline: Floats  # the hidden candidate's ink, where it lies in the tangle
    corner: tuple[float, float] = (0, 0)  # the tangle's top-left dot
    mirrored: list[tuple[str, Floats]] = field(default_factory=list)  # the mirror images in it, and their ink


def read(pixels: Pixels) -> Reading:
    panels = captioned_panels(pixels, ("Tangle", *OPTION_LETTERS))
    tangle = panels["Tangle"].pixels
    lattices = {letter: _find_dots(panels[letter].pixels) for letter in OPTION_LETTERS}
    pitch = float(np.ptp(lattices["A"][:, 0])) / 3
    candidates = {letter: _read_candidate(panels[letter].pixels, dots, pitch) for letter, dots in lattices.items()}
    points = {}
    for ring in blobs(near(tangle, NAMED["red"], 60), 60):
        x, y = (ring.left + ring.right) / 2, (ring.top + ring.bottom) / 2
        points[read_label(tangle, (x - 5, y - 5, x + 5, y + 6), _POINT_LETTERS, bold=True)] = np.array([x, y])
    dots = np.array([*_find_dots(tangle), *points.values()])
    expect(len(dots) == np.prod(np.rint(np.ptp(dots, axis=0) / pitch) + 1), "a dot or lettered point is missing")
    lines = cv2.dilate(near(tangle, INK, 70), np.ones((3, 3), np.uint8))
    found = [(letter, at) for letter, figure in candidates.items() for at in _places(figure.ink, dots, lines)]
    expect(len(found) == 1, f"{len(found)} figures are hidden")
    hidden, at = found[0]
    images = {letter: (figure.size[0] * pitch, 0) + figure.ink * (-1, 1) for letter, figure in candidates.items()}
    mirrored = [(letter, ink + spot) for letter, ink in images.items() for spot in _places(ink, dots, lines)]
    return Reading(pitch, candidates, points, hidden, candidates[hidden].ink + at, tuple(dots.min(axis=0)), mirrored)


def _find_dots(pixels: Pixels) -> Floats:
    return np.array([dot.centre for dot in blobs(near(pixels, NAMED["blue"], 40), 10)])


def _read_candidate(pixels: Pixels, lattice: Floats, pitch: float) -> Candidate:
    ink = cv2.findNonZero(near(pixels, INK, 30)).reshape(-1, 2) + (0.5 - lattice.min(axis=0))
    dots = np.rint(ink / pitch)
    x, y = (ink / pitch - dots).T
    clear = x * x + y * y > _CLEAR_OF_DOTS**2
    # A corner is a dot that two steps of the outline leave in directions that are not opposite.
    own = clear & (np.maximum(abs(x), abs(y)) < 0.42)
    headings = np.rint(np.arctan2(x[own], y[own]) / (np.pi / 4)) % 4
    steps = set(zip(*dots[own].T.tolist(), headings.tolist(), strict=True))
    lines = Counter((column, row) for column, row, _ in steps)
    width, height = (int(max(places) - min(places)) for places in zip(*lines, strict=True))
    return Candidate(ink[clear], sum(count > 1 for count in lines.values()), (width, height))


def _places(ink: Floats, dots: Floats, lines: Mask) -> list[Floats]:
    for part in (ink[::12], ink):  # a sample of the ink rules out most dots cheaply
        if len(dots):
            # As complex numbers, points add up several times faster than as pairs.
            spots = (dots.view(complex) + part @ (1, 1j))[..., None].view(float)
            dots = dots[(sample(lines, spots) < 128).sum(axis=1) <= _MOST_MISSED]
    return list(dots)


def _highest_dot(reading: Reading, ink: Floats) -> tuple[int, int]:
    places = (ink - reading.corner) / reading.pitch
    dots = np.rint(places)
    row, column = min(dots[abs(places - dots).max(axis=1) < 0.42][:, ::-1].astype(int).tolist())
    return column + 1, row + 1


def _passes(reading: Reading, spot: Floats, reach: float) -> bool:
    return bool(np.hypot(*(reading.outline - spot).T).min() < reach * reading.pitch)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    match question_type:
        case "candidate_sides":
            return reading.candidates[given["letter"]].sides
        case "larger_candidate":
            axis = ("wider", "taller").index(given["measure"])
            return max(given["first"], given["second"], key=lambda letter: reading.candidates[letter].size[axis])
        case "hidden_candidate" | "open_hidden_candidate":
            return reading.hidden
        case "points_on_figure":
            return {letter for letter, spot in reading.points.items() if _passes(reading, spot, 0.5)}
        case "hidden_place":
            return _highest_dot(reading, reading.outline)
        case "mirrored_candidate" | "mirrored_place":
            expect(len(reading.mirrored) == 1, f"{len(reading.mirrored)} mirror images are hidden")
            letter, ink = reading.mirrored[0]
            return letter if question_type == "mirrored_candidate" else _highest_dot(reading, ink)
        case "whole_after_erasing":
            # Off the middle, where a diagonal of the outline might merely cross the line.
            spot = 0.62 * reading.points[given["first"]] + 0.38 * reading.points[given["second"]]
            return yes_no(not _passes(reading, spot, 0.07))
    raise KeyError(question_type)
