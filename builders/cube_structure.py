"""Columns of cubes on a ground grid, some of the cubes out of sight."""

import math
from dataclasses import dataclass

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.voxels import Structure, count_hidden, cubes_of, draw_structure, extent_of, grow_columns, size_in_edges


@dataclass(frozen=True)
class Settings:
    cubes: tuple[int, int] = (6, 25)
    tallest: tuple[int, int] = (2, 4)
    plate: int = 4


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    structure: Structure


def sample(rng: Stream, settings: Settings) -> Scene:
    total, tallest = rng.randint(*settings.cubes), rng.randint(*settings.tallest)
    plate = (settings.plate, settings.plate)
    columns = rng.retry(lambda: grow_columns(rng, total, tallest, plate), 40)
    require(min(extent_of(columns)) > 1, "one_cube_thick")
    width, height = rng.randint(560, 620), rng.randint(500, 560)
    # Sized for the tallest structure there could be, so that the scale says nothing of this one.
    across, down = size_in_edges(((0, settings.plate - 1, settings.tallest[1]),), plate)
    edge = min(width / across, height / down) * rng.uniform(0.8, 0.88)
    centre = width / 2 + rng.uniform(-14, 14), height / 2 + rng.uniform(-14, 14)
    return Scene(width, height, Structure(columns, plate, centre, edge, rng.chance()))


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    draw_structure(canvas, scene.structure)
    return canvas


_RULES = (
    "Every cube rests on the ground grid or on another cube, and there is no cube that is neither in sight nor "
    "holding up one that is. "
)
TALLEST = Template("tallest_column", 1, _RULES + "How many cubes high is the tallest column?")
ON_GROUND = Template("ground_cubes", 2, _RULES + "How many cubes touch the ground, hidden ones included?")
TOTAL = Template("total_cubes", 3, _RULES + "How many cubes are there in all, hidden ones included?")
HIDDEN = Template("hidden_cubes", 4, _RULES + "How many cubes are wholly hidden, with no part of any face in sight?")
TO_FILL = Template(
    "cubes_to_fill_box",
    5,
    _RULES + "How many cubes must be added, moving none, to fill the smallest box that encloses the structure and has "
    "its sides along the grid?",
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
    columns = scene.structure.columns
    total, box = len(cubes_of(columns)), extent_of(columns)
    # Each column's top is in sight, so there are as many visible tops as cubes on the ground.
    tops, hidden = facts.integer(len(columns)), facts.integer(count_hidden(columns))
    return [
        TALLEST.ask(facts.integer(box[2])),
        ON_GROUND.ask(tops),
        TOTAL.ask(facts.integer(total)),
        HIDDEN.ask(hidden),
        TO_FILL.ask(facts.integer(math.prod(box) - total)),
        OPEN_CUBES.ask({"visible_tops": tops, "hidden_cubes": hidden}),
    ]


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(cubes=(22, 40), plate=5),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(TALLEST, ON_GROUND, TOTAL, HIDDEN, TO_FILL, OPEN_CUBES),
    conditions=lambda scene: {"seen_from": "left" if scene.structure.mirrored else "right"},
)
