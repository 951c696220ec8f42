"""Fits a line to each colour, looks at the colour where two lines meet, and tries to lift the beams off one by one."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, PAPER, WHITE, Colour, mix
from grip_datasets.errors import UnreadableError
from grip_datasets.records.facts import Value

from .shared.text import LETTERS, find_words, read_label
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, near, sample, yes_no

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "magenta")
LETTER_INSET = 16
_NUMBERS = [str(number) for number in range(1, 70)]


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
    halved = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST), np.uint8)
    found = [beam for name in COLOURS if (beam := _find_beam(halved, mix(NAMED[name], WHITE, 0.42)))]
    if len(found) == 2:  # a trellis has one colour for level beams and one for upright ones
        named = _read_trellis(pixels, [beam.face for beam in found])
    else:
        named = [(_read_letter(pixels, beam), beam) for beam in found]
    beams = dict(named)
    expect(len(beams) == len(named) > 1, "the beams are not named one each")
    covers = set()
    for (a, first), (b, second) in combinations(beams.items(), 2):
        if first.face != second.face and (spot := _meeting(first, second)):
            seen = sample(pixels, [(spot.real, spot.imag)])[0].astype(int)
            shows = [abs(seen - beam.face).max() < 12 for beam in (first, second)]
            expect(any(shows), "neither beam shows at a crossing")
            covers.add((a, b) if shows[0] else (b, a))
    return Weave(sorted(beams), covers)


def _meeting(first: Beam, second: Beam) -> complex | None:
    a, b, c, d = (complex(*end) for end in (first.start, first.end, second.start, second.end))
    area = ((b - a).conjugate() * (d - c)).imag
    if abs(area) <= 1000:
        return None
    shares = [((c - a).conjugate() * span).imag / area for span in (d - c, b - a)]
    return a + shares[0] * (b - a) if all(0 < share < 1 for share in shares) else None


def _read_trellis(pixels: Pixels, faces: list[Colour]) -> list[tuple[str, Beam]]:
    """From each number, walk the way that stays off the paper longest."""
    paper, ink = near(pixels, PAPER, 10), near(pixels, INK, 60)
    digits = np.zeros_like(ink)
    for glyph in blobs(ink, 15):
        if max(glyph.width, glyph.height) < 26:
            digits[glyph.top : glyph.bottom, glyph.left : glyph.right] |= glyph.mask
    beams = []
    for word in find_words(digits, 7):
        x, y = map(int, word.centre)
        rays = {(1, 0): paper[y, x:], (-1, 0): paper[y, x::-1], (0, 1): paper[y:, x], (0, -1): paper[y::-1, x]}
        length, way = max((int(ray.argmax()), way) for way, ray in rays.items())
        face = min(faces, key=lambda face: abs(pixels[word.top - 3, x].astype(int) - face).max())
        inner = word.left + 1, word.top + 1, word.right - 1, word.bottom - 1
        start = np.array(word.centre)
        name = read_label(pixels, inner, _NUMBERS, bold=True, background=face)
        beams.append((name, Beam(face, start, start + np.multiply(way, length))))
    return beams


def _find_beam(halved: Pixels, face: Colour) -> Beam | None:
    inside = cv2.erode(near(halved, face, 8), np.ones((2, 2), np.uint8))
    if cv2.countNonZero(inside) < 200:
        return None
    points = cv2.findNonZero(inside).reshape(-1, 2)
    direction, middle = cv2.fitLine(points, cv2.DIST_L2, 0, 0, 0).reshape(2, 2).astype(float)
    reach, middle = 2 * (points @ direction - middle @ direction), 2 * middle - 0.5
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


def _left_after_lifting(covers: set[tuple[str, str]]) -> set[tuple[str, str]]:
    while uppermost := {front for front, _ in covers} - {behind for _, behind in covers}:
        covers = {pair for pair in covers if pair[0] not in uppermost}
    return covers


def _can_be_lifted(covers: set[tuple[str, str]]) -> bool:
    return not _left_after_lifting(covers)


def _loop(covers: set[tuple[str, str]]) -> set[str]:
    """What stays when beams are lifted off the front, and then off the back."""
    left = _left_after_lifting({(behind, front) for front, behind in _left_after_lifting(covers)})
    beams = {beam for beam, _ in left}
    expect(len(beams) == len(left), "more than one loop")
    return beams


def _count_covering(covers: set[tuple[str, str]], beam: str) -> int:
    found = {beam}
    while more := {front for front, behind in covers if behind in found} - found:
        found |= more
    return len(found) - 1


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
        case "beams_in_loop":
            return _loop(weave.covers)
        case "beams_before_after_reversal":
            return _count_covering(weave.covers ^ named, given["beam"])
        case "open_crossings_and_loop":
            return {"crossings": len(weave.covers), "loop": _loop(weave.covers)}
        case "open_crossings_and_possible":
            return {"crossings": len(weave.covers), "possible": yes_no(_can_be_lifted(weave.covers))}
    raise KeyError(question_type)
