"""The questions about cubes. The designs differ at levels 1 and 5."""

import math

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from ..shared.voxels import count_hidden, extent_of
from .scenes import Scene, load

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
JOINED_TEMPLATES = (TALLEST, OF_HEIGHT, TOTAL, HIDDEN, TO_FILL, OPEN_CUBES)
SCATTERED_TEMPLATES = (MARKED, OF_HEIGHT, TOTAL, HIDDEN, TO_LEVEL, OPEN_CUBES)


def ask_joined(rng: Stream, scene: Scene) -> list[Question]:
    box = extent_of(scene.structure.columns)
    *counts, last = _ask_counts(rng, scene, heights=range(1, 3))
    return [TALLEST.ask(facts.integer(box[2])), *counts, TO_FILL.ask(facts.integer(math.prod(box) - load(scene))), last]


def ask_scattered(rng: Stream, scene: Scene) -> list[Question]:
    columns, marked = scene.structure.columns, scene.structure.marked
    assert marked
    *counts, last = _ask_counts(rng, scene, heights=range(1, 4))
    # The columns nearly always reach the full height and every edge of the plate, so their box would be known.
    to_level = len(columns) * extent_of(columns)[2] - load(scene)
    return [MARKED.ask(facts.integer(marked[2])), *counts, TO_LEVEL.ask(facts.integer(to_level)), last]


def _ask_counts(rng: Stream, scene: Scene, heights: range) -> list[Question]:
    """Levels 2 to 4, and the open question."""
    columns = scene.structure.columns
    hidden = facts.integer(count_hidden(columns))
    of_height = {height: sum(column[2] == height for column in columns) for height in heights}
    # Small structures mostly have one or two columns of a height.
    height = rng.choices(list(of_height), [0.65 if count in (1, 2) else 1 for count in of_height.values()])[0]
    return [
        OF_HEIGHT.ask(facts.integer(of_height[height]), height=height),
        TOTAL.ask(facts.integer(load(scene))),
        HIDDEN.ask(hidden),
        # Each column's top is in sight.
        OPEN_CUBES.ask({"visible_tops": facts.integer(len(columns)), "hidden_cubes": hidden}),
    ]


def joined_glances(scene: Scene, question: Question) -> dict[str, float]:
    """Counting tops must not give level 2."""
    return {"visible tops": len(scene.structure.columns)} if question.template is OF_HEIGHT else {}


def scattered_glances(scene: Scene, question: Question) -> dict[str, float]:
    """Counting tops must not give any other count."""
    counts = (OF_HEIGHT, TOTAL, HIDDEN, TO_LEVEL)
    return {"visible tops": len(scene.structure.columns)} if question.template in counts else {}
