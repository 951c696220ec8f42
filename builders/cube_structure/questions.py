"""The questions about cubes. The designs differ at levels 1, 4 and 5, and in the open question."""

import math

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, counted, facts

from .measures import extent_of
from .scenes import Scene
from .working import Survey

_RULES = (
    "Every cube rests on the ground grid or on another cube. Every cube is at least partly in sight, or lies under one "
    "that is. "
)
TALLEST = Template("tallest_column", 1, _RULES + "How many cubes high is the tallest column?")
MARKED = Template("marked_column", 1, _RULES + "How many cubes high is the column with the red dot on top?")
OF_HEIGHT = Template("columns_of_height", 2, _RULES + "How many columns have a height of exactly {height}, in cubes?")
TOTAL = Template("total_cubes", 3, _RULES + "How many cubes are there in all, hidden ones included?")
HIDDEN = Template("hidden_cubes", 4, _RULES + "How many cubes are wholly hidden, with no part of any face in sight?")
# Among many columns, slivers would decide which cubes are hidden. Heights alone decide this.
BETWEEN = Template(
    "cubes_between",
    4,
    _RULES + "How many cubes have both a cube directly above them and a cube directly below, hidden ones included?",
)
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
OPEN_TOTAL = Template(
    "open_tops_and_total",
    OPEN,
    "Look at the cubes on the grid, where each rests on the ground or on another and none exists unless it is in sight "
    "or holds up one that is: find every top face that shows, even in part, follow each column down to the ground, and "
    "conclude with how many cubes have a visible top and how many cubes there are in all. Justify both counts by "
    "describing the height of each column, and give your confidence from 0 to 1.",
)
JOINED_TEMPLATES = (TALLEST, OF_HEIGHT, TOTAL, HIDDEN, TO_FILL, OPEN_CUBES)
SCATTERED_TEMPLATES = (MARKED, OF_HEIGHT, TOTAL, BETWEEN, TO_LEVEL, OPEN_TOTAL)


def ask_joined(rng: Stream, scene: Scene) -> list[Question]:
    survey, box = Survey(scene.structure), extent_of(scene.structure.columns)
    (total, adding), (hidden, looking), (tops, counting) = survey.total, survey.count_hidden(), survey.count_tops()
    tallest = next(column for column in scene.structure.columns if column[2] == box[2])
    highest = f"The column at {survey.name(tallest)} is {box[2]} cubes high, and none is higher."
    room = math.prod(box)
    filling = [
        Step(f"The columns span {box[0]} cells along a row and {box[1]} rows, and the tallest is {box[2]} high."),
        Step(f"So the box holds {box[0]} × {box[1]} × {box[2]} = {room} cubes."),
        Step(f"That leaves {room} - {total} = {room - total} to add."),
    ]
    return [
        TALLEST.ask(facts.integer(box[2]), [survey.naming, Step(highest, [survey.tops[tallest]])]),
        _ask_of_height(rng, survey, range(1, 3)),
        TOTAL.ask(facts.integer(total), adding),
        HIDDEN.ask(facts.integer(hidden), [*survey.rows, *looking]),
        TO_FILL.ask(facts.integer(room - total), [*adding, *filling]),
        OPEN_CUBES.ask(
            {"visible_tops": facts.integer(tops), "hidden_cubes": facts.integer(hidden)},
            [*survey.rows, counting, *looking],
        ),
    ]


def ask_scattered(rng: Stream, scene: Scene) -> list[Question]:
    survey, marked, tallest = Survey(scene.structure), scene.structure.marked, extent_of(scene.structure.columns)[2]
    assert marked
    (total, adding), (tops, counting) = survey.total, survey.count_tops()
    dotted = f"From the red dot down to the ground, the column has {counted(marked[2], 'cube')}."
    (threes, of_three), (fours, of_four) = survey.count_of_height(3), survey.count_of_height(4)
    between = threes + 2 * fours
    inner = [
        Step("Such a cube is neither a top nor a foot, so a column of 3 has 1, and a column of 4 has 2."),
        of_three,
        of_four,
        Step(f"That makes {threes} + 2 × {fours} = {between}."),
    ]
    # The columns nearly always reach the full height and every edge of the plate, so their box would be known.
    added = tops * tallest - total
    levelling = Step(f"The tallest is {tallest} high, so levelling them takes {tops} × {tallest} - {total} = {added}.")
    both = {"visible_tops": facts.integer(tops), "total_cubes": facts.integer(total)}
    return [
        MARKED.ask(facts.integer(marked[2]), [Step(dotted, [survey.tops[marked]])]),
        _ask_of_height(rng, survey, range(1, 4)),
        TOTAL.ask(facts.integer(total), adding),
        BETWEEN.ask(facts.integer(between), [*survey.rows, *inner]),
        TO_LEVEL.ask(facts.integer(added), [*adding, counting, levelling]),
        OPEN_TOTAL.ask(both, [*adding, counting]),
    ]


def _ask_of_height(rng: Stream, survey: Survey, heights: range) -> Question:
    found = [survey.count_of_height(height) for height in heights]
    # Small structures mostly have one or two columns of a height.
    (place,) = rng.choices(range(len(found)), [0.65 if count in (1, 2) else 1 for count, _ in found])
    count, step = found[place]
    return OF_HEIGHT.ask(facts.integer(count), [*survey.rows, step], height=heights[place])


def joined_glances(scene: Scene, question: Question) -> dict[str, float]:
    """Counting tops must not give level 2."""
    return {"visible tops": len(scene.structure.columns)} if question.template is OF_HEIGHT else {}


def scattered_glances(scene: Scene, question: Question) -> dict[str, float]:
    """Counting tops must not give any other count."""
    counts = (OF_HEIGHT, TOTAL, BETWEEN, TO_LEVEL)
    return {"visible tops": len(scene.structure.columns)} if question.template in counts else {}
