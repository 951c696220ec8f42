"""Numbered landmarks, each with a bearing that leads to the next. One tour passes them all, so no slip heals itself."""

import math
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from grip_datasets.generation import MUTED, NAMED, PAPER, WHITE, Canvas, Point, Stream, mix, require

from ..shared.geometry import bearing_of
from .scenes import ROSE_RADIUS, draw_rose

_DISC, _FRAME = 17, 6  # px
_CLEAR, _BEYOND = 20, 1.3  # any other landmark is this many degrees off a leg's line, or this many times as far
_LONGEST_LEG, _NEIGHBOURS = 2.1, 36  # pitches; and landmarks enough to hold all that could be in a leg's way
_ROW_STEP = 0.87  # of the pitch, as in a honeycomb


@dataclass(frozen=True)
class Settings:
    rows: int  # of landmarks, before the rose takes its corner
    columns: int  # of landmarks
    pitch: int  # px between neighbours
    jitter: int  # px by which a landmark may stray, across and down


class Landmark(NamedTuple):
    number: int
    at: tuple[int, int]


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    rose: Point
    north: int  # clockwise from straight up
    tour: tuple[Landmark, ...]  # each points to the next, and the last to the first
    detour: tuple[int, int]  # places in the tour: level 5 makes the first point to the second

    def stop(self, place: int) -> Landmark:
        return self.tour[place % len(self.tour)]

    def bearing(self, start: int, end: int) -> int:
        """Between two places in the tour, to the 5 degrees that are printed."""
        return 5 * round((bearing_of(self.stop(start).at, self.stop(end).at) - self.north) / 5) % 360


def sample(rng: Stream, settings: Settings) -> Scene:
    pitch, jitter = settings.pitch, settings.jitter
    left, top = jitter + _DISC + 16, jitter + _DISC + 14
    width = round(2 * left + (settings.columns - 0.5) * pitch)
    height = round(2 * top + 14 + (settings.rows - 1) * pitch * _ROW_STEP)
    inset = _FRAME + 8 + ROSE_RADIUS
    rose = (rng.choice((inset, width - inset)), rng.choice((inset, height - inset)))
    places = []
    for row, column in product(range(settings.rows), range(settings.columns)):
        x = round(left + (column + row % 2 / 2) * pitch) + rng.randint(-jitter, jitter)
        y = round(top + row * pitch * _ROW_STEP) + rng.randint(-jitter, jitter)
        if math.dist((x, y + 7), rose) > ROSE_RADIUS + 36:
            places.append((x, y))
    plain, count = _plain_legs(places, pitch), len(places)
    order = _tour(rng, plain)
    # After a detour that skips this many stops, a journey of half the tour never comes round to it again.
    legs = np.argwhere(plain[np.ix_(order, order)]).tolist()
    detours = [(start, end) for start, end in legs if 2 <= (end - start) % count <= count / 2]
    require(detours, "no_detour")
    tour = tuple(map(Landmark, rng.shuffled(range(1, count + 1)), (places[index] for index in order)))
    return Scene(width, height, rose, 5 * rng.randint(5, 67), tour, rng.choice(detours))


def _plain_legs(places: list[tuple[int, int]], pitch: int) -> NDArray[np.bool_]:
    """From each landmark to each: whether the way is short, with nothing else near its line."""
    x, y = np.array(places).T
    squares = (x - x[:, None]) ** 2 + (y - y[:, None]) ** 2
    here, near = np.arange(len(places))[:, None], squares.argsort(kind="stable")[:, 1 : _NEIGHBOURS + 1]
    ways, squares = np.degrees(np.arctan2(y[near] - y[here], x[near] - x[here])), squares[here, near]
    off_line = abs((ways[:, None] - ways[..., None] + 180) % 360 - 180)
    rivals = (off_line < _CLEAR + 2.5) & (squares[:, None] < _BEYOND**2 * squares[..., None])
    plain = np.zeros((len(places), len(places)), bool)
    plain[here, near] = (rivals.sum(axis=2) == 1) & (squares <= (_LONGEST_LEG * pitch) ** 2)
    return plain


def _tour(rng: Stream, plain: NDArray[np.bool_]) -> list[int]:
    """Gives each landmark one leg out and one in, then joins the loops by trading the ends of two legs."""
    costs = np.full(plain.shape, 10.0**12)
    costs[plain] = [rng.randrange(10**9) for _ in range(plain.sum())]
    onward = linear_sum_assignment(costs)[1]
    require(plain[np.arange(len(plain)), onward].all(), "landmark_cut_off")
    while True:
        loop = [0]
        while onward[loop[-1]]:
            loop.append(int(onward[loop[-1]]))
        if len(loop) == len(plain):
            return loop
        may_take, inside = plain[:, onward], np.isin(np.arange(len(plain)), loop)
        trades = np.argwhere(may_take & may_take.T & inside[:, None] & ~inside).tolist()
        require(trades, "loops_apart")
        pair = rng.choice(trades)
        onward[pair] = onward[pair[::-1]]


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    frame = (_FRAME, _FRAME, scene.width - _FRAME, scene.height - _FRAME)
    canvas.rectangle(frame, outline=mix(MUTED, PAPER, 0.3), width=2, radius=8)
    draw_rose(canvas, scene.rose, scene.north)
    for place, (number, (x, y)) in enumerate(scene.tour):
        canvas.circle((x, y), _DISC, NAMED["blue"])
        canvas.text((x, y), str(number), 14, WHITE)
        canvas.text((x, y + _DISC + 9), f"{scene.bearing(place, place + 1)}°", 14)
    return canvas
