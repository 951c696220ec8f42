"""A score as one self-contained HTML file."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from ..documents.web_pages import render_page
from ..errors import InputError
from ..scoring import ClimbScore, Score
from ..scoring.climbs import Climber
from ..scoring.ranking import Model
from ..storage.destination import check_report, write_report
from . import plots, sentences, tables, words
from .comparing import verdict_of
from .failures import failures_by_domain


def check_page(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"the report's name must end in .html, and {path} does not")
    check_report(path)


def write_page(score: Score | ClimbScore, path: Path, *, answers: bool = True) -> None:
    """Without `answers` the page shows no failures, so it holds no key."""
    check_page(path)
    standings = [*score.summary.get("ranking", ()), *score.summary.get("unranked", ())]
    order = [standing["model"] for standing in standings] or [score.models[0].name]
    given: Sequence[Model | Climber] = score.models
    models = sorted(given, key=lambda model: order.index(model.name))
    values = _of_climbs(score) if isinstance(score, ClimbScore) else _of_scores(score)
    values.setdefault("curves", {model.name: model.summary["reach"] for model in models})
    page = render_page(
        **values,
        summary=score.summary,
        models=models,
        verdict=verdict_of(score) if standings else "",
        failures=failures_by_domain(models, values["weakest_first"]) if answers else {},
        failed=sum((model.marks.failed for model in models), Counter[str]()),
        plots=plots,
        say=sentences,
        tables=tables,
        words=words,
    )
    write_report(path, page)


def _of_scores(score: Score) -> dict[str, Any]:
    rates = defaultdict(list)
    for model in score.models:
        for domain, group in (model.summary["by_domain"] | model.summary["on_shared_rungs"]).items():
            rates[domain].append(group["accuracy"])
    return {"template": "report.html.j2", "weakest_first": sorted(rates, key=lambda name: fmean(rates[name]))}


def _of_climbs(score: ClimbScore) -> dict[str, Any]:
    """A model that is above a short ladder's top is not weak there."""
    reaches = defaultdict(list)
    for model in score.models:
        for domain, estimate in model.reaches.estimates.items():
            reaches[domain].append((model.summary["reach"][domain]["rung"] == "above the top", estimate.rung))
    values = {"template": "report_climb.html.j2", "weakest_first": sorted(reaches, key=lambda n: min(reaches[n]))}
    if len(score.models) == 1 and (diagnosis := score.summary["diagnosis"]):
        described = {domain: found["from_description"] for domain, found in diagnosis.items()}
        return values | {"curves": {"picture": score.summary["reach"], "description": described}}
    return values
