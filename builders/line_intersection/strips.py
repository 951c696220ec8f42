"""Several long grids, each with a red and a blue line that weave closely."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from grip_datasets.generation import MUTED, NAMED, Canvas, Rejected, Stream

from ..shared.graph_paper import GraphPaper
from .lines import Lines, crossings

Corner = tuple[int, int]  # column and row
Segment = tuple[Corner, Corner]
_ROWS = 11
_GAP = 11  # px from a bend to the other line
_LEAST_BEND, _LEAST_CROSSING = math.radians(35), math.radians(30)
_STEEPEST = 2.5
_BETWEEN = 15  # px round each grid


@dataclass(frozen=True)
class Settings:
    strips: int  # how many grids
    columns: int  # squares across each
    pitch: int  # px a square
    crossings: int  # in all the grids, on average


class Pair(NamedTuple):
    red: tuple[Corner, ...]
    blue: tuple[Corner, ...]


@dataclass(frozen=True)
class Scene:
    pairs: tuple[Pair, ...]
    rise: int
    pitch: int = 30
    margin: int = 16


def sample(rng: Stream, settings: Settings) -> Scene:
    rise, each = rng.sign() * rng.randint(1, 3), settings.crossings / settings.strips * rng.uniform(0.35, 1.6)
    pairs = tuple(rng.retry(lambda: _weave(rng, settings, each, rise)) for _ in range(settings.strips))
    return Scene(pairs, rise, settings.pitch, rng.randint(14, 20))


def _weave(rng: Stream, settings: Settings, wanted: float, rise: int) -> Pair:
    """Extend whichever line is behind, favouring crossings while they lag, and near misses otherwise."""
    first, second = rng.sample(range(1, _ROWS), 2)
    lines = [[(0, first)], [(0, second)]]
    steps: list[tuple[int, bool]] = []  # which line grew, and whether it crossed
    for _ in range(4 * settings.columns):
        turn = int(lines[1][-1][0] < lines[0][-1][0])
        own, other, (column, _) = lines[turn], lines[1 - turn], lines[turn][-1]
        if column == settings.columns:
            return Pair(tuple(lines[0]), tuple(lines[1]))
        lagging = sum(crossed for _, crossed in steps) < wanted * (column + 2) / settings.columns
        options, weights = [], []
        for end in _onward(own, settings.columns):
            if other[-1][0] == column:
                options.append((end, False))
                weights.append(1.0)
                continue
            red, blue = ((own[-1], end), (other[-2], other[-1]))[:: -1 if turn else 1]
            if all(_is_plain(red, blue, shift, _GAP / settings.pitch) for shift in (0, rise)):
                before, after = _leads(red, blue)
                options.append((end, before * after < 0))
                weights.append((30 if lagging else 0.001) if before * after < 0 else 1 / after**2)
        if options:
            ((end, crossed),) = rng.choices(options, weights)
            own.append(end)
            steps.append((turn, crossed))
        for _ in range(0 if options else min(len(steps), rng.randint(1, 3))):
            lines[steps.pop()[0]].pop()
    raise Rejected("no_plain_lines")


def _onward(line: list[Corner], columns: int) -> list[Corner]:
    """Where the next segment may end. None is level, so a line always either rises or falls."""
    column, row = line[-1]
    before = slant((line[-2], line[-1])) if len(line) > 1 else math.inf
    return [
        (column + run, to)
        for run in (2, 3, 4)
        if column + run == columns or column + run <= columns - 2
        for to in range(1, _ROWS)
        if 0 < abs(to - row) <= _STEEPEST * run and abs(math.atan2(to - row, run) - before) >= _LEAST_BEND
    ]


def slant(segment: Segment) -> float:
    (left, start), (right, end) = segment
    return math.atan2(end - start, right - left)


def _leads(red: Segment, blue: Segment, rise: int = 0) -> tuple[float, float]:
    """How far red lies above blue at each end of the columns that the two segments share."""
    (((x1, y1), (x2, y2)), ((x3, y3), (x4, y4))) = red, blue
    first, last = (
        rise + y1 + (y2 - y1) * (x - x1) / (x2 - x1) - y3 - (y4 - y3) * (x - x3) / (x4 - x3)
        for x in (max(x1, x3), min(x2, x4))
    )
    return first, last


def _is_plain(red: Segment, blue: Segment, rise: int, gap: float) -> bool:
    (before, after), slants = _leads(red, blue, rise), (slant(red), slant(blue))
    if min(abs(before), abs(after)) * math.cos(max(map(abs, slants))) < gap:
        return False
    return before * after > 0 or abs(slants[0] - slants[1]) >= _LEAST_CROSSING


def grids_of(scene: Scene) -> list[Lines]:
    """From the top down."""
    columns, step = scene.pairs[0].red[-1][0], _ROWS * scene.pitch + _BETWEEN
    return [
        Lines(GraphPaper(scene.margin, _BETWEEN + place * step, scene.pitch, columns, _ROWS), *pair)
        for place, pair in enumerate(scene.pairs)
    ]


def draw(scene: Scene) -> Canvas:
    grids = grids_of(scene)
    _, _, width, height = grids[-1].paper.box
    canvas = Canvas(int(width) + scene.margin, int(height) + _BETWEEN)
    for grid in grids:
        paper = grid.paper
        paper.draw(canvas)
        canvas.rectangle((*paper.at(0, _ROWS), *paper.at(paper.columns, 0)), outline=MUTED, width=1.5)
        for colour, line in (("blue", grid.blue), ("red", grid.red)):
            canvas.line([paper.at(*corner) for corner in line], NAMED[colour], 3)
    return canvas


def load(scene: Scene) -> int:
    return sum(len(crossings(*pair)) for pair in scene.pairs)
