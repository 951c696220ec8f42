"""Puts each lettered landmark on the complex plane with north as the real axis."""

import cmath
import math
from dataclasses import dataclass
from itertools import combinations

from grip_datasets.records.facts import Value

from ..shared.lettering import ink_mask, name_places, read_letters
from ..shared.vision import Blob, Parameters, Pixels, blobs
from .rose import read_rose


@dataclass(frozen=True)
class Map:
    NOTATION = (
        "A map with a compass rose and lettered landmarks. `north` is the way that the rose's N points, in degrees "
        "clockwise from straight up. Each landmark is at [x, y], in pixels from the picture's left and top edges."
    )

    north: float
    landmarks: dict[str, tuple[int, int]]


def read(pixels: Pixels, marks: list[Blob]) -> Map:
    (rose, north), dots = read_rose(pixels), [mark.centre for mark in marks]
    glyphs = [glyph for glyph in blobs(ink_mask(pixels), 20) if math.dist(glyph.centre, rose.centre) >= rose.width / 2]
    named = name_places(read_letters(pixels, glyphs), dots)
    return Map(north, {name: (round(dots[i][0]), round(dots[i][1])) for name, i in sorted(named.items())})


def _degrees(direction: complex) -> float:
    return math.degrees(cmath.phase(direction))


def answer(chart: Map, question_type: str, given: Parameters) -> Value:
    # Northing + i x easting, so that a phase is a bearing.
    places = {
        name: complex(-y, x) * cmath.rect(1, -math.radians(chart.north)) for name, (x, y) in chart.landmarks.items()
    }
    match question_type:
        case "landmark_count":
            return len(places)
        case "landmark_by_edge":
            extreme = min if given["edge"] in ("left", "top") else max
            return extreme(places, key=lambda name: chart.landmarks[name][given["edge"] in ("top", "bottom")])
        case "north_or_south":
            return "north" if places[given["first"]].real > places[given["second"]].real else "south"
        case "bearing":
            return _degrees(places[given["end"]] - places[given["start"]]) % 360
        case "turn":
            here = places[given["at"]]
            turn = _degrees((places[given["second"]] - here) / (places[given["first"]] - here))
            return {"side": "right" if turn > 0 else "left", "angle": abs(turn)}
        case "nearest_after_journey":
            start = places[given["start"]]
            end = start + cmath.rect(abs(places[given["as_far_as"]] - start), math.radians(given["bearing"]))
            return min((name for name in places if name != given["start"]), key=lambda name: abs(places[name] - end))
        case "open_closest_pair" | "open_farthest_pair":
            pairs = sorted(combinations(places, 2), key=lambda pair: abs(places[pair[0]] - places[pair[1]]))
            first, second = pairs[0 if question_type == "open_closest_pair" else -1]
            return {"pair": {first, second}, "bearing": _degrees(places[second] - places[first]) % 360}
        case "open_bearing_a_to_b":
            return _degrees(places["B"] - places["A"]) % 360
    raise KeyError(question_type)
