"""The high rungs of `line_intersection`: several long grids, each with a red and a blue line that weave closely."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from grip_datasets.generation import MUTED, NAMED, OPEN, Canvas, Question, Rejected, Stream, Template, facts

from .graph_paper import GraphPaper

Corner = tuple[int, int]  # column and row
Segment = tuple[Corner, Corner]
_ROWS = 11
_GAP = 11  # px from a bend to the other line
_LEAST_BEND, _LEAST_CROSSING = math.radians(35), math.radians(30)
_STEEPEST = 2.5
_BETWEEN = 15  # px round each grid


@dataclass(frozen=True)
class StripSettings:
    strips: int
    columns: int
    pitch: int
    crossings: int  # in all


class Pair(NamedTuple):
    red: tuple[Corner, ...]
    blue: tuple[Corner, ...]


@dataclass(frozen=True)
class Strips:
    pairs: tuple[Pair, ...]
    rise: int
    pitch: int = 30
    margin: int = 16


def sample_strips(rng: Stream, settings: StripSettings) -> Strips:
    rise, each = rng.sign() * rng.randint(1, 3), settings.crossings / settings.strips * rng.uniform(0.35, 1.6)
    pairs = tuple(rng.retry(lambda: _weave(rng, settings, each, rise)) for _ in range(settings.strips))
    return Strips(pairs, rise, settings.pitch, rng.randint(14, 20))


def _weave(rng: Stream, settings: StripSettings, wanted: float, rise: int) -> Pair:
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
    before = _slant((line[-2], line[-1])) if len(line) > 1 else math.inf
    return [
        (column + run, to)
        for run in (2, 3, 4)
        if column + run == columns or column + run <= columns - 2
        for to in range(1, _ROWS)
        if 0 < abs(to - row) <= _STEEPEST * run and abs(math.atan2(to - row, run) - before) >= _LEAST_BEND
    ]


def _slant(segment: Segment) -> float:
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
    (before, after), slants = _leads(red, blue, rise), (_slant(red), _slant(blue))
    if min(abs(before), abs(after)) * math.cos(max(map(abs, slants))) < gap:
        return False
    return before * after > 0 or abs(slants[0] - slants[1]) >= _LEAST_CROSSING


def crossed_segments(scene: Strips, rise: int = 0) -> list[Segment]:
    """The red segment at each crossing."""
    return [
        red
        for pair in scene.pairs
        for red in pairwise(pair.red)
        for blue in pairwise(pair.blue)
        if red[0][0] < blue[1][0] and blue[0][0] < red[1][0] and math.prod(_leads(red, blue, rise)) < 0
    ]


def draw_strips(scene: Strips) -> Canvas:
    columns, step = scene.pairs[0].red[-1][0], _ROWS * scene.pitch + _BETWEEN
    canvas = Canvas(columns * scene.pitch + 2 * scene.margin, len(scene.pairs) * step + _BETWEEN)
    for place, pair in enumerate(scene.pairs):
        paper = GraphPaper(scene.margin, _BETWEEN + place * step, scene.pitch, columns, _ROWS)
        paper.draw(canvas)
        (left, bottom), (right, top) = paper.at(0, 0), paper.at(columns, _ROWS)
        canvas.rectangle((left, min(top, bottom), right, max(top, bottom)), outline=MUTED, width=1.5)
        for colour, line in (("blue", pair.blue), ("red", pair.red)):
            canvas.line([paper.at(*corner) for corner in line], NAMED[colour], 3)
    return canvas


_EACH = "Each grid has one red line and one blue line. "
START = Template(
    "start_in_top_grid",
    1,
    "At the left edge of the top grid, how many squares above that grid's bottom edge does the {colour} line start?",
)
HIGHER = Template(
    "higher_in_top_grid", 2, "Which line is higher at the {edge} edge of the top grid, the red or the blue?"
)
CROSSINGS = Template("crossings_in_all_grids", 3, _EACH + "How many times do they cross, in all the grids together?")
SLOPING = Template(
    "crossings_on_slope",
    4,
    _EACH + "In all the grids together, at how many of their crossings is the red line going {way}, read from left "
    "to right?",
)
MOVED = Template(
    "all_crossings_after_move",
    5,
    _EACH + "Suppose every red line slid straight {direction} by {squares} of the grid's rows, keeping its shape. How "
    "many times would each then cross the blue line of its own grid, added up over all the grids?",
)
OPEN_ALL = Template(
    "open_all_crossings",
    OPEN,
    "Follow the red and blue lines of each grid from left to right: note which starts higher, track each place where "
    "they change order, and conclude with the number of crossings in all the grids together and the colour that is "
    "higher at the left edge of the top grid. Justify both by describing where the lines start and how many crossings "
    "each grid has, and give your confidence from 0 to 1.",
)
STRIP_TEMPLATES = (START, HIGHER, CROSSINGS, SLOPING, MOVED, OPEN_ALL)


def ask_strips(rng: Stream, scene: Strips) -> list[Question]:
    top, crossed = scene.pairs[0], crossed_segments(scene)
    colour, line = rng.choice((("red", top.red), ("blue", top.blue)))
    edge, way = rng.choice(("left", "right")), rng.choice(("up", "down"))
    higher = {
        name: facts.label("red" if top.red[end][1] > top.blue[end][1] else "blue", ("red", "blue"))
        for name, end in (("left", 0), ("right", -1))
    }
    count, after = facts.integer(len(crossed)), facts.integer(len(crossed_segments(scene, scene.rise)))
    return [
        START.ask(facts.integer(line[0][1]), colour=colour),
        HIGHER.ask(higher[edge], edge=edge),
        CROSSINGS.ask(count),
        SLOPING.ask(facts.integer(sum((_slant(red) > 0) == (way == "up") for red in crossed)), way=way),
        MOVED.ask(after, direction="up" if scene.rise > 0 else "down", squares=abs(scene.rise)),
        OPEN_ALL.ask({"crossings": count, "higher_at_left": higher["left"]}),
    ]
