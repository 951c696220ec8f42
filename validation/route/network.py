"""Follows each colour across its crossings to the two stations it touches, then multiplies adjacency matrices."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Blob, Parameters, Pixels, blobs, crop, expect, near


@dataclass(frozen=True)
class Reading:
    sides: dict[str, str]  # by letter
    routes: dict[str, tuple[str, str]]  # by colour, and a number where the colour repeats

    def answer(self, question_type: str, given: Parameters) -> Value:
        letters, direct = list(self.sides), _adjacency(self, given.get("colour"))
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
            case "fewest_routes":
                return int((walks[:, letters.index(given["second"])] > 0).argmax())
            case "reachable_without_colour" | "reachable_without_route":
                expect(given["colour"] in self.routes, "there is no route of that colour")
                return int(walks.any(axis=0).sum()) - 1
            case "open_far_ends":
                expect(self.sides[given["letter"]] == given["side"], "the station is on another side")
                return {letters[place] for place in np.flatnonzero(direct[start])}
        raise KeyError(question_type)


def read(pixels: Pixels, stations: Mapping[str, Blob]) -> Reading:
    sides = {letter: _side(box, pixels) for letter, box in stations.items()}
    halved = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_NEAREST), np.uint8)
    routes = {}
    for colour, value in NAMED.items():
        if colour != "grey" and cv2.countNonZero(mask := near(halved, value, 10)) > 60:
            # Widening the line bridges the gaps where other routes pass over it.
            for number, line in enumerate(blobs(cv2.dilate(mask, np.ones((5, 5), np.uint8)), 100)):
                ends = [letter for letter, box in stations.items() if _touches(line, box)]
                expect(len(ends) == 2, f"a {colour} route touches {len(ends)} stations")
                routes[f"{colour} {number}" if number else colour] = ends[0], ends[1]
    return Reading(sides, routes)


def _touches(line: Blob, station: Blob) -> bool:
    left, top, right, bottom = (edge / 2 for edge in station.box)
    return bool(crop(line.mask, (left - line.left, top - line.top, right - line.left, bottom - line.top), 1).any())


def _side(station: Blob, pixels: Pixels) -> str:
    if station.width > station.height:
        return "top" if station.top < pixels.shape[0] / 2 else "bottom"
    return "left" if station.left < pixels.shape[1] / 2 else "right"


def _adjacency(reading: Reading, without: str | None) -> NDArray[np.int_]:
    letters = list(reading.sides)
    direct = np.zeros((len(letters), len(letters)), int)
    for name, (a, b) in reading.routes.items():
        direct[letters.index(a), letters.index(b)] += name.split()[0] != without
    return direct + direct.T
