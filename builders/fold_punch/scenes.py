"""Samples a sheet that is folded and punched."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from grip_datasets.generation import Stream, require

from ..shared.panels import OPTION_LETTERS, sample_margins

LINES = ("column", "row")  # numbered along x, and along y
# Which way a flap goes, by its fold's a and b.
DIRECTIONS = {(1, 0): "left", (-1, 0): "right", (0, 1): "up", (0, -1): "down"}
DIRECTIONS |= {(a, b): f"diagonally {DIRECTIONS[0, b]}" for b in (1, -1) for a in (1, -1)}
RIVALS = 6  # the patterns that the options are drawn from
_FOLDINGS = 4096  # that are remembered: all of a small sheet's, while a large sheet has no end of them

# The sheet is centred on the origin. Holes lie at odd coordinates, and creases take odd coordinates to odd ones.
Spot = tuple[int, int]
Outline = tuple[Spot, ...]
Layers = dict[Spot, tuple[Spot, ...]]  # for each spot that may be punched, those of the flat sheet that lie there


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
    folds: tuple[int, int] = (1, 3)  # fewest and most folds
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
            for fold in possible_folds(folded_outline(dots, folds))
            if fold.beyond(punch) < 0
        ]
    ways: dict[tuple[Spot, ...], list[tuple[Fold, ...]]] = {}
    for folds in foldings:
        if len(holes := unfold(dots, folds, punch)) >= max(2, count) and _markable(dots, folds, punch):
            ways.setdefault(holes, []).append(folds)
    return ways


def _markable(dots: int, folds: tuple[Fold, ...], punch: Spot) -> list[Spot]:
    """Spots under the last flap. With the punch's, their layers must leave out a row and a column."""
    layers = layers_of(dots, folds)
    return [
        spot
        for spot, under in layers.items()
        if spot != punch
        and folds[-1].reflect(spot) in under
        and all(len({*line}) < dots for line in zip(*under, *layers[punch], strict=True))
    ]


@lru_cache(_FOLDINGS)
def layers_of(dots: int, folds: tuple[Fold, ...]) -> Layers:
    if not folds:
        return {spot: (spot,) for spot in _spots(dots)}
    return fold_over(layers_of(dots, folds[:-1]), folded_outline(dots, folds[:-1]), folds[-1])


def fold_over(before: Layers, outline: Outline, fold: Fold) -> Layers:
    layers = {}
    for spot, under in before.items():
        if fold.beyond(spot) < 0 and ((image := fold.reflect(spot)) in before or _depth(outline, image) < 0):
            layers[spot] = under + before.get(image, ())
    return layers


@cache
def _spots(dots: int) -> tuple[Spot, ...]:
    return tuple(product(range(1 - dots, dots, 2), range(1 - dots, dots, 2)))


@lru_cache(_FOLDINGS)
def folded_outline(dots: int, folds: tuple[Fold, ...]) -> Outline:
    if not folds:
        return (-dots, -dots), (dots, -dots), (dots, dots), (-dots, dots)
    return split(folded_outline(dots, folds[:-1]), folds[-1])[0]


@lru_cache(_FOLDINGS)
def spots_inside(dots: int, folds: tuple[Fold, ...]) -> tuple[Spot, ...]:
    return tuple(inside(folded_outline(dots, folds), _spots(dots)))


def inside(outline: Outline, spots: Iterable[Spot]) -> list[Spot]:
    return [spot for spot in spots if _depth(outline, spot) > 0]


def _sides(outline: Outline) -> list[tuple[Spot, Spot]]:
    return list(zip(outline, outline[1:] + outline[:1], strict=True))


@lru_cache(_FOLDINGS)
def area(outline: Outline) -> float:
    return abs(sum(p[0] * q[1] - p[1] * q[0] for p, q in _sides(outline))) / 2


@lru_cache(16 * _FOLDINGS)
def _depth(outline: Outline, spot: Spot) -> int:
    """Positive inside a clockwise convex outline, zero on its edge and negative outside."""
    return min((q[0] - p[0]) * (spot[1] - p[1]) - (q[1] - p[1]) * (spot[0] - p[0]) for p, q in _sides(outline))


@lru_cache(4 * _FOLDINGS)
def split(outline: Outline, fold: Fold) -> tuple[Outline, Outline]:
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


@lru_cache(_FOLDINGS)
def possible_folds(outline: Outline) -> tuple[Fold, ...]:
    """Folds whose flap lands wholly on the paper. It is a quarter or more of the outline, or half if diagonal."""
    reach = 2 * max(abs(value) for corner in outline for value in corner)
    found = []
    for a, b, c in product((-1, 0, 1), (-1, 0, 1), range(-reach, reach, 2)):
        stays, flap = split(outline, Fold(a, b, c)) if a or b else ((), ())
        large = area(stays) >= area(flap) >= area(outline) / (2 if a and b else 4)
        if large and all(_depth(stays, corner) >= 0 for corner in flap):
            found.append(Fold(a, b, c))
    return tuple(found)


def unfold(dots: int, folds: tuple[Fold, ...], punch: Spot) -> tuple[Spot, ...]:
    """The holes that a punch leaves. There are none if it misses the paper or would nick the edge of a layer."""
    return tuple(sorted(layers_of(dots, folds).get(punch, ())))
