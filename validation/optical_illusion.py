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
class Reading:
    lines: bool
    sizes: dict[str, float]
    favoured: str


def read(pixels: Pixels) -> Reading:
    red = blobs(near(pixels, NAMED["red"], 90), 200)
    expect(len(red) == 2, "not two targets")
    letters = read_letters(pixels, blobs(near(pixels, INK, 60), 30), "AB")
    targets = {name: red[place] for name, place in name_places(letters, [blob.centre for blob in red]).items()}
    lines, context = red[0].width > 4 * red[0].height, blobs(near(pixels, MUTED, 20), 40)
    expect(context, "no context")
    sizes = {name: t.width if lines else 2 * math.sqrt(t.area / math.pi) for name, t in targets.items()}
    if lines:
        grey = np.concatenate([part.points() for part in context])
        bias = {name: _line_bias(target, grey) for name, target in targets.items()}
    else:
        # Small, close surroundings make a circle look larger.
        bias = dict.fromkeys(targets, 0.0)
        for part in context:
            owner = min(targets, key=lambda name: math.dist(targets[name].centre, part.centre))
            bias[owner] = min(bias[owner], -part.width)
    return Reading(lines, sizes, max(bias, key=bias.__getitem__))


def _line_bias(line: Blob, grey: Floats) -> float:
    """Fins that touch a line stretch it as far as they reach. Rails that do not, enlarge it the closer they are."""
    across, down = np.abs(grey - line.centre).T
    gap = float(across[down < 6].min()) - line.width / 2
    if gap < 4:
        return float(across[down < 50].max()) - line.width / 2
    return -float(across[down < 6].min())


def _larger(sizes: dict[str, float]) -> str:
    return "equal" if max(sizes.values()) < _SAME * min(sizes.values()) else max(sizes, key=sizes.__getitem__)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    sizes = reading.sizes
    match question_type:
        case "target_shapes":
            return "lines" if reading.lines else "circles"
        case "favoured_by_context":
            return reading.favoured
        case "truly_larger":
            return _larger(sizes)
        case "size_difference":
            return 100 * (max(sizes.values()) / min(sizes.values()) - 1)
        case "larger_after_growth":
            return _larger(sizes | {given["target"]: sizes[given["target"]] * (1 + given["percent"] / 100)})
        case "open_illusion":
            return {"truly_larger": _larger(sizes), "context_favours": reading.favoured}
    raise KeyError(question_type)
