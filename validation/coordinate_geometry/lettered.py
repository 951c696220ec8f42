"""Reads each dot's position on the two scales, and the letter beside it."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.graph_paper import find_grid
from ..shared.lettering import ink_mask, name_places, read_letters
from ..shared.vision import Blob, Mask, Parameters, Pixels, blobs, expect, near
from .axes import read_scales


@dataclass(frozen=True)
class Plot:
    NOTATION = "Lettered points on a grid. Each is given as [x, y] in grid units, with x to the right and y upward."

    points: dict[str, tuple[int, int]]


def read(pixels: Pixels) -> Plot:
    columns, rows = find_grid(pixels)
    left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1])
    x_scale, y_scale = read_scales(pixels, left, bottom, range(-12, 13))
    dots = [dot.centre for dot in _marks(near(pixels, NAMED["red"], 60))]
    glyphs = [
        glyph for glyph in _marks(ink_mask(pixels)) if left < glyph.centre[0] < right and top < glyph.centre[1] < bottom
    ]
    points = {}
    for name, place in name_places(read_letters(pixels, glyphs), dots).items():
        x, y = float(np.polyval(x_scale, dots[place][0])), float(np.polyval(y_scale, dots[place][1]))
        expect(math.hypot(x - round(x), y - round(y)) < 0.15, f"{name} is off the grid lines")
        points[name] = round(x), round(y)
    return Plot(dict(sorted(points.items())))


def _marks(mask: Mask) -> list[Blob]:
    return [part for part in blobs(mask) if 7 <= part.width < 24 and 7 <= part.height < 24]


def answer(plot: Plot, question_type: str, given: Parameters) -> Value:
    points = {name: complex(*point) for name, point in plot.points.items()}
    match question_type:
        case "coordinates":
            return points[given["point"]].real, points[given["point"]].imag
        case "distance":
            return abs(points[given["first"]] - points[given["second"]])
        case "midpoint":
            middle = (points[given["first"]] + points[given["second"]]) / 2
            return middle.real, middle.imag
        case "triangle_area":
            sides = [abs(points[a] - points[b]) for a, b in combinations(given["triangle"], 2)]
            half = sum(sides) / 2
            return math.sqrt(half * math.prod(half - side for side in sides))
        case "distance_after_move":
            return abs(points[given["moved"]] + complex(given["across"], given["up"]) - points[given["other"]])
        case "open_farthest_pair":
            distance, a, b = max((abs(points[a] - points[b]), a, b) for a, b in combinations(points, 2))
            return {"pair": {a, b}, "distance": distance}
        case _ if question_type.startswith("open_coordinates_of_"):
            return {f"point_{name.lower()}": (point.real, point.imag) for name, point in points.items()}
    raise KeyError(question_type)
