"""A small open board with scattered holes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from grip_datasets.generation import INK, Canvas, Stream, require

from ..shared.geometry import regular_polygon
from .boards import HOLE, PLAIN, Scene, Tile, board_of, moves_apart, search

MOST_PATHS = 12
EFFECTS = ("same", "same", "longer", "longer", "longer", "cut off")  # of X, drawn evenly
START, HOME = (110, 215, 255), (90, 250, 110)  # bright, to stand out among thousands of tiles


@dataclass(frozen=True)
class Settings:
    radius: tuple[int, int] = (3, 5)  # rings of tiles round the middle one
    hole_share: tuple[float, float] = (0.18, 0.3)  # of the tiles
    least_moves: int = 4  # from START to HOME
    board_width: tuple[int, int] = (690, 730)  # px, whatever the radius, so that the canvas says nothing about it
    further_moves: int = 0  # each scene adds up to this many to its least moves
    cases: tuple[tuple[int, int, str], ...] = ()  # if given, the moves, paths and effect of X are one of these


def sample(rng: Stream, settings: Settings) -> Scene:
    radius, share = rng.randint(*settings.radius), rng.uniform(*settings.hole_share)
    if settings.cases:
        *way, effect = rng.choice(settings.cases)
    else:
        way, effect = [], rng.choice(EFFECTS)
    detour, least = rng.chance(0.7), settings.least_moves + rng.randint(0, settings.further_moves)

    def suits(moves: int, paths: int, apart: int) -> bool:
        return [moves, paths] == way if way else moves >= least and paths <= MOST_PATHS and (moves > apart) == detour

    return rng.retry(lambda: _sample_board(rng, settings, radius, share, effect, suits))


def _sample_board(
    rng: Stream, settings: Settings, radius: int, share: float, effect: str, suits: Callable[[int, int, int], bool]
) -> Scene:
    board = board_of(radius)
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
    homes = [tile for tile, (moves, paths) in outward.items() if suits(moves, paths, moves_apart(start, tile))]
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


def labels_of(scene: Scene) -> dict[Tile, str]:
    return {scene.start: "START", scene.home: "HOME", scene.marked: "X"}


def draw(scene: Scene) -> Canvas:
    canvas, pitch, reach = Canvas(*scene.size), scene.pitch, scene.reach
    fills = dict.fromkeys(scene.holes, HOLE) | {scene.start: START, scene.home: HOME}
    tiles = board_of(scene.radius)
    corners = np.array([scene.at(tile) for tile in tiles])[:, None] + regular_polygon((0, 0), reach, 6)
    canvas.polygons(corners, [fills.get(tile, PLAIN) for tile in tiles], INK, 2)
    for tile, label in labels_of(scene).items():
        canvas.text(scene.at(tile), label, round(pitch * (0.42 if tile == scene.marked else 0.225)), bold=True)
    return canvas
