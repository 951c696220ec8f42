"""Reads three large grids, carves a full block down to them, and finds the fewest cubes by an assignment."""

from dataclasses import dataclass

import numpy as np

from grip_datasets.drawing.palette import PAPER
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.vision import Parameters, Pixels, blobs, crop, expect, near
from .views import FILL, fewest

_OUTLINE = 2  # px that a cell's outline and its soft edge take from its fill


@dataclass(frozen=True)
class Plan:
    NOTATION = (
        "Three silhouettes on numbered grids, where # is a filled cell and . an empty one. The top view's columns "
        "count from the left and its rows from the front. The front view's columns count from the left and the side "
        "view's from the front, and the rows of both count up from the ground."
    )

    top: Grid
    front: Grid
    side: Grid


def read(pixels: Pixels) -> Plan:
    frames = [part.box for part in blobs(~near(pixels, PAPER, 12), 1500)]
    expect(len(frames) == 3, "not three views")
    grids = []
    for frame in (frames[0], *sorted(frames[1:])):
        filled = near(crop(pixels, frame), FILL)
        cells = blobs(filled, 100)
        expect(cells, "a view is empty")
        rows, columns = (round((size - _OUTLINE) / (cells[0].width + _OUTLINE)) for size in filled.shape)
        ys, xs = ((np.arange(n) + 0.5) * size / n for n, size in zip((rows, columns), filled.shape, strict=True))
        symbols = np.where(filled[np.ix_(ys.astype(int), xs.astype(int))], "#", ".")
        expect((symbols == "#").sum() == len(cells), "the cells do not fit the grid")
        grids.append(Grid.of(symbols.tolist(), range(rows, 0, -1)))
    return Plan(*grids)


def answer(plan: Plan, question_type: str, given: Parameters) -> Value:
    # Each is indexed from the left and then from the bottom of its grid.
    top, front, side = (grid.mask[::-1].T for grid in (plan.top, plan.front, plan.side))
    block = front[:, None, :] & side[None]
    match question_type:
        case "outline_height":
            return int((front if given["view"] == "front" else side)[given["place"] - 1].sum())
        case "greatest_height_at_cell":
            return int((block & top[..., None])[given["across"] - 1, given["back"] - 1].sum())
        case "most_cubes":
            return int(block[top].sum())
        case "fewest_cubes_on_plan":
            return fewest(top, front, side)
        case "most_cubes_on_empty_cells":
            return int(block[~top].sum())
        case "open_columns_reaching":
            return int(block[top][:, given["height"] - 1].sum())
    raise KeyError(question_type)
