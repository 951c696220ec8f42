"""Samples and draws a pattern of objects, a card over some of them, and an outline."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import (
    INK,
    NAMED,
    Box,
    Canvas,
    Point,
    Rejected,
    Stream,
    require,
)

from ..shared.geometry import regular_polygon, towards
from ..shared.placing import shift_into, shifted
from ..shared.weighting import by_weighted_answer

KINDS = ("grid", "ring", "triangle")
COLOURS = ("red", "orange", "green", "teal", "blue", "purple")
CARD_COLOUR = (176, 180, 188)
RADIUS = 12
CLEARANCE = RADIUS + 4  # between an object's centre and any edge of the card
MARGIN = 14
_BATCH = 500

Array = NDArray[Any]


@dataclass(frozen=True)
class Settings:
    hidden: tuple[int, int] = (2, 6)  # fewest and most objects behind the card
    most_hidden_share: float = 0.4  # of all the objects
    grid_sides: tuple[int, int] = (3, 6)  # objects along a side of a grid
    ring_objects: tuple[int, int] = (9, 18)  # objects in a ring
    triangle_side: tuple[int, int] = (4, 7)  # objects along a side of a triangle
    pitch: tuple[int, int] = (72, 80)  # px between neighbouring objects
    size: tuple[int, int] = (620, 660)  # px a side of the picture


@dataclass(frozen=True)
class Pattern:
    places: Array
    sides: list[list[int]]  # the objects along each outer side
    beyond: list[Array]  # where one more row would stand outside each side


@dataclass(frozen=True)
class Scene:
    size: int
    kind: str
    shape: str
    colour: str
    places: tuple[Point, ...]
    card: Box
    outline: Box


def sample(rng: Stream, settings: Settings) -> Scene:
    size, kind = rng.randint(*settings.size), rng.choice(KINDS)
    # A card hides a rectangle of a grid, and a single row of five or seven would leave too little of that row in view.
    counts = range(settings.hidden[0], settings.hidden[1] + 1)
    hidden = rng.choice([count for count in counts if kind != "grid" or count not in (5, 7)])
    shape, colour = rng.choice(("disc", "square", "diamond", "star")), rng.choice(COLOURS)

    def attempt() -> Scene:
        pattern = _pattern(rng, settings, kind)
        require(hidden <= settings.most_hidden_share * len(pattern.places), "too_much_hidden")
        offset = shift_into(rng, pattern.places.tolist(), (60, 60, size - 60, size - 60), 30)
        places = np.add(pattern.places, offset)
        cards, covered = _fitting_cards(rng, places, size, None)
        wanted = covered.sum(axis=1) == hidden
        for card, behind in zip(cards[wanted], covered[wanted], strict=True):
            if _has_one_completion(pattern, behind, card - np.tile(offset, 2)):
                outline = _moved_card(rng, places, size, card, behind)
                return Scene(size, kind, shape, colour, shifted(pattern.places.tolist(), offset), _box(card), outline)
        raise Rejected("no_card_with_one_completion")

    return rng.retry(attempt)


def _pattern(rng: Stream, settings: Settings, kind: str) -> Pattern:
    pitch = rng.uniform(*settings.pitch)
    if kind == "ring":
        count = rng.randint(*settings.ring_objects)
        radius = max(pitch / 2 / math.sin(math.pi / count), rng.uniform(130, 190))
        return Pattern(np.array(regular_polygon((0, 0), radius, count, rng.uniform(0, 360))), [], [])
    if kind == "grid":
        across, down = rng.randint(*settings.grid_sides), rng.randint(*settings.grid_sides)
        unit = _lattice(((-1, 0, 0), (0, -1, 0), (1, 0, across - 1), (0, 1, down - 1)), 90, 0)
    else:
        side = rng.randint(*settings.triangle_side)
        unit = _lattice(((-1, 0, 0), (0, -1, 0), (1, 1, side - 1)), 60, 90 * rng.randrange(4))
    return Pattern(pitch * unit.places, unit.sides, [pitch * row for row in unit.beyond])


@cache
def _lattice(bounds: tuple[tuple[int, int, int], ...], slant: int, turn: int) -> Pattern:
    """At unit pitch, the cells (i, j) with a * i + b * j <= c for each side (a, b, c), on axes `slant` apart."""
    limits = np.array(bounds)
    cells = np.indices((limits.max() + 3,) * 2).reshape(2, -1).T - 1
    excess = cells @ limits[:, :2].T - limits[:, 2]
    overshoot = excess.clip(0).sum(axis=1)
    places = cells @ np.array([towards((0, 0), turn + 90, 1), towards((0, 0), turn + 90 - slant, 1)])
    sides = [np.flatnonzero(side == 0).tolist() for side in excess[overshoot == 0].T]
    return Pattern(places[overshoot == 0], sides, [places[(side == 1) & (overshoot == 1)] for side in excess.T])


def _inset(places: Array, cards: Array) -> Array:
    """How far inside each card each place lies; negative outside it."""
    x, y = places.T
    left, top, right, bottom = cards.T[..., None]
    return np.asarray(np.minimum(np.minimum(x - left, right - x), np.minimum(y - top, bottom - y)))


def _fitting_cards(rng: Stream, places: Array, size: int, like: Array | None) -> tuple[Array, Array]:
    """Random cards that cut no object, and what each covers. `like` is a card whose shape to keep and overlap."""
    draws = np.frombuffer(rng.randbytes(8 * _BATCH), "<u2").reshape(2, _BATCH, 2) / 65535
    if like is None:
        extent = 90 + (0.52 * size - 90) * draws[0]
        corner = MARGIN + draws[1] * (size - 2 * MARGIN - extent)
    else:
        extent = like[2:] - like[:2]
        corner = like[:2] + (2 * draws[1] - 1) * (extent - 2 * CLEARANCE)
    cards = np.hstack([np.rint(corner), np.rint(corner) + np.rint(extent)])
    inset = _inset(places, cards)
    fits = (np.abs(inset) >= CLEARANCE).all(axis=1) & ((cards >= MARGIN) & (cards <= size - MARGIN)).all(axis=1)
    return cards[fits], inset[fits] > 0


def _has_one_completion(pattern: Pattern, behind: Array, card: Array) -> bool:
    """The spacing shows, each side shows, and a further row outside any side would not all be behind the card."""
    if any((~behind[side]).sum() < 2 for side in pattern.sides):
        return False
    apart = np.linalg.norm(pattern.places[:, None] - pattern.places, axis=2)
    neighbours = np.triu(apart < 1.01 * apart[0, 1:].min(), 1)
    spacing_shows = neighbours[~behind][:, ~behind].sum() >= 4
    return spacing_shows and all(_inset(row, card).min() < -CLEARANCE for row in pattern.beyond)


def _moved_card(rng: Stream, places: Array, size: int, card: Array, behind: Array) -> Box:
    """A place for the card that keeps a hidden object hidden and covers a visible one, so that both must be counted."""
    cards, covered = _fitting_cards(rng, places, size, card)
    distinct = (np.abs(cards - card) >= 12).all(axis=1)
    usable = np.flatnonzero(distinct & (covered & behind).any(axis=1) & (covered & ~behind).any(axis=1))
    counts = covered.sum(axis=1).tolist()
    return _box(cards[by_weighted_answer(rng, usable.tolist(), counts.__getitem__, (0, 0, 0.42, 0.62, 1))])


def _box(card: Array) -> Box:
    left, top, right, bottom = card.tolist()
    return left, top, right, bottom


def covered_by(scene: Scene, box: Box) -> list[Point]:
    return [(x, y) for x, y in scene.places if box[0] < x < box[2] and box[1] < y < box[3]]


def draw(scene: Scene) -> Canvas:
    canvas, colour = Canvas(scene.size, scene.size), NAMED[scene.colour]
    for place in scene.places:
        if scene.shape == "disc":
            canvas.circle(place, RADIUS, colour)
        elif scene.shape == "star":
            canvas.polygon([towards(place, 36 * k, RADIUS * (0.55 if k % 2 else 1.1)) for k in range(10)], colour)
        else:
            square = scene.shape == "square"
            canvas.polygon(regular_polygon(place, RADIUS * (1.25 if square else 1.1), 4, 45 * square), colour)
    canvas.rectangle(scene.card, CARD_COLOUR)
    left, top, right, bottom = scene.outline
    canvas.dashed([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], INK, 2)
    return canvas
