"""A small structure in one piece."""

from dataclasses import dataclass

from grip_datasets.generation import Rejected, Stream, require

from ..shared.voxels import Column, is_legible
from . import scenes
from .measures import count_hidden, extent_of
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


def grow_columns(
    rng: Stream, total: int, tallest: int, plate: tuple[int, int], count: int | None = None
) -> tuple[Column, ...]:
    """A legible structure in one piece, grown from its tallest column by cubes that keep it legible.

    Given a `count` of columns, it spreads to that many and then only rises.
    """
    heights = {(rng.randrange(plate[0]), rng.randrange(plate[1] // 2, plate[1])): tallest}

    def columns_with(cell: tuple[int, int]) -> tuple[Column, ...]:
        return tuple((x, y, height) for (x, y), height in (heights | {cell: heights.get(cell, 0) + 1}).items())

    for _ in range(total - tallest):
        beside = [(x + dx, y + dy) for x, y in heights for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        cells = [(x, y) for x, y in (*heights, *beside) if 0 <= x < plate[0] and 0 <= y < plate[1]]
        if count:
            cells = [cell for cell in cells if (cell in heights) == (len(heights) == count)]
        open_cells = dict.fromkeys(cell for cell in rng.shuffled(cells) if heights.get(cell, 0) < tallest)
        cell = next((cell for cell in open_cells if is_legible(columns_with(cell))), None)
        if cell is None:
            raise Rejected("no_legible_place")
        heights[cell] = heights.get(cell, 0) + 1
    return tuple(sorted((x, y, height) for (x, y), height in heights.items()))
