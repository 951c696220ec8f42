"""Measures the two red targets, and judges the bias from the grey shapes by each illusion's known direction."""

import math
from dataclasses import dataclass

import numpy as np

from grip_datasets.drawing.palette import INK, MUTED, NAMED
from grip_datasets.records.facts import Value

from .shared.lettering import name_places, read_letters
from .shared.vision import Blob, Floats, Parameters, Pixels, blobs, expect, near

_SAME = 1.04


@dataclass(frozen=True)
class Target:
    size: float
    fins_reach: int | None = None
    rails_apart: int | None = None
    grey_circles: int | None = None
    grey_diameter: int | None = None

    @property
    def bias(self) -> int:
        """Fins stretch a line as far as they reach. Close rails and small surroundings make a target look larger."""
        return self.fins_reach if self.fins_reach is not None else -(self.rails_apart or self.grey_diameter or 0)


@dataclass(frozen=True)
class Figure:
    NOTATION = (
        "Two red targets among grey shapes, with all lengths in pixels. `size` is a line's length or a circle's "
        "diameter. A line has fins at its ends, which reach `fins_reach` beyond them (about 0 if they fold back), or "
        "lies between two slanting rails that are `rails_apart` at its height. A circle has `grey_circles` of "
        "`grey_diameter` round it, where a single one is a ring that encloses it."
    )

    shapes: str
    targets: dict[str, Target]


def read(pixels: Pixels) -> Figure:
    red = blobs(near(pixels, NAMED["red"], 90), 200)
    expect(len(red) == 2, "not two targets")
    letters = read_letters(pixels, blobs(near(pixels, INK, 60), 30), "AB")
    targets = {name: red[place] for name, place in name_places(letters, [blob.centre for blob in red]).items()}
    lines, context = red[0].width > 4 * red[0].height, blobs(near(pixels, MUTED, 20), 40)
    expect(context, "no context")
    if lines:
        grey = np.concatenate([part.points() for part in context])
        return Figure("lines", {name: _measure_line(targets[name], grey) for name in sorted(targets)})
    widths: dict[str, list[int]] = {name: [] for name in sorted(targets)}
    for part in context:
        widths[min(targets, key=lambda name: math.dist(targets[name].centre, part.centre))].append(part.width)
    expect(all(widths.values()), "a target has no context")
    sizes = {name: round(2 * math.sqrt(target.area / math.pi), 1) for name, target in targets.items()}
    circles = {name: Target(sizes[name], grey_circles=len(of), grey_diameter=max(of)) for name, of in widths.items()}
    return Figure("circles", circles)


def _measure_line(line: Blob, grey: Floats) -> Target:
    """Fins touch a line, and rails do not."""
    across, down = np.abs(grey - line.centre).T
    nearest = float(across[down < 6].min())
    if nearest - line.width / 2 < 4:
        return Target(line.width, fins_reach=round(float(across[down < 50].max()) - line.width / 2))
    return Target(line.width, rails_apart=round(2 * nearest))


def _larger(sizes: dict[str, float]) -> str:
    return "equal" if max(sizes.values()) < _SAME * min(sizes.values()) else max(sizes, key=sizes.__getitem__)


def answer(figure: Figure, question_type: str, given: Parameters) -> Value:
    sizes = {name: target.size for name, target in figure.targets.items()}
    favoured = max(figure.targets, key=lambda name: figure.targets[name].bias)
    match question_type:
        case "target_shapes":
            return figure.shapes
        case "favoured_by_context":
            return favoured
        case "truly_larger":
            return _larger(sizes)
        case "size_difference":
            return 100 * (max(sizes.values()) / min(sizes.values()) - 1)
        case "larger_after_growth":
            return _larger(sizes | {given["target"]: sizes[given["target"]] * (1 + given["percent"] / 100)})
        case "larger_after_smaller_grows":
            looks = {"larger": favoured, "smaller": min(sizes.keys() - {favoured})}
            grows = looks[given["look"]] if _larger(sizes) == "equal" else min(sizes, key=sizes.__getitem__)
            return _larger(sizes | {grows: sizes[grows] * (1 + given["percent"] / 100)})
        case "open_illusion":
            return {"truly_larger": _larger(sizes), "context_favours": favoured}
    raise KeyError(question_type)
