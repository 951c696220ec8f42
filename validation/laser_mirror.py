"""Fits a line to each mirror, places it by the printed numbers, and casts a ray from mirror to mirror."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from .shared.numbered_grid import find_frame, read_numbers
from .shared.vision import Floats, Parameters, Pixels, blobs, expect, near, yes_no

Cell = tuple[int, int]  # row and column, from 0
Ray = tuple[list[Cell], dict[str, Value]]  # the mirrors struck, in order, and where it leaves

_OUTWARD = {"top": -1j, "bottom": 1j, "left": -1 + 0j, "right": 1 + 0j}
_ALONG = {"/": 1 - 1j, "\\": 1 + 1j}


@dataclass(frozen=True)
class Board:
    NOTATION = (
        "A square grid with rows numbered from the top and columns from the left. In `mirrors`, / is a mirror from a "
        "cell's lower left to its upper right, \\ is one from its upper left to its lower right, and . is an empty "
        "cell. The red arrow points into the grid from `arrow_edge`, along the row or column `arrow_position`."
    )

    mirrors: Grid
    arrow_edge: str
    arrow_position: int

    @cached_property
    def beam(self) -> Ray:
        return _cast(self, self.mirrors.cells)


def read(pixels: Pixels) -> Board:
    (arrow,) = blobs(near(pixels, NAMED["red"], 40), 40)
    # The head makes an arrow heavier toward its tip.
    middle = np.array([arrow.left + arrow.right, arrow.top + arrow.bottom]) / 2
    heading = complex(*np.sign(arrow.centre - middle) * (arrow.width > arrow.height, arrow.width < arrow.height))
    # The arrow may stand in place of a number, so the numbers are read from edges that it does not enter by.
    frame = find_frame(pixels)
    columns = read_numbers(pixels, frame, "bottom" if heading.imag > 0 else "top")
    rows = read_numbers(pixels, frame, "right" if heading.real > 0 else "left")
    expect(len(rows) == len(columns), "the grid is not square")
    mirrors = blobs(near(pixels, NAMED["blue"], 60), 20)
    xs, ys = np.array([mirror.centre for mirror in mirrors]).T
    cells = np.full((len(rows), len(columns)), ".")
    leans = [cv2.moments(mirror.mask.view(np.uint8))["mu11"] for mirror in mirrors]
    cells[_lines_at(rows, ys), _lines_at(columns, xs)] = ["\\" if lean > 0 else "/" for lean in leans]
    (edge,) = (edge for edge, outward in _OUTWARD.items() if outward == -heading)
    (line,) = _lines_at(rows, middle[1:]) if heading.real else _lines_at(columns, middle[:1])
    return Board(Grid.of(cells.tolist()), edge, int(line) + 1)


def _lines_at(numbers: dict[int, float], places: Floats) -> NDArray[np.intp]:
    printed = np.array(list(numbers.values()))
    gaps = abs(places[:, None] - printed)
    expect(gaps.min(axis=1).max() < np.diff(printed).mean() / 4, "something lies between two rows or columns")
    return np.asarray(gaps.argmin(axis=1))


def _cast(board: Board, cells: NDArray[np.str_]) -> Ray:
    """Places are complex numbers, with the column as the real part."""
    size, heading, struck = len(cells), -_OUTWARD[board.arrow_edge], []
    middle = (size - 1) / 2
    at = middle * (1 + 1j - heading) + (board.arrow_position - 1 - middle) * (1j if heading.real else 1)
    while 0 <= at.real < size and 0 <= at.imag < size:
        cell = int(at.imag), int(at.real)
        if along := _ALONG.get(cells[cell]):
            struck.append(cell)
            heading = heading.conjugate() * along**2 / 2
        at += heading
    (edge,) = (edge for edge, outward in _OUTWARD.items() if outward == heading)
    return struck, {"exit_edge": edge, "exit_position": int(at.imag if heading.real else at.real) + 1}


def _named(board: Board, given: Parameters, *, has_mirror: bool = True) -> Cell:
    cell = given["row"] - 1, given["column"] - 1
    expect(board.mirrors.mask[cell] == has_mirror, f"the named cell has {'no' if has_mirror else 'a'} mirror")
    return cell


def _exit_with(board: Board, cell: Cell, slant: str | None = None) -> dict[str, Value]:
    """With this slant in the cell, or by default the other one."""
    cells = board.mirrors.cells.copy()
    cells[cell] = slant or ("\\" if cells[cell] == "/" else "/")
    return _cast(board, cells)[1]


def answer(board: Board, question_type: str, given: Parameters) -> Value:
    struck, leaves = board.beam
    match question_type:
        case "mirror_count":
            return int(board.mirrors.mask.sum())
        case "mirrors_in_row":
            return int(board.mirrors.mask[given["row"] - 1].sum())
        case "strikes_mirror":
            return yes_no(_named(board, given) in struck)
        case "reflection_count":
            return len(struck)
        case "exit":
            return leaves
        case "exit_after_flip":
            return _exit_with(board, _named(board, given))
        case "exit_after_flipping_end":
            expect(struck, "the beam strikes no mirror")
            return _exit_with(board, struck[0 if given["which"] == "first" else -1])
        case "exit_after_adding":
            slant = "/" if given["diagonal"].startswith("lower-left") else "\\"
            return _exit_with(board, _named(board, given, has_mirror=False), slant)
        case "open_reflections_and_exit":
            return {"reflections": len(struck)} | leaves
        case "open_exit_and_mirrors_beside":
            expect(not struck, "the beam is not straight")
            lines = np.nonzero(board.mirrors.mask)[board.arrow_edge in ("top", "bottom")]
            return leaves | {"mirrors_beside_path": int((abs(lines + 1 - board.arrow_position) == 1).sum())}
    raise KeyError(question_type)
