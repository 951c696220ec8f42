"""Whether pieces fill a target, for occupancy arrays of any dimension, by trying every placement of every piece."""

from collections.abc import Iterable, Sequence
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
    """Each piece is given as the orientations that it may take. The target has at most 62 cells."""
    count = int(target.sum())
    bits = np.zeros(target.shape, np.int64)
    bits[target] = 1 << np.arange(count)
    covered = {0}
    for orientations in pieces:
        placements = {placement for piece in orientations for placement in _placements(bits, piece)}
        covered = {before | placement for before in covered for placement in placements if not before & placement}
    return (1 << count) - 1 in covered


def judge_fit(target: Occupancy, pieces: Sequence[Occupancy], wrong_size: str, needs_flip: str) -> str:
    """The verdict on a set of pieces. Each domain has its own words for two of the reasons."""
    if sum(piece.sum() for piece in pieces) != target.sum():
        return wrong_size
    if can_fill(target, [quarter_turns(piece) for piece in pieces]):
        return "fits"
    distinct = [{(way.shape, way.tobytes()): way for way in every_orientation(piece)}.values() for piece in pieces]
    return needs_flip if can_fill(target, distinct) else "wrong shapes"


def _placements(bits: NDArray[np.int64], piece: Occupancy) -> list[int]:
    if any(size > room for size, room in zip(piece.shape, bits.shape, strict=True)):
        return []
    under = np.lib.stride_tricks.sliding_window_view(bits, piece.shape)[..., piece]
    placements: list[int] = under.sum(axis=-1)[under.all(axis=-1)].tolist()
    return placements
