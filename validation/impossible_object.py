"""Fits a line to each colour, looks at the colour where two lines meet, and tries to lift the beams off one by one."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, WHITE, Colour, mix
from grip_datasets.errors import UnreadableError
from grip_datasets.records.facts import Value

from .shared.text import LETTERS, read_label
from .shared.vision import Floats, Parameters, Pixels, expect, fit_line, near, sample, yes_no

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "magenta")
LETTER_INSET = 16


@dataclass(frozen=True)
class Beam:
    face: Colour
    start: Floats
    end: Floats


@dataclass(frozen=True)
class Weave:
    letters: list[str]
    covers: set[tuple[str, str]]  # in front, behind


def read(pixels: Pixels) -> Weave:
    halved = np.ascontiguousarray(pixels[::2, ::2])
    found = [beam for name in COLOURS if (beam := _find_beam(halved, mix(NAMED[name], WHITE, 0.42)))]
    beams = {_read_letter(pixels, beam): beam for beam in found}
    expect(len(beams) == len(found) > 1, "the beams are not lettered one each")
    covers = set()
    for (a, first), (b, second) in combinations(beams.items(), 2):
        spans = np.column_stack([first.end - first.start, second.start - second.end])
        shares = np.linalg.lstsq(spans, second.start - first.start)[0]
        if abs(np.linalg.det(spans)) > 1000 and ((shares > 0) & (shares < 1)).all():
            seen = sample(pixels, [first.start + shares[0] * spans[:, 0]])[0].astype(int)
            shows = [abs(seen - beam.face).max() < 12 for beam in (first, second)]
            expect(any(shows), "neither beam shows at a crossing")
            covers.add((a, b) if shows[0] else (b, a))
    return Weave(sorted(beams), covers)


def _find_beam(halved: Pixels, face: Colour) -> Beam | None:
    inside = cv2.erode(near(halved, face, 8), np.ones((2, 2), np.uint8))
    if cv2.countNonZero(inside) < 200:
        return None
    points = 2.0 * cv2.findNonZero(inside).reshape(-1, 2) - 0.5
    middle, direction = fit_line(points)
    reach = (points - middle) @ direction
    return Beam(face, middle + reach.min() * direction, middle + reach.max() * direction)


def _read_letter(pixels: Pixels, beam: Beam) -> str:
    inward = (beam.end - beam.start) / np.linalg.norm(beam.end - beam.start) * LETTER_INSET
    for x, y in np.array([beam.start + inward, beam.end - inward]).astype(int).tolist():
        window = pixels[y - 16 : y + 17, x - 16 : x + 17].copy()
        # The letter is whatever the face encloses.
        outlines, _ = cv2.findContours(near(window, beam.face, 12), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        within = np.zeros(window.shape[:2], np.uint8)
        cv2.fillConvexPoly(within, cv2.convexHull(max(outlines, key=cv2.contourArea)), 1)
        window[cv2.erode(within, np.ones((3, 3), np.uint8)) == 0] = beam.face
        if cv2.countNonZero(near(window, INK, 40)) > 20:
            return read_label(window, (0, 0, 33, 33), LETTERS, bold=True, background=beam.face)
    raise UnreadableError("a beam has no letter")


def _can_be_lifted(covers: set[tuple[str, str]]) -> bool:
    while uppermost := {front for front, _ in covers} - {behind for _, behind in covers}:
        covers = {pair for pair in covers if pair[0] not in uppermost}
    return not covers


def answer(weave: Weave, question_type: str, given: Parameters) -> Value:
    named = {(given["first"], given["second"]), (given["second"], given["first"])} if given else set()
    expect(not named or named & weave.covers, "the named beams do not cross")
    match question_type:
        case "beam_count":
            return len(weave.letters)
        case "beam_in_front":
            return (named & weave.covers).pop()[0]
        case "crossing_count":
            return len(weave.covers)
        case "is_possible":
            return yes_no(_can_be_lifted(weave.covers))
        case "possible_after_reversal":
            return yes_no(_can_be_lifted(weave.covers ^ named))
        case "open_crossings_and_possible":
            return {"crossings": len(weave.covers), "possible": yes_no(_can_be_lifted(weave.covers))}
    raise KeyError(question_type)
