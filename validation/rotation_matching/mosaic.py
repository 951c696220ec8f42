"""Reads each panel's cells, and tries every way of putting a candidate back on the reference."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.panels import Panel
from ..shared.vision import Parameters, Pixels, expect, near

_COLOURS = {name[0]: name for name in ("blue", "yellow", "red", "grey")}


@dataclass(frozen=True)
class Mosaics:
    NOTATION = (
        "A reference square of coloured cells and three lettered candidates, each as it is drawn. b is blue, y yellow, "
        "r red and g grey."
    )

    reference: Grid
    candidates: dict[str, Grid]


def read(panels: Mapping[str, Panel]) -> Mosaics:
    grids = {caption: _read_cells(panel.pixels) for caption, panel in panels.items()}
    return Mosaics(grids.pop("Reference"), grids)


def _read_cells(pixels: Pixels) -> Grid:
    painted = near(pixels, PAPER, 40) == 0
    # A line through cells is mostly paint. One through a gap or the numbers is mostly paper.
    columns, rows = (
        np.flatnonzero(np.diff(painted.mean(axis) > 0.7, prepend=False, append=False)).reshape(-1, 2).sum(axis=1) // 2
        for axis in (0, 1)
    )
    expect(len(rows) == len(columns) > 1, "the cells do not make a square")
    apart = np.abs(pixels[rows][:, columns, None] - np.array([NAMED[name] for name in _COLOURS.values()])).max(axis=-1)
    expect((apart.min(axis=-1) < 20).all(), "a cell has no known colour")
    return Grid.of(np.array(list(_COLOURS))[apart.argmin(axis=-1)].tolist())


def _put_back(mosaics: Mosaics, letter: str) -> tuple[NDArray[np.str_], int]:
    """The candidate as the reference lies, and the index of the drawn cell that is then at the top left."""
    cells, reference = mosaics.candidates[letter].cells, mosaics.reference.cells
    places = np.arange(cells.size).reshape(cells.shape)
    ways = [np.rot90(side, turns) for side in (places, places.T) for turns in range(4)]
    (fewest, best), (next_fewest, _), *_ = sorted(
        (int((cells.flat[way] != reference).sum()), number) for number, way in enumerate(ways)
    )
    expect(next_fewest >= 2 * fewest, "a candidate fits in two ways")
    return cells.flat[ways[best]], int(ways[best][0, 0])


def answer(mosaics: Mosaics, question_type: str, given: Parameters) -> Value:
    reference = mosaics.reference.cells
    if question_type == "cell_colour":
        return _COLOURS[reference[given["row"] - 1, given["column"] - 1]]
    if question_type == "differences_when_overlaid":
        return int((_put_back(mosaics, given["first"])[0] != _put_back(mosaics, given["second"])[0]).sum())
    cells, corner = _put_back(mosaics, given["letter"])
    changed = (np.argwhere(cells != reference) + 1).tolist()
    match question_type:
        case "corner_in_copy":
            row, column = divmod(corner, len(cells))
            return f"{'bottom' if row else 'top'} {'right' if column else 'left'}"
        case "recoloured_cell":
            expect(len(changed) == 1, "not just one cell differs")
            return dict(zip(("row", "column"), changed[0], strict=True))
        case "recoloured_count":
            return len(changed)
        case "open_recoloured_rows":
            return {str(row) for row, _ in changed}
    raise KeyError(question_type)
