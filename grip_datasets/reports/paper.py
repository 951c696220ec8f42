"""The table of models for a paper."""

import re
from collections.abc import Callable, Sequence

from ..documents.tables import csv_text, markdown_text
from ..errors import InputError
from ..scoring import ClimbScore, Score
from ..scoring.climbs import rank_climbs
from ..scoring.ranking import rank
from ..scoring.shapes import Difference
from .words import signed

TABLE_FORMATS = ("markdown", "csv", "latex")
_LEAD = ("lead over next", "lead low", "lead high", "against next")
_WORDS = ("model", "config", "release", "run", "against next")
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}"} | {
    sign: f"\\{sign}" for sign in "&%$#_{}"
}


def model_table(score: Score | ClimbScore, format: str) -> str:
    """Each row says what it was measured on, so that it can be quoted alone. Those that are not ranked come last."""
    if format not in TABLE_FORMATS:
        raise InputError(f"the table's format must be {', '.join(TABLE_FORMATS)}, not {format!r}")
    rows = _climb_rows(score) if isinstance(score, ClimbScore) else _score_rows(score)
    if format == "csv":
        return csv_text(rows).rstrip()
    sides = ["l" if name in _WORDS else "r" for name in rows[0]]
    if format == "markdown":
        first, *rest = (f"| {' | '.join(map(markdown_text, row))} |" for row in rows)
        return "\n".join([first, "|" + "".join("--:|" if side == "r" else "---|" for side in sides), *rest])
    first, *rest = (" & ".join(map(_latex_text, row)) + r" \\" for row in rows)
    return "\n".join(
        [rf"\begin{{tabular}}{{{''.join(sides)}}}", r"\hline", first, r"\hline", *rest, r"\hline", r"\end{tabular}"]
    )


def _score_rows(score: Score) -> list[list[str]]:
    """Figures are percentages."""
    ranking, unranked = rank(score.models)
    releases = {model.name: model.summary["release"] or "unreleased" for model in score.models}
    levels = sorted({level for model in (*ranking, *unranked) for level in model["levels"]})
    header = [
        "model",
        "GRIP score",
        "95% low",
        "95% high",
        *(name if name == "open" else f"L{name}" for name in levels),
    ]
    rows = [[*header, "blind", "unparsed", "questions", "config", "release", "run", *_LEAD]]
    for model in (*ranking, *unranked):
        low, high = model["score_interval"] or (None, None)
        rates = [model["score"], low, high, *map(model["levels"].get, levels)]
        rates += [model["score_baseline"], model["unparsed"]]
        figures = ["" if rate is None else f"{100 * rate:.1f}" for rate in rates]
        run = [model["config"], releases[model["model"]], "partial" if model["partial"] else "whole"]
        lead = _lead(model["against_next"], model.get("reason"), lambda gap: signed(100 * gap))
        rows.append([model["model"], *figures, str(model["questions"]), *run, *lead])
    return rows


def _climb_rows(score: ClimbScore) -> list[list[str]]:
    """Figures are rungs."""
    ranking, unranked = rank_climbs(score.models)
    rows = [["model", "mean reach", "95% low", "95% high", "ceiling", "domains", "requests", "truncated", *_LEAD]]
    for model in (*ranking, *unranked):
        mean = model["mean_reach"]
        figures = [f"{rung:.2f}" for rung in (mean["rung"], *mean["interval"], mean["ceiling"])]
        counts = map(str, (model["domains"], model["requests"], model["truncated"]))
        lead = _lead(model["against_next"], model.get("reason"), lambda gap: signed(gap, 2))
        rows.append([model["model"], *figures, *counts, *lead])
    return rows


def _lead(gap: Difference | None, reason: str | None, write: Callable[[float], str]) -> Sequence[str]:
    if not gap:
        return "", "", "", f"not ranked: {reason}" if reason else ""
    verdict = "differs" if gap["told_apart"] else "cannot be told apart"
    return *map(write, (gap["difference"], *gap["interval"])), verdict


def _latex_text(text: str) -> str:
    return re.sub(".", lambda sign: _LATEX.get(sign[0], sign[0]), " ".join(text.split()))
