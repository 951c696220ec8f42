"""Reads routes of one colour: finds the tracks that they run on, and groups the inked stretches into routes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.vision import Blob, Floats, Mask, Parameters, Pixels, blobs, expect, near

_CLOCKWISE = ("top", "right", "bottom", "left")
_STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))
Junction = tuple[int, int]  # row and column among the tracks
# By which arms are inked, where top, right, bottom and left count 1, 2, 4 and 8.
_SYMBOLS = np.array(list(".??└?│┌??┘─?┐??┼"))


@dataclass(frozen=True)
class Station:
    side: str
    row: int
    column: int


@dataclass(frozen=True)
class Reading:
    NOTATION = (
        "Blue routes inside a frame, drawn on a grid of tracks with box-drawing symbols: ─ and │ run straight, ┌ ┐ └ ┘ "
        "are bends, ┼ is a crossing and . is empty. Each lettered station stands on one side of the frame, and its "
        "route enters the grid from that side at its row and column. `orange_spot` is the [row, column] of the marked "
        "crossing."
    )

    stations: dict[str, Station]
    orange_spot: Junction
    tracks: Grid

    @property
    def spot(self) -> Junction:
        return self.orange_spot[0] - 1, self.orange_spot[1] - 1

    @cached_property
    def ports(self) -> dict[str, tuple[Junction, int]]:
        """The junction and arm that each station touches."""
        return {name: ((s.row - 1, s.column - 1), _CLOCKWISE.index(s.side)) for name, s in self.stations.items()}

    @cached_property
    def arms(self) -> NDArray[np.intp]:
        """By junction and then clockwise from the top: the stretch's number, or -1 if it is blank."""
        codes = (self.tracks.cells[..., None] == _SYMBOLS).argmax(axis=2)
        upright = np.vstack([codes & 1, codes[-1:] & 4]) > 0
        level = np.hstack([codes & 8, codes[:, -1:] & 2]) > 0
        across = np.where(level, level.cumsum().reshape(level.shape) - 1, -1)
        down = np.where(upright, upright.cumsum().reshape(upright.shape) - 1 + level.sum(), -1)
        return np.stack([down[:-1], across[:, 1:], down[1:], across[:, :-1]], axis=2)

    def answer(self, question_type: str, given: Parameters) -> Value:
        if question_type == "station_count":
            return len(self.stations)
        if question_type == "station_side":
            return self.stations[given["letter"]].side
        if question_type == "heading_after_first_bend":
            (row, column), back = self.ports[given["letter"]]
            while self.arms[row, column, back - 2] >= 0:
                row, column = row + _STEPS[back - 2][0], column + _STEPS[back - 2][1]
            return next(_CLOCKWISE[arm] for arm in (back - 1, back - 3) if self.arms[row, column, arm] >= 0)
        routes = _group(self.arms, self.spot if question_type == "far_end_after_turn" else None)
        route_at = {letter: routes[at][arm] for letter, (at, arm) in self.ports.items()}
        match question_type:
            case "far_end" | "open_far_end":
                (end,) = {letter for letter in route_at if route_at[letter] == route_at[given["letter"]]} - {
                    given["letter"]
                }
                return end
            case "crossings_of_two_routes":
                first, second = ((routes == route_at[given[name]]).any(axis=2) for name in ("first", "second"))
                return int((first & second).sum())
            case "far_end_after_turn":
                (back,) = np.flatnonzero(routes[self.spot] == route_at[given["letter"]]).tolist()
                onward = routes[self.spot][(back + (1 if given["hand"] == "left" else -1)) % 4]
                (end,) = (letter for letter, route in route_at.items() if route == onward)
                return end
        raise KeyError(question_type)


def read(pixels: Pixels, stations: Mapping[str, Blob]) -> Reading:
    lines = near(pixels, NAMED["blue"], 70)
    xs, ys = _tracks(lines), _tracks(np.ascontiguousarray(lines.T))
    half = min(np.diff(xs).min(), np.diff(ys).min()) / 2
    inked = cv2.dilate(lines, np.ones((3, 3), np.uint8)) > 0
    level = inked[np.ix_(ys.astype(int), np.append(xs - half, xs[-1] + half).astype(int))]
    upright = inked[np.ix_(np.append(ys - half, ys[-1] + half).astype(int), xs.astype(int))]
    symbols = _SYMBOLS[upright[:-1] + 2 * level[:, 1:] + 4 * upright[1:] + 8 * level[:, :-1]]
    expect((symbols != "?").all(), "a route forks or stops")

    def junction(x: float, y: float) -> Junction:
        return int(np.abs(ys - y).argmin()) + 1, int(np.abs(xs - x).argmin()) + 1

    ports = {}
    for letter, box in sorted(stations.items()):
        x, y = box.centre
        side = _CLOCKWISE[np.argmax([ys[0] - y, x - xs[-1], y - ys[-1], xs[0] - x])]
        ports[letter] = Station(side, *junction(x, y))
    spot = np.mean([part.centre for part in blobs(near(pixels, NAMED["orange"], 30))], axis=0)
    return Reading(ports, junction(*spot), Grid.of(symbols.tolist()))


def _tracks(lines: Mask) -> Floats:
    """The x of each track that has an upright stretch."""
    weight = np.count_nonzero(cv2.erode(lines, np.ones((8, 1), np.uint8)), axis=0)
    inked = np.flatnonzero(weight)
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > 5) + 1)
    expect(len(runs) > 1, "there are no routes")
    return np.array([np.average(run, weights=weight[run]) + 0.5 for run in runs])


def _group(arms: NDArray[np.intp], cut: Junction | None = None) -> NDArray[np.intp]:
    """Each arm's route. Stretches join round a bend or straight over a crossing, except at the `cut`."""
    joined = arms.copy()
    if cut:
        joined[cut] = -1
    degree = (joined >= 0).sum(axis=2)
    links = np.concatenate([np.sort(joined[degree == 2])[:, 2:], joined[degree == 4][:, [0, 2, 1, 3]].reshape(-1, 2)])
    count = int(arms.max()) + 1
    graph = coo_array((np.ones(len(links)), (links[:, 0], links[:, 1])), (count, count))
    return np.where(arms >= 0, connected_components(graph, directed=False)[1][arms], -1)
