"""Samples and draws the three views of a structure."""

from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import (
    GRID,
    INK,
    MUTED,
    NAMED,
    PAPER,
    Canvas,
    Point,
    Stream,
    facts,
    require,
)

from ..shared.projection import Camera

Cell = tuple[int, int]  # from the left, and from the front

SPAN = 4
FILL, CAPTION, CROSS = (150, 186, 236), (84, 90, 102), (0, 0, 0)
VIEWS = ("top", "front", "side")
CHANGES = ("neither", "front", "side", "both")
# How often to aim for a fullest top view, by footprint. The other answers often rule out a small one, seldom a large.
TOP_WEIGHTS = {5: 4, 6: 4, 8: 0.35, 9: 0.25}


@dataclass(frozen=True)
class Settings:
    footprint: tuple[int, int] = (4, 7)  # fewest and most cells that the structure stands on
    tallest: int = SPAN  # cubes in a column, at most
    top_odds: float = 1  # further weight on a fullest top view, where no footprint is large


@dataclass(frozen=True)
class Views:
    top: tuple[Cell, ...]
    front: tuple[int, ...]  # heights from left to right
    side: tuple[int, ...]  # heights from front to back

    def ceiling(self, cell: Cell) -> int:
        return min(self.front[cell[0]], self.side[cell[1]])

    def change(self, cell: Cell, height: int) -> str:
        return CHANGES[(height > self.front[cell[0]]) + 2 * (height > self.side[cell[1]])]


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    corner: Point  # the top view's upper left
    cell: int
    views: Views
    mark: Cell
    built_up_to: int
    cross: Cell | None = None  # the column that is built up, if not the marked one

    def corner_of(self, view: str) -> Point:
        (left, top), size = self.corner, SPAN * self.cell
        return left + (size + 92) * (view == "side"), top + (size + 104) * (view != "top")

    def at(self, view: str, cell: Cell, within: float = 0.5) -> Point:
        """`cell` counts from the view's lower left, and `within` along the cell's own diagonal."""
        left, top = self.corner_of(view)
        return left + (cell[0] + within) * self.cell, top + (SPAN - cell[1] - within) * self.cell


def sample(rng: Stream, settings: Settings) -> Scene:
    built_up_to, ceiling, unique = rng.randint(2, settings.tallest - 1), rng.randint(1, settings.tallest), rng.chance()
    # Five columns that have a spare cube, and two lines of single cubes at the cross, have no one fullest view.
    is_cramped = settings.footprint[1] < 6 and built_up_to == 2 and not unique
    change = rng.choice([change for change in CHANGES if change != "both" or not is_cramped])

    def attempt(size: int, fullest: str) -> tuple[Views, Cell, Cell]:
        views = _sample_views(rng, size, fullest, ceiling, settings.tallest)
        marks = [cell for cell in views.top if views.ceiling(cell) == ceiling]
        crosses = [cell for cell in views.top if views.change(cell, built_up_to) == change]
        pairs = [(mark, cross) for mark, cross in product(marks, crosses) if mark != cross]
        require(pairs, "no_such_mark")
        require(has_spare_cube(views) != unique, "other_uniqueness")
        return views, *rng.choice(pairs)

    def aim(size: int) -> tuple[Views, Cell, Cell]:
        fullest = rng.choices(VIEWS, (TOP_WEIGHTS.get(size, 1) * (settings.top_odds if size > 3 else 1), 1, 1))[0]
        return rng.retry(lambda: attempt(size, fullest), 40)

    # The footprint is drawn again only where it has no room for the answers.
    views, mark, cross = rng.retry(lambda: rng.retry(partial(aim, rng.randint(*settings.footprint)), 4))
    width, height, cell = rng.randint(620, 670), rng.randint(630, 670), rng.randint(42, 48)
    corner = width // 2 - SPAN * cell - 46 + rng.randint(-12, 12), height // 2 - SPAN * cell - 44 + rng.randint(-10, 10)
    return Scene(width, height, corner, cell, views, mark, built_up_to, cross)


def _sample_views(rng: Stream, size: int, fullest: str, needed: int, tallest: int) -> Views:
    """Views of a structure in one piece, one of whose columns has the needed height."""
    cells = [(rng.randrange(SPAN), rng.randrange(SPAN))]
    while len(cells) < size:
        (x, y), (dx, dy) = rng.choice(cells), rng.choice(((1, 0), (-1, 0), (0, 1), (0, -1)))
        if 0 <= x + dx < SPAN and 0 <= y + dy < SPAN and (x + dx, y + dy) not in cells:
            cells.append((x + dx, y + dy))
    weights = (12, 3, 1, 0) if fullest == "top" else (5, 3, 2, 1)
    heights = rng.shuffled([needed, *rng.choices(range(1, tallest + 1), weights[:tallest], k=size - 1)])
    require(max(heights) > 1, "flat")
    front, side = [0] * SPAN, [0] * SPAN
    for (x, y), height in zip(cells, heights, strict=True):
        front[x], side[y] = max(front[x], height), max(side[y], height)
    filled = {"top": size, "front": sum(front), "side": sum(side)}
    require(filled.pop(fullest) > max(filled.values()), "other_fullest_view")
    return Views(tuple(sorted(cells)), tuple(front), tuple(side))


def has_spare_cube(views: Views) -> bool:
    """A quick test for sampling: with every column at its ceiling, some column above 1 sets neither of its outlines."""

    def is_needed(cell: Cell, axis: int, outline: tuple[int, ...]) -> bool:
        in_line = (other for other in views.top if other != cell and other[axis] == cell[axis])
        return all(views.ceiling(other) < outline[cell[axis]] for other in in_line)

    return any(
        views.ceiling(cell) > 1 and not is_needed(cell, 0, views.front) and not is_needed(cell, 1, views.side)
        for cell in views.top
    )


def structures_fitting(views: Views) -> NDArray[np.int8]:
    """Every choice of heights for the top view's cells that gives the front and side views, by trying them all."""
    heights = np.indices([views.ceiling(cell) for cell in views.top], np.int8).reshape(len(views.top), -1) + np.int8(1)
    fits = np.ones(heights.shape[1], bool)
    for axis, outline in enumerate((views.front, views.side)):
        for line, tallest in enumerate(outline):
            fits &= heights[[cell[axis] == line for cell in views.top]].max(axis=0, initial=0) == tallest
    return np.asarray(heights[:, fits].T)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    views, size = scene.views, SPAN * scene.cell
    (left, top), (right, low) = scene.corner, scene.corner_of("side")
    _draw_view(canvas, "Top view", (left, top), scene.cell, list(views.top))
    for title, x, outline, ends in (
        ("Front view", left, views.front, ("left", "right")),
        ("Side view", right, views.side, ("front", "back")),
    ):
        cells = [(place, level) for place, height in enumerate(outline) for level in range(height)]
        _draw_view(canvas, title, (x, low), scene.cell, cells)
        canvas.line([(x - 10, low + size), (x + size + 10, low + size)], INK, 3)
        canvas.text((x, low + size + 20), ends[0], 16, CAPTION, align="left")
        canvas.text((x + size, low + size + 20), ends[1], 16, CAPTION, align="right")
    canvas.text((left - 10, top + scene.cell / 2), "back", 16, CAPTION, align="right")
    canvas.text((left - 10, top + size - scene.cell / 2), "front", 16, CAPTION, align="right")
    canvas.text((left, top + size + 20), "left", 16, CAPTION, align="left")
    canvas.text((left + size, top + size + 20), "right", 16, CAPTION, align="right")
    canvas.circle(scene.at("top", scene.mark), scene.cell * 0.22, NAMED["red"])
    if scene.cross:
        x, y = scene.at("top", scene.cross)
        arm = scene.cell * 0.18
        canvas.segments([((x - arm, y - side * arm), (x + arm, y + side * arm)) for side in (-1, 1)], CROSS, 4)
    _draw_key(canvas, (right + size / 2, top + size / 2))
    return canvas


def _draw_view(canvas: Canvas, title: str, corner: Point, cell: int, filled: list[Cell]) -> None:
    def box(x: int, up: int) -> facts.Box:
        left, top = corner[0] + x * cell, corner[1] + (SPAN - 1 - up) * cell
        return left, top, left + cell, top + cell

    canvas.text((corner[0] + SPAN * cell / 2, corner[1] - 22), title, 19, bold=True)
    (left, top), (right, bottom) = corner, (corner[0] + SPAN * cell, corner[1] + SPAN * cell)
    steps = range(0, SPAN * cell + 1, cell)
    across = [((left, top + step), (right, top + step)) for step in steps]
    canvas.segments(across + [((left + step, top), (left + step, bottom)) for step in steps], GRID, 1.5)
    for x, up in filled:
        canvas.rectangle(box(x, up), FILL, INK)


def _draw_key(canvas: Canvas, centre: Point) -> None:
    """A box whose faces name the three directions of view."""
    camera = Camera(40, 26, scale=84).centred([(0, 0, 0), (1, 1, 1)], centre)
    for name, face in (
        ("top", [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]),
        ("front", [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)]),
        ("side", [(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)]),
    ):
        corners = camera.project(face)
        canvas.polygon(corners, PAPER, MUTED, 1.5)
        canvas.text((corners[:, 0].mean(), corners[:, 1].mean()), name, 16, CAPTION)
