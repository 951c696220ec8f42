"""Finds the tiles between the outlines, places them on a grid, and counts walks of the least length."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from .shared.text import match_label
from .shared.vision import Floats, Mask, Parameters, Pixels, bearing, coverage, expect, near

_CLOCKWISE = ("upper-right", "right", "lower-right", "lower-left", "left", "upper-left")
_WORDS, _INITIALS = ("START", "HOME", "X"), ("S", "H", "X")
_OUTLINE = 135  # outlines are darker than this on every channel, and no fill is
_MOST_WALKS = 1e12


@dataclass(frozen=True)
class Tiles:
    centres: Floats
    touching: csr_array
    holes: NDArray[np.bool_]
    labelled: dict[str, int]


@dataclass(frozen=True)
class Board:
    NOTATION = (
        "A board of hexagonal tiles, row by row from the top: # is a grey hole, . a plain tile, S is START, H is the "
        "green HOME, X the tile marked X, and - is outside the board. Each row lies half a tile further right than "
        "the one above. So the tile at (row r, column c) touches (r, c - 1) to its left, (r, c + 1) to its right, "
        "(r - 1, c) to its upper-left, (r - 1, c + 1) to its upper-right, (r + 1, c - 1) to its lower-left and "
        "(r + 1, c) to its lower-right."
    )

    board: Grid

    @cached_property
    def tiles(self) -> Tiles:
        """Laid out with neighbours 1 apart."""
        rows, columns = np.nonzero(self.board.cells != "-")
        symbols, centres = self.board.cells[rows, columns], np.column_stack([columns + rows / 2, rows * 0.75**0.5])
        pairs = KDTree(centres).query_pairs(1.3, output_type="ndarray")
        ends = np.concatenate([pairs, pairs[:, ::-1]], dtype=np.int32).T  # SciPy 1.13's dijkstra takes no wider index
        touching = csr_array((np.ones(2 * len(pairs)), (ends[0], ends[1])), (len(centres), len(centres)))
        return Tiles(centres, touching, symbols == "#", {word: int((symbols == word[0]).argmax()) for word in _WORDS})


def read(pixels: Pixels) -> Board:
    dark = near(pixels, (0, 0, 0), _OUTLINE)
    rims, _ = cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    # A rim with a positive area goes round a gap in the dark, one pixel outside it.
    gaps = [rim for rim in reversed(rims) if cv2.contourArea(rim, oriented=True) > 0]
    parts = np.array([cv2.boundingRect(rim) for rim in gaps], int).reshape(-1, 4) + np.array([1, 1, -2, -2])
    widths = parts[:, 2]
    sized = (widths > 11) & (widths < pixels.shape[1] / 4)
    expect(sized.sum() >= 7, "there is no board")
    width = float(np.median(widths[sized]))
    tiles = np.flatnonzero(sized & (widths > 0.8 * width))
    centres = parts[tiles, :2] + parts[tiles, 2:4] / 2
    columns, rows = (centres - (0, 0.44 * width)).astype(int).T
    fills = pixels[rows, columns].astype(int)
    columns, rows = centres.astype(int).T
    reach = np.arange(-round(width / 6), round(width / 6) + 1)
    inked = dark[rows[:, None], columns[:, None] + reach].any(axis=1)
    names, labelled = _WORDS if width > 50 else _INITIALS, {}
    for place in np.flatnonzero(inked).tolist():
        left, top, across, down = parts[tiles[place]].tolist()
        ink = coverage(pixels[top : top + down, left : left + across], INK, tuple(fills[place]))
        ink *= _inside(gaps[tiles[place]])
        label, match = match_label(ink, names, bold=True)
        expect(match > 0.85, f"the label at {left}, {top} matches nothing expected")
        labelled[_WORDS[names.index(label)]] = place
    expect(len(labelled) == len(_WORDS), "a label is missing")
    expect(fills[labelled["HOME"]].argmax() == 1, "HOME is not green")
    symbols = np.where(np.abs(fills - NAMED["grey"]).max(axis=1) < 20, "#", ".")
    symbols[list(labelled.values())] = [word[0] for word in labelled]
    return Board(_on_grid(centres, symbols))


def _on_grid(centres: Floats, symbols: NDArray[np.str_]) -> Grid:
    across = round(np.sqrt((4 * len(centres) - 1) / 3))  # tiles in the middle row of a full hexagon
    x, y = ((centres - centres.min(axis=0)) / np.ptp(centres, axis=0) * (across - 1)).T
    places = np.array([y, x - (y - across // 2) / 2])
    expect(abs(places - np.rint(places)).max() < 0.25, "the tiles do not make a hexagonal board")
    cells = np.full((across, across), "-")
    cells[tuple(np.rint(places).astype(int))] = symbols
    expect((cells != "-").sum() == (3 * across**2 + 1) // 4, "a tile is missing")
    return Grid.of(cells.tolist())


def _inside(rim: Mask) -> Mask:
    """A tile with its label, and without the fringe of its outline."""
    left, top, across, down = cv2.boundingRect(rim)
    whole = np.zeros((down, across), np.uint8)
    cv2.fillConvexPoly(whole, cv2.convexHull(rim) - np.array([left, top], np.int32), 1)
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return cv2.erode(whole, cross, iterations=2, borderValue=0)[1:-1, 1:-1]


def _beside(reading: Tiles, label: str) -> NDArray[np.bool_]:
    return np.asarray(reading.touching @ (np.arange(len(reading.holes)) == reading.labelled[label]) > 0)


def _fewest_moves(reading: Tiles, walkable: NDArray[np.bool_]) -> int:
    costs = reading.touching.copy()
    costs.data[~walkable[costs.indices]] = np.inf
    moves = dijkstra(costs, indices=[reading.labelled["START"]])[0, reading.labelled["HOME"]]
    return int(moves) if np.isfinite(moves) else 0


def _walks(reading: Tiles, walkable: NDArray[np.bool_], length: int) -> int:
    """How many walks of that length lead from START to HOME."""
    steps = reading.touching.tocoo()
    allowed = walkable[steps.row] & walkable[steps.col]
    origins, targets = steps.row[allowed].astype(np.intp), steps.col[allowed].astype(np.intp)
    walks = (np.arange(len(walkable)) == reading.labelled["START"]).astype(float)
    for _ in range(length):
        walks = np.minimum(np.bincount(targets, walks[origins], len(walks)), _MOST_WALKS)
    return round(float(walks[reading.labelled["HOME"]]))


def answer(board: Board, question_type: str, given: Parameters) -> Value:
    reading = board.tiles
    walkable = ~reading.holes
    match question_type:
        case "hole_count":
            return int(reading.holes.sum())
        case "holes_in_row":
            heights = reading.centres[:, 1]
            row = {"top": heights.min(), "middle": heights.mean(), "bottom": heights.max()}[given["place"]]
            return int(reading.holes[np.abs(heights - row) < 0.3].sum())
        case "walkable_neighbours":
            return int((_beside(reading, "START") & walkable).sum())
        case "fewest_moves":
            return _fewest_moves(reading, walkable)
        case "shortest_paths":
            return _walks(reading, walkable, _fewest_moves(reading, walkable))
        case "moves_without_x":
            walkable[reading.labelled["X"]] = False
            return _fewest_moves(reading, walkable)
        case "open_holes_at_home":
            home = reading.labelled["HOME"]
            holes = reading.centres[_beside(reading, "HOME") & reading.holes]
            return {_CLOCKWISE[int(bearing(reading.centres[home], hole) // 60)] for hole in holes}
    raise KeyError(question_type)
