"""Columns of cubes on a ground grid, some of the cubes out of sight."""

import math
from dataclasses import dataclass

from grip_datasets.generation import OPEN, Canvas, Domain, Ladder, Question, Stream, Template, facts, require

from .shared.voxels import (
    Column,
    Structure,
    count_hidden,
    cubes_of,
    draw_structure,
    extent_of,
    grow_columns,
    markable,
    scatter_columns,
    size_in_edges,
)

# For heights 0 to 4. A low column needs clear ground in front of it, so it is favoured wherever it would show.
HEIGHT_WEIGHTS = (1.3, 3, 2.2, 1.2, 0.55)


@dataclass(frozen=True)
class Settings:
    cubes: tuple[int, int] = (6, 25)
    tallest: tuple[int, int] = (2, 4)
    plate: int = 4
    # Small structures vary little by themselves, so where these two are given, those answers are drawn first.
    most_hidden: int | None = None
    columns: tuple[int, int] | None = None
    scattered: bool = False  # columns stand all over a large plate, and need not touch
    canvas: tuple[int, int] = (560, 500)  # the least width and height


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    structure: Structure


def sample(rng: Stream, settings: Settings) -> Scene:
    columns, marked = _scatter(rng, settings) if settings.scattered else (_grow(rng, settings), None)
    plate = (settings.plate, settings.plate)
    width, height = (least + rng.randint(0, 60) for least in settings.canvas)
    # Sized for the tallest structure there could be, so that the scale says nothing of this one.
    across, down = size_in_edges(((0, settings.plate - 1, settings.tallest[1]),), plate)
    edge = min(width / across, height / down) * rng.uniform(*((0.9, 0.95) if settings.scattered else (0.8, 0.88)))
    centre = width / 2 + rng.uniform(-14, 14), height / 2 + rng.uniform(-14, 14)
    return Scene(width, height, Structure(columns, plate, centre, edge, rng.chance(), marked))


def _grow(rng: Stream, settings: Settings) -> tuple[Column, ...]:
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

    return rng.retry(attempt)


def _scatter(rng: Stream, settings: Settings) -> tuple[tuple[Column, ...], Column]:
    marked_height = rng.randint(1, len(HEIGHT_WEIGHTS) - 1)

    def attempt() -> tuple[tuple[Column, ...], Column]:
        columns = scatter_columns(rng, (settings.plate, settings.plate), HEIGHT_WEIGHTS)
        require(settings.cubes[0] <= len(cubes_of(columns)) <= settings.cubes[1], "cube_count")
        require(extent_of(columns)[2] >= settings.tallest[0], "too_low")
        marks = [column for column in markable(columns) if column[2] == marked_height]
        require(marks, "no_such_mark")
        return columns, rng.choice(marks)

    return rng.retry(attempt)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    draw_structure(canvas, scene.structure)
    return canvas


_RULES = (
    "Every cube rests on the ground grid or on another cube. Every cube is at least partly in sight, or lies under one "
    "that is. "
)
TALLEST = Template("tallest_column", 1, _RULES + "How many cubes high is the tallest column?")
MARKED = Template("marked_column", 1, _RULES + "How many cubes high is the column with the red dot on top?")
OF_HEIGHT = Template("columns_of_height", 2, _RULES + "How many columns have a height of exactly {height}, in cubes?")
TOTAL = Template("total_cubes", 3, _RULES + "How many cubes are there in all, hidden ones included?")
HIDDEN = Template("hidden_cubes", 4, _RULES + "How many cubes are wholly hidden, with no part of any face in sight?")
TO_FILL = Template(
    "cubes_to_fill_box",
    5,
    _RULES + "How many cubes must be added, moving none, to fill the smallest box that encloses the structure and has "
    "its sides along the grid?",
)
TO_LEVEL = Template(
    "cubes_to_level",
    5,
    _RULES + "How many cubes must be added to build every column up to the height of the tallest? Empty cells of the "
    "grid stay empty.",
)
OPEN_CUBES = Template(
    "open_tops_and_hidden",
    OPEN,
    "Look at the cubes on the grid, where each rests on the ground or on another and none exists unless it is in sight "
    "or holds up one that is: find every top face that shows, even in part, follow each column down to the ground, and "
    "conclude with how many cubes have a visible top and how many are wholly hidden. Justify both counts by describing "
    "the height of each column and what stands in front of it, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    columns, marked = scene.structure.columns, scene.structure.marked
    total, box, hidden = _cubes(scene), extent_of(columns), facts.integer(count_hidden(columns))
    of_height = {height: sum(column[2] == height for column in columns) for height in range(1, 4 if marked else 3)}
    # Small structures mostly have one or two columns of a height.
    height = rng.choices(list(of_height), [0.65 if count in (1, 2) else 1 for count in of_height.values()])[0]
    # Scattered columns nearly always reach the full height and every edge of the plate, so the box is known.
    return [
        MARKED.ask(facts.integer(marked[2])) if marked else TALLEST.ask(facts.integer(box[2])),
        OF_HEIGHT.ask(facts.integer(of_height[height]), height=height),
        TOTAL.ask(facts.integer(total)),
        HIDDEN.ask(hidden),
        TO_LEVEL.ask(facts.integer(len(columns) * box[2] - total))
        if marked
        else TO_FILL.ask(facts.integer(math.prod(box) - total)),
        # Each column's top is in sight.
        OPEN_CUBES.ask({"visible_tops": facts.integer(len(columns)), "hidden_cubes": hidden}),
    ]


def _cubes(scene: Scene) -> int:
    return sum(height for _, _, height in scene.structure.columns)


def glances(scene: Scene, question: Question) -> dict[str, float]:
    """Counting tops must not give level 2, nor any count of scattered cubes."""
    counts = (OF_HEIGHT, TOTAL, HIDDEN, TO_LEVEL) if scene.structure.marked else (OF_HEIGHT,)
    return {"visible tops": len(scene.structure.columns)} if question.template in counts else {}


def conditions(scene: Scene) -> dict[str, str | float]:
    return {
        "seen_from": "left" if scene.structure.mirrored else "right",
        "layout": "scattered" if scene.structure.marked else "one piece",
        "tallest": extent_of(scene.structure.columns)[2],
    }


def _scattered(cubes: int, plate: int, canvas: tuple[int, int]) -> Settings:
    return Settings((cubes * 4 // 5, cubes * 6 // 5), (4, 4), plate, scattered=True, canvas=canvas)


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(cubes=(22, 40), plate=5),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(TALLEST, MARKED, OF_HEIGHT, TOTAL, HIDDEN, TO_FILL, TO_LEVEL, OPEN_CUBES),
    conditions=conditions,
    ladder=Ladder(
        "cubes",
        _cubes,
        below=(Settings((5, 12), (2, 3), 3, most_hidden=1, columns=(4, 5)), Settings((7, 16), (2, 3), most_hidden=2)),
        above=(
            _scattered(64, 8, (760, 600)),
            _scattered(124, 11, (960, 720)),
            _scattered(245, 16, (1180, 840)),
        ),
    ),
    version=2,
    retired=("ground_cubes",),
    glances=glances,
)
