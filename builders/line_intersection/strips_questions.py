"""The questions about several grids."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, counted, facts

from .lines import NAMING, Crossing, Lines, numbered
from .strips import Scene, grids_of

_ORDINALS = ("top", "second", "third", "fourth")
_EACH = "Each grid has one red line and one blue line. "
START = Template(
    "start_in_top_grid",
    1,
    "At the left edge of the top grid, how many squares above that grid's bottom edge does the {colour} line start?",
)
HIGHER = Template(
    "higher_in_top_grid", 2, "Which line is higher at the {edge} edge of the top grid, the red or the blue?"
)
CROSSINGS = Template("crossings_in_all_grids", 3, _EACH + "How many times do they cross, in all the grids together?")
SLOPING = Template(
    "crossings_on_slope",
    4,
    _EACH + "In all the grids together, at how many of their crossings is the red line going {way}, read from left "
    "to right?",
)
MOVED = Template(
    "all_crossings_after_move",
    5,
    _EACH + "Suppose every red line slid straight {direction} by {squares} of the grid's rows, keeping its shape. How "
    "many times would each then cross the blue line of its own grid, added up over all the grids?",
)
OPEN_ALL = Template(
    "open_all_crossings",
    OPEN,
    "Follow the red and blue lines of each grid from left to right: note which starts higher, track each place where "
    "they change order, and conclude with the number of crossings in all the grids together and the colour that is "
    "higher at the left edge of the top grid. Justify both by describing where the lines start and how many crossings "
    "each grid has, and give your confidence from 0 to 1.",
)
TEMPLATES = (START, HIGHER, CROSSINGS, SLOPING, MOVED, OPEN_ALL)


def _add_up(counts: list[int], steps: list[Step]) -> tuple[facts.Fact, list[Step]]:
    total = Step(f"Together that makes {' + '.join(map(str, counts))} = {sum(counts)}.")
    return facts.integer(sum(counts)), [NAMING, *steps, total]


def _count_all(grids: list[Lines], meetings: list[list[Crossing]], rise: int = 0) -> tuple[facts.Fact, list[Step]]:
    steps = []
    for number, (grid, met) in enumerate(zip(grids, meetings, strict=True), 1):
        name = f"{_ORDINALS[number - 1]} grid"
        steps += grid.slide(rise, f" of the {name}") if rise else [grid.compare_at("left", name)[1]]
        steps += [*numbered(met), Step(f"So the {name} has {counted(len(met), 'crossing')}.")]
    return _add_up(list(map(len, meetings)), steps)


def _ask_sloping(meetings: list[list[Crossing]], way: str) -> Question:
    counts, steps = [], []
    for ordinal, met in zip(_ORDINALS, meetings, strict=False):
        for crossing in met:
            slope = "up" if crossing.red_rises else "down"
            steps.append(Step(f"In the {ordinal} grid, {crossing.event} while going {slope}.", crossing.spots))
        counts.append(sum(crossing.red_rises == (way == "up") for crossing in met))
        steps.append(Step(f"So the {ordinal} grid has {counted(counts[-1], 'crossing')} with red going {way}."))
    return SLOPING.ask(*_add_up(counts, steps), way=way)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    grids, colours = grids_of(scene), ("red", "blue")
    top, meetings = grids[0], [grid.meetings() for grid in grids]
    colour, line = rng.choice((("red", top.red), ("blue", top.blue)))
    edge, way = rng.choice(("left", "right")), rng.choice(("up", "down"))
    (higher, comparing), (leader, _) = top.compare_at(edge, "top grid"), top.compare_at("left")
    count, counting = _count_all(grids, meetings)
    after, sliding = _count_all(grids, [grid.meetings(scene.rise) for grid in grids], scene.rise)
    start = f"Counting up the top grid's left edge, the {colour} line starts after {counted(line[0][1], 'square')}."
    return [
        START.ask(facts.integer(line[0][1]), [Step(start, top.at(colour, line[0]))], colour=colour),
        HIGHER.ask(facts.label(higher, colours), [comparing], edge=edge),
        CROSSINGS.ask(count, counting),
        _ask_sloping(meetings, way),
        MOVED.ask(after, sliding, direction="up" if scene.rise > 0 else "down", squares=abs(scene.rise)),
        OPEN_ALL.ask({"crossings": count, "higher_at_left": facts.label(leader, colours)}, counting),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """The order at the edges gives each grid's parity, which must not give a count."""
    if question.template.level not in (3, 4, 5):
        return {}
    return {"odd grids": sum((red[0] > blue[0]) != (red[-1] > blue[-1]) for red, blue in scene.pairs)}
