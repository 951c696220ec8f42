"""Traces each line's height in every pixel column, and counts where the two change order."""

from dataclasses import dataclass

import numpy as np

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value

from .shared.graph_paper import find_grid
from .shared.vision import Floats, Parameters, Pixels, expect, near

_APART = 3  # px by which one line must lead before it counts as the higher


@dataclass(frozen=True)
class Reading:
    x: Floats
    heights: dict[str, Floats]  # px upward, at each x
    columns: Floats
    upright: float


def read(pixels: Pixels) -> Reading:
    columns, _ = find_grid(pixels)
    x = np.arange(columns[0], columns[-1] + 1)
    heights: dict[str, Floats] = {}
    for colour in ("red", "blue"):
        rows, places = np.divmod(np.flatnonzero(near(pixels, NAMED[colour], 70)), pixels.shape[1])
        thickness = np.bincount(places)
        seen = np.flatnonzero(thickness)
        expect(len(seen) > 0.8 * len(x), f"the {colour} line does not span the grid")
        heights[colour] = -np.interp(x, seen + 0.5, np.bincount(places, rows)[seen] / thickness[seen])
    dashes = np.count_nonzero(near(pixels, INK, 60), axis=0)
    expect(dashes.max() > 60, "no dashed upright")
    return Reading(x, heights, columns, float(dashes.argmax()) + 0.5)


def _crossings(reading: Reading, rise: float = 0) -> Floats:
    lead = reading.heights["red"] + rise - reading.heights["blue"]
    plain = np.abs(lead) > _APART
    x, changes = reading.x[plain], np.flatnonzero(np.diff(lead[plain] > 0))
    return np.asarray((x[changes] + x[changes + 1]) / 2)


def _segments(reading: Reading, colour: str) -> int:
    """Compare the slant within each grid column with the next. Medians ignore where the other line hides this one."""
    heights, pitch = reading.heights[colour], round(reading.columns[1] - reading.columns[0])
    squares = heights[: pitch * (len(reading.columns) - 1)].reshape(-1, pitch)[:, 2:-1]
    run = pitch // 2
    slants = np.degrees(np.arctan(np.median(squares[:, run:] - squares[:, :-run], axis=1) / run))
    return 1 + int((np.abs(np.diff(slants)) > 13).sum())


def _higher(reading: Reading, end: int) -> str:
    return max(reading.heights, key=lambda colour: reading.heights[colour][end])


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    match question_type:
        case "segment_count":
            return _segments(reading, given["colour"])
        case "higher_at_edge":
            return _higher(reading, 0 if given["edge"] == "left" else -1)
        case "crossing_count":
            return len(_crossings(reading))
        case "crossings_left_of_upright":
            return int((_crossings(reading) < reading.upright).sum())
        case "crossings_after_move":
            rise = given["squares"] * np.diff(reading.columns).mean()
            return len(_crossings(reading, rise if given["direction"] == "up" else -rise))
        case "open_crossings":
            return {"crossings": len(_crossings(reading)), "higher_at_left": _higher(reading, 0)}
    raise KeyError(question_type)
