"""A board of hexagonal tiles with holes, a START, a HOME and one tile marked X."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    WHITE,
    Canvas,
    Domain,
    Ladder,
    Question,
    Stream,
    Template,
    facts,
    mix,
    require,
)

from .shared.geometry import regular_polygon
from .shared.mazes import carve_maze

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
LARGEST_OPEN = 6  # the radius above which a board is a maze
PLAIN, HOLE = mix(NAMED["yellow"], WHITE, 0.82), NAMED["grey"]
START, HOME = (110, 215, 255), (90, 250, 110)  # bright, to stand out among thousands of tiles
# A maze's tiles are too small to spot by their letters alone.
MAZE_FILLS = {"S": mix(NAMED["blue"], WHITE, 0.45), "H": mix(NAMED["green"], WHITE, 0.25), "X": NAMED["orange"]}
MAZE_OUTLINE = mix(INK, WHITE, 0.12)


@dataclass(frozen=True)
class Settings:
    radius: tuple[int, int] = (3, 5)
    hole_share: tuple[float, float] = (0.18, 0.3)
    least_moves: int = 4
    board_width: tuple[int, int] = (690, 730)  # whatever the radius, so that the canvas says nothing about it
    further_moves: int = 0  # each scene adds up to this many to its least moves
    effects: tuple[str, ...] = ("same", "same", "longer", "longer", "longer", "cut off")  # of X, drawn evenly
    maze_moves: int = 0  # if set, the board is a maze whose shortest path is about this long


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
    if settings.maze_moves:
        return _sample_maze(rng, settings)
    radius, share = rng.randint(*settings.radius), rng.uniform(*settings.hole_share)
    effect, detour = rng.choice(settings.effects), rng.chance(0.7)
    settings = replace(settings, least_moves=settings.least_moves + rng.randint(0, settings.further_moves))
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
    walkable = board.keys() - holes
    exits = {tile: len(walkable.intersection(board[tile])) for tile in tiles if tile in walkable}
    start = rng.by_answer(exits, exits.__getitem__)
    outward = search(radius, holes, start)
    homes = [
        tile
        for tile, (moves, paths) in outward.items()
        if moves >= settings.least_moves and paths <= MOST_PATHS and (moves > _apart(start, tile)) == detour
    ]
    if rng.chance(0.7):  # or too many scenes would have no hole touching HOME
        homes = [tile for tile in homes if exits[tile] < len(board[tile])]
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


def _sample_maze(rng: Stream, settings: Settings) -> Scene:
    radius = rng.randint(*settings.radius)
    tiles, neighbours = _numbered(radius)
    maze = carve_maze(rng, neighbours, round(settings.maze_moves * rng.uniform(0.88, 1.12)))
    holes = tuple(sorted(tile for tile, walkable in zip(tiles, maze.walkable, strict=True) if not walkable))
    width, margins = rng.randint(*settings.board_width), (rng.randint(10, 14), rng.randint(10, 14))
    return Scene(radius, holes, tiles[maze.start], tiles[maze.home], tiles[maze.marked], width, margins)


@cache
def _numbered(radius: int) -> tuple[list[Tile], list[list[int]]]:
    """The tiles, and each one's neighbours by their places in that list."""
    places = {tile: place for place, tile in enumerate(_board(radius))}
    return list(places), [[places[other] for other in others] for others in _board(radius).values()]


def _apart(a: Tile, b: Tile) -> int:
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


@cache
def _board(radius: int) -> dict[Tile, list[Tile]]:
    """Each tile's neighbours."""
    span = range(-radius, radius + 1)
    tiles = [(q, r) for r in span for q in span if abs(q + r) <= radius]
    beside = {(q, r): [(q + dq, r + dr) for dq, dr in DIRECTIONS.values()] for q, r in tiles}
    return {tile: [other for other in others if other in beside] for tile, others in beside.items()}


def search(radius: int, holes: Collection[Tile], start: Tile) -> dict[Tile, tuple[int, int]]:
    """The fewest moves to each tile that can be reached, and the number of paths that short."""
    board = _board(radius)
    unreached = set(board).difference(holes, [start])
    found, edge, moves = {start: (0, 1)}, {start: 1}, 0
    while edge:
        onward: dict[Tile, int] = {}
        for tile, paths in edge.items():
            found[tile] = moves, paths
            for other in board[tile]:
                if other in unreached:
                    onward[other] = onward.get(other, 0) + paths
        unreached.difference_update(onward)
        edge, moves = onward, moves + 1
    return found


@lru_cache(maxsize=2)
def _way_home(scene: Scene, *blocked: Tile) -> tuple[int, int]:
    """The fewest moves and the number of paths that short, or zeros if there is no way."""
    return search(scene.radius, (*scene.holes, *blocked), scene.start).get(scene.home, (0, 0))


def draw(scene: Scene) -> Canvas:
    pitch = scene.board_width / (2 * scene.radius + 1)
    reach = pitch / math.sqrt(3)
    height = round(reach * (3 * scene.radius + 2)) + 2 * scene.margins[1]
    canvas = Canvas(scene.board_width + 2 * scene.margins[0], height)
    if scene.radius > LARGEST_OPEN:
        _draw_maze(canvas, scene, pitch)
        return canvas
    fills = dict.fromkeys(scene.holes, HOLE) | {scene.start: START, scene.home: HOME}
    labels = {scene.start: "START", scene.home: "HOME", scene.marked: "X"}
    for q, r in _board(scene.radius):
        centre = (canvas.width / 2 + (q + r / 2) * pitch, canvas.height / 2 + 1.5 * r * reach)
        canvas.polygon(regular_polygon(centre, reach, 6), fills.get((q, r), PLAIN), INK, 2)
        if (q, r) in labels:
            size = round(pitch * (0.42 if (q, r) == scene.marked else 0.225))
            canvas.text(centre, labels[q, r], size, bold=True)
    return canvas


def _draw_maze(canvas: Canvas, scene: Scene, pitch: float) -> None:
    """Tiles carry initials, which a key in the corner spells out."""
    tiles, reach = list(_board(scene.radius)), pitch / math.sqrt(3)
    centres = np.array(tiles) @ [[pitch, 0], [pitch / 2, 1.5 * reach]] + (canvas.width / 2, canvas.height / 2)
    corners = centres[:, None] + regular_polygon((0, 0), reach, 6)
    labels = {scene.start: "S", scene.home: "H", scene.marked: "X"}
    fills = dict.fromkeys(scene.holes, HOLE) | {tile: MAZE_FILLS[label] for tile, label in labels.items()}
    # One hexagon fills the plain tiles within the rim, which is quicker than filling each.
    canvas.polygon(regular_polygon((canvas.width / 2, canvas.height / 2), scene.radius * pitch, 6, 30), PLAIN)
    for (tile, beside), outline in zip(_board(scene.radius).items(), corners, strict=True):
        if tile in fills or len(beside) < 6:
            canvas.polygon(outline, fills.get(tile, PLAIN))
    sides = np.stack([corners, np.roll(corners, 1, axis=1)], axis=2).reshape(-1, 2, 2)
    _, once = np.unique(np.rint(sides.sum(axis=1) @ (1, 1j) * 2), return_index=True)
    canvas.segments(sides[once], MAZE_OUTLINE, 1.5)
    for tile, label in labels.items():
        canvas.text(tuple(centres[tiles.index(tile)]), label, max(14, round(0.55 * pitch)), bold=True)
    for line, (text, colour) in enumerate((("S = START", "blue"), ("H = HOME", "green"))):
        canvas.text((14, 22 + 24 * line), text, 17, NAMED[colour], bold=True, align="left")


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


def _ask_holes(rng: Stream, scene: Scene) -> Question:
    if scene.radius <= LARGEST_OPEN:
        return HOLES.ask(facts.integer(len(scene.holes)))
    rows = {"top": -scene.radius, "middle": 0, "bottom": scene.radius}
    counts = {place: sum(r == row for _, r in scene.holes) for place, row in rows.items()}
    place = rng.by_answer(counts, counts.__getitem__)
    return HOLES_IN_ROW.ask(facts.integer(counts[place]), place=place)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    moves, paths = _way_home(scene)
    q, r = scene.home
    touching = [name for name, (dq, dr) in DIRECTIONS.items() if (q + dq, r + dr) in scene.holes]
    return [
        _ask_holes(rng, scene),
        WALKABLE.ask(facts.integer(sum(tile not in scene.holes for tile in _board(scene.radius)[scene.start]))),
        FEWEST.ask(facts.integer(moves)),
        PATHS.ask(facts.integer(paths)),
        BLOCKED.ask(facts.integer(_way_home(scene, scene.marked)[0])),
        OPEN_HOLES.ask(facts.subset(touching, DIRECTIONS)),
    ]


def conditions(scene: Scene) -> dict[str, str | float]:
    moves, after = _way_home(scene)[0], _way_home(scene, scene.marked)[0]
    return {
        "radius": scene.radius,
        "detour": "yes" if moves > _apart(scene.start, scene.home) else "no",
        "without_x": "same" if after == moves else "longer" if after else "cut off",
    }


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """In a maze, the distance as the crow flies must tell nothing."""
    if scene.radius <= LARGEST_OPEN or question.template not in (FEWEST, PATHS, BLOCKED):
        return {}
    return {"moves with no holes": _apart(scene.start, scene.home)}


def _maze(radius: int, width: int, moves: int) -> Settings:
    return Settings((radius, radius), board_width=(width - 12, width), maze_moves=moves)


DOMAIN = Domain(
    family="paths_and_graphs",
    standard=Settings(),
    hard=Settings(radius=(5, 6), hole_share=(0.24, 0.34), least_moves=7, board_width=(815, 840), further_moves=3),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(HOLES, HOLES_IN_ROW, WALKABLE, FEWEST, PATHS, BLOCKED, OPEN_HOLES),
    conditions=conditions,
    glances=glances,
    ladder=Ladder(
        unit="moves",
        load=lambda scene: _way_home(scene)[0],
        below=(
            Settings((3, 3), (0.08, 0.22), 2, (520, 560), effects=("same",) * 4 + ("longer",) * 3 + ("cut off",)),
            Settings((3, 3), (0.1, 0.28), 3, (580, 620), further_moves=1),
        ),
        above=(
            _maze(7, 660, 19),
            _maze(10, 780, 36),
            _maze(13, 880, 70),
            _maze(18, 1000, 140),
            _maze(24, 1100, 290),
            _maze(31, 1142, 550),
        ),
    ),
    version=2,
)
