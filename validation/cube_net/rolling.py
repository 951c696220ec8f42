"""Follows the path over the board, and turns the folded cube with rotation matrices."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED, NIGHT
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.vision import Floats, Mask, Parameters, Pixels, expect, near
from . import net

TILE, _PATH = (76, 76, 80), (226, 226, 226)
_OFF_PATH = 4  # px across and down from a square's middle, where a spot shows
Square = tuple[int, int]  # row and column, from 1
Vector = NDArray[np.int_]  # east, north and up

_STEPS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
# By which arms are inked, where north, east, south and west count 1, 2, 4 and 8.
_SYMBOLS = ".╵╶└╷│┌?╴┘─?┐???"
_UP = np.array([0, 0, 1])


def _tipping(down: int, across: int) -> NDArray[np.int_]:
    """A quarter turn that takes up to the way of the step."""
    way = np.array([across, -down, 0])
    axis = np.cross(_UP, way)
    return np.asarray(np.outer(way, _UP) - np.outer(_UP, way) + np.outer(axis, axis))


_TIPPINGS = {way: _tipping(*step) for way, step in _STEPS.items()}


@dataclass(frozen=True)
class Board:
    NOTATION = (
        "A flat net of six lettered squares, on a grid in which . is no square, and a board with a white path. On the "
        "board north is up, ─ and │ run straight, ┌ ┐ └ ┘ are bends, ╵ ╶ ╷ ╴ are ends and . is empty. Each spot is at "
        "a [row, column] of the board."
    )

    net_squares: Grid
    green_spot: Square
    red_spot: Square
    orange_spots: list[Square]
    path: Grid

    @cached_property
    def normals(self) -> dict[str, Vector]:
        """Where each face looks, once every square has been bent down from its neighbour."""
        rows = self.net_squares.rows
        letters = {(y, x): face for y, row in enumerate(rows) for x, face in enumerate(row) if face != "."}
        frames, reached = {min(letters): np.eye(3, dtype=int)}, [min(letters)]
        for y, x in reached:
            for way, (down, across) in _STEPS.items():
                if (beside := (y + down, x + across)) in letters and beside not in frames:
                    frames[beside] = frames[y, x] @ _TIPPINGS[way]
                    reached.append(beside)
        return {letters[square]: frame @ _UP for square, frame in frames.items()}

    def moves(self, at: Square, end: Square) -> Iterator[tuple[Square, str]]:
        """Each square that the path leaves, and which way."""
        before = at
        while at != end:
            arms = _SYMBOLS.index(self.path.rows[at[0] - 1][at[1] - 1])
            beside = {way: (at[0] + down, at[1] + across) for way, (down, across) in _STEPS.items()}
            onward = [way for bit, way in enumerate(_STEPS) if arms >> bit & 1 and beside[way] != before]
            expect(len(onward) == 1, "the path stops short")
            yield at, onward[0]
            before, at = at, beside[onward[0]]


def read(pixels: Pixels, tiles: Mask) -> Board:
    left, top = (int((np.count_nonzero(tiles, axis=axis) > 100).argmax()) for axis in (0, 1))
    gaps = near(pixels[top:, left:], NIGHT) > 0
    xs, ys = left + _middles(gaps[:100].sum(axis=0) > 20), top + _middles(gaps[:, :100].sum(axis=1) > 20)
    half, inked = (xs[1] - xs[0]) / 2, near(pixels, _PATH, 30) > 0
    arms = sum(
        inked[np.ix_((ys + down * half).astype(int), (xs + across * half).astype(int))] << bit
        for bit, (down, across) in enumerate(_STEPS.values())
    )
    path = Grid.of(np.array(list(_SYMBOLS))[arms].tolist())
    expect((path.cells != "?").all(), "the path forks")

    def spots(colour: str) -> list[Square]:
        beside_path = pixels[np.ix_((ys + _OFF_PATH).astype(int), (xs + _OFF_PATH).astype(int))]
        return [(row + 1, column + 1) for row, column in np.argwhere(near(beside_path, NAMED[colour], 30)).tolist()]

    green, red = spots("green"), spots("red")
    expect(len(green) == len(red) == 1, "not one green spot and one red")
    sheet = net.read(np.ascontiguousarray(pixels[:, : left - 4]))
    return Board(sheet.squares, green[0], red[0], spots("orange"), path)


def _middles(gaps: Mask) -> Floats:
    """Of the tiles between the gaps, given that the first starts at 0."""
    return np.asarray(np.flatnonzero(np.diff(gaps, prepend=True)).reshape(-1, 2).mean(axis=1))


def answer(board: Board, question_type: str, given: Parameters) -> Value:
    ends, faces = (board.green_spot, board.red_spot), list(board.normals)
    if question_type == "first_roll":
        return next(board.moves(*ends))[1]
    if question_type == "opposite_face_of_rolling_cube":
        return min(faces, key=lambda face: board.normals[face] @ board.normals[given["face"]])
    top, north = board.normals[given["top"]], board.normals[given["north"]]
    looks = np.array([np.cross(north, top), north, top]) @ np.array(list(board.normals.values())).T
    slides, tops = board.orange_spots if question_type == "pose_after_sliding" else [], []
    for square, way in board.moves(*(ends[::-1] if question_type == "open_top_after_rolling_back" else ends)):
        looks = looks if square in slides else _TIPPINGS[way] @ looks
        tops.append(faces[looks[2].argmax()])
    match question_type:
        case "pose_after_rolling" | "pose_after_sliding":
            return {"top": tops[-1], "north": faces[looks[1].argmax()]}
        case "landings_on_face":
            return tops.count(given["face"])
        case "open_top_after_rolling_back":
            return tops[-1]
    raise KeyError(question_type)
