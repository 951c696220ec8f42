"""Fits a line to each mirror and casts a ray across the picture. Positions come from the nearest printed number."""

from dataclasses import dataclass, replace

import numpy as np

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value

from .shared.text import find_words, read_label
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, fit_line, near, yes_no

_NUMBERS = tuple(str(number) for number in range(1, 13))
_OUTWARD = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}
_MOST_REFLECTIONS = 400


@dataclass(frozen=True)
class Reading:
    columns: dict[int, float]  # where each printed number lies along its edge
    rows: dict[int, float]
    mirrors: Floats
    slants: Floats  # a unit vector along each mirror
    source: Floats
    heading: Floats

    @property
    def pitch(self) -> float:
        return (max(self.rows.values()) - min(self.rows.values())) / (len(self.rows) - 1)


def read(pixels: Pixels) -> Reading:
    ink = near(pixels, INK, 110)
    frame = max(blobs(near(pixels, INK, 30)), key=lambda part: part.width)
    columns, rows = {}, {}
    for word in find_words(ink[: frame.top - 4], 8):
        columns[int(read_label(pixels, word.box, _NUMBERS))] = word.centre[0]
    for word in find_words(np.ascontiguousarray(ink[:, : frame.left - 4]), 8):
        rows[int(read_label(pixels, word.box, _NUMBERS))] = word.centre[1]
    expect(list(rows) == sorted(columns) == list(range(1, len(rows) + 1)), "the numbers do not run from 1")
    fits = [fit_line(mirror.points()) for mirror in blobs(near(pixels, NAMED["blue"], 40), 40)]
    (arrow,) = blobs(near(pixels, NAMED["red"], 40), 40)
    # The head makes an arrow heavier toward its tip.
    middle = np.array([arrow.left + arrow.right, arrow.top + arrow.bottom]) / 2
    heading = np.sign(arrow.centre - middle) * (arrow.width > arrow.height, arrow.width < arrow.height)
    return Reading(columns, rows, np.array([at for at, _ in fits]), np.array([way for _, way in fits]), middle, heading)


def _mirror_in(reading: Reading, given: Parameters) -> int:
    gaps = np.hypot(*(reading.mirrors - (reading.columns[given["column"]], reading.rows[given["row"]])).T)
    expect(gaps.min() < reading.pitch / 4, "the named cell has no mirror")
    return int(gaps.argmin())


def _cast(reading: Reading, slants: Floats) -> tuple[list[int], dict[str, Value]]:
    """The mirrors struck, in order, and where the ray leaves."""
    at, heading, struck = reading.source, reading.heading, []
    while True:
        ahead, aside = (reading.mirrors - at) @ heading, (reading.mirrors - at) @ (heading[1], -heading[0])
        in_way = np.flatnonzero((ahead > reading.pitch / 4) & (np.abs(aside) < reading.pitch / 4))
        if not len(in_way):
            break
        struck.append(int(in_way[ahead[in_way].argmin()]))
        expect(len(struck) < _MOST_REFLECTIONS, "the beam never leaves")
        slant = slants[struck[-1]]
        at, heading = reading.mirrors[struck[-1]], np.rint(2 * (heading @ slant) * slant - heading)
    edge = max(_OUTWARD, key=lambda edge: float(heading @ _OUTWARD[edge]))
    numbers, place = (reading.columns, at[0]) if edge in ("top", "bottom") else (reading.rows, at[1])
    return struck, {"exit_edge": edge, "exit_position": min(numbers, key=lambda n: abs(numbers[n] - place))}


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    struck, leaves = _cast(reading, reading.slants)
    match question_type:
        case "mirror_count":
            return len(reading.mirrors)
        case "strikes_mirror":
            return yes_no(_mirror_in(reading, given) in struck)
        case "reflection_count":
            return len(struck)
        case "exit":
            return leaves
        case "exit_after_flip":
            slants = reading.slants.copy()
            slants[_mirror_in(reading, given), 0] *= -1
            return _cast(reading, slants)[1]
        case "exit_after_adding":
            centre = (reading.columns[given["column"]], reading.rows[given["row"]])
            expect(np.hypot(*(reading.mirrors - centre).T).min() > reading.pitch / 2, "the named cell is not empty")
            slant = np.array([1, -1 if given["diagonal"].startswith("lower-left") else 1]) / np.sqrt(2)
            added = replace(reading, mirrors=np.vstack([reading.mirrors, centre]))
            return _cast(added, np.vstack([reading.slants, slant]))[1]
        case "open_reflections_and_exit":
            return {"reflections": len(struck)} | leaves
        case "open_exit_and_mirrors_beside":
            expect(not struck, "the beam is not straight")
            aside = np.abs((reading.mirrors - reading.source) @ reading.heading[::-1])
            return leaves | {"mirrors_beside_path": int((aside < 1.5 * reading.pitch).sum())}
    raise KeyError(question_type)
