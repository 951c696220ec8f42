"""How large a structure is, and how much of it shows."""

from collections.abc import Iterable

from ..shared.voxels import Column, Cube, cubes_of, hidden_samples, shares_in_sight


def extent_of(columns: Iterable[Column]) -> tuple[int, int, int]:
    xs, ys, heights = zip(*columns, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1, max(heights)


def shown_shares(cubes: list[Cube]) -> dict[Cube, tuple[float, float]]:
    """For each cube, the share in sight of its top and of its whole outline."""
    present = set(cubes)
    return {cube: shares_in_sight(hidden_samples(cube, present)) for cube in cubes}


def count_hidden(columns: Iterable[Column]) -> int:
    return sum(not whole for _, whole in shown_shares(cubes_of(columns)).values())
