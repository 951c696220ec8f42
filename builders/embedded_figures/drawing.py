"""Draws the tangle over its candidates, with lettered points or with numbered rows and columns."""

from grip_datasets.generation import INK, NAMED, PAPER, WHITE, Canvas, Point, mix

from ..shared.panels import OPTION_LETTERS, Panel, Row, draw_panels, place_panels
from .figures import FIGURE_SPAN, Node
from .scenes import POINT_LETTERS, Scene

FILL = mix(NAMED["yellow"], WHITE, 0.7)
NUMBERS = (84, 104, 128)
LETTERED_BORDER, NUMBERED_BORDER = 52, 68


def draw_lettered(scene: Scene) -> Canvas:
    return _draw(scene, LETTERED_BORDER)[0]


def draw_numbered(scene: Scene) -> Canvas:
    (canvas, at), squares = _draw(scene, NUMBERED_BORDER), scene.lattice
    for (column, row), (x, y) in at.items():
        if row in (0, squares[1]):
            canvas.text((x, y + (18 if row else -18)), str(column + 1), 14, NUMBERS)
        if column in (0, squares[0]):
            canvas.text((x + (19 if column else -19), y), str(row + 1), 14, NUMBERS)
    return canvas


def _rows(scene: Scene, border: int) -> list[Row]:
    pitch, (across, down) = scene.pitch, scene.lattice
    side = FIGURE_SPAN * pitch + 32
    return [Row(["Tangle"], across * pitch + border, down * pitch + border), Row(OPTION_LETTERS, side, side)]


def lay_out(scene: Scene, border: int) -> list[dict[Node, Point]]:
    """Where each node lies, in the tangle and then in each candidate's panel."""
    top, *panels = place_panels(_rows(scene, border), scene.margins)
    span = FIGURE_SPAN, FIGURE_SPAN
    return [_lattice(top, scene.lattice, scene.pitch), *(_lattice(panel, span, scene.pitch) for panel in panels)]


def _draw(scene: Scene, border: int) -> tuple[Canvas, dict[Node, Point]]:
    """The picture, and where each node of the tangle lies."""
    (canvas, _), (at, *lattices) = draw_panels(_rows(scene, border), scene.margins), lay_out(scene, border)
    canvas.segments([(at[a], at[b]) for a, b in scene.links], INK, 2.5)
    for node, centre in at.items():
        if node in scene.points:
            canvas.circle(centre, 12.5, PAPER, NAMED["red"], 2)
            canvas.text(centre, POINT_LETTERS[scene.points.index(node)], 16, bold=True)
        else:
            canvas.circle(centre, 3, NAMED["blue"])
    for dots, figure in zip(lattices, scene.candidates, strict=True):
        canvas.polygon([dots[node] for node in figure], FILL, INK, 2.5)
        for centre in dots.values():
            canvas.circle(centre, 3, NAMED["blue"])
    return canvas, at


def _lattice(panel: Panel, squares: tuple[int, int], pitch: int) -> dict[Node, Point]:
    left, top = panel.centre[0] - squares[0] * pitch // 2, panel.centre[1] - squares[1] * pitch // 2
    return {(x, y): (left + x * pitch, top + y * pitch) for x in range(squares[0] + 1) for y in range(squares[1] + 1)}
