"""Draws a sheet that is folded and punched."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from grip_datasets.generation import GRID, INK, MUTED, NAMED, WHITE, Canvas, Point, mix

from ..shared.panels import OPTION_LETTERS, Panel, Row, draw_panels, place_panels
from .scenes import Fold, Outline, Scene, Spot, area, folded_outline, split, spots_inside

PANEL = 190
FRONT, BACK = mix(NAMED["yellow"], WHITE, 0.75), mix(NAMED["yellow"], WHITE, 0.4)


@dataclass(frozen=True)
class Frame:
    """Where the sheet's coordinates lie on one panel."""

    panel: Panel
    dots: int
    side: int  # px, of the flat sheet

    @cached_property
    def _frame(self) -> tuple[float, float, float]:
        return *self.panel.centre, self.side / self.dots / 2

    def at(self, spot: Point) -> Point:
        x, y, unit = self._frame
        return x + spot[0] * unit, y + spot[1] * unit

    def crease_ends(self, outline: Outline, fold: Fold) -> tuple[Point, Point]:
        ends = [corner for corner in split(outline, fold)[0] if fold.beyond(corner) == 0]
        return self.at(min(ends)), self.at(max(ends))


@dataclass(frozen=True)
class View(Frame):
    canvas: Canvas

    def paper(self, folds: tuple[Fold, ...]) -> None:
        sheet = folded_outline(self.dots, ())
        if folds:
            self.canvas.polygon([self.at(corner) for corner in sheet], outline=GRID, width=1.5)
        layers = [(sheet, FRONT)]
        for fold in folds:
            parts = [(*split(layer, fold), colour) for layer, colour in layers]
            flaps = [(flap, BACK if colour == FRONT else FRONT) for _, flap, colour in reversed(parts)]
            layers = [layer for layer in [*((stays, colour) for stays, _, colour in parts), *flaps] if area(layer[0])]
        for layer, colour in layers:
            self.canvas.polygon([self.at(corner) for corner in layer], colour, INK, 1.5)
        for spot in spots_inside(self.dots, folds):
            self.canvas.circle(self.at(spot), 1.7, NAMED["brown"])

    def crease(self, outline: Outline, fold: Fold) -> None:
        stays, flap = split(outline, fold)
        self.canvas.dashed(self.crease_ends(outline, fold), NAMED["blue"], 3, dash=6, gap=7)
        x, y = self.at((sum(x for x, _ in flap) / len(flap), sum(y for _, y in flap) / len(flap)))
        length, origin = (
            math.hypot(fold.a, fold.b),
            self.at(next(corner for corner in stays if fold.beyond(corner) == 0)),
        )
        dx, dy = fold.a / length, fold.b / length
        behind = (origin[0] - x) * dx + (origin[1] - y) * dy
        x, y, reach = x + behind * dx, y + behind * dy, max(behind, 17)
        self.canvas.arrow((x + reach * dx, y + reach * dy), (x - reach * dx, y - reach * dy), NAMED["red"], 3, 13)

    def numbers(self, gap: int = 10) -> None:
        for place, along in enumerate(range(1 - self.dots, self.dots, 2), 1):
            (x, top), (left, y) = self.at((along, -self.dots)), self.at((-self.dots, along))
            for at in ((x, top - gap), (left - gap, y)):
                self.canvas.text(at, str(place), 14, mix(MUTED, INK, 0.3))

    def holes(self, spots: Sequence[Spot]) -> None:
        for spot in spots:
            self.canvas.circle(self.at(spot), 0.28 * self.side / self.dots, INK)


def _rows(scene: Scene) -> list[Row]:
    return [Row([""] * (len(scene.folds) + 1), PANEL, PANEL), Row(OPTION_LETTERS, PANEL, PANEL)]


def frames_of(scene: Scene) -> list[Frame]:
    """One for each fold, then the punched sheet's, then the patterns'."""
    return [Frame(panel, scene.dots, scene.side) for panel in place_panels(_rows(scene), scene.margins)]


def draw(scene: Scene) -> Canvas:
    canvas, panels = draw_panels(_rows(scene), scene.margins)
    views = [View(panel, scene.dots, scene.side, canvas) for panel in panels]
    for done, fold in enumerate(scene.folds):
        views[done].paper(scene.folds[:done])
        views[done].crease(folded_outline(scene.dots, scene.folds[:done]), fold)
    last = views[len(scene.folds)]
    last.paper(scene.folds)
    last.numbers()
    last.holes([scene.punch])
    x, y = last.at(scene.marked)
    canvas.segments([((x - 5, y - 5), (x + 5, y + 5)), ((x - 5, y + 5), (x + 5, y - 5))], NAMED["green"], 3.5)
    for view, pattern in zip(views[len(scene.folds) + 1 :], scene.patterns, strict=True):
        view.paper(())
        view.holes(pattern)
    return canvas
