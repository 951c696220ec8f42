"""The questions about several grids."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .strips import Scene, crossed_segments, slant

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


def ask(rng: Stream, scene: Scene) -> list[Question]:
    top, crossed = scene.pairs[0], crossed_segments(scene)
    colour, line = rng.choice((("red", top.red), ("blue", top.blue)))
    edge, way = rng.choice(("left", "right")), rng.choice(("up", "down"))
    higher = {
        name: facts.label("red" if top.red[end][1] > top.blue[end][1] else "blue", ("red", "blue"))
        for name, end in (("left", 0), ("right", -1))
    }
    count, after = facts.integer(len(crossed)), facts.integer(len(crossed_segments(scene, scene.rise)))
    return [
        START.ask(facts.integer(line[0][1]), colour=colour),
        HIGHER.ask(higher[edge], edge=edge),
        CROSSINGS.ask(count),
        SLOPING.ask(facts.integer(sum((slant(red) > 0) == (way == "up") for red in crossed)), way=way),
        MOVED.ask(after, direction="up" if scene.rise > 0 else "down", squares=abs(scene.rise)),
        OPEN_ALL.ask({"crossings": count, "higher_at_left": higher["left"]}),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """The order at the edges gives each grid's parity, which must not give a count."""
    if question.template.level not in (3, 4, 5):
        return {}
    return {"odd grids": sum((red[0] > blue[0]) != (red[-1] > blue[-1]) for red, blue in scene.pairs)}
