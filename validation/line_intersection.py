"""Traces each line's height in every pixel column, finds its bends, and counts where the two change order."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.graph_paper import find_grid
from .shared.vision import Floats, Parameters, Pixels, expect, near

Corners = list[tuple[int, int]]


@dataclass(frozen=True)
class Pair:
    red: Corners
    blue: Corners
    dashed_line_x: float | None = None


@dataclass(frozen=True)
class Reading:
    NOTATION = (
        "Square grids from the top down, each with a red and a blue line that run straight from point to point. A "
        "point is [x, y], in squares from its grid's left edge and above its bottom edge; the points are a line's "
        "ends and bends. `dashed_line_x` is the x of a dashed vertical line, where there is one."
    )

    grids: list[Pair]


def read(pixels: Pixels) -> Reading:
    # Grid lines mark every row of a grid, even in a narrow slice of the picture.
    middle = pixels.shape[1] // 2
    marked = cv2.reduce(near(pixels[:, middle - 30 : middle + 30], PAPER, 15), 1, cv2.REDUCE_MIN).ravel() == 0
    bands = np.flatnonzero(np.diff(marked, prepend=False, append=False)).reshape(-1, 2)
    grids = [pixels[top:bottom] for top, bottom in bands if bottom - top > 100]
    if len(grids) > 1:
        return Reading([_read_grid(grid) for grid in grids])
    dashes = cv2.reduce(near(pixels, INK, 60), 0, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() // 255
    expect(dashes.max() > 60, "no dashed upright")
    return Reading([_read_grid(pixels, float(dashes.argmax()) + 0.5)])


def _read_grid(pixels: Pixels, upright: float | None = None) -> Pair:
    columns, levels = find_grid(pixels)
    pitch, lines = float(np.diff(columns).mean()), []
    for colour in ("red", "blue"):
        rows, places = np.divmod(np.flatnonzero(near(pixels, NAMED[colour], 70) > 0), pixels.shape[1])
        thickness = np.bincount(places)
        seen = np.flatnonzero(thickness)
        expect(len(seen) > 0.8 * np.ptp(columns), f"the {colour} line does not span the grid")
        heights = levels[-1] - 0.5 - np.bincount(places, rows)[seen] / thickness[seen]
        lines.append(_corners((seen + 0.5 - columns[0]) / pitch, heights / pitch, len(columns) - 1))
    return Pair(lines[0], lines[1], upright and round(float(upright - columns[0]) / pitch, 1))


def _corners(x: Floats, y: Floats, squares: int) -> Corners:
    """Compare the slant within each grid column with the next. Medians ignore where the other line hides this one."""
    within = np.interp(np.arange(squares)[:, None] + np.linspace(0.12, 0.88, 20), x, y)
    slants = np.degrees(np.arctan(np.median(within[:, 10:] - within[:, :10], axis=1) / 0.4))
    columns = np.array([0, *(np.flatnonzero(np.abs(np.diff(slants)) > 13) + 1), squares])
    rows = np.rint(np.interp(columns, x, y)).astype(int)
    expect(np.quantile(abs(np.interp(x, columns, rows) - y), 0.98) < 0.2, "a line does not bend at grid points alone")
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def _heights(line: Corners, x: Floats) -> Floats:
    xs, ys = zip(*line, strict=True)
    return np.asarray(np.interp(x, xs, ys))


def _crossings(pair: Pair, rise: int = 0) -> Floats:
    """Compared every sixteenth of a square."""
    x = np.linspace(0, pair.red[-1][0], 16 * pair.red[-1][0] + 1)
    lead = _heights(pair.red, x) + rise - _heights(pair.blue, x)
    plain = np.abs(lead) > 1e-6
    x, changes = x[plain], np.flatnonzero(np.diff(lead[plain] > 0))
    return np.asarray((x[changes] + x[changes + 1]) / 2)


def _higher(pair: Pair, end: int) -> str:
    return "red" if pair.red[end][1] > pair.blue[end][1] else "blue"


def _red_rises(pair: Pair) -> list[bool]:
    """At each crossing."""
    x = _crossings(pair)
    return list((_heights(pair.red, x + 0.01) > _heights(pair.red, x)).tolist())


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    grids, top = reading.grids, reading.grids[0]
    match question_type:
        case "segment_count":
            return len(getattr(top, given["colour"])) - 1
        case "start_in_top_grid":
            return getattr(top, given["colour"])[0][1]
        case "higher_at_edge" | "higher_in_top_grid":
            return _higher(top, 0 if given["edge"] == "left" else -1)
        case "crossing_count" | "crossings_in_all_grids":
            return sum(len(_crossings(grid)) for grid in grids)
        case "crossings_left_of_upright":
            expect(top.dashed_line_x, "no dashed upright")
            return int((_crossings(top) < (top.dashed_line_x or 0)).sum())
        case "crossings_on_slope":
            return sum(_red_rises(grid).count(given["way"] == "up") for grid in grids)
        case "crossings_after_move" | "all_crossings_after_move":
            rise = given["squares"] if given["direction"] == "up" else -given["squares"]
            return sum(len(_crossings(grid, rise)) for grid in grids)
        case "open_crossings" | "open_all_crossings":
            return {"crossings": sum(len(_crossings(grid)) for grid in grids), "higher_at_left": _higher(top, 0)}
    raise KeyError(question_type)
