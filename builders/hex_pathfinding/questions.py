"""The questions about a board. The designs differ only at level 1."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, counted, facts, listed

from . import field, maze
from .boards import DIRECTIONS, Scene, moves_apart
from .working import Working

_MOVES = (
    "A move goes from a tile to one that shares a side with it. Grey tiles are holes and cannot be entered; every "
    "other tile can, including the one marked X. "
)
HOLES = Template("hole_count", 1, "How many grey tiles (holes) are on the board?")
HOLES_IN_ROW = Template("holes_in_row", 1, "How many grey tiles (holes) are in the {place} row of the board?")
WALKABLE = Template("walkable_neighbours", 2, _MOVES + "How many tiles can be reached from START in exactly one move?")
FEWEST = Template("fewest_moves", 3, _MOVES + "What is the fewest moves from START to HOME?")
PATHS = Template(
    "shortest_paths", 4, _MOVES + "How many different paths lead from START to HOME in the fewest possible moves?"
)
BLOCKED = Template(
    "moves_without_x",
    5,
    _MOVES + "Suppose the tile marked X becomes a hole too. What is then the fewest moves from START to HOME? Answer 0 "
    "if no path is left.",
)
OPEN_HOLES = Template(
    "open_holes_at_home",
    OPEN,
    "Find the green HOME tile: go around its six sides, check whether each borders a grey hole, a walkable tile or the "
    "outside of the board, which is not a hole, and conclude with the directions in which a hole touches HOME. Justify "
    "them by describing what lies across each of the six sides, and give your confidence from 0 to 1.",
)
FIELD_TEMPLATES = (HOLES, WALKABLE, FEWEST, PATHS, BLOCKED, OPEN_HOLES)
MAZE_TEMPLATES = (HOLES_IN_ROW, *FIELD_TEMPLATES[1:])


def ask_field(rng: Stream, scene: Scene) -> list[Question]:
    working, rows = Working(scene, field.labels_of(scene)), sorted({r for _, r in scene.holes})
    counts, steps = zip(*(working.holes_in(r, f"Row {r + scene.radius + 1} from the top") for r in rows), strict=True)
    adding = f"{' + '.join(map(str, counts))} = " if len(counts) > 1 else ""
    total = Step(f"That makes {adding}{counted(sum(counts), 'hole')}.")
    return [HOLES.ask(facts.integer(sum(counts)), [*steps, total]), *_ask_moves(working)]


def ask_maze(rng: Stream, scene: Scene) -> list[Question]:
    working, rows = Working(scene, maze.labels_of(scene)), {"top": -scene.radius, "middle": 0, "bottom": scene.radius}
    seen = {place: working.holes_in(r, f"The {place} row") for place, r in rows.items()}
    place = rng.by_answer(seen, lambda place: seen[place][0])
    return [HOLES_IN_ROW.ask(facts.integer(seen[place][0]), [seen[place][1]], place=place), *_ask_moves(working)]


def _ask_moves(working: Working) -> list[Question]:
    """Level 2 and up."""
    scene = working.scene
    (at_start, leaving), (at_home, arriving) = (
        working.look_round(scene.start, "START"),
        working.look_round(scene.home, "HOME"),
    )
    (moves, searching), (paths, adding) = working.find_way(), working.count_paths()
    after, searching_again = working.find_way(scene.marked)
    exits, touching = len(at_start["walkable"]), at_home["hole"]
    verdict = f"So HOME has a hole to the {listed(touching)}." if touching else "So no hole touches HOME."
    return [
        WALKABLE.ask(facts.integer(exits), [*leaving, Step(f"So one move can reach {counted(exits, 'tile')}.")]),
        FEWEST.ask(facts.integer(moves), searching),
        PATHS.ask(facts.integer(paths), [*searching, *adding]),
        BLOCKED.ask(facts.integer(after), searching_again),
        OPEN_HOLES.ask(facts.subset(touching, DIRECTIONS), [*arriving, Step(verdict)]),
    ]


def maze_glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """In a maze, the distance as the crow flies must tell nothing."""
    if question.template not in (FEWEST, PATHS, BLOCKED):
        return {}
    return {"moves with no holes": moves_apart(scene.start, scene.home)}
