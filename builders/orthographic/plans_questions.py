"""The questions about three large views, with their solutions."""

from collections.abc import Iterable, Sequence
from itertools import product

from grip_datasets.generation import OPEN, Question, Spot, Step, Stream, Template, facts, listed, on

from .plans import Scene, shared_columns
from .questions import SILHOUETTES
from .scenes import FILL, Cell

HEIGHT = Template("outline_height", 1, "How many cells high is the {view} view at place {place}?")
CEILING = Template(
    "greatest_height_at_cell",
    2,
    SILHOUETTES
    + "At most how many cubes high can the column at place {across} from the left and place {back} from the "
    "front be?",
)
MOST = Template("most_cubes", 3, SILHOUETTES + "What is the greatest number of cubes that gives all three views?")
FEWEST = Template(
    "fewest_cubes_on_plan", 4, SILHOUETTES + "What is the smallest number of cubes that gives all three views?"
)
ON_EMPTY = Template(
    "most_cubes_on_empty_cells",
    5,
    SILHOUETTES + "Suppose you build on the empty cells of the top view too. At most how many cubes can stand on those "
    "cells if the front and side views must not change?",
)
OPEN_LAYER = Template(
    "open_columns_reaching",
    OPEN,
    "Study the top, front and side silhouettes of a structure in which every cube rests on the ground or on another: "
    "find where the front and side views are at least {height} high, hold those places against the top view, and "
    "conclude with the most columns that can be at least that high. Justify the count by describing the places that "
    "allow it and the filled cells where they meet, and give your confidence from 0 to 1.",
)
TEMPLATES = (HEIGHT, CEILING, MOST, FEWEST, ON_EMPTY, OPEN_LAYER)

_LESSER = Step("A column can be as high as the lesser of its front and side heights.")


def _spots(scene: Scene, view: str, cells: Iterable[Cell]) -> list[Spot]:
    return on(FILL, *(scene.at(view, cell) for cell in cells))


def _outline(scene: Scene, view: str) -> tuple[int, ...]:
    return scene.views.front if view == "front" else scene.views.side


def _height_at(scene: Scene, view: str, place: int) -> Step:
    height = _outline(scene, view)[place]
    return Step(f"The {view} view is {height} high at place {place + 1}.", _spots(scene, view, [(place, height - 1)]))


def _read_outline(scene: Scene, view: str) -> Step:
    outline = _outline(scene, view)
    tops = [(place, height - 1) for place, height in enumerate(outline)]
    return Step(f"From place 1 on, the {view} view's heights are {listed(outline)}.", _spots(scene, view, tops))


def _across(cells: Iterable[Cell]) -> str:
    return listed(x + 1 for x, _ in cells)


def _added(parts: Sequence[int]) -> str:
    return f"{' + '.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(sum(parts))


def _fill_up(scene: Scene, cells: Sequence[Cell], kind: str) -> tuple[facts.Fact, list[Step]]:
    views, totals = scene.views, []
    steps = [_read_outline(scene, "front"), _read_outline(scene, "side"), _LESSER]
    for y in sorted({y for _, y in cells}):
        row = [cell for cell in cells if cell[1] == y]
        heights = [views.ceiling(cell) for cell in row]
        totals.append(sum(heights))
        text = f"Row {y + 1} of the top view has side height {views.side[y]} and is {kind} at"
        spots = on(str(y + 1), scene.row_label(y))
        steps.append(Step(f"{text} {_across(row)}, which allows {_added(heights)}.", spots))
    return facts.integer(sum(totals)), [*steps, Step(f"In all that is {_added(totals)}.")]


def _ask_fewest(scene: Scene) -> Question:
    views, shared = scene.views, shared_columns(scene.views)
    rows = [sum(y == row for _, y in views.top) for row in range(scene.span)]
    front, side = (sum(outline) - scene.span for outline in (views.front, views.side))
    steps = [
        Step(f"Row by row from the front, the top view needs {_added(rows)} on the ground."),
        _read_outline(scene, "front"),
        _read_outline(scene, "side"),
        Step(f"Above the ground, a column for each height takes {front} cubes for the front and {side} for the side."),
        Step("One column serves both views where equal heights meet on a filled cell. Each place pairs only once."),
    ]
    savings = []
    for height in sorted(set(views.front) & set(views.side) - {1}):
        cells = [cell for cell in shared if views.ceiling(cell) == height]
        across, back = (listed(i + 1 for i, h in enumerate(of) if h == height) for of in (views.front, views.side))
        found = "none of them meet on a filled cell"
        if cells:
            savings.append(len(cells) * (height - 1))
            found = f"the best pairing is {listed((x + 1, y + 1) for x, y in cells)}, which saves {savings[-1]}"
        text = f"Height {height} is at {across} in the front view and at {back} in the side view, and {found}."
        steps.append(Step(text, _spots(scene, "top", cells)))
    fewest = sum(rows) + front + side - sum(savings)
    working = " - ".join([f"{sum(rows)} + {front} + {side}", *map(str, savings)])
    return FEWEST.ask(facts.integer(fewest), [*steps, Step(f"So the fewest is {working} = {fewest}.")])


def _ask_open(rng: Stream, scene: Scene) -> Question:
    views, height = scene.views, rng.randint(2, min(max(scene.views.front), (scene.tallest + 1) // 2))
    steps, counts = [_LESSER], []
    for view in ("front", "side"):
        places = [place for place, high in enumerate(_outline(scene, view)) if high >= height]
        spots = _spots(scene, view, [(place, height - 1) for place in places])
        steps.append(Step(f"The {view} view reaches {height} at {listed(place + 1 for place in places)}.", spots))
    for y in (y for y, high in enumerate(views.side) if high >= height):
        cells = [(x, row) for x, row in views.top if row == y and views.front[x] >= height]
        counts.append(len(cells))
        text = f"Among those front places, row {y + 1} of the top view is filled at {_across(cells)}."
        steps.append(Step(text, _spots(scene, "top", cells)))
    return OPEN_LAYER.ask(facts.integer(sum(counts)), [*steps, Step(f"That makes {_added(counts)}.")], height=height)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    views, view = scene.views, rng.choice(("front", "side"))
    place = rng.by_answer(range(scene.span), _outline(scene, view).__getitem__)
    x, y = rng.by_answer(views.top, views.ceiling)
    limited = Step(f"The column cannot rise above either, so it is at most {views.ceiling((x, y))} high.")
    limits = [_height_at(scene, "front", x), _height_at(scene, "side", y), limited]
    empty = sorted(set(product(range(scene.span), range(scene.span))) - set(views.top))
    seen = facts.integer(_outline(scene, view)[place])
    return [
        HEIGHT.ask(seen, [_height_at(scene, view, place)], view=view, place=place + 1),
        CEILING.ask(facts.integer(views.ceiling((x, y))), limits, across=x + 1, back=y + 1),
        MOST.ask(*_fill_up(scene, views.top, "filled")),
        _ask_fewest(scene),
        ON_EMPTY.ask(*_fill_up(scene, empty, "empty")),
        _ask_open(rng, scene),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """No one view may give a total away, nor may the two outlines without the plan."""
    if question.template in (HEIGHT, CEILING):
        return {}
    views = scene.views
    block = sum(min(pair) for pair in product(views.front, views.side))
    return {"top cells": len(views.top), "front cells": sum(views.front), "half the full block": block // 2}
