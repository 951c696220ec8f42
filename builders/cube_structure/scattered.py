"""Columns that stand all over a large plate and need not touch, one of them marked."""

from grip_datasets.generation import Stream, require

from ..shared.voxels import Column, cubes_of, extent_of, markable, scatter_columns
from .scenes import Scene, Settings, stage

# For heights 0 to 4. A low column needs clear ground in front of it, so it is favoured wherever it would show.
HEIGHT_WEIGHTS = (1.3, 3, 2.2, 1.2, 0.55)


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
