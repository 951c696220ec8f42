"""A large board whose holes are the walls of a maze."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from grip_datasets.generation import INK, NAMED, WHITE, Canvas, Stream, mix

from ..shared.geometry import regular_polygon
from .boards import HOLE, PLAIN, Scene, Tile, board_of
from .carving import carve_maze

# A maze's tiles are too small to spot by their letters alone.
FILLS = {"S": mix(NAMED["blue"], WHITE, 0.45), "H": mix(NAMED["green"], WHITE, 0.25), "X": NAMED["orange"]}
OUTLINE = mix(INK, WHITE, 0.12)


@dataclass(frozen=True)
class Settings:
    radius: tuple[int, int]  # rings of tiles round the middle one
    board_width: tuple[int, int]  # px
    moves: int  # about how long the shortest path is


def sample(rng: Stream, settings: Settings) -> Scene:
    radius = rng.randint(*settings.radius)
    tiles, neighbours = _numbered(radius)
    maze = carve_maze(rng, neighbours, round(settings.moves * rng.uniform(0.88, 1.12)))
    holes = tuple(sorted(tile for tile, walkable in zip(tiles, maze.walkable, strict=True) if not walkable))
    width, margins = rng.randint(*settings.board_width), (rng.randint(10, 14), rng.randint(10, 14))
    return Scene(radius, holes, tiles[maze.start], tiles[maze.home], tiles[maze.marked], width, margins)


@cache
def _numbered(radius: int) -> tuple[list[Tile], list[list[int]]]:
    """The tiles, and each one's neighbours by their places in that list."""
    places = {tile: place for place, tile in enumerate(board_of(radius))}
    return list(places), [[places[other] for other in others] for others in board_of(radius).values()]


def labels_of(scene: Scene) -> dict[Tile, str]:
    return {scene.start: "S", scene.home: "H", scene.marked: "X"}


def draw(scene: Scene) -> Canvas:
    """Tiles carry initials, which a key in the corner spells out."""
    tiles, canvas, pitch, reach = list(board_of(scene.radius)), Canvas(*scene.size), scene.pitch, scene.reach
    centres = np.array(tiles) @ [[pitch, 0], [pitch / 2, 1.5 * reach]] + (canvas.width / 2, canvas.height / 2)
    corners = centres[:, None] + regular_polygon((0, 0), reach, 6)
    labels = labels_of(scene)
    fills = dict.fromkeys(scene.holes, HOLE) | {tile: FILLS[label] for tile, label in labels.items()}
    # One hexagon fills the plain tiles within the rim, which is quicker than filling each.
    canvas.polygon(regular_polygon((canvas.width / 2, canvas.height / 2), scene.radius * pitch, 6, 30), PLAIN)
    for (tile, beside), outline in zip(board_of(scene.radius).items(), corners, strict=True):
        if tile in fills or len(beside) < 6:
            canvas.polygon(outline, fills.get(tile, PLAIN))
    sides = np.stack([corners, np.roll(corners, 1, axis=1)], axis=2).reshape(-1, 2, 2)
    _, once = np.unique(np.rint(sides.sum(axis=1) @ (1, 1j) * 2), return_index=True)
    canvas.segments(sides[once], OUTLINE, 1.5)
    for tile, label in labels.items():
        canvas.text(tuple(centres[tiles.index(tile)]), label, max(14, round(0.55 * pitch)), bold=True)
    for line, (text, colour) in enumerate((("S = START", "blue"), ("H = HOME", "green"))):
        canvas.text((14, 22 + 24 * line), text, 17, NAMED[colour], bold=True, align="left")
    return canvas
