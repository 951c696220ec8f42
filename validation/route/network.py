"""Follows each colour across its crossings to the two stations it touches, then multiplies adjacency matrices."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Blob, Mask, Parameters, Pixels, blobs, expect, near

Corner = tuple[int, int]
_LEG = np.ones((1, 13), np.uint8)  # longer than a halved and widened line is thick, and shorter than any leg


@dataclass(frozen=True)
class Station:
    side: str
    box: tuple[int, int, int, int]

    def holds(self, end: Corner) -> bool:
        left, top, right, bottom = self.box
        return left - 8 <= end[0] <= right + 8 and top - 8 <= end[1] <= bottom + 8


@dataclass(frozen=True)
class Route:
    colour: str
    corners: list[Corner]


@dataclass(frozen=True)
class Reading:
    NOTATION = (
        "Lettered stations on the sides of a frame, and coloured routes. A station's `box` is [left, top, right, "
        "bottom], and a corner is [x, y], in pixels from the top left. A route runs straight from each of its corners "
        "to the next. The first and the last are its ends, each at the edge of a station's box."
    )

    stations: dict[str, Station]
    routes: list[Route]

    @cached_property
    def ends(self) -> list[list[str]]:
        ends = [
            [letter for at in (0, -1) for letter, station in self.stations.items() if station.holds(route.corners[at])]
            for route in self.routes
        ]
        expect(all(len(pair) == 2 for pair in ends), "a route does not join two stations")
        return ends

    def answer(self, question_type: str, given: Parameters) -> Value:
        letters, direct = list(self.stations), _adjacency(self, given.get("colour"))
        if question_type == "station_count":
            return len(letters)
        start = letters.index(given.get("letter") or given["first"])
        walks = np.array(
            list(accumulate([direct] * (len(letters) - 1), np.matmul, initial=np.eye(len(letters))[start]))
        )
        match question_type:
            case "routes_between":
                return int(direct[start, letters.index(given["second"])])
            case "routes_at_station":
                return int(direct[start].sum())
            case "crossings_on_route":
                leaving = (route for route, ends in zip(self.routes, self.ends, strict=True) if given["letter"] in ends)
                named = [route for route in leaving if route.colour == given["colour"]]
                expect(len(named) == 1, "not one route of that colour leaves the station")
                return sum(_crossings(named[0], other) for other in self.routes)
            case "fewest_routes":
                return int((walks[:, letters.index(given["second"])] > 0).argmax())
            case "reachable_without_colour" | "reachable_without_route":
                expect(
                    any(route.colour == given["colour"] for route in self.routes), "there is no route of that colour"
                )
                return int(walks.any(axis=0).sum()) - 1
            case "open_far_ends":
                expect(self.stations[given["letter"]].side == given["side"], "the station is on another side")
                return {letters[place] for place in np.flatnonzero(direct[start])}
        raise KeyError(question_type)


def read(pixels: Pixels, stations: Mapping[str, Blob]) -> Reading:
    halved = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST), np.uint8)
    routes = []
    for colour, value in NAMED.items():
        if colour != "grey" and cv2.countNonZero(mask := near(halved, value, 10)) > 60:
            # Widening the line bridges the gaps where other routes pass over it.
            routes += [
                Route(colour, _corners(line)) for line in blobs(cv2.dilate(mask, np.ones((5, 5), np.uint8)), 100)
            ]
    return Reading({letter: Station(_side(box, pixels), box.box) for letter, box in sorted(stations.items())}, routes)


def _legs(mask: Mask) -> list[tuple[float, float, float]]:
    """The row, first column and last column of each level leg. No two share a track."""
    level = cv2.erode(np.ascontiguousarray(mask, np.uint8), _LEG, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
    rows = np.flatnonzero(level.any(axis=1))
    bands = [band for band in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(band)]
    spans = [np.flatnonzero(level[band].any(axis=0)) for band in bands]
    return [(float(band.mean()), span[0] - 4, span[-1] + 4) for band, span in zip(bands, spans, strict=True)]


def _corners(line: Blob) -> list[Corner]:
    """Level and upright legs take turns. Grow the chain at whichever of its ends another leg begins."""
    legs = [(complex(a, y), complex(b, y)) for y, a, b in _legs(line.mask)]
    legs += [(complex(x, a), complex(x, b)) for x, a, b in _legs(line.mask.T)]
    expect(legs, "a route has no straight stretch")
    chain = list(legs.pop())
    while legs:
        options = ((at, leg, turn) for at in (0, -1) for leg in legs for turn in (1, -1))
        at, leg, turn = min(options, key=lambda option: abs(chain[option[0]] - option[1][:: option[2]][0]))
        (near_end, far_end), chain = leg[::turn], chain if at else chain[::-1]
        expect(abs(chain[-1] - near_end) < 6, "a route forks or breaks")
        is_level = near_end.imag == far_end.imag
        chain[-1:] = (
            complex(chain[-1].real, far_end.imag) if is_level else complex(far_end.real, chain[-1].imag),
            far_end,
        )
        legs.remove(leg)
    corners = [(round(2 * (line.left + at.real)), round(2 * (line.top + at.imag))) for at in chain]
    return min(corners, corners[::-1])


def _side(station: Blob, pixels: Pixels) -> str:
    if station.width > station.height:
        return "top" if station.top < pixels.shape[0] / 2 else "bottom"
    return "left" if station.left < pixels.shape[1] / 2 else "right"


def _crossings(route: Route, other: Route) -> int:
    def passes(leg: tuple[Corner, Corner], across: tuple[Corner, Corner]) -> bool:
        return any(
            (leg[0][axis] - across[0][axis]) * (leg[1][axis] - across[0][axis]) < 0
            for axis in (0, 1)
            if across[0][axis] == across[1][axis]
        )

    return sum(passes(a, b) and passes(b, a) for a in pairwise(route.corners) for b in pairwise(other.corners))


def _adjacency(reading: Reading, without: str | None) -> NDArray[np.int_]:
    letters = list(reading.stations)
    direct = np.zeros((len(letters), len(letters)), int)
    for route, (a, b) in zip(reading.routes, reading.ends, strict=True):
        direct[letters.index(a), letters.index(b)] += route.colour != without
    return direct + direct.T
