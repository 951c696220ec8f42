"""Reads the three grids, carves a full block down to them, and finds the fewest cubes by a matching."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from grip_datasets.drawing.palette import PAPER
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.vision import Blob, Parameters, Pixels, blobs, crop, expect, near, yes_no

Flags = NDArray[np.bool_]

SPAN = 4
FILL = (150, 186, 236)


@dataclass(frozen=True)
class Drawing:
    NOTATION = (
        "Three silhouettes, each on a 4 by 4 grid with row 1 at the top, where # is a filled cell and . an empty one. "
        "The top view runs from left to right, with the back in row 1 and the front in row 4; o is its filled cell "
        "with a red dot, and x its filled cell with a black cross. The front view runs from left to right and the side "
        "view from front to back, and both stand on the ground below row 4."
    )

    top_view: Grid
    front_view: Grid
    side_view: Grid

    @cached_property
    def views(self) -> dict[str, Flags]:
        """Each indexed from the left and then from the bottom of its grid."""
        grids = {"top": self.top_view, "front": self.front_view, "side": self.side_view}
        return {name: grid.mask[::-1].T for name, grid in grids.items()}

    def cell_with(self, symbol: str) -> tuple[int, int]:
        ((x, y),) = np.argwhere(symbol == self.top_view.cells[::-1].T).tolist()
        return x, y


def read(pixels: Pixels, dots: list[Blob]) -> Drawing:
    parts = blobs(~near(pixels, PAPER, 12), 1000)
    fills = {part.box: near(crop(pixels, part.box), FILL) for part in parts}
    grids = [box for box, filled in fills.items() if filled.any()]
    expect(len(grids) == 3 and len(dots) == 1, "not three views and a mark")
    top, front, side = grids[0], *sorted(grids[1:])
    left, upper, _, lower = top
    cell = (lower - upper) / SPAN
    places = (np.arange(SPAN) - SPAN / 2 + 0.18) * cell  # off each cell's centre, where a mark may be
    views = {}
    for name, filled in (("top", fills[top]), ("front", fills[front]), ("side", fills[side])):
        xs, ys = filled.shape[1] / 2 + places, filled.shape[0] / 2 - places
        views[name] = np.where(filled[ys[::-1, None].astype(int), xs.astype(int)], "#", ".")
    crosses = [np.add(cross.centre, (left, upper)) for cross in blobs(near(crop(pixels, top), (0, 0, 0)), 40)]
    expect(len(crosses) <= 1, "more than one cross")
    for symbol, (x, y) in zip("ox", (dots[0].centre, *crosses), strict=False):
        views["top"][int((y - upper) / cell), int((x - left) / cell)] = symbol
    drawing = Drawing(*(Grid.of(view.tolist()) for view in views.values()))
    expect(not _differences(_carve(drawing), drawing), "no structure has these views")
    return drawing


def _carve(drawing: Drawing) -> Flags:
    """The largest structure: every cube, by x, y and z, that lies inside all three silhouettes."""
    views = drawing.views
    return views["top"][:, :, None] & views["front"][:, None, :] & views["side"][None]


def _differences(cubes: Flags, drawing: Drawing) -> list[str]:
    axes = {"top": 2, "front": 1, "side": 0}
    return [name for name, axis in axes.items() if (cubes.any(axis=axis) != drawing.views[name]).any()]


def fewest(top: Flags, front_view: Flags, side_view: Flags) -> int:
    """Beyond the ground layer each outline height needs a column, and one column can serve two equal heights."""
    front, side = (np.maximum(view.sum(axis=1) - 1, 0) for view in (front_view, side_view))
    saved = top * (front[:, None] == side) * side
    return int(top.sum() + front.sum() + side.sum() - saved[linear_sum_assignment(-saved)].sum())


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
            return int(_carve(drawing)[drawing.cell_with("o")].sum())
        case "fewest_cubes":
            return fewest(*drawing.views.values())
        case "views_changed" | "views_changed_at_cross":
            cubes = _carve(drawing)
            cubes[drawing.cell_with("o" if question_type == "views_changed" else "x")][: given["height"]] = True
            changed = _differences(cubes, drawing)
            return "both" if len(changed) == 2 else changed[0] if changed else "neither"
        case "open_fewest_and_unique":
            return {"fewest_cubes": fewest(*drawing.views.values()), "only_one_structure": yes_no(_is_unique(drawing))}
    raise KeyError(question_type)
