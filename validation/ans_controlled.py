"""Counts the shapes on each side, and checks over the whole domain that neither area follows the count."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from .shared.arrays import Pair, Panel, read_pair, side_with_more

read, answer = read_pair, side_with_more


def _sizes(panel: Panel) -> dict[str, int]:
    return {"items": len(panel.marks), "surface_area": panel.surface_area, "field_area": panel.field_area}


def measure(pair: Pair) -> dict[str, float]:
    """The left-to-right log ratio of each measurement."""
    left, right = _sizes(pair.left), _sizes(pair.right)
    return {name: math.log(left[name] / right[name]) for name in left}


def check_measurements(measurements: Sequence[dict[str, float]]) -> Iterator[str]:
    limit = max(0.05, 4 / math.sqrt(len(measurements)))
    for area in ("surface_area", "field_area") if limit < 1 else ():
        correlation = np.corrcoef([(found["items"], found[area]) for found in measurements], rowvar=False)[0, 1]
        if not abs(correlation) < limit:
            yield f"{area} follows the count: r is {correlation:.3f}, and its size must be under {limit:.3f}"
