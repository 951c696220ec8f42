"""The report's plots, as points, axes and a sentence on how to read them. A template draws them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scipy.special import ndtr

from .summary import Summary

Point = tuple[float, ...]  # x and y, then the ends of an interval if it has one
_PERCENT = {step / 4: f"{step * 25}%" for step in range(5)}


class Axis(NamedTuple):
    label: str
    ticks: Mapping[float, str]


class Series(NamedTuple):
    points: Sequence[Point]
    fit: Sequence[Point] = ()
    model: int | None = None  # in a plot of several models, its place among them, which gives its colour


class Plot(NamedTuple):
    name: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    reference: Sequence[Point]  # drawn dashed: what the points are judged by
    reading: str = ""


def reach_plots(summaries: Sequence[Summary]) -> dict[str, Plot]:
    """For each domain, every model's accuracy by rung."""
    plots = {}
    for domain in sorted({name for summary in summaries for name in summary["reach"]}):
        found = {n: summary["reach"][domain] for n, summary in enumerate(summaries) if domain in summary["reach"]}
        blind = {row["rung"]: row["baseline"] for reach in found.values() for row in reach["by_rung"]}
        series = [
            Series(_pairs(reach["by_rung"], "rung", "accuracy"), _pairs(reach["by_rung"], "rung", "fitted"), model)
            for model, reach in found.items()
        ]
        plots[domain] = Plot(
            f"Accuracy by rung in {domain}",
            Axis("rung", _ticks(*range(min(blind), max(blind) + 1))),
            Axis("questions right (%)", _PERCENT),
            series,
            [(rung, (1 + rate) / 2) for rung, rate in sorted(blind.items())],
        )
    return plots


def calibration_plot(bins: Sequence[Summary]) -> Plot:
    return Plot(
        "Calibration",
        Axis("stated confidence (%)", _PERCENT),
        Axis("replies with every fact right (%)", _PERCENT),
        [Series(_pairs(bins, "confidence", "accuracy"))],
        [(0, 0), (1, 1)],
        "Each dot is a group of replies with like confidence. On the dashed line, confidence matches accuracy; a dot "
        "below it is overconfident.",
    )


def number_sense_plots(domain: str, result: Summary) -> Iterator[Plot]:
    conditions, right = result["by_condition"], Axis("questions right (%)", _PERCENT)
    if result["weber"] and "ratio" in conditions:
        points = [(float(ratio), group["accuracy"], *group["interval"]) for ratio, group in conditions["ratio"].items()]
        first = min(4, math.floor(min(points)[0] * 5) * 2)
        ratios = [step / 50 for step in range(first * 5, 51)]
        yield Plot(
            f"Accuracy by ratio in {domain}",
            Axis("ratio (smaller count ÷ larger count)", _ticks(*(step / 10 for step in range(first, 11, 2)))),
            right,
            [
                Series(
                    points, [(r, float(ndtr((1 - r) / result["weber"]["fraction"] / math.hypot(1, r)))) for r in ratios]
                )
            ],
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
    if errors := _pairs(result["counting_error"], "count", "mean_error"):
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


def _pairs(rows: Sequence[Summary], x: str, y: str) -> list[Point]:
    return [(row[x], row[y]) for row in rows]


def _ticks(*values: float) -> dict[float, str]:
    return {value: f"{value:g}" for value in values}
