"""Reads the three grids, carves a full block down to them, and finds the fewest cubes by a matching."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Parameters, Pixels, blobs, crop, expect, near, yes_no

Flags = NDArray[np.bool_]

SPAN = 4
FILL = (150, 186, 236)


@dataclass(frozen=True)
class Drawing:
    views: dict[str, Flags]  # each indexed from the left and then from the bottom of its grid
    mark: tuple[int, int]
    cross: tuple[int, int] | None = None


def read(pixels: Pixels) -> Drawing:
    parts = blobs(~near(pixels, PAPER, 12), 1000)
    fills = {part.box: near(crop(pixels, part.box), FILL) for part in parts}
    grids = [box for box, filled in fills.items() if filled.any()]
    dots = blobs(near(pixels, NAMED["red"]), 60)
    expect(len(grids) == 3 and len(dots) == 1, "not three views and a mark")
    top, front, side = grids[0], *sorted(grids[1:])
    left, upper, _, lower = top
    cell = (lower - upper) / SPAN
    places = (np.arange(SPAN) - SPAN / 2 + 0.18) * cell  # off each cell's centre, where a mark may be
    views = {}
    for name, filled in (("top", fills[top]), ("front", fills[front]), ("side", fills[side])):
        xs, ys = filled.shape[1] / 2 + places, filled.shape[0] / 2 - places
        views[name] = filled[ys.astype(int), xs.astype(int)[:, None]] > 0
    crosses = [np.add(cross.centre, (left, upper)) for cross in blobs(near(crop(pixels, top), (0, 0, 0)), 40)]
    expect(len(crosses) <= 1, "more than one cross")
    marks = [(int((x - left) / cell), int((lower - y) / cell)) for x, y in (dots[0].centre, *crosses)]
    drawing = Drawing(views, *marks)
    expect(not _differences(_carve(drawing), drawing), "no structure has these views")
    return drawing


def _carve(drawing: Drawing) -> Flags:
    """The largest structure: every cube, by x, y and z, that lies inside all three silhouettes."""
    views = drawing.views
    return views["top"][:, :, None] & views["front"][:, None, :] & views["side"][None]


def _differences(cubes: Flags, drawing: Drawing) -> list[str]:
    axes = {"top": 2, "front": 1, "side": 0}
    return [name for name, axis in axes.items() if (cubes.any(axis=axis) != drawing.views[name]).any()]


def _fewest(drawing: Drawing) -> int:
    """Beyond the ground layer each outline height needs a column, and one column can serve two equal heights."""
    front, side = (np.maximum(drawing.views[name].sum(axis=1) - 1, 0) for name in ("front", "side"))
    saved = drawing.views["top"] * (front[:, None] == side) * side
    return int(drawing.views["top"].sum() + front.sum() + side.sum() - saved[linear_sum_assignment(-saved)].sum())


def _is_unique(drawing: Drawing) -> bool:
    largest = _carve(drawing)
    for x, y in np.argwhere(drawing.views["top"]):
        lowered = largest.copy()
        lowered[x, y, largest[x, y].sum() - 1] = False
        if not _differences(lowered, drawing):
            return False
    return True


def answer(drawing: Drawing, question_type: str, given: Parameters) -> Value:
    match question_type:
        case "filled_cells":
            return int(drawing.views[given["view"]].sum())
        case "fullest_view":
            return max(drawing.views, key=lambda name: drawing.views[name].sum())
        case "greatest_height_at_mark":
            return int(_carve(drawing)[drawing.mark].sum())
        case "fewest_cubes":
            return _fewest(drawing)
        case "views_changed" | "views_changed_at_cross":
            cubes = _carve(drawing)
            cubes[drawing.cross or drawing.mark][: given["height"]] = True
            changed = _differences(cubes, drawing)
            return "both" if len(changed) == 2 else changed[0] if changed else "neither"
        case "open_fewest_and_unique":
            return {"fewest_cubes": _fewest(drawing), "only_one_structure": yes_no(_is_unique(drawing))}
    raise KeyError(question_type)
