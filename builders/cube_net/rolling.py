"""A net beside a board, over which the folded cube rolls along a winding path."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from grip_datasets.generation import NAMED, NIGHT, Canvas, Point, Stream, require

from . import scenes
from .scenes import LETTERS, Cell, Direction, fold

WAYS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
TILE, PATH = (76, 76, 80), (226, 226, 226)
_NET_SIDE, _PANEL, _BORDER = 56, 320, 20  # px


@dataclass(frozen=True)
class Settings:
    size: int  # squares along a side of the board
    pitch: int  # px a square
    rolls: int  # along the path, on average
    spots: int  # orange ones, where level 5 makes the cube slide
    spread: float = 0.1  # the share by which the number of rolls varies either way


@dataclass(frozen=True)
class Scene:
    net: scenes.Scene  # placed in the picture, whose size it holds
    size: int
    pitch: int
    path: tuple[Cell, ...]  # column and row of each square, from the green spot to the red
    spots: tuple[Cell, ...]

    def at(self, cell: Cell, within: float = 0.5) -> Point:
        top = (self.net.height - self.size * self.pitch) // 2
        return _PANEL + (cell[0] + within) * self.pitch, top + (cell[1] + within) * self.pitch


class Pose(NamedTuple):
    """The letter on each side of the cube."""

    top: str
    north: str
    east: str
    bottom: str
    south: str
    west: str

    def rolled(self, way: str) -> "Pose":
        top, north, east, bottom, south, west = self
        match way:
            case "north":
                return Pose(south, top, east, north, bottom, west)
            case "south":
                return Pose(north, bottom, east, south, top, west)
            case "east":
                return Pose(west, north, top, east, south, bottom)
        return Pose(east, north, bottom, west, south, top)


def first_pose(net: scenes.Scene) -> Pose:
    """With A on top as it lies in the net, and the rest folded down so that the letters stay outside."""
    facing = fold(net.cells)
    letters = {facing[cell]: letter for letter, cell in zip(LETTERS, net.cells, strict=True)}
    sides: tuple[Direction, ...] = ((0, 0, 1), (0, -1, 0), (1, 0, 0), (0, 0, -1), (0, 1, 0), (-1, 0, 0))
    return Pose(*(letters[side] for side in sides))


def all_poses(net: scenes.Scene) -> list[Pose]:
    poses = [first_pose(net)]
    for pose in poses:
        poses += [rolled for way in ("north", "east") if (rolled := pose.rolled(way)) not in poses]
    return poses


def ways_along(path: tuple[Cell, ...]) -> list[str]:
    return [WAYS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path)]


def sample(rng: Stream, settings: Settings) -> Scene:
    rolls = round(settings.rolls * rng.uniform(1 - settings.spread, 1 + settings.spread))
    board = settings.size * settings.pitch
    path = rng.retry(lambda: _wind(rng, settings.size, rolls))
    width, height = _PANEL + board + _BORDER + rng.randint(0, 6), max(board, 5 * _NET_SIDE) + 2 * _BORDER
    net = scenes.sample(rng, scenes.Settings())
    columns, rows = (max(axis) + 1 for axis in zip(*net.cells, strict=True))
    corner = (_PANEL - columns * _NET_SIDE) / 2, (height - rows * _NET_SIDE) / 2 + rng.randint(-6, 6)
    net = replace(net, width=width, height=height, corner=corner, side=_NET_SIDE)
    return Scene(net, settings.size, settings.pitch, path, tuple(rng.sample(path[1:-1], settings.spots)))


def _wind(rng: Stream, size: int, rolls: int) -> tuple[Cell, ...]:
    """From a short walk, pushes one step after another sideways into two free squares, which adds two rolls."""
    start = at = (rng.randrange(size), rng.randrange(size))
    free, onward = {(x, y) for x in range(size) for y in range(size)} - {start}, dict[Cell, Cell]()
    for _ in range(min(rolls // 2, 3 * size) + rng.randrange(2)):
        beside = [cell for dx, dy in WAYS if (cell := (at[0] + dx, at[1] + dy)) in free]
        require(beside, "path_trapped")
        onward[at] = rng.choice(beside)
        at = onward[at]
        free.remove(at)
    untried = list(onward)
    while len(onward) < rolls:
        require(untried, "board_full")
        a = untried.pop(rng.randrange(len(untried)))
        b, hand = onward[a], rng.sign()
        for side in (hand, -hand):
            dx, dy = side * (b[1] - a[1]), side * (a[0] - b[0])
            c, d = (a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy)
            if c in free and d in free:
                free -= {c, d}
                onward |= {a: c, c: d, d: b}
                untried += [a, c, d]
                break
    path = [start]
    while path[-1] in onward:
        path.append(onward[path[-1]])
    return tuple(path)


def draw(scene: Scene) -> Canvas:
    canvas, pitch = scenes.draw(scene.net), scene.pitch
    (left, top), (right, bottom) = scene.at((0, 0), 0), scene.at((scene.size, scene.size), 0)
    canvas.rectangle((left, top, right, bottom), TILE)
    for step in range(0, scene.size * pitch + 1, pitch):
        canvas.rectangle((left + step - 1, top, left + step + 1, bottom), NIGHT)
        canvas.rectangle((left, top + step - 1, right, top + step + 1), NIGHT)
    for name, cells in (("orange", scene.spots), ("green", scene.path[:1]), ("red", scene.path[-1:])):
        for cell in cells:
            canvas.circle(scene.at(cell), max(8, 0.34 * pitch), NAMED[name])
    canvas.line([scene.at(cell) for cell in scene.path], PATH, 4 + pitch // 30)
    return canvas
