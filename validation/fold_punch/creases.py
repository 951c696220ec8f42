"""Reads a flat sheet with every crease on it, and carries a point beside each dot to see how its hole points."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import INK, NAMED, WHITE
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.panels import Panel
from ..shared.text import read_label
from ..shared.vision import Blob, Floats, Parameters, Pixels, blobs, crop, expect, near
from .folds import ARROWS, LINES, Fold, Lattice

_DASH_GAP = 12  # px, at the most
_WAYS = {"L": "left", "R": "right", "U": "up", "D": "down"}


@dataclass(frozen=True)
class Creased:
    NOTATION = (
        "A flat square sheet with rows and columns of dots. A place is [row, column], from 1 at the top left, and 3.5 "
        "is midway between 3 and 4. Each fold, in order, has the two ends of its dashed `crease`, and the way that its "
        "`arrow` carries the flap over. `triangles` maps the sheet: L, R, U and D are black triangles that point left, "
        "right, up and down, and . is a plain dot."
    )

    folds: tuple[Fold, ...]
    triangles: Grid

    def holes(self, way: str, folds: tuple[Fold, ...]) -> NDArray[np.bool_]:
        """Where the flat sheet has one that points this way: a point just ahead of its dot lands on a tip."""
        cells = self.triangles.cells
        tips = [np.argwhere(cells == symbol) + 1 + np.divide(ARROWS[name], 4) for symbol, name in _WAYS.items()]
        landed: Floats = np.divide(ARROWS[way], 4.0) + 1 + np.argwhere(np.ones(cells.shape))
        for fold in folds:
            landed = fold.carry(landed)
        return np.isin(landed @ (1, 1j), np.concatenate(tips) @ (1, 1j)).reshape(cells.shape)


def read(pixels: Pixels, plates: list[Panel]) -> Creased:
    """A plate gives its fold's turn, and its arrow points at the crease."""
    lattice, names = Lattice.of(pixels), [f"Fold {number}" for number in range(1, len(plates) + 1)]
    dashes, folds = cv2.findNonZero(near(pixels, NAMED["blue"], 40)).reshape(-1, 2) + 0.5, {}
    ink = near(pixels, INK, 40)
    for plate in plates:
        left, top, right, _ = plate.box
        name = read_label(pixels, (left + 6, top + 7, right - 6, top + 20), names, bold=True, background=WHITE)
        arrows = blobs(near(plate.pixels, NAMED["red"], 40))
        expect(len(arrows) == 1, "a fold has not one arrow")
        way = _WAYS[_heavy_end(arrows[0])]
        folds[name] = lattice.fold(_crease_ahead(dashes, plate, way), way)
        crop(ink, plate.box)[:] = 0
    expect(len(folds) == len(plates), "two folds have one name")
    triangles = [blob for blob in blobs(ink, 40) if lattice.pitch[0] / 2 < blob.width < lattice.pitch[0]]
    cells = np.full((lattice.side, lattice.side), ".")
    places = lattice.dots([((blob.left + blob.right) / 2, (blob.top + blob.bottom) / 2) for blob in triangles])
    for (row, column), triangle in zip(places, triangles, strict=True):
        cells[row - 1, column - 1] = _heavy_end(triangle).translate(str.maketrans("LRUD", "RLDU"))
    return Creased(tuple(folds[name] for name in names), Grid.of(cells.tolist()))


def _heavy_end(blob: Blob) -> str:
    """The side of its box toward which its ink lies: an arrow's head, or a triangle's base."""
    x, y = blob.centre[0] - (blob.left + blob.right) / 2, blob.centre[1] - (blob.top + blob.bottom) / 2
    return "LR"[x > 0] if abs(x) > abs(y) else "UD"[y > 0]


def _crease_ahead(dashes: Floats, plate: Panel, arrow: str) -> Floats:
    """The two ends of the first dashed line that the arrow would meet."""
    way, middle = np.array(ARROWS[arrow][::-1]), np.reshape(plate.box, (2, 2)).mean(axis=0)
    side = way[::-1]
    ahead, aside = (dashes - middle) @ way, (dashes - middle) @ side
    met = ahead[(ahead > 0) & (abs(aside) < _DASH_GAP)]
    expect(len(met), "an arrow points at no crease")
    reach = met.min() + 1
    along = np.sort(aside[abs(ahead - reach) < 2])
    # The line's extension may cross an earlier crease, far beyond its own end.
    runs = np.split(along, np.flatnonzero(np.diff(along) > _DASH_GAP) + 1)
    own = min(runs, key=lambda run: abs(run).min())
    return np.asarray(middle + reach * way + np.outer((own[0] + 1, own[-1] - 1), side))


def answer(sheet: Creased, question_type: str, given: Parameters) -> Value:
    match question_type:
        case "fold_direction":
            return sheet.folds[given["fold"] - 1].direction
        case "triangle_direction":
            return _WAYS[sheet.triangles.rows[given["row"] - 1][given["column"] - 1]]
        case "holes_by_direction" | "holes_by_direction_without_last_fold":
            folds = sheet.folds if question_type == "holes_by_direction" else sheet.folds[:-1]
            return {f"pointing_{way}": int(sheet.holes(way, folds).sum()) for way in _WAYS.values()}
        case "lines_with_more_pointing":
            along = 1 - LINES.index(given["line"])
            own, rival = (sheet.holes(given[name], sheet.folds).sum(axis=along) for name in ("way", "other"))
            return {str(line + 1) for line in np.flatnonzero(own > rival)}
        case "open_holes_pointing_in_row":
            columns = np.flatnonzero(sheet.holes(given["way"], sheet.folds)[given["row"] - 1])
            return {str(column + 1) for column in columns}
    raise KeyError(question_type)
