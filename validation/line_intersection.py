"""Traces each line's height in every pixel column, and counts where the two change order."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, PAPER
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
    bottom: float = 0  # the y of the grid's lower edge
    below: tuple["Reading", ...] = ()  # further grids, where there are several


def read(pixels: Pixels) -> Reading:
    # Grid lines mark every row of a grid, even in a narrow slice of the picture.
    middle = pixels.shape[1] // 2
    marked = cv2.reduce(near(pixels[:, middle - 30 : middle + 30], PAPER, 15), 1, cv2.REDUCE_MIN).ravel() == 0
    bands = np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)
    grids = [pixels[top:bottom] for top, bottom in bands if bottom - top > 100]
    if len(grids) > 1:
        first, *below = map(_read_grid, grids)
        return replace(first, below=tuple(below))
    dashes = cv2.reduce(near(pixels, INK, 60), 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() // 255
    expect(dashes.max() > 60, "no dashed upright")
    return replace(_read_grid(pixels), upright=float(dashes.argmax()) + 0.5)


def _read_grid(pixels: Pixels) -> Reading:
    columns, levels = find_grid(pixels)
    x = np.arange(columns[0], columns[-1] + 1)
    heights: dict[str, Floats] = {}
    for colour in ("red", "blue"):
        rows, places = np.divmod(np.flatnonzero(near(pixels, NAMED[colour], 70) > 0), pixels.shape[1])
        thickness = np.bincount(places)
        seen = np.flatnonzero(thickness)
        expect(len(seen) > 0.8 * len(x), f"the {colour} line does not span the grid")
        heights[colour] = -np.interp(x, seen + 0.5, np.bincount(places, rows)[seen] / thickness[seen])
    return Reading(x, heights, columns, np.nan, levels[-1])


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


def _red_rises(reading: Reading) -> list[bool]:
    """At each crossing. Bends lie on grid lines, so the slant is that of the grid column which holds it."""
    places = np.searchsorted(reading.columns, _crossings(reading))
    rises = np.diff(np.interp(reading.columns, reading.x, reading.heights["red"])) > 0
    return [bool(rises[place - 1]) for place in places]


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    grids = (reading, *reading.below)
    count = sum(len(_crossings(grid)) for grid in grids)
    match question_type:
        case "segment_count":
            return _segments(reading, given["colour"])
        case "start_in_top_grid":
            # The first pixel columns hold the line's round end, so the start is found from the stretch after them.
            _, height = np.polyfit(reading.x[3:12] - reading.columns[0], reading.heights[given["colour"]][3:12], 1)
            return round((height + reading.bottom) / np.diff(reading.columns).mean())
        case "higher_at_edge" | "higher_in_top_grid":
            return _higher(reading, 0 if given["edge"] == "left" else -1)
        case "crossing_count" | "crossings_in_all_grids":
            return count
        case "crossings_left_of_upright":
            return int((_crossings(reading) < reading.upright).sum())
        case "crossings_on_slope":
            return sum(_red_rises(grid).count(given["way"] == "up") for grid in grids)
        case "crossings_after_move" | "all_crossings_after_move":
            rise = given["squares"] * np.diff(reading.columns).mean()
            return sum(len(_crossings(grid, rise if given["direction"] == "up" else -rise)) for grid in grids)
        case "open_crossings" | "open_all_crossings":
            return {"crossings": count, "higher_at_left": _higher(reading, 0)}
    raise KeyError(question_type)
