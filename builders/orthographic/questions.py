"""The questions about three views, with their working."""

from collections.abc import Iterable

from grip_datasets.generation import (
    NAMED,
    OPEN,
    Colour,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
    on,
)

from .scenes import (
    CROSS,
    FILL,
    SPAN,
    VIEWS,
    Cell,
    Scene,
    structures_fitting,
)

SILHOUETTES = (
    "The three views are silhouettes of one structure of cubes, from above, from the front and from the right side. "
    "Every cube rests on the ground or on another cube. "
)
FILLED = Template("filled_cells", 1, "How many cells are filled in the {view} view?")
FULLEST = Template("fullest_view", 2, "Which of the three views has the most filled cells?")
CEILING = Template(
    "greatest_height_at_mark", 3, SILHOUETTES + "At most how many cubes high can the column marked by the red dot be?"
)
FEWEST = Template("fewest_cubes", 4, SILHOUETTES + "What is the smallest number of cubes that gives all three views?")
BUILT_UP = Template(
    "views_changed_at_cross",
    5,
    SILHOUETTES
    + "If the column marked by the black cross were built up until it is at least {height} cubes high, which of the "
    "front and side views would change?",
)
OPEN_VIEWS = Template(
    "open_fewest_and_unique",
    OPEN,
    "Study the top, front and side silhouettes of a structure in which every cube rests on the ground or on another: "
    "work out how high each column can be and which columns must reach that height, and conclude with the fewest cubes "
    "that give all three views and whether only one structure, with any number of cubes, gives them. Justify both by "
    "describing the columns that set each front and side height, and give your confidence from 0 to 1.",
)
TEMPLATES = (FILLED, FULLEST, CEILING, FEWEST, BUILT_UP, OPEN_VIEWS)

_NAMING = Step("Name a cell of the top view by its place from the left and its place from the front, as in (1, 1).")


def _name(cell: Cell) -> str:
    return f"({cell[0] + 1}, {cell[1] + 1})"


def _spots(scene: Scene, view: str, cells: Iterable[Cell]) -> list[Spot]:
    return on(FILL, *(scene.at(view, cell, 0.2) for cell in cells))  # clear of a dot or a cross


def _count_view(scene: Scene, view: str) -> tuple[int, Step]:
    views = scene.views
    outline = {"front": views.front, "side": views.side}.get(view)
    cells = [(x, up) for x, height in enumerate(outline) for up in range(height)] if outline else views.top
    counts = [sum(x == place for x, _ in cells) for place in range(SPAN)]
    text = f"From left to right, the {view} view has {' + '.join(map(str, counts))} = {sum(counts)} filled cells."
    return sum(counts), Step(text, _spots(scene, view, cells))


def _limits_at(scene: Scene, cell: Cell, mark: str, colour: Colour) -> list[Step]:
    (x, y), front, side = cell, scene.views.front[cell[0]], scene.views.side[cell[1]]
    place = f"In the top view the {mark} is at place {x + 1} from the left and place {y + 1} from the front."
    return [
        Step(place, on(colour, scene.at("top", cell))),
        Step(f"The front view is {front} high at place {x + 1}.", _spots(scene, "front", [(x, front - 1)])),
        Step(f"The side view is {side} high at place {y + 1}.", _spots(scene, "side", [(y, side - 1)])),
    ]


def _ask_built_up(scene: Scene) -> Question:
    views, height, (x, y) = scene.views, scene.built_up_to, scene.cross or scene.mark
    steps = _limits_at(scene, (x, y), "cross", CROSS)
    for view, now in (("front", views.front[x]), ("side", views.side[y])):
        verb, effect = ("rises", "changes") if height > now else ("does not rise", "stays as it is")
        steps.append(Step(f"A height of {height} {verb} above {now}, so the {view} view {effect}."))
    change = facts.label(views.change((x, y), height), ("front", "side", "both", "neither"))
    return BUILT_UP.ask(change, steps, height=height)


def _build_fewest(scene: Scene, heights: list[int]) -> tuple[int, list[Step]]:
    """Explains a structure of the fewest cubes, given the height on each cell of the top view."""
    views, parts, given = scene.views, [len(heights)], set[str]()
    front, side = (", ".join(map(str, outline)) for outline in (views.front, views.side))
    ground = f"The top view needs a cube on each of {listed(map(_name, views.top))}, which makes {len(heights)}."
    steps = [
        _NAMING,
        Step(ground, _spots(scene, "top", views.top)),
        Step(f"The front view's heights are {front} from the left, and the side view's are {side} from the front."),
        Step("Each height above 1 needs a column. One column can serve both views where equal heights meet on a cell."),
    ]
    raised = [(cell, height) for cell, height in zip(views.top, heights, strict=True) if height > 1]
    for (x, y), height in sorted(raised, key=lambda column: views.front[column[0][0]] != views.side[column[0][1]]):
        lines = {f"the front view's place {x + 1}": views.front[x], f"the side view's place {y + 1}": views.side[y]}
        serves = [line for line, needed in lines.items() if needed == height and line not in given]
        given.update(serves)
        parts.append(height - 1)
        text = f"Raising {_name((x, y))} to {height} serves {listed(serves)}, and adds {counted(height - 1, 'cube')}."
        steps.append(Step(text, _spots(scene, "top", [(x, y)])))
    adding = f"{' + '.join(map(str, parts))} = {sum(parts)}"
    return sum(parts), [*steps, Step(f"No other pairing of equal heights saves more, so the fewest is {adding}.")]


def _ask_open(scene: Scene, fewest: int, building: list[Step]) -> Question:
    ceilings = [scene.views.ceiling(cell) for cell in scene.views.top]
    most = sum(ceilings)
    verdict = "That is the fewest too, so only one structure fits." if most == fewest else "That is a second structure."
    steps = [
        Step("A column can be as high as the lesser of its front and side heights."),
        Step(f"Cell by cell, the fullest structure has {' + '.join(map(str, ceilings))} = {most}."),
        Step(verdict),
    ]
    key = {"fewest_cubes": facts.integer(fewest), "only_one_structure": facts.yes_no(most == fewest)}
    return OPEN_VIEWS.ask(key, [*building, *steps])


def ask(rng: Stream, scene: Scene) -> list[Question]:
    view, structures = rng.choice(VIEWS), structures_fitting(scene.views)
    counts = {name: _count_view(scene, name) for name in VIEWS}
    fullest, ceiling = max(VIEWS, key=lambda name: counts[name][0]), scene.views.ceiling(scene.mark)
    comparing = [*(step for _, step in counts.values()), Step(f"So the {fullest} view has the most.")]
    limited = Step(f"The column cannot rise above either, so it is at most {ceiling} high.")
    fewest, building = _build_fewest(scene, structures[structures.sum(axis=1).argmin()].tolist())
    return [
        FILLED.ask(facts.integer(counts[view][0]), [counts[view][1]], view=view),
        FULLEST.ask(facts.label(fullest, VIEWS), comparing),
        CEILING.ask(facts.integer(ceiling), [*_limits_at(scene, scene.mark, "red dot", NAMED["red"]), limited]),
        FEWEST.ask(facts.integer(fewest), building),
        _ask_built_up(scene),
        _ask_open(scene, fewest, building),
    ]
