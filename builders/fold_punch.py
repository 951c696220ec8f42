"""A square sheet that is folded and punched, and four patterns of holes that it might show when unfolded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from grip_datasets.drawing.canvas import Canvas, Point
from grip_datasets.drawing.palette import GRID, INK, NAMED, WHITE, mix
from grip_datasets.generation.domain import Domain, Options
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.panels import OPTION_LETTERS, Panel, Row, draw_panels, sample_margins

PANEL = 184
FRONT, BACK = mix(NAMED["yellow"], WHITE, 0.75), mix(NAMED["yellow"], WHITE, 0.4)
HALVES = {"left": (0, -1), "right": (0, 1), "top": (1, -1), "bottom": (1, 1)}

# The sheet is centred on the origin. Holes lie at odd coordinates, and creases take odd coordinates to odd ones.
Spot = tuple[int, int]
Outline = tuple[Spot, ...]


class Fold(NamedTuple):
    """Paper where a x + b y > c goes over onto the rest."""

    a: int
    b: int
    c: int

    def beyond(self, spot: Spot) -> int:
        return self.a * spot[0] + self.b * spot[1] - self.c

    def reflect(self, spot: Spot) -> Spot:
        shift = 2 * self.beyond(spot) // (self.a**2 + self.b**2)
        return spot[0] - shift * self.a, spot[1] - shift * self.b


@dataclass(frozen=True)
class Settings:
    folds: tuple[int, int] = (1, 3)
    dots: int = 6  # along a side of the sheet


@dataclass(frozen=True)
class Scene:
    dots: int
    folds: tuple[Fold, ...]
    punch: Spot
    marked: Spot
    patterns: tuple[tuple[Spot, ...], ...]
    side: int = 150
    margins: tuple[int, int] = (24, 20)


def sample(rng: Stream, settings: Settings) -> Scene:
    count, dots = rng.randint(*settings.folds), settings.dots
    punch, ways = rng.retry(lambda: _sample_ways(rng, dots, count))
    # The options are four ways to fold before the same punch, and only now is one of them chosen to be shown.
    folds = rng.choice(ways)
    spots = [spot for spot in _spots_inside(dots, folds) if spot != punch and unfold(dots, folds, spot)]
    marked = rng.by_answer(spots, lambda spot: len(unfold(dots, folds, spot)))
    patterns = tuple(unfold(dots, way, punch) for way in ways)
    return Scene(dots, folds, punch, marked, patterns, rng.randint(146, 156), sample_margins(rng))


def _sample_ways(rng: Stream, dots: int, count: int) -> tuple[Spot, list[tuple[Fold, ...]]]:
    punch = rng.choice(_spots(dots))

    def extend(folds: tuple[Fold, ...], length: int) -> tuple[Fold, ...]:
        while len(folds) < length:
            possible = [fold for fold in possible_folds(_outline(dots, folds)) if fold.beyond(punch) < 0]
            require(possible, "no_fold_left")
            folds += (rng.choice(possible),)
        return folds

    start = extend((), rng.randrange(count))
    ways: dict[tuple[Spot, ...], tuple[Fold, ...]] = {}

    def add_way() -> None:
        folds = extend(start, count)
        holes = unfold(dots, folds, punch)
        require(len(holes) >= count, "too_few_layers_punched")
        require(holes not in ways, "patterns_alike")
        require(any(unfold(dots, folds, spot) for spot in _spots_inside(dots, folds) if spot != punch), "no_spot_left")
        ways[holes] = folds

    for _ in OPTION_LETTERS:
        rng.retry(add_way, 10)
    return punch, rng.shuffled(ways.values())


@cache
def _spots(dots: int) -> tuple[Spot, ...]:
    return tuple(product(range(1 - dots, dots, 2), range(1 - dots, dots, 2)))


@cache
def _outline(dots: int, folds: tuple[Fold, ...]) -> Outline:
    if not folds:
        return (-dots, -dots), (dots, -dots), (dots, dots), (-dots, dots)
    return _split(_outline(dots, folds[:-1]), folds[-1])[0]


@cache
def _spots_inside(dots: int, folds: tuple[Fold, ...]) -> tuple[Spot, ...]:
    return tuple(spot for spot in _spots(dots) if _depth(_outline(dots, folds), spot) > 0)


def _sides(outline: Outline) -> list[tuple[Spot, Spot]]:
    return list(zip(outline, outline[1:] + outline[:1], strict=True))


def _area(outline: Outline) -> float:
    return abs(sum(p[0] * q[1] - p[1] * q[0] for p, q in _sides(outline))) / 2


def _depth(outline: Outline, spot: Spot) -> int:
    """Positive inside a clockwise convex outline, zero on its edge and negative outside."""
    return min((q[0] - p[0]) * (spot[1] - p[1]) - (q[1] - p[1]) * (spot[0] - p[0]) for p, q in _sides(outline))


def _split(outline: Outline, fold: Fold) -> tuple[Outline, Outline]:
    """The part that stays, and the flap where it lands."""
    corners = []
    for p, q in _sides(outline):
        corners.append(p)
        here, there = fold.beyond(p), fold.beyond(q)
        if here * there < 0:
            x, y = (start + (end - start) * here // (here - there) for start, end in zip(p, q, strict=True))
            corners.append((x, y))
    stays = tuple(corner for corner in corners if fold.beyond(corner) <= 0)
    return stays, tuple(fold.reflect(corner) for corner in corners if fold.beyond(corner) >= 0)


@cache
def possible_folds(outline: Outline) -> tuple[Fold, ...]:
    """Folds whose flap lands wholly on the paper. It is a quarter or more of the outline, or half if diagonal."""
    reach = 2 * max(abs(value) for corner in outline for value in corner)
    found = []
    for a, b, c in product((-1, 0, 1), (-1, 0, 1), range(-reach, reach, 2)):
        stays, flap = _split(outline, Fold(a, b, c)) if a or b else ((), ())
        large = _area(stays) >= _area(flap) >= _area(outline) / (2 if a and b else 4)
        if large and all(_depth(stays, corner) >= 0 for corner in flap):
            found.append(Fold(a, b, c))
    return tuple(found)


def unfold(dots: int, folds: tuple[Fold, ...], punch: Spot) -> tuple[Spot, ...]:
    """The holes that a punch leaves. There are none if it misses the paper or would nick the edge of a layer."""
    if _depth(_outline(dots, folds), punch) <= 0:
        return ()
    holes = [punch]
    for done in reversed(range(len(folds))):
        images = {image: _depth(_outline(dots, folds[:done]), image) for image in map(folds[done].reflect, holes)}
        if 0 in images.values():
            return ()
        holes += [image for image, depth in images.items() if depth > 0]
    return tuple(sorted(holes))


@dataclass(frozen=True)
class _View:
    """Draws in the sheet's coordinates on one panel."""

    canvas: Canvas
    panel: Panel
    scene: Scene

    def at(self, spot: Point) -> Point:
        unit = self.scene.side / self.scene.dots / 2
        return self.panel.centre[0] + spot[0] * unit, self.panel.centre[1] + spot[1] * unit

    def paper(self, folds: tuple[Fold, ...]) -> None:
        sheet = _outline(self.scene.dots, ())
        if folds:
            self.canvas.polygon([self.at(corner) for corner in sheet], outline=GRID, width=1.5)
        layers = [(sheet, FRONT)]
        for fold in folds:
            parts = [(*_split(layer, fold), colour) for layer, colour in layers]
            flaps = [(flap, BACK if colour == FRONT else FRONT) for _, flap, colour in reversed(parts)]
            layers = [layer for layer in [*((stays, colour) for stays, _, colour in parts), *flaps] if _area(layer[0])]
        for layer, colour in layers:
            self.canvas.polygon([self.at(corner) for corner in layer], colour, INK, 1.5)
        for spot in _spots_inside(self.scene.dots, folds):
            self.canvas.circle(self.at(spot), 1.7, NAMED["brown"])

    def crease(self, outline: Outline, fold: Fold) -> None:
        stays, flap = _split(outline, fold)
        ends = [corner for corner in stays if fold.beyond(corner) == 0]
        self.canvas.dashed([self.at(min(ends)), self.at(max(ends))], NAMED["blue"], 3, dash=6, gap=7)
        x, y = self.at((sum(x for x, _ in flap) / len(flap), sum(y for _, y in flap) / len(flap)))
        length, origin = math.hypot(fold.a, fold.b), self.at(ends[0])
        dx, dy = fold.a / length, fold.b / length
        behind = (origin[0] - x) * dx + (origin[1] - y) * dy
        x, y, reach = x + behind * dx, y + behind * dy, max(behind, 17)
        self.canvas.arrow((x + reach * dx, y + reach * dy), (x - reach * dx, y - reach * dy), NAMED["red"], 3, 13)

    def holes(self, spots: Sequence[Spot]) -> None:
        for spot in spots:
            self.canvas.circle(self.at(spot), 0.28 * self.scene.side / self.scene.dots, INK)


def draw(scene: Scene) -> Canvas:
    steps = [f"Step {step + 1}" for step in range(len(scene.folds) + 1)]
    canvas, panels = draw_panels([Row(steps, PANEL, PANEL), Row(OPTION_LETTERS, PANEL, PANEL)], scene.margins)
    views = [_View(canvas, panel, scene) for panel in panels]
    for done, fold in enumerate(scene.folds):
        views[done].paper(scene.folds[:done])
        views[done].crease(_outline(scene.dots, scene.folds[:done]), fold)
    last = views[len(scene.folds)]
    last.paper(scene.folds)
    last.holes([scene.punch])
    x, y = last.at(scene.marked)
    canvas.segments([((x - 5, y - 5), (x + 5, y + 5)), ((x - 5, y + 5), (x + 5, y - 5))], NAMED["green"], 3.5)
    for view, pattern in zip(views[len(steps) :], scene.patterns, strict=True):
        view.paper(())
        view.holes(pattern)
    return canvas


_STEPS = (
    "The top row shows a square sheet being folded along each dashed line in the direction of the arrow, and then "
    "punched through every layer at the black circle. The small dots are only a guide, and the green cross is not a "
    "hole. "
)
FOLDS = Template("fold_count", 1, "How many times is the sheet folded in the top row, before it is punched?")
HOLES = Template("hole_count", 2, _STEPS + "How many holes does the sheet have once it is unfolded?")
PATTERN = Template("unfolded_pattern", 3, _STEPS + "Which pattern shows the sheet unfolded, without being turned?")
HOLES_IN_HALF = Template(
    "holes_in_half",
    4,
    _STEPS + "Once the sheet is unfolded without being turned, how many holes are in its {half} half?",
)
SECOND_PUNCH = Template(
    "holes_after_second_punch",
    5,
    _STEPS + "Suppose the folded sheet were also punched at the green cross. How many holes would it have in all once "
    "unfolded?",
)
OPEN_PATTERN = Template(
    "open_unfolded_pattern",
    OPEN,
    "Follow the square sheet along the top row, where it is folded along each dashed line and punched through every "
    "layer at the black circle, but not at the green cross: undo the folds from last to first without turning the "
    "sheet, track the holes, and conclude with the letter of the pattern that results. Justify the choice by "
    "describing which holes each crease mirrors and where they land, and give your confidence from 0 to 1.",
)


def _holes_in(holes: Sequence[Spot], half: str) -> int:
    axis, sign = HALVES[half]
    return sum(hole[axis] * sign > 0 for hole in holes)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    holes = unfold(scene.dots, scene.folds, scene.punch)
    pattern = facts.label(OPTION_LETTERS[scene.patterns.index(holes)], OPTION_LETTERS)
    half = rng.by_answer(HALVES, lambda half: _holes_in(holes, half))
    return [
        FOLDS.ask(facts.integer(len(scene.folds))),
        HOLES.ask(facts.integer(len(holes))),
        PATTERN.ask(pattern),
        HOLES_IN_HALF.ask(facts.integer(_holes_in(holes, half)), half=half),
        SECOND_PUNCH.ask(facts.integer(len(holes) + len(unfold(scene.dots, scene.folds, scene.marked)))),
        OPEN_PATTERN.ask(pattern),
    ]


def options(scene: Scene) -> list[Options]:
    mirrors = (Fold(1, 0, 0), Fold(0, 1, 0), Fold(1, 1, 0), Fold(1, -1, 0))
    attributes = [
        {
            "holes": len(holes),
            "mirror lines": sum(set(map(mirror.reflect, holes)) == set(holes) for mirror in mirrors),
            "spread": round(max((math.dist(*pair) for pair in combinations(holes, 2)), default=0), 2),
            "shared holes": sum(hole in other for other in scene.patterns for hole in holes) - len(holes),
        }
        for holes in scene.patterns
    ]
    return [Options(PATTERN.name, attributes, scene.patterns.index(unfold(scene.dots, scene.folds, scene.punch)))]


def conditions(scene: Scene) -> dict[str, str | float]:
    holes = len(unfold(scene.dots, scene.folds, scene.punch))
    return {
        "folds": len(scene.folds),
        "diagonal_fold": "yes" if any(fold.a and fold.b for fold in scene.folds) else "no",
        "every_fold_doubles": "yes" if holes == 2 ** len(scene.folds) else "no",
    }


DOMAIN = Domain(
    family="transformations_and_induction",
    standard=Settings(),
    hard=Settings(folds=(2, 3), dots=8),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(FOLDS, HOLES, PATTERN, HOLES_IN_HALF, SECOND_PUNCH, OPEN_PATTERN),
    conditions=conditions,
    options=options,
)
