"""The questions about one grid."""

from grip_datasets.generation import INK, OPEN, Question, Step, Stream, Template, counted, facts, listed, on

from .lines import NAMING, Crossing, Lines, numbered
from .one_grid import COLOURS, Scene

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


def _tally(meetings: list[Crossing]) -> list[Step]:
    if not meetings:
        return [Step("The same line stays higher all the way to the right edge, so there is no crossing.")]
    total = Step(f"They keep that order to the right edge, which makes {counted(len(meetings), 'crossing')}.")
    return [*numbered(meetings), total]


def _ask_left_of(scene: Scene, meetings: list[Crossing], start: Step) -> Question:
    left = [met for met in meetings if met.column < scene.upright]
    dashed = on(INK, scene.paper.at(scene.upright, -0.35))
    steps = [NAMING, Step(f"The dashed line is {scene.upright:g} squares from the left edge.", dashed), start]
    total = Step(f"That order holds up to the dashed line, which makes {counted(len(left), 'crossing')} to its left.")
    return LEFT_OF.ask(facts.integer(len(left)), [*steps, *numbered(left), total])


def ask(rng: Stream, scene: Scene) -> list[Question]:
    lines = Lines(scene.paper, scene.red, scene.blue)
    colour, line = rng.choice((("red", scene.red), ("blue", scene.blue)))
    edge = rng.choice(("left", "right"))
    (higher, comparing), (leader, start) = lines.compare_at(edge), lines.compare_at("left")
    meetings, after = lines.meetings(), lines.meetings(scene.rise)
    following, count = [NAMING, start, *_tally(meetings)], facts.integer(len(meetings))
    bends = f"bends at {listed(line[1:-1])}, and " if len(line) > 2 else ""
    tracing = [
        NAMING,
        Step(f"The {colour} line starts at {line[0]}, {bends}ends at {line[-1]}.", lines.at(colour, *line)),
        Step(f"With {counted(len(line) - 2, 'bend')}, it has {counted(len(line) - 1, 'segment')}."),
    ]
    sliding = [NAMING, *lines.slide(scene.rise), *_tally(after)]
    return [
        SEGMENTS.ask(facts.integer(len(line) - 1), tracing, colour=colour),
        HIGHER.ask(facts.label(higher, COLOURS), [comparing], edge=edge),
        CROSSINGS.ask(count, following),
        _ask_left_of(scene, meetings, start),
        MOVED.ask(
            facts.integer(len(after)), sliding, direction="up" if scene.rise > 0 else "down", squares=abs(scene.rise)
        ),
        OPEN_CROSSINGS.ask({"crossings": count, "higher_at_left": facts.label(leader, COLOURS)}, following),
    ]
