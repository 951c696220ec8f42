"""Fits a line to each colour, looks at the colour where two lines meet, and tries to lift the beams off one by one."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, WHITE, mix
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, expect, sample, yes_no
from .beams import find_beam, meeting
from .heap import read_letter
from .trellis import read_trellis

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "magenta")


@dataclass(frozen=True)
class Weave:
    NOTATION = (
        "Straight beams, each with a letter or number at one end. `crossings` has a pair for each place where two "
        "beams cross: first the beam in front, and then the beam behind it."
    )

    beams: list[str]
    crossings: list[tuple[str, str]]


def read(pixels: Pixels) -> Weave:
    halved = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST), np.uint8)
    found = [beam for name in COLOURS if (beam := find_beam(halved, mix(NAMED[name], WHITE, 0.42)))]
    if len(found) == 2:  # a trellis has one colour for level beams and one for upright ones
        named = read_trellis(pixels, [beam.face for beam in found])
    else:
        named = [(read_letter(pixels, beam), beam) for beam in found]
    beams = dict(named)
    expect(len(beams) == len(named) > 1, "the beams are not named one each")
    covers = set()
    for (a, first), (b, second) in combinations(beams.items(), 2):
        if first.face != second.face and (spot := meeting(first, second)):
            seen = sample(pixels, [(spot.real, spot.imag)])[0].astype(int)
            shows = [abs(seen - beam.face).max() < 12 for beam in (first, second)]
            expect(any(shows), "neither beam shows at a crossing")
            covers.add((a, b) if shows[0] else (b, a))
    names = sorted(beams, key=lambda name: (len(name), name))
    return Weave(names, sorted(covers, key=lambda pair: sorted(map(names.index, pair))))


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
    covers = set(weave.crossings)
    named = {(given["first"], given["second"]), (given["second"], given["first"])} if given else set()
    expect(not named or named & covers, "the named beams do not cross")
    match question_type:
        case "beam_count":
            return len(weave.beams)
        case "beam_in_front":
            return (named & covers).pop()[0]
        case "crossing_count":
            return len(covers)
        case "is_possible":
            return yes_no(_can_be_lifted(covers))
        case "possible_after_reversal":
            return yes_no(_can_be_lifted(covers ^ named))
        case "beams_in_loop":
            return _loop(covers)
        case "beams_before_after_reversal":
            return _count_covering(covers ^ named, given["beam"])
        case "open_crossings_and_loop":
            return {"crossings": len(covers), "loop": _loop(covers)}
        case "open_crossings_and_possible":
            return {"crossings": len(covers), "possible": yes_no(_can_be_lifted(covers))}
    raise KeyError(question_type)
