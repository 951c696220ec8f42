"""The tables of a score, as text. The terminal and the page show the same ones."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..scoring.shapes import (
    Accuracy,
    ClimbStanding,
    Comparison,
    Diagnosis,
    Difference,
    FactCredit,
    Reach,
    Standing,
    Usage,
)
from .words import load_text, open_span, percent, points, rung_text, rungs, span

INTERVAL = "95% interval"


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def accuracy_table(title: str, groups: Mapping[str, Accuracy]) -> Table:
    rows = [
        [
            name,
            f"{g['questions']:,}",
            percent(g["accuracy"]),
            span(g["interval"]),
            percent(g["baseline"]),
            percent(g["unparsed"]),
        ]
        for name, g in groups.items()
    ]
    return Table([title, "questions", "accuracy", INTERVAL, "blind", "unparsed"], rows)


def fact_table(facts: Mapping[str, FactCredit]) -> Table:
    rows = [
        [name, f"{f['questions']:,}", percent(f["credit"]), span(f["interval"]), percent(f["baseline"])]
        for name, f in facts.items()
    ]
    return Table(["open fact", "questions", "credit", INTERVAL, "blind"], rows)


def comparison_table(first: str, second: str, comparison: Comparison) -> Table:
    rows = [
        [name, f"{g['questions']:,}", percent(g["first"]), percent(g["second"]), points(g)]
        for name, g in ({"GRIP score": comparison["overall"]} | comparison["by_domain"]).items()
    ]
    return Table(["paired", "closed questions", first, second, f"difference ({INTERVAL})"], rows)


def reach_table(reach: Mapping[str, Reach]) -> Table:
    rows = [
        [
            name,
            rung_text(r),
            open_span(r["interval"]),
            str(r["top"]),
            load_text(r),
            open_span(r["load_interval"], ",.0f"),
        ]
        for name, r in reach.items()
    ]
    return Table(["domain", "reach", INTERVAL, "top rung", "load there", INTERVAL], rows)


def ranking_table(ranking: Sequence[Standing]) -> Table:
    rows = [[*_standing(model), _against(model["against_next"], points)] for model in ranking]
    return Table([*_STANDING, f"lead over the next ({INTERVAL})"], rows)


def unranked_table(unranked: Sequence[Standing]) -> Table:
    def against_first(model: Standing) -> str:
        test = model.get("against_first")
        return f"{_against(test, points)}, on {test['questions']:,}" if test else model["reason"]

    rows = [[*_standing(model), against_first(model)] for model in unranked]
    return Table(["not ranked", "its own score", *_STANDING[2:], "against the first, on shared questions"], rows)


_STANDING = ["model", "GRIP score", INTERVAL, "blind", "unparsed", "questions"]


def _standing(model: Standing) -> list[str]:
    config = "all domains" if model["config"] == "all" else model["config"]
    rates = percent(model["score"]), span(model["score_interval"]), percent(model["score_baseline"])
    size = f"{model['questions']:,} ({config}{', PARTIAL' if model['partial'] else ''})"
    return [model["model"], *rates, percent(model["unparsed"]), size]


def climb_ranking_table(ranking: Sequence[ClimbStanding]) -> Table:
    rows = [[*_climb_standing(model), _against(model["against_next"], rungs)] for model in ranking]
    return Table([*_CLIMB_STANDING, f"lead over the next ({INTERVAL})"], rows)


def unranked_climbs_table(unranked: Sequence[ClimbStanding]) -> Table:
    rows = [[*_climb_standing(model), model["reason"]] for model in unranked]
    return Table(["not ranked", *_CLIMB_STANDING[1:], "because it has"], rows)


_CLIMB_STANDING = ["model", "mean reach", INTERVAL, "ceiling", "domains", "requests", "truncated"]


def _climb_standing(model: ClimbStanding) -> list[str]:
    mean = model["mean_reach"]
    figures = f"{mean['rung']:.2f}", open_span(mean["interval"], ".2f"), f"{mean['ceiling']:.2f}"
    return [model["model"], *figures, *(f"{n:,}" for n in (model["domains"], model["requests"], model["truncated"]))]


def _against(gap: Difference | None, write: Callable[[Difference], str]) -> str:
    return f"{write(gap)}{'' if gap['told_apart'] else ', cannot be told apart'}" if gap else "-"


def reach_gaps_table(ranking: Sequence[ClimbStanding]) -> Table:
    pairs = [(upper, lower, gap) for upper, lower in pairwise(ranking) if (gap := upper["against_next"])]
    header = ["domain", *(f"{upper['model']} minus {lower['model']}" for upper, lower, _ in pairs)]
    domains = pairs[0][2]["by_domain"] if pairs else {}
    return Table(header, [[name, *(rungs(gap["by_domain"][name]) for *_, gap in pairs)] for name in domains])


def diagnosis_table(diagnosis: Mapping[str, Diagnosis]) -> Table:
    rows = [
        [
            name,
            rung_text(found["from_picture"]),
            rung_text(found["from_description"]),
            rungs(found["gain"]),
            found["limit"],
        ]
        for name, found in diagnosis.items()
    ]
    return Table(["domain", "from the picture", "from the description", f"gain ({INTERVAL})", "limit"], rows)


def token_table(usage: Usage) -> Table:
    """Rungs run across, to keep to one screen."""
    groups = usage["by_rung"].values()
    rows = [
        ["replies", *(f"{group['replies']:,}" for group in groups)],
        ["input tokens", *(f"{group['input']:,}" for group in groups)],
        ["output tokens", *(f"{group['output']:,}" for group in groups)],
        ["truncated", *(f"{group['truncated']:,}" for group in groups)],
    ]
    return Table(["rung", *usage["by_rung"]], [row for row in rows if any(cell != "0" for cell in row[1:])])
