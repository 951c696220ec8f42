"""Columns that stand all over a large plate and need not touch, one of them marked."""

from collections.abc import Mapping
from itertools import product

from grip_datasets.generation import Stream, require

from ..shared.voxels import (
    FACE_BITS,
    LEAST_CUBE,
    LEAST_TOP,
    SAMPLES,
    Column,
    Cube,
    cubes_of,
    hidden_samples,
    markable,
    shares_in_sight,
)
from .measures import extent_of
from .scenes import Scene, Settings, stage

# For heights 0 to 4. A low column needs clear ground in front of it, so it is favoured wherever it would show.
HEIGHT_WEIGHTS = (1.3, 3, 2.2, 1.2, 0.55)
LEAST_CONTACT = 0.5  # of the edge where a column meets the ground or a neighbour
_FIRST_EDGE = sum(1 << (step * SAMPLES) for step in range(SAMPLES))  # the front of a top, or the foot of a side
_RIGHT_EDGE = ((1 << SAMPLES) - 1) << (SAMPLES * (SAMPLES - 1))  # of a top


def sample(rng: Stream, settings: Settings) -> Scene:
    marked_height = rng.randint(1, len(HEIGHT_WEIGHTS) - 1)

    def attempt() -> tuple[tuple[Column, ...], Column]:
        columns = scatter_columns(rng, (settings.plate, settings.plate), HEIGHT_WEIGHTS)
        require(settings.cubes[0] <= len(cubes_of(columns)) <= settings.cubes[1], "cube_count")
        require(extent_of(columns)[2] >= settings.tallest[0], "too_low")
        marks = [column for column in markable(columns) if column[2] == marked_height]
        require(marks, "no_such_mark")
        return columns, rng.choice(marks)

    return stage(rng, settings, (0.9, 0.95), *rng.retry(attempt))


def scatter_columns(rng: Stream, plate: tuple[int, int], weights: tuple[float, ...]) -> tuple[Column, ...]:
    """A legible spread of columns over a large plate, given a weight for each height from 0.

    Cells are settled from the front, so what hides a column is known before its height is chosen.
    """
    heights: dict[tuple[int, int], int] = {}
    cubes: set[Cube] = set()
    for y, x in product(range(plate[1]), reversed(range(plate[0]))):
        covered = [hidden_samples((x, y, z), cubes) for z in range(len(weights) - 1)]
        plain = [0, *(h for h in range(1, len(weights)) if _is_plain((x, y, h), covered, heights))]
        if height := rng.choices(plain, [weights[h] for h in plain])[0]:
            heights[x, y] = height
            cubes.update((x, y, z) for z in range(height))
    require(heights, "no_cubes")
    return tuple(sorted((x, y, height) for (x, y), height in heights.items()))


def _is_plain(column: Column, covered: list[int], heights: Mapping[tuple[int, int], int]) -> bool:
    """Whether a column is legible and shows where it meets the ground or a near neighbour, to count up from there."""
    x, y, height = column
    hidden = [bits | FACE_BITS[0] for bits in covered[: height - 1]] + [covered[height - 1]]
    if shares_in_sight(hidden[-1])[0] < LEAST_TOP or any(0 < shares_in_sight(bits)[1] < LEAST_CUBE for bits in hidden):
        return False
    for face, cell, top_edge in ((1, (x, y - 1), _FIRST_EDGE), (2, (x + 1, y), _RIGHT_EDGE)):
        if (level := heights.get(cell, 0)) <= height:
            contact = top_edge & ~hidden[-1] if level == height else _FIRST_EDGE << face * SAMPLES**2 & ~hidden[level]
            if contact.bit_count() >= LEAST_CONTACT * SAMPLES:
                return True
    return False
