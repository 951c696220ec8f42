"""The report's plots, as points, axes and a sentence on how to read them. A template draws them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from ..scoring.shapes import CalibrationBin, NumberSense, Reach
from .words import load_text, rung_text

Point = tuple[float, ...]  # x and y, then the ends of an interval if it has one
_PERCENT = {step / 4: f"{step * 25}%" for step in range(5)}


class Axis(NamedTuple):
    label: str
    ticks: Mapping[float, str]


class Series(NamedTuple):
    points: Sequence[Point]
    fit: Sequence[Point] = ()
    model: int | None = None  # in a plot of several models, its place among them, which gives its colour
    label: str = ""  # in the key above the plot
    weights: Sequence[int] = ()  # the questions behind each point, which give its size


class Plot(NamedTuple):
    name: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    reference: Sequence[Point]  # drawn dashed: what the points are judged by
    reading: str = ""


def reach_plots(curves: Mapping[str, Mapping[str, Reach]]) -> dict[str, Plot]:
    """For each domain, accuracy by rung. `curves` names each model, or each way of showing one the questions."""
    plots = {}
    for domain in sorted({name for reaches in curves.values() for name in reaches}):
        found = [(n, name, of[domain]) for n, (name, of) in enumerate(curves.items()) if domain in of]
        blind = {row["rung"]: row["baseline"] for *_, reach in found for row in reach["by_rung"]}
        rungs = sorted({int(rung) for *_, reach in found for rung, _ in reach["curve"]})
        halfway = (1 + np.interp(rungs, sorted(blind), [blind[rung] for rung in sorted(blind)])) / 2
        series = [
            Series(
                [(row["rung"], row["accuracy"]) for row in reach["by_rung"]],
                [tuple(point) for point in reach["curve"]],
                colour,
                f"{f'{name}: r' if len(curves) > 1 else 'R'}each {rung_text(reach)}"
                + (f", {load_text(reach)}" if reach["load"] else ""),
                [row["questions"] for row in reach["by_rung"]],
            )
            for colour, name, reach in found
        ]
        plots[domain] = Plot(
            f"Accuracy by rung in {domain}",
            Axis(f"rung (the top is {max(reach['top'] for *_, reach in found)})", _ticks(*rungs)),
            Axis("questions right (%)", _PERCENT),
            series,
            list(zip(rungs, halfway.tolist(), strict=True)),
        )
    return plots


def calibration_plot(bins: Sequence[CalibrationBin]) -> Plot:
    return Plot(
        "Calibration",
        Axis("stated confidence (%)", _PERCENT),
        Axis("replies with every fact right (%)", _PERCENT),
        [Series([(group["confidence"], group["accuracy"]) for group in bins])],
        [(0, 0), (1, 1)],
        "Each dot is a group of replies with like confidence. On the dashed line, confidence matches accuracy; a dot "
        "below it is overconfident.",
    )


def number_sense_plots(domain: str, result: NumberSense) -> Iterator[Plot]:
    conditions, right = result["by_condition"], Axis("questions right (%)", _PERCENT)
    if (weber := result["weber"]) and "ratio" in conditions:
        points = [(float(ratio), group["accuracy"], *group["interval"]) for ratio, group in conditions["ratio"].items()]
        first = min(4, math.floor(min(points)[0] * 5) * 2)
        ratios = [step / 50 for step in range(first * 5, 51)]
        yield Plot(
            f"Accuracy by ratio in {domain}",
            Axis("ratio (smaller count ÷ larger count)", _ticks(*(step / 10 for step in range(first, 11, 2)))),
            right,
            [Series(points, [(r, float(ndtr((1 - r) / weber["fraction"] / math.hypot(1, r)))) for r in ratios])],
            [(first / 10, 0.5), (1, 0.5)],
            "The two counts get closer toward the right. The curve is the Weber fit: the later it falls to chance "
            "(dashed), the finer the sense of number. Bars are 95% intervals.",
        )
    for area in ("surface_area", "field_area"):
        if groups := conditions.get(area):
            words = area.replace("_", " ")
            yield Plot(
                f"Accuracy by {words} in {domain}",
                Axis(f"{words} of the side with more", {-2: "", -1: "smaller", 1: "larger", 2: ""}),
                right,
                [Series([(1 if n == "congruent" else -1, g["accuracy"], *g["interval"]) for n, g in groups.items()])],
                [(-2, 0.5), (2, 0.5)],
                f"Dots at one height mean that {words} is ignored. A lower left dot means that it stands in for "
                "number. Dashed is chance, and bars are 95% intervals.",
            )
    if errors := [(row["count"], row["mean_error"]) for row in result["counting_error"]]:
        most = max(1, math.ceil(errors[-1][0] / 20)) * 20
        span = max(1, math.ceil(max(abs(error) for _, error in errors) / 2)) * 2
        yield Plot(
            f"Counting error in {domain}",
            Axis("true count (objects)", _ticks(*(most * step / 4 for step in range(5)))),
            Axis("mean stated − true count (objects)", _ticks(*(span * step / 2 for step in range(-2, 3)))),
            [Series(errors)],
            [(0, 0), (most, 0)],
            "A dot on the dashed line is right on average. Below it the replies count too few, and above it too many.",
        )


def _ticks(*values: float) -> dict[float, str]:
    return {value: f"{value:g}" for value in values}
