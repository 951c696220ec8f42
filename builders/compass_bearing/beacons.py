"""A grid crowded with landmarks, whose colours stand for bearings. Legs are long, so that no slip heals itself."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from grip_datasets.generation import INK, NAMED, Canvas, Point, Stream, require

from ..shared.numbered_grid import BORDER, NumberedGrid
from .scenes import ROSE_RADIUS, draw_rose

Cell = tuple[int, int]  # row and column, from 1
Legs = dict[Cell, dict[int, Cell]]  # from each landmark, by heading

COLOURS = {name: NAMED[name] for name in ("red", "yellow", "green", "blue", "magenta", "brown", "grey")}
COLOURS["black"] = INK
# A step in rows and columns, by its heading in degrees clockwise from straight up.
STEPS = {0: (-1, 0), 45: (-1, 1), 90: (0, 1), 135: (1, 1), 180: (1, 0), 225: (1, -1), 270: (0, -1), 315: (-1, -1)}
_MET = 3  # a leg ends at the third landmark, as the prompts say
_ON_ROUTE = 0.58  # of the landmarks
_DOT = 8  # px, as a radius
_KEY_WIDTH, _KEY_PITCH = 2 * ROSE_RADIUS + 16, 36  # px


@dataclass(frozen=True)
class Settings:
    size: int  # cells along a side
    pitch: int  # px a cell
    landmarks: int  # of which a journey passes a third or more


@dataclass(frozen=True)
class Scene:
    grid: NumberedGrid
    north: int  # clockwise from straight up
    key: tuple[str, ...]  # the colour of each bearing, from 0 up
    landmarks: tuple[tuple[Cell, int], ...]  # each with its heading
    route: tuple[Cell, ...]  # on which the journeys lie; it meets no landmark twice

    @cached_property
    def headings(self) -> dict[Cell, int]:
        return dict(self.landmarks)

    @cached_property
    def legs(self) -> Legs:
        return _legs(list(self.headings))

    def bearing(self, heading: int) -> int:
        return (heading - self.north) % 360

    def colour(self, cell: Cell) -> str:
        return self.key[self.bearing(self.headings[cell]) // 45]

    @property
    def rose(self) -> Point:
        right = self.grid.at(1, self.grid.size + 0.5)[0] + BORDER
        return right + ROSE_RADIUS + 4, self.grid.at(0.5, 1)[1] + ROSE_RADIUS

    def in_key(self, bearing: int) -> Point:
        """The dot beside a bearing."""
        x, y = self.rose
        return x - 26, y + ROSE_RADIUS + 36 + _KEY_PITCH * (bearing // 45)


def sample(rng: Stream, settings: Settings) -> Scene:
    numbers = range(1, settings.size + 1)
    cells = sorted(rng.sample(list(product(numbers, numbers)), settings.landmarks))
    legs = _legs(cells)
    require(len(legs) == len(cells), "landmark_cut_off")
    on_route = rng.retry(lambda: _wander(rng, legs, round(_ON_ROUTE * len(cells))))
    landmarks = tuple((cell, on_route[cell] if cell in on_route else rng.choice(list(legs[cell]))) for cell in cells)
    grid = NumberedGrid(settings.size, settings.pitch, (rng.randint(0, 6), rng.randint(0, 6)), padding=3)
    return Scene(grid, 45 * rng.randint(1, 7), tuple(rng.shuffled(COLOURS)), landmarks, tuple(on_route))


def _legs(cells: list[Cell]) -> Legs:
    legs: Legs = defaultdict(dict)
    for heading in (90, 135, 180, 225):  # those that go on in reading order
        (down, across), lines = STEPS[heading], defaultdict(list)
        for cell in sorted(cells):
            lines[cell[0] * across - cell[1] * down].append(cell)
        for line in lines.values():
            for start, end in zip(line, line[_MET:], strict=False):
                legs[start][heading], legs[end][(heading + 180) % 360] = end, start
    return dict(legs)


def _wander(rng: Stream, legs: Legs, length: int) -> dict[Cell, int]:
    """The landmarks of a route in order, with their headings. It backs out of dead ends."""
    here, route = rng.choice(list(legs)), dict[Cell, int]()
    tried = {here}
    while len(route) < length:
        if free := [heading for heading, to in legs[here].items() if to not in tried]:
            route[here] = rng.choice(free)
            tried.add(here := legs[here][route[here]])
        else:
            require(route, "route_is_stuck")
            here, _ = route.popitem()
    return route


def draw(scene: Scene) -> Canvas:
    canvas = scene.grid.draw(heavy=range(5, scene.grid.size, 5), room_at_right=_KEY_WIDTH)
    for cell in scene.headings:
        canvas.circle(scene.grid.at(*cell), _DOT, COLOURS[scene.colour(cell)])
    draw_rose(canvas, scene.rose, scene.north)
    for bearing, colour in zip(STEPS, scene.key, strict=True):
        x, y = scene.in_key(bearing)
        canvas.circle((x, y), _DOT + 2, COLOURS[colour])
        canvas.text((x + 22, y), f"{bearing}°", 18, align="left")
    return canvas
