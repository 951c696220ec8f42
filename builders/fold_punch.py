"""A square sheet that is folded and punched, and four patterns of holes that it might show when unfolded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product
from typing import NamedTuple

from grip_datasets.generation import (
    GRID,
    INK,
    MUTED,
    NAMED,
    OPEN,
    WHITE,
    Canvas,
    Domain,
    Ladder,
    Options,
    Point,
    Question,
    Stream,
    Template,
    facts,
    mix,
    require,
)

from .shared.panels import OPTION_LETTERS, Panel, Row, draw_panels, sample_margins

PANEL = 190
FRONT, BACK = mix(NAMED["yellow"], WHITE, 0.75), mix(NAMED["yellow"], WHITE, 0.4)
LINES = ("column", "row")  # numbered along x, and along y
# Which way a flap goes, by its fold's a and b.
DIRECTIONS = {(1, 0): "left", (-1, 0): "right", (0, 1): "up", (0, -1): "down"}
DIRECTIONS |= {(a, b): f"diagonally {DIRECTIONS[0, b]}" for b in (1, -1) for a in (1, -1)}
RIVALS = 6  # the patterns that the options are drawn from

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
    punch, patterns = rng.retry(lambda: _sample_patterns(rng, dots, count))
    # The options come from four ways to fold before the same punch, and only now is one of them chosen to be shown.
    folds = rng.choice(_ways(dots, count, punch)[rng.choice(patterns)])
    marked = rng.choice(_markable(dots, folds, punch))
    return Scene(dots, folds, punch, marked, patterns, rng.randint(144, 150), sample_margins(rng))


def _sample_patterns(rng: Stream, dots: int, count: int) -> tuple[Spot, tuple[tuple[Spot, ...], ...]]:
    """Patterns with one number of holes, so that counting layers picks none, and with many holes in common."""
    punch = rng.choice(_spots(dots))
    patterns = rng.shuffled(_ways(dots, count, punch))
    require(patterns, "no_fold_left")
    first = set(patterns[0])
    alike = sorted((holes for holes in patterns if len(holes) == len(first)), key=lambda holes: len({*holes} - first))
    require(len(alike) >= len(OPTION_LETTERS), "too_few_patterns")
    return punch, tuple(rng.sample(alike[:RIVALS], len(OPTION_LETTERS)))


@cache
def _ways(dots: int, count: int, punch: Spot) -> dict[tuple[Spot, ...], list[tuple[Fold, ...]]]:
    """Each pattern that this many folds can make, with the ways to fold that make it."""
    foldings: list[tuple[Fold, ...]] = [()]
    for _ in range(count):
        foldings = [
            (*folds, fold)
            for folds in foldings
            for fold in possible_folds(_outline(dots, folds))
            if fold.beyond(punch) < 0
        ]
    ways: dict[tuple[Spot, ...], list[tuple[Fold, ...]]] = {}
    for folds in foldings:
        if len(holes := unfold(dots, folds, punch)) >= max(2, count) and _markable(dots, folds, punch):
            ways.setdefault(holes, []).append(folds)
    return ways


def _markable(dots: int, folds: tuple[Fold, ...], punch: Spot) -> list[Spot]:
    """Spots under the last flap. With the punch's, their layers must leave out a row and a column."""
    layers = _layers(dots, folds)
    return [
        spot
        for spot, under in layers.items()
        if spot != punch
        and folds[-1].reflect(spot) in under
        and all(len({*line}) < dots for line in zip(*under, *layers[punch], strict=True))
    ]


@cache
def _layers(dots: int, folds: tuple[Fold, ...]) -> dict[Spot, tuple[Spot, ...]]:
    """For each spot that may be punched, the spots of the flat sheet that lie there."""
    if not folds:
        return {spot: (spot,) for spot in _spots(dots)}
    before, outline, layers = _layers(dots, folds[:-1]), _outline(dots, folds[:-1]), {}
    for spot, under in before.items():
        image = folds[-1].reflect(spot)
        if folds[-1].beyond(spot) < 0 and (image in before or _depth(outline, image) < 0):
            layers[spot] = under + before.get(image, ())
    return layers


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


@cache
def _area(outline: Outline) -> float:
    return abs(sum(p[0] * q[1] - p[1] * q[0] for p, q in _sides(outline))) / 2


@cache
def _depth(outline: Outline, spot: Spot) -> int:
    """Positive inside a clockwise convex outline, zero on its edge and negative outside."""
    return min((q[0] - p[0]) * (spot[1] - p[1]) - (q[1] - p[1]) * (spot[0] - p[0]) for p, q in _sides(outline))


@cache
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
    return tuple(sorted(_layers(dots, folds).get(punch, ())))


@dataclass(frozen=True)
class _View:
    """Draws in the sheet's coordinates on one panel."""

    canvas: Canvas
    panel: Panel
    scene: Scene

    @cached_property
    def _frame(self) -> tuple[float, float, float]:
        return *self.panel.centre, self.scene.side / self.scene.dots / 2

    def at(self, spot: Point) -> Point:
        x, y, unit = self._frame
        return x + spot[0] * unit, y + spot[1] * unit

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

    def numbers(self) -> None:
        for place, along in enumerate(range(1 - self.scene.dots, self.scene.dots, 2), 1):
            (x, top), (left, y) = self.at((along, -self.scene.dots)), self.at((-self.scene.dots, along))
            for at in ((x, top - 10), (left - 10, y)):
                self.canvas.text(at, str(place), 14, mix(MUTED, INK, 0.3))

    def holes(self, spots: Sequence[Spot]) -> None:
        for spot in spots:
            self.canvas.circle(self.at(spot), 0.28 * self.scene.side / self.scene.dots, INK)


def draw(scene: Scene) -> Canvas:
    steps = [""] * (len(scene.folds) + 1)
    canvas, panels = draw_panels([Row(steps, PANEL, PANEL), Row(OPTION_LETTERS, PANEL, PANEL)], scene.margins)
    views = [_View(canvas, panel, scene) for panel in panels]
    for done, fold in enumerate(scene.folds):
        views[done].paper(scene.folds[:done])
        views[done].crease(_outline(scene.dots, scene.folds[:done]), fold)
    last = views[len(scene.folds)]
    last.paper(scene.folds)
    last.numbers()
    last.holes([scene.punch])
    x, y = last.at(scene.marked)
    canvas.segments([((x - 5, y - 5), (x + 5, y + 5)), ((x - 5, y + 5), (x + 5, y - 5))], NAMED["green"], 3.5)
    for view, pattern in zip(views[len(steps) :], scene.patterns, strict=True):
        view.paper(())
        view.holes(pattern)
    return canvas


_STEPS = (
    "From left to right, the top row of panels shows a square sheet being folded along each dashed line in the "
    "direction of the arrow, and then punched through every layer at the black circle. The small dots are only a "
    "guide, and the green cross is not a hole. "
)
_NUMBERED = _STEPS + "The rows and columns of dots on the flat sheet are numbered round the last panel of that row. "
LAST_FOLD = Template(
    "last_fold_direction",
    1,
    "The top row of panels shows a sheet being folded, from left to right. Which way does the red arrow of the last "
    "fold point?",
)
LAID_ON_CROSS = Template(
    "dot_laid_on_cross",
    2,
    _NUMBERED + "The last fold carries one dot over to where the green cross is. In which row and column was that dot "
    "just before that fold?",
)
PATTERN = Template("unfolded_pattern", 3, _STEPS + "Which pattern shows the sheet unfolded, without being turned?")
UNDER_CROSS = Template(
    "lines_under_cross",
    4,
    _NUMBERED + "At the green cross, each layer of the folded sheet has one dot. Which {line}s of the flat sheet do "
    "the dots in all those layers come from?",
)
SECOND_PUNCH = Template(
    "lines_after_second_punch",
    5,
    _NUMBERED + "Suppose the folded sheet were also punched at the green cross, and then unfolded without being "
    "turned. Which {line}s would have a hole from either punch?",
)
OPEN_PATTERN = Template(
    "open_unfolded_pattern",
    OPEN,
    "Follow the square sheet along the top row, where it is folded along each dashed line and punched through every "
    "layer at the black circle, but not at the green cross: undo the folds from last to first without turning the "
    "sheet, track the holes, and conclude with the letter of the pattern that results. Justify the choice by "
    "describing which holes each crease mirrors and where they land, and give your confidence from 0 to 1.",
)


def _number(dots: int, coordinate: int) -> int:
    return (coordinate + dots + 1) // 2


def ask(rng: Stream, scene: Scene) -> list[Question]:
    dots, last, axis = scene.dots, scene.folds[-1], rng.randrange(2)
    holes, under = (unfold(dots, scene.folds, spot) for spot in (scene.punch, scene.marked))
    pattern = facts.label(OPTION_LETTERS[scene.patterns.index(holes)], OPTION_LETTERS)
    column, row = (facts.integer(_number(dots, coordinate)) for coordinate in last.reflect(scene.marked))

    def lines(spots: Sequence[Spot], axis: int) -> facts.Fact:
        return facts.subset((str(_number(dots, spot[axis])) for spot in spots), map(str, range(1, dots + 1)))

    return [
        LAST_FOLD.ask(facts.label(DIRECTIONS[last.a, last.b], dict.fromkeys(DIRECTIONS.values()))),
        LAID_ON_CROSS.ask({"row": row, "column": column}),
        PATTERN.ask(pattern),
        UNDER_CROSS.ask(lines(under, axis), line=LINES[axis]),
        SECOND_PUNCH.ask(lines(holes + under, 1 - axis), line=LINES[1 - axis]),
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
    hard=Settings(folds=(3, 3), dots=8),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(LAST_FOLD, LAID_ON_CROSS, PATTERN, UNDER_CROSS, SECOND_PUNCH, OPEN_PATTERN),
    conditions=conditions,
    options=options,
    ladder=Ladder(
        unit="folds",
        load=lambda scene: len(scene.folds),
        below=(Settings(folds=(1, 1)), Settings(folds=(1, 2))),
    ),
    version=2,
    retired=("fold_count", "hole_count", "holes_in_half", "holes_after_second_punch"),
)
