"""The questions about a board. The designs differ only at level 1."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .boards import DIRECTIONS, Scene, board_of, moves_apart, way_home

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
    return [HOLES.ask(facts.integer(len(scene.holes))), *_ask_moves(scene)]


def ask_maze(rng: Stream, scene: Scene) -> list[Question]:
    rows = {"top": -scene.radius, "middle": 0, "bottom": scene.radius}
    counts = {place: sum(r == row for _, r in scene.holes) for place, row in rows.items()}
    place = rng.by_answer(counts, counts.__getitem__)
    return [HOLES_IN_ROW.ask(facts.integer(counts[place]), place=place), *_ask_moves(scene)]


def _ask_moves(scene: Scene) -> list[Question]:
    """Level 2 and up."""
    moves, paths = way_home(scene)
    q, r = scene.home
    touching = [name for name, (dq, dr) in DIRECTIONS.items() if (q + dq, r + dr) in scene.holes]
    return [
        WALKABLE.ask(facts.integer(sum(tile not in scene.holes for tile in board_of(scene.radius)[scene.start]))),
        FEWEST.ask(facts.integer(moves)),
        PATHS.ask(facts.integer(paths)),
        BLOCKED.ask(facts.integer(way_home(scene, scene.marked)[0])),
        OPEN_HOLES.ask(facts.subset(touching, DIRECTIONS)),
    ]


def maze_glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """In a maze, the distance as the crow flies must tell nothing."""
    if question.template not in (FEWEST, PATHS, BLOCKED):
        return {}
    return {"moves with no holes": moves_apart(scene.start, scene.home)}
