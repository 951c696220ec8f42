"""Whether pieces fill a target, for occupancy arrays of any dimension, by trying every placement of every piece."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import ArrayLike, NDArray

Occupancy = NDArray[np.bool_]


def occupancy(cells: ArrayLike) -> Occupancy:
    """The smallest array that is true at these whole-number coordinates, one row for each cell."""
    places = np.asarray(cells, int)
    places = places - places.min(axis=0)
    filled = np.zeros(places.max(axis=0) + 1, bool)
    filled[tuple(places.T)] = True
    return filled


def quarter_turns(piece: Occupancy, plane: tuple[int, int] = (0, 1)) -> list[Occupancy]:
    return [np.rot90(piece, turn, plane) for turn in range(4)]


def every_orientation(piece: Occupancy) -> list[Occupancy]:
    """Every turn and mirror image."""
    axes = range(piece.ndim)
    flips = [chosen for count in range(piece.ndim + 1) for chosen in combinations(axes, count)]
    return [np.flip(piece.transpose(order), chosen) for order in permutations(axes) for chosen in flips]


def can_fill(target: Occupancy, pieces: Sequence[Iterable[Occupancy]]) -> bool:
    """Each piece is given as the orientations that it may take."""
    stride = 2 * max(*target.shape, 4)
    whole = _bits(target.shape, target.tobytes(), stride)
    cells = np.ravel_multi_index(np.nonzero(target), (stride,) * target.ndim).tolist()
    covered = {0}
    for orientations in pieces:
        masks = {_bits(way.shape, way.tobytes(), stride) for way in orientations if 2 * max(way.shape) <= stride}
        # Each placement puts the piece's first cell on a cell of the target.
        starts = [mask // (mask & -mask) for mask in masks]
        placements = [moved for start in starts for cell in cells if (moved := start << cell) & whole == moved]
        covered = {before | placement for before in covered for placement in placements if not before & placement}
    return whole in covered


def judge_fit(target: Occupancy, pieces: Sequence[Occupancy], wrong_size: str, needs_flip: str) -> str:
    """The verdict on a set of pieces. Each domain has its own words for two of the reasons."""
    if sum(map(np.count_nonzero, pieces)) != np.count_nonzero(target):
        return wrong_size
    turned, flipped = zip(*(_orientations(piece.shape, piece.tobytes()) for piece in pieces), strict=True)
    return "fits" if can_fill(target, turned) else needs_flip if can_fill(target, flipped) else "wrong shapes"


@lru_cache(maxsize=4096)
def _orientations(shape: tuple[int, ...], cells: bytes) -> tuple[list[Occupancy], list[Occupancy]]:
    """A piece's quarter turns, and all its different orientations. The same few pieces come up again and again."""
    piece = np.frombuffer(cells, bool).reshape(shape)
    return quarter_turns(piece), list({(way.shape, way.tobytes()): way for way in every_orientation(piece)}.values())


@lru_cache(maxsize=16384)
def _bits(shape: tuple[int, ...], cells: bytes, stride: int) -> int:
    """A bit for each cell, in rows so long that no placement wraps round onto the target."""
    places = np.nonzero(np.frombuffer(cells, bool).reshape(shape))
    return sum(1 << place for place in np.ravel_multi_index(places, (stride,) * len(shape)).tolist())
