"""Slides the ink of each candidate's outline over the tangle, a dot at a time, until all of it lies on ink."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.text import read_label
from .shared.vision import Floats, Mask, Parameters, Pixels, blobs, expect, near, sample, yes_no

_POINT_LETTERS = tuple("PQRST")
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


def read(pixels: Pixels) -> Reading:
    panels = captioned_panels(pixels, ("Tangle", *OPTION_LETTERS))
    tangle = panels["Tangle"].pixels
    pitch = float(np.ptp(_find_dots(panels["A"].pixels)[:, 0])) / 3
    candidates = {letter: _read_candidate(panels[letter].pixels, pitch) for letter in OPTION_LETTERS}
    points = {}
    for ring in blobs(near(tangle, NAMED["red"], 60), 60):
        x, y = (ring.left + ring.right) / 2, (ring.top + ring.bottom) / 2
        points[read_label(tangle, (x - 5, y - 5, x + 5, y + 6), _POINT_LETTERS, bold=True)] = np.array([x, y])
    expect(len(points) == len(_POINT_LETTERS), "a lettered point is missing")
    dots = np.concatenate([_find_dots(tangle), list(points.values())])
    lines = cv2.dilate(near(tangle, INK, 70), np.ones((3, 3), np.uint8))
    found = [(letter, at) for letter, figure in candidates.items() for at in _places(figure, dots, lines)]
    expect(len(found) == 1, f"{len(found)} figures are hidden")
    hidden, at = found[0]
    return Reading(pitch, candidates, points, hidden, candidates[hidden].ink + at)


def _find_dots(pixels: Pixels) -> Floats:
    return np.array([dot.centre for dot in blobs(near(pixels, NAMED["blue"], 40), 10)])


def _read_candidate(pixels: Pixels, pitch: float) -> Candidate:
    ink = np.argwhere(near(pixels, INK, 30))[:, ::-1] + 0.5 - _find_dots(pixels).min(axis=0)
    ink = ink[np.hypot(*(ink / pitch - np.rint(ink / pitch)).T) > _CLEAR_OF_DOTS]
    # A corner is a dot that two steps of the outline leave in directions that are not opposite.
    dots = np.rint(ink / pitch)
    headings = np.rint(np.arctan2(*(ink / pitch - dots).T) / (np.pi / 4)).astype(int) % 8
    own = np.abs(ink / pitch - dots).max(axis=1) < 0.42
    leaving: dict[tuple[float, float], set[int]] = {}
    for (x, y), heading in zip(dots[own].tolist(), headings[own].tolist(), strict=True):
        leaving.setdefault((x, y), set()).add(heading % 4)
    width, height = np.ptp(list(leaving), axis=0).astype(int).tolist()
    return Candidate(ink, sum(len(lines) > 1 for lines in leaving.values()), (width, height))


def _places(candidate: Candidate, dots: Floats, lines: Mask) -> list[Floats]:
    missed = (sample(lines, dots[:, None] + candidate.ink) < 128).sum(axis=1)
    return list(dots[missed <= _MOST_MISSED])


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
        case "whole_after_erasing":
            # Off the middle, where a diagonal of the outline might merely cross the line.
            spot = 0.62 * reading.points[given["first"]] + 0.38 * reading.points[given["second"]]
            return yes_no(not _passes(reading, spot, 0.07))
    raise KeyError(question_type)
