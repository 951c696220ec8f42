"""A red and a blue polyline that run across a grid and cross a drawn number of times."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import INK, NAMED, Canvas, Stream, require

from ..shared.graph_paper import GraphPaper
from ..shared.weighting import by_weighted_answer
from .lines import Polyline, crossings

COLOURS = ("red", "blue")
ROWS = 12
LEAST_BEND = 22  # degrees
LEAST_GAP = 0.33  # squares between a bend or an end and the other line
UPRIGHT_GAP = 0.35  # squares between the dashed upright and a crossing
_BATCH = 300

Array = NDArray[Any]


@dataclass(frozen=True)
class Settings:
    columns: int = 18  # squares across the grid
    pitch: tuple[int, int] = (35, 39)  # px a square
    segments: tuple[int, int] = (3, 7)  # fewest and most straight pieces of a line
    crossings: tuple[int, int] = (0, 6)  # fewest and most crossings
    least_crossing_angle: float = 28  # degrees
    odds_left: tuple[float, ...] = (0.55, 1, 1.6, 2.4)  # weights for 0, 1, ... crossings left of the upright
    most_after: int = 0  # if set, crossings after the move are drawn evenly up to this, or few lines would mostly part


@dataclass(frozen=True)
class Scene:
    paper: GraphPaper
    red: Polyline
    blue: Polyline
    upright: float
    rise: int  # squares by which the counterfactual moves red up


def sample(rng: Stream, settings: Settings) -> Scene:
    paper = GraphPaper(rng.randint(26, 40), rng.randint(26, 40), rng.randint(*settings.pitch), settings.columns, ROWS)
    rise, count, changes = rng.sign() * rng.randint(1, 3), rng.randint(*settings.crossings), rng.chance(0.8)
    # Red would otherwise tend to start on the side from which it moves toward blue.
    red_leads = rng.chance()
    parts = red_leads == (rise > 0)
    if settings.most_after:
        # Where both ends move apart the count stays even, so odd counts are favoured elsewhere.
        odd_weight = 0 if parts and count % 2 == 0 else 1.5
        counts = range(settings.most_after + 1)
        after = rng.choices(counts, [odd_weight if n % 2 else 1 for n in counts])
        # Drawn once, since lines with fewer segments pass the guards more often.
        settings = replace(settings, segments=(segments := rng.randint(*settings.segments), segments))
    else:
        changes &= count > 0 or not parts  # lines that lie apart and move apart cannot cross
        after = [n for n in range(2 * settings.segments[1]) if (n != count) == changes]
    red, blue = rng.retry(lambda: _draw_lines(rng, settings, count, rise, after, red_leads))
    places = crossings(red, blue)
    uprights = [x + 0.5 for x in range(1, settings.columns - 1)]
    clear = [x for x in uprights if all(abs(x - place) >= UPRIGHT_GAP for place in places)]
    upright = by_weighted_answer(rng, clear, lambda x: sum(place < x for place in places), settings.odds_left)
    return Scene(paper, red, blue, upright, rise)


def _draw_lines(
    rng: Stream, settings: Settings, count: int, rise: int, counts_after: list[int], red_leads: bool
) -> tuple[Polyline, Polyline]:
    """Fix the columns of the bends, then test a batch of heights for them at once."""
    columns = [_bend_columns(rng, settings) for _ in COLOURS]
    require(sum(map(len, columns)) >= count + 5, "too_few_segments")
    rows = [_random_rows(rng, len(bends)) for bends in columns]
    red, blue = (heights @ _shares(bends) for bends, heights in zip(columns, rows, strict=True))
    before, after = (_changes_sign(red + shift - blue).sum(axis=1) for shift in (0, rise))
    wanted = np.flatnonzero((before == count) & np.isin(after, counts_after) & ((red[:, 0] > blue[:, 0]) == red_leads))
    require(len(wanted), "other_answer")
    red, blue = red[wanted], blue[wanted]
    red_slant, blue_slant = (np.arctan(line[:, 1:] - line[:, :-1]) for line in (red, blue))
    fits = np.ones(len(wanted), bool)
    least_gap = np.zeros(red.shape)
    for bends, own, other in ((columns[0], red_slant, blue_slant), (columns[1], blue_slant, red_slant)):
        # The squares either side of each bend, or the one beside an end.
        sides = np.array([[0, *(bend - 1 for bend in bends[1:])], [*bends[:-1], bends[-1] - 1]])
        fits &= (abs(own[:, sides[1, 1:-1]] - own[:, sides[0, 1:-1]]) >= math.radians(LEAST_BEND)).all(axis=1)
        least_gap[:, bends] = np.maximum(least_gap[:, bends], LEAST_GAP / np.cos(abs(other[:, sides]).max(axis=1)))
    shallow = np.abs(np.sin(red_slant - blue_slant)) < np.sin(np.radians(settings.least_crossing_angle))
    for gap in (red - blue, red + rise - blue):
        fits &= (abs(gap) >= least_gap).all(axis=1) & ~(_changes_sign(gap) & shallow).any(axis=1)
    require(fits.any(), "no_plain_lines")
    pick = wanted[fits.argmax()]
    first, second = (tuple(zip(columns[i], rows[i][pick].tolist(), strict=True)) for i in (0, 1))
    return first, second


def _shares(bends: list[int]) -> Array:
    """How much the height at each bend counts in each column."""
    places = np.interp(range(bends[-1] + 1), bends, range(len(bends)))
    return np.asarray(np.maximum(0, 1 - abs(places - np.arange(len(bends))[:, None])))


def _changes_sign(gaps: Array) -> Array:
    above = gaps > 1e-9
    return np.asarray(above[:, 1:] != above[:, :-1])


def _bend_columns(rng: Stream, settings: Settings) -> list[int]:
    """Columns from edge to edge, two or more apart."""
    segments = rng.randint(*settings.segments)
    cuts = sorted(rng.sample(range(1, settings.columns - segments), segments - 1))
    return [0, *(cut + place for place, cut in enumerate(cuts, 1)), settings.columns]


def _random_rows(rng: Stream, points: int) -> Array:
    """A batch of heights, each in a band of its own. Half zigzag, which many crossings need."""
    draws = np.frombuffer(rng.randbytes(_BATCH * (points + 3)), np.uint8).reshape(_BATCH, -1) / 255
    style, size, place, shares = draws[:, :1], draws[:, 1:2], draws[:, 2:3], draws[:, 3:]
    zigzag = 0.62 * ((np.arange(points) + (style < 0.25)) % 2) + 0.38 * shares
    band = 4 + size * (ROWS - 6)
    return np.rint(1 + place * (ROWS - 2 - band) + band * np.where(style < 0.5, zigzag, shares)).astype(int)


def draw(scene: Scene) -> Canvas:
    paper = scene.paper
    canvas = Canvas(int(paper.box[2]) + 32, int(paper.box[3]) + 32)
    paper.draw(canvas)
    canvas.dashed([paper.at(scene.upright, -0.35), paper.at(scene.upright, paper.rows + 0.35)], INK, 2, 7, 9)
    for colour, line in (("blue", scene.blue), ("red", scene.red)):
        canvas.line([paper.at(*point) for point in line], NAMED[colour], 3.5)
    return canvas


def load(scene: Scene) -> int:
    return len(crossings(scene.red, scene.blue))
