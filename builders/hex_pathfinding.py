"""A board of hexagonal tiles with holes, a START, a HOME and one tile marked X."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.palette import INK, NAMED, WHITE, mix
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.geometry import regular_polygon

# Axial coordinates: the first grows to the right, and the second toward the lower right.
Tile = tuple[int, int]
DIRECTIONS = {
    "upper-left": (0, -1),
    "upper-right": (1, -1),
    "left": (-1, 0),
    "right": (1, 0),
    "lower-left": (-1, 1),
    "lower-right": (0, 1),
}
MOST_PATHS = 12
PLAIN, HOLE = mix(NAMED["yellow"], WHITE, 0.82), NAMED["grey"]
START, HOME = mix(NAMED["blue"], WHITE, 0.6), mix(NAMED["green"], WHITE, 0.4)


@dataclass(frozen=True)
class Settings:
    radius: tuple[int, int] = (3, 5)
    hole_share: tuple[float, float] = (0.18, 0.3)
    least_moves: int = 4
    board_width: tuple[int, int] = (690, 730)  # whatever the radius, so that the canvas says nothing about it


@dataclass(frozen=True)
class Scene:
    radius: int
    holes: tuple[Tile, ...]
    start: Tile
    home: Tile
    marked: Tile
    board_width: int = 700
    margins: tuple[int, int] = (24, 24)


def sample(rng: Stream, settings: Settings) -> Scene:
    radius, share = rng.randint(*settings.radius), rng.uniform(*settings.hole_share)
    effect, detour = rng.choice(("same", "same", "longer", "longer", "longer", "cut off")), rng.chance(0.7)
    return rng.retry(lambda: _sample_board(rng, settings, radius, share, effect, detour))


def _sample_board(rng: Stream, settings: Settings, radius: int, share: float, effect: str, detour: bool) -> Scene:
    board = _board(radius)
    tiles = list(board)
    holes = [rng.choice(tiles)]
    while len(holes) < round(share * len(tiles)):
        # Holes often continue one another, since a wall forces a detour and a lone hole seldom does.
        tile = rng.choice(board[holes[-1]] if rng.chance(0.6) else tiles)
        if tile not in holes:
            holes.append(tile)
    start = rng.choice([tile for tile in tiles if tile not in holes])
    outward = search(radius, holes, start)
    homes = [
        tile
        for tile, (moves, paths) in outward.items()
        if moves >= settings.least_moves and paths <= MOST_PATHS and (moves > _apart(start, tile)) == detour
    ]
    if rng.chance(0.7):  # or too many scenes would have no hole touching HOME
        homes = [tile for tile in homes if any(other in holes for other in board[tile])]
    home = rng.by_answer(homes, lambda tile: outward[tile][1])
    inward, (moves, paths) = search(radius, holes, home), outward[home]
    # X always lies on a shortest path, and matters only if it lies on all of them.
    on_path = [tile for tile in outward if tile not in (start, home) and outward[tile][0] + inward[tile][0] == moves]
    marks = [tile for tile in on_path if (outward[tile][1] * inward[tile][1] < paths) == (effect == "same")]
    if effect != "same":
        marks = [tile for tile in marks if (home in search(radius, [*holes, tile], start)) == (effect == "longer")]
    require(marks, "other_answer")
    width, margins = rng.randint(*settings.board_width), (rng.randint(18, 30), rng.randint(18, 30))
    return Scene(radius, tuple(sorted(holes)), start, home, rng.choice(marks), width, margins)


def _apart(a: Tile, b: Tile) -> int:
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


@cache
def _board(radius: int) -> dict[Tile, list[Tile]]:
    """Each tile's neighbours."""
    span = range(-radius, radius + 1)
    tiles = [(q, r) for r in span for q in span if abs(q + r) <= radius]
    return {tile: [other for other in tiles if _apart(tile, other) == 1] for tile in tiles}


def search(radius: int, holes: Collection[Tile], start: Tile) -> dict[Tile, tuple[int, int]]:
    """The fewest moves to each tile that can be reached, and the number of paths that short."""
    board, blocked = _board(radius), set(holes)
    found, edge, moves = {start: (0, 1)}, {start: 1}, 0
    while edge:
        onward: dict[Tile, int] = {}
        for tile, paths in edge.items():
            for other in board[tile]:
                if other not in found and other not in blocked:
                    onward[other] = onward.get(other, 0) + paths
        edge, moves = onward, moves + 1
        found |= {tile: (moves, paths) for tile, paths in edge.items()}
    return found


def draw(scene: Scene) -> Canvas:
    pitch = scene.board_width / (2 * scene.radius + 1)
    reach = pitch / math.sqrt(3)
    height = round(reach * (3 * scene.radius + 2)) + 2 * scene.margins[1]
    canvas = Canvas(scene.board_width + 2 * scene.margins[0], height)
    fills = dict.fromkeys(scene.holes, HOLE) | {scene.start: START, scene.home: HOME}
    labels = {scene.start: "START", scene.home: "HOME", scene.marked: "X"}
    for q, r in _board(scene.radius):
        centre = (canvas.width / 2 + (q + r / 2) * pitch, canvas.height / 2 + 1.5 * r * reach)
        canvas.polygon(regular_polygon(centre, reach, 6), fills.get((q, r), PLAIN), INK, 2)
        if (q, r) in labels:
            size = round(pitch * (0.42 if (q, r) == scene.marked else 0.225))
            canvas.text(centre, labels[q, r], size, bold=True)
    return canvas


_MOVES = (
    "A move goes from a tile to one that shares a side with it. Grey tiles are holes and cannot be entered; every "
    "other tile can, including the one marked X. "
)
HOLES = Template("hole_count", 1, "How many grey tiles (holes) are on the board?")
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


def _moves_without_mark(scene: Scene) -> int:
    return search(scene.radius, [*scene.holes, scene.marked], scene.start).get(scene.home, (0, 0))[0]


def ask(rng: Stream, scene: Scene) -> list[Question]:
    moves, paths = search(scene.radius, scene.holes, scene.start)[scene.home]
    q, r = scene.home
    touching = [name for name, (dq, dr) in DIRECTIONS.items() if (q + dq, r + dr) in scene.holes]
    return [
        HOLES.ask(facts.integer(len(scene.holes))),
        WALKABLE.ask(facts.integer(sum(tile not in scene.holes for tile in _board(scene.radius)[scene.start]))),
        FEWEST.ask(facts.integer(moves)),
        PATHS.ask(facts.integer(paths)),
        BLOCKED.ask(facts.integer(_moves_without_mark(scene))),
        OPEN_HOLES.ask(facts.subset(touching, DIRECTIONS)),
    ]


def conditions(scene: Scene) -> dict[str, str | float]:
    moves, after = search(scene.radius, scene.holes, scene.start)[scene.home][0], _moves_without_mark(scene)
    return {
        "radius": scene.radius,
        "detour": "yes" if moves > _apart(scene.start, scene.home) else "no",
        "without_x": "same" if after == moves else "longer" if after else "cut off",
    }


DOMAIN = Domain(
    family="paths_and_graphs",
    standard=Settings(),
    hard=Settings(radius=(5, 6), hole_share=(0.24, 0.34), least_moves=8, board_width=(815, 840)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(HOLES, WALKABLE, FEWEST, PATHS, BLOCKED, OPEN_HOLES),
    conditions=conditions,
)
