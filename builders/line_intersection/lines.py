"""A red and a blue line on one grid: where they cross, and the steps of finding that out."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from grip_datasets.generation import NAMED, Spot, Step, counted, on

from ..shared.graph_paper import GraphPaper

Polyline = tuple[tuple[int, int], ...]  # column and row of each end and bend, from left to right
NAMING = Step("Give each point as (squares from the left edge, squares above the bottom edge) of its grid.")


def crossings(red: Polyline, blue: Polyline, rise: int = 0) -> list[float]:
    """The columns at which the lines cross, once red has risen."""
    knots = np.array(sorted({column for column, _ in red + blue}))
    (red_x, red_y), (blue_x, blue_y) = np.array(red).T, np.array(blue).T
    gap = np.interp(knots, red_x, red_y) + rise - np.interp(knots, blue_x, blue_y)
    return [
        float(knots[i] + (knots[i + 1] - knots[i]) * gap[i] / (gap[i] - gap[i + 1]))
        for i in np.flatnonzero(gap[:-1] * gap[1:] < 0)
    ]


class Crossing(NamedTuple):
    column: float
    red_rises: bool
    spots: list[Spot]
    event: str  # such as "near (3.5, 6), red passes above blue"


@dataclass(frozen=True)
class Lines:
    paper: GraphPaper
    red: Polyline
    blue: Polyline

    def at(self, colour: str, *points: tuple[float, float]) -> list[Spot]:
        return on(NAMED[colour], *(self.paper.at(*point) for point in points))

    def compare_at(self, edge: str, grid: str = "grid") -> tuple[str, Step]:
        """The colour that is higher there."""
        red, blue = (line[0 if edge == "left" else -1] for line in (self.red, self.blue))
        higher = "red" if red[1] > blue[1] else "blue"
        text = f"At the {edge} edge of the {grid}, red is {counted(red[1], 'square')} up and blue {blue[1]}"
        return higher, Step(f"{text}, so {higher} is higher.", self.at("red", red) + self.at("blue", blue))

    def slide(self, rise: int, where: str = "") -> list[Step]:
        """The corners of both lines, with red's moved."""
        red, blue = ", ".join(str((x, y + rise)) for x, y in self.red), ", ".join(map(str, self.blue))
        moved = f"Moved {'up' if rise > 0 else 'down'} by {abs(rise)}, the red line{where} runs through {red}."
        return [Step(moved), Step(f"The blue line stays at {blue}.", self.at("blue", *self.blue))]

    def meetings(self, rise: int = 0) -> list[Crossing]:
        found, is_above = [], self.red[0][1] + rise > self.blue[0][1]
        for x in crossings(self.red, self.blue, rise):
            (_, before), (_, after) = _segment_at(self.red, x)
            (left, start), (right, end) = _segment_at(self.blue, x)
            y, is_above = start + (end - start) * (x - left) / (right - left), not is_above
            place = f"({round(2 * x) / 2:g}, {round(2 * y) / 2:g})"
            event = f"near {place}, red passes {'above' if is_above else 'below'} blue"
            found.append(Crossing(x, after > before, self.at("blue" if rise else "red", (x, y)), event))
        return found


def _segment_at(line: Polyline, column: float) -> Polyline:
    end = next(place for place, (x, _) in enumerate(line) if x > column)
    return line[end - 1 : end + 1]


def numbered(meetings: list[Crossing]) -> list[Step]:
    return [Step(f"Crossing {number}: {met.event}.", met.spots) for number, met in enumerate(meetings, 1)]
