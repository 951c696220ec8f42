"""Fits a line to each mirror and casts a ray across the picture. Positions come from the nearest printed number."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from .shared.numbered_grid import find_frame, read_numbers
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, near, yes_no

_OUTWARD = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}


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

    @cached_property
    def beam(self) -> tuple[list[int], dict[str, Value]]:
        return _cast(self, self.slants)


def read(pixels: Pixels) -> Reading:
    (arrow,) = blobs(near(pixels, NAMED["red"], 40), 40)
    # The head makes an arrow heavier toward its tip.
    middle = np.array([arrow.left + arrow.right, arrow.top + arrow.bottom]) / 2
    heading = np.sign(arrow.centre - middle) * (arrow.width > arrow.height, arrow.width < arrow.height)
    # The arrow may stand in place of a number, so the numbers are read from edges that it does not enter by.
    frame = find_frame(pixels)
    columns = read_numbers(pixels, frame, "bottom" if heading[1] > 0 else "top")
    rows = read_numbers(pixels, frame, "right" if heading[0] > 0 else "left")
    expect(len(rows) == len(columns), "the grid is not square")
    mirrors = blobs(near(pixels, NAMED["blue"], 60), 20)
    moments = [cv2.moments(mirror.mask.view(np.uint8)) for mirror in mirrors]
    angles = np.array([np.arctan2(2 * spread["mu11"], spread["mu20"] - spread["mu02"]) / 2 for spread in moments])
    slants = np.column_stack([np.cos(angles), np.sin(angles)])
    return Reading(columns, rows, np.array([mirror.centre for mirror in mirrors]), slants, middle, heading)


def _mirror_in(reading: Reading, given: Parameters) -> int:
    gaps = np.hypot(*(reading.mirrors - (reading.columns[given["column"]], reading.rows[given["row"]])).T)
    expect(gaps.min() < reading.pitch / 4, "the named cell has no mirror")
    return int(gaps.argmin())


def _cast(reading: Reading, slants: Floats) -> tuple[list[int], dict[str, Value]]:
    """The mirrors struck, in order, and where the ray leaves."""
    at, heading, struck, slack = reading.source, reading.heading, [], reading.pitch / 4
    while True:
        ahead, aside = ((reading.mirrors - at) @ np.array([heading, (heading[1], -heading[0])]).T).T
        in_way = np.flatnonzero((ahead > slack) & (np.abs(aside) < slack))
        if not len(in_way):
            break
        struck.append(int(in_way[ahead[in_way].argmin()]))
        expect(len(struck) <= 2 * len(slants), "the beam never leaves")
        slant = slants[struck[-1]]
        at, heading = reading.mirrors[struck[-1]], np.rint(2 * (heading @ slant) * slant - heading)
    edge = max(_OUTWARD, key=lambda edge: float(heading @ _OUTWARD[edge]))
    numbers, place = (reading.columns, at[0]) if edge in ("top", "bottom") else (reading.rows, at[1])
    return struck, {"exit_edge": edge, "exit_position": min(numbers, key=lambda n: abs(numbers[n] - place))}


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if question_type == "mirror_count":
        return len(reading.mirrors)
    if question_type == "mirrors_in_row":
        return int((np.abs(reading.mirrors[:, 1] - reading.rows[given["row"]]) < reading.pitch / 4).sum())
    struck, leaves = reading.beam
    match question_type:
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
