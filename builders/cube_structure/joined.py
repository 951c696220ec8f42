"""A small structure in one piece."""

from dataclasses import dataclass

from grip_datasets.generation import Stream, require

from ..shared.voxels import Column, count_hidden, extent_of, grow_columns
from . import scenes
from .scenes import Scene, stage


@dataclass(frozen=True)
class Settings(scenes.Settings):
    # Small structures vary little by themselves, so where these two are given, those answers are drawn first.
    most_hidden: int | None = None  # cubes that are wholly out of sight
    columns: tuple[int, int] | None = None  # fewest and most columns


def sample(rng: Stream, settings: Settings) -> Scene:
    tallest = rng.randint(*settings.tallest)
    hidden = None if settings.most_hidden is None else rng.randint(0, settings.most_hidden)
    count = settings.columns and rng.randint(*settings.columns)

    def attempt() -> tuple[Column, ...]:
        total = rng.randint(*settings.cubes)
        require(not count or count + tallest - 1 <= total <= count * tallest, "cube_count")
        columns = grow_columns(rng, total, tallest, (settings.plate, settings.plate), count)
        require(min(extent_of(columns)) > 1, "one_cube_thick")
        require(hidden is None or count_hidden(columns) == hidden, "other_answer")
        return columns

    return stage(rng, settings, (0.8, 0.88), rng.retry(attempt))
