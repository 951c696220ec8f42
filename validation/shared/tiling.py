"""Whether pieces fill a target, for occupancy arrays of any dimension, by trying every placement of every piece."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations, product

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
    flips = list(product((slice(None), slice(None, None, -1)), repeat=piece.ndim))
    return [piece.transpose(order)[flip] for order in permutations(range(piece.ndim)) for flip in flips]


def judge_fit(target: Occupancy, pieces: Sequence[Occupancy], wrong_size: str, needs_flip: str) -> str:
    """The verdict on a set of pieces. Each domain has its own words for two of the reasons."""
    if sum(map(np.count_nonzero, pieces)) != np.count_nonzero(target):
        return wrong_size
    stride = _stride(target)
    turned, flipped = zip(*(_orientations(piece.shape, piece.tobytes(), stride) for piece in pieces), strict=True)
    return "fits" if _covers(target, turned) else needs_flip if _covers(target, flipped) else "wrong shapes"


def _covers(target: Occupancy, pieces: Sequence[set[int]]) -> bool:
    """Each piece is given as the bits of its orientations, with its first cell on the lowest bit."""
    stride = _stride(target)
    whole = _bits(target.shape, target.tobytes(), stride)
    cells = np.ravel_multi_index(np.nonzero(target), (stride,) * target.ndim).tolist()
    rooms = [(cell, whole >> cell) for cell in cells]
    covered = {0}
    for starts in pieces:
        # Each placement puts the piece's first cell on a cell of the target.
        placements = [start << cell for cell, room in rooms for start in starts if start & room == start]
        covered = {before | placement for before in covered for placement in placements if not before & placement}
    return whole in covered


def _stride(target: Occupancy) -> int:
    return 2 * max(*target.shape, 4)


def _starts(orientations: Iterable[Occupancy], stride: int) -> set[int]:
    masks = (_bits(way.shape, way.tobytes(), stride) for way in orientations if 2 * max(way.shape) <= stride)
    return {mask // (mask & -mask) for mask in masks}


@lru_cache(maxsize=4096)
def _orientations(shape: tuple[int, ...], cells: bytes, stride: int) -> tuple[set[int], set[int]]:
    """A piece's quarter turns, and all its orientations. The same few pieces come up again and again."""
    piece = np.frombuffer(cells, bool).reshape(shape)
    return _starts(quarter_turns(piece), stride), _starts(every_orientation(piece), stride)


@lru_cache(maxsize=16384)
def _bits(shape: tuple[int, ...], cells: bytes, stride: int) -> int:
    """A bit for each cell, in rows so long that no placement wraps round onto the target."""
    places = np.nonzero(np.frombuffer(cells, bool).reshape(shape))
    return sum(1 << place for place in np.ravel_multi_index(places, (stride,) * len(shape)).tolist())
