"""The questions about journeys among coloured landmarks, with their solutions."""

import math
from collections.abc import Sequence
from itertools import pairwise

from grip_datasets.generation import OPEN, Question, Spot, Step, Stream, Template, facts, listed, on, require

from .beacons import COLOURS, STEPS, Cell, Scene
from .questions import find_north

_LEGS_A_STEP = 5
_WAYS = dict(zip(STEPS, ("up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"), strict=True))
_KEY = (
    "Each dot is a landmark. The key gives its colour's bearing, in degrees clockwise from the compass rose's north. "
)
_RULE = _KEY + "A leg goes from a landmark exactly on its bearing, passes two others, and ends at the third. "
_START = "You start in row {row}, column {column}"
BEARING = Template("bearing_of_colour", 1, _KEY + "What is the bearing of the landmark in row {row}, column {column}?")
WAY = Template("way_on_page", 2, _RULE + "Which way on the page does the leg from row {row}, column {column} go?")
END = Template("journey_end_cell", 3, _RULE + _START + " and travel {legs} legs. Where do you end?")
LEGS = Template(
    "legs_between_cells", 4, _RULE + _START + ". How many legs take you to row {to_row}, column {to_column}?"
)
CHANGED = Template(
    "journey_end_cell_after_change",
    5,
    _RULE + "Suppose the landmark in row {changed_row}, column {changed_column} had a bearing of {bearing} degrees. "
    f"{_START} and travel {{legs}} legs. Where do you end?",
)
OPEN_END = Template(
    "open_journey_end_cell",
    OPEN,
    "Find the dot in row {row}, column {column}: look up its colour's bearing in the key, go to the third dot that "
    "lies exactly on that bearing, measured clockwise from the compass rose's north, carry on likewise until you have "
    "travelled {legs} legs, and conclude with the row and column where you end. Justify them by describing where north "
    "points and which dots you pass, and give your confidence from 0 to 1.",
)
TEMPLATES = (BEARING, WAY, END, LEGS, CHANGED, OPEN_END)


def _on(scene: Scene, *cells: Cell) -> list[Spot]:
    return [spot for cell in cells for spot in on(COLOURS[scene.colour(cell)], scene.grid.at(*cell))]


def _named(cell: Cell, prefix: str = "") -> dict[str, int]:
    return {f"{prefix}row": cell[0], f"{prefix}column": cell[1]}


def _look_up(scene: Scene, cell: Cell) -> Step:
    colour, bearing = scene.colour(cell), scene.bearing(scene.headings[cell])
    text = f"The dot in row {cell[0]}, column {cell[1]} is {colour}, and the key gives {colour} {bearing} degrees."
    return Step(text, [*_on(scene, cell), *on(COLOURS[colour], scene.in_key(bearing))])


def _walk(scene: Scene, start: Cell, legs: int) -> list[Cell]:
    cells = [start]
    for _ in range(legs):
        cells.append(scene.legs[cells[-1]][scene.headings[cells[-1]]])
    return cells


def _travel(scene: Scene, cells: Sequence[Cell], changed: Cell | None = None) -> list[Step]:
    meanings = (f"{colour} goes {_WAYS[(45 * turn + scene.north) % 360]}" for turn, colour in enumerate(scene.key))
    steps = [
        find_north(scene.rose, scene.north),
        Step(f"Adding {scene.north} to each bearing of the key, on the page {listed(meanings)}."),
        Step(f"As (row, column), start at {cells[0]}, and go to the third dot each time."),
    ]
    for done in range(0, len(cells) - 1, _LEGS_A_STEP):
        some = cells[done : done + _LEGS_A_STEP + 1]
        links = (f"{'the new bearing' if at == changed else scene.colour(at)} to {to}" for at, to in pairwise(some))
        steps.append(Step(f"Then {', '.join(links)}: leg {done + len(some) - 1}.", _on(scene, *some[:-1])))
    return steps


def _journey(rng: Stream, scene: Scene) -> Sequence[Cell]:
    legs = rng.randint(len(scene.landmarks) // 3, len(scene.landmarks) * 3 // 7)
    start = rng.randrange(len(scene.route) - legs)
    return scene.route[start : start + legs + 1]


def _ask_end(template: Template, cells: Sequence[Cell], steps: list[Step], **stated: int) -> Question:
    key = {name: facts.integer(number) for name, number in _named(cells[-1]).items()}
    return template.ask(key, steps, **_named(cells[0]), legs=len(cells) - 1, **stated)


def _ask_changed(rng: Stream, scene: Scene) -> Question:
    journey = _journey(rng, scene)
    made = rng.randint(1, len(journey) - 3)
    changed = journey[made]
    heading = rng.choice(list(scene.legs[changed]))
    cells = [*journey[: made + 1], *_walk(scene, scene.legs[changed][heading], len(journey) - made - 2)]
    require(len(set(cells)) == len(cells) and cells[-1] != journey[-1], "change_loops_or_heals")
    stated = _named(changed, "changed_") | {"bearing": scene.bearing(heading)}
    return _ask_end(CHANGED, cells, _travel(scene, cells, changed), **stated)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    (named, its_heading), (left, heading) = (rng.by_answer(scene.landmarks, lambda mark: mark[1]) for _ in range(2))
    turned = Step(f"Adding {scene.north} gives {heading} degrees clockwise from straight up, or {_WAYS[heading]}.")
    to_way = [_look_up(scene, left), find_north(scene.rose, scene.north), turned]
    ended, counted, followed = (_journey(rng, scene) for _ in range(3))
    ends = _named(counted[0]) | _named(counted[-1], "to_")
    return [
        BEARING.ask(facts.integer(scene.bearing(its_heading)), [_look_up(scene, named)], **_named(named)),
        WAY.ask(facts.label(_WAYS[heading], _WAYS.values()), to_way, **_named(left)),
        _ask_end(END, ended, _travel(scene, ended)),
        LEGS.ask(facts.integer(len(counted) - 1), _travel(scene, counted), **ends),
        rng.retry(lambda: _ask_changed(rng, scene)),
        _ask_end(OPEN_END, followed, _travel(scene, followed)),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Neither a journey's first leg nor the straight line may tell its end or its length."""
    if question.template in (BEARING, WAY):
        return {}
    given = {name: value for name, value in question.parameters.items() if isinstance(value, int)}
    start = given["row"], given["column"]
    if question.template is LEGS:
        return {"distance": round(math.dist(start, (given["to_row"], given["to_column"])))}
    seen: dict[str, str | float] = {"first heading": scene.headings[start]}
    if question.template is CHANGED:
        seen |= _named(_walk(scene, start, given["legs"])[-1], "unchanged ")
    return seen
