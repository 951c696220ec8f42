"""The questions about one grid."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .one_grid import COLOURS, Scene, crossings

SEGMENTS = Template("segment_count", 1, "How many straight segments make up the {colour} line?")
HIGHER = Template("higher_at_edge", 2, "Which line is higher at the {edge} edge of the grid, the red or the blue?")
CROSSINGS = Template("crossing_count", 3, "How many times do the red line and the blue line cross each other?")
LEFT_OF = Template(
    "crossings_left_of_upright",
    4,
    "How many times do the red line and the blue line cross each other to the left of the dashed vertical line?",
)
MOVED = Template(
    "crossings_after_move",
    5,
    "Suppose the whole red line slid straight {direction} by {squares} of the grid's rows, keeping its shape. How "
    "many times would it then cross the blue line?",
)
OPEN_CROSSINGS = Template(
    "open_crossings",
    OPEN,
    "Follow the red and blue lines from the left edge of the grid to the right: note which starts higher, track each "
    "place where they change order, and conclude with the number of crossings and the colour that is higher at the "
    "left edge. Justify both by describing where the lines start and where each crossing lies, and give your "
    "confidence from 0 to 1.",
)
TEMPLATES = (SEGMENTS, HIGHER, CROSSINGS, LEFT_OF, MOVED, OPEN_CROSSINGS)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    places = crossings(scene.red, scene.blue)
    colour, line = rng.choice((("red", scene.red), ("blue", scene.blue)))
    edge = rng.choice(("left", "right"))
    higher = {
        name: facts.label("red" if scene.red[end][1] > scene.blue[end][1] else "blue", COLOURS)
        for name, end in (("left", 0), ("right", -1))
    }
    after = facts.integer(len(crossings(scene.red, scene.blue, scene.rise)))
    return [
        SEGMENTS.ask(facts.integer(len(line) - 1), colour=colour),
        HIGHER.ask(higher[edge], edge=edge),
        CROSSINGS.ask(facts.integer(len(places))),
        LEFT_OF.ask(facts.integer(sum(place < scene.upright for place in places))),
        MOVED.ask(after, direction="up" if scene.rise > 0 else "down", squares=abs(scene.rise)),
        OPEN_CROSSINGS.ask({"crossings": facts.integer(len(places)), "higher_at_left": higher["left"]}),
    ]
