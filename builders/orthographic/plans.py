"""Three silhouettes of many columns of cubes, on large numbered grids."""

from dataclasses import dataclass
from itertools import product

from grip_datasets.generation import GRID, INK, Canvas, Point, Stream, require

from .scenes import CAPTION, FILL, Cell, Views

_LEFT, _ABOVE, _BETWEEN, _BELOW = 84, 44, 96, 56  # px of room round the grids
_ROOMY = 22  # px that a column needs for its number to stand beside the next


@dataclass(frozen=True)
class Settings:
    span: int  # cells along a side of the top view
    columns: int  # filled cells in it, on average
    tallest: int  # cubes in a column, at most
    cell: int  # px a side
    spread: float = 0.1  # the share by which the number of filled cells varies either way


@dataclass(frozen=True)
class Scene:
    views: Views
    tallest: int
    cell: int
    margin: int = 0

    @property
    def span(self) -> int:
        return len(self.views.front)

    def at(self, view: str, cell: tuple[float, float], within: float = 0.5) -> Point:
        """`cell` counts from the view's lower left, and `within` along the cell's own diagonal."""
        size = self.span * self.cell
        left = _LEFT + self.margin + (size + _BETWEEN // 2) * (view == "side")
        bottom = _ABOVE + size + (_BETWEEN + self.tallest * self.cell) * (view != "top")
        return left + (cell[0] + within) * self.cell, bottom - (cell[1] + within) * self.cell

    def row_label(self, row: int, view: str = "top") -> Point:
        """Where a row's number ends."""
        x, y = self.at(view, (0, row + 0.5), 0)
        return x - 8, y


def sample(rng: Stream, settings: Settings) -> Scene:
    span, count = settings.span, round(settings.columns * rng.uniform(1 - settings.spread, 1 + settings.spread))

    def attempt() -> Views:
        top = sorted(rng.sample(list(product(range(span), range(span))), count))
        limits = Views((), *(tuple(rng.randint(1, settings.tallest) for _ in range(span)) for _ in range(2)))
        front, side = [0] * span, [0] * span
        for x, y in top:
            front[x], side[y] = max(front[x], limits.ceiling((x, y))), max(side[y], limits.ceiling((x, y)))
        require(all(front) and all(side), "empty_line")
        views = Views(tuple(top), tuple(front), tuple(side))
        pairs = sum(min(front.count(height), side.count(height)) for height in range(2, settings.tallest + 1))
        require(len(shared_columns(views)) < pairs, "plan_does_not_matter")
        return views

    return Scene(rng.retry(attempt), settings.tallest, settings.cell, rng.randint(0, 8))


def shared_columns(views: Views) -> list[Cell]:
    """The most columns above 1, no two in line, that each give a front height and an equal side height."""
    meeting = [(x, y) for x, y in views.top if views.front[x] == views.side[y] > 1]
    partners: dict[int, int] = {}

    def pair_off(x: int, tried: set[int]) -> bool:
        for y in (y for at, y in meeting if at == x and y not in tried):
            tried.add(y)
            if y not in partners or pair_off(partners[y], tried):
                partners[y] = x
                return True
        return False

    for x in range(len(views.front)):
        pair_off(x, set())
    return sorted((x, y) for y, x in partners.items())


def draw(scene: Scene) -> Canvas:
    right, bottom = scene.at("side", (scene.span, 0), 0)
    canvas, views = Canvas(round(right + 20), round(bottom + _BELOW)), scene.views
    _draw_view(canvas, scene, "top", scene.span, list(views.top), ("left", "right"))
    for view, outline, ends in (("front", views.front, ("left", "right")), ("side", views.side, ("front", "back"))):
        cells = [(place, level) for place, height in enumerate(outline) for level in range(height)]
        _draw_view(canvas, scene, view, scene.tallest, cells, ends)
    for row, end in ((0, "front"), (scene.span - 1, "back")):
        x, y = scene.row_label(row)
        canvas.text((x - 26, y), end, 16, CAPTION, align="right")
    return canvas


def _draw_view(canvas: Canvas, scene: Scene, view: str, rows: int, filled: list[Cell], ends: tuple[str, str]) -> None:
    def corner(x: float, y: float) -> Point:
        return scene.at(view, (x, y), 0)

    (left, bottom), (right, top) = corner(0, 0), corner(scene.span, rows)
    canvas.text(((left + right) / 2, top - 20), f"{view.capitalize()} view", 19, bold=True)
    upright = [(corner(x, 0), corner(x, rows)) for x in range(scene.span + 1)]
    canvas.segments(upright + [(corner(0, y), corner(scene.span, y)) for y in range(rows + 1)], GRID, 1.5)
    for x, y in filled:
        canvas.rectangle((*corner(x, y + 1), *corner(x + 1, y)), FILL, INK, 1.5)
    for x in range(0, scene.span, 1 if scene.cell >= _ROOMY else 2):
        canvas.text((corner(x + 0.5, 0)[0], bottom + 14), str(x + 1), 14)
    for y in range(rows):
        canvas.text(scene.row_label(y, view), str(y + 1), 14, align="right")
    canvas.text((left, bottom + 36), ends[0], 16, CAPTION, align="left")
    canvas.text((right, bottom + 36), ends[1], 16, CAPTION, align="right")
