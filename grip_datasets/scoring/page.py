"""A score as one self-contained HTML file."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ..documents.web_pages import render_page
from ..drawing.png import data_uri
from ..errors import GripError, InputError
from ..records.rows import Row, split_of
from ..storage.destination import check_report, write_report
from ..storage.layout import SUBSETS
from ..storage.sources import Source
from . import Score, plots, terminal
from .keys import Key
from .marks import MOST_FAILURES_PER_DOMAIN, Failure, Marks, interleave
from .ranking import Model
from .summary import Summary

MOST_FAILURES = 240
_FAILURE_BYTES = 3_500_000  # so that a report can be mailed
log = logging.getLogger(__name__)


class _Shown(NamedTuple):
    model: str
    failure: Failure
    prompt: str = ""
    picture: str = ""


def check_page(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"the report's name must end in .html, and {path} does not")
    check_report(path)


def write_page(score: Score, path: Path) -> None:
    check_page(path)
    given = score.models or [Model(score.summary["replies"], score.summary, Marks(failures=score.failures))]
    models = sorted(given, key=lambda model: -(model.summary["score"] or 0))
    page = render_page(
        "report.html.j2",
        summary=score.summary,
        models=models,
        text=terminal,
        plots=plots,
        against_blind=_levels_against_blind,
        failures=_failures_by_domain(models, score.source),
    )
    write_report(path, page)


def _levels_against_blind(summary: Summary) -> dict[str, list[str]]:
    """A level beats the baseline when its whole interval lies above it."""
    groups = defaultdict(list)
    for level, group in summary["by_level"].items():
        blind = group["baseline"]
        groups["unknown" if blind is None else "above" if group["interval"][0] > blind else "level"].append(level)
    return dict(groups)


def _failures_by_domain(models: Sequence[Model], source: Source) -> dict[str, list[_Shown]]:
    """The weakest domain first. Domains take turns for the room, and so do the models within each."""
    rates, candidates = defaultdict(list), defaultdict(list)
    for model in models:
        for domain, group in model.summary["by_domain"].items():
            rates[domain].append(group["accuracy"])
            candidates[domain].append([_Shown(model.name, f) for f in model.marks.failures if f.key.domain == domain])
    domains = sorted(rates, key=lambda name: fmean(rates[name]))
    chosen = interleave(_varied(candidates[name]) for name in domains)[:MOST_FAILURES]
    shown, room = {name: list[_Shown]() for name in domains}, _FAILURE_BYTES
    rows = {row["question_id"]: row for row in _public_rows(source, [item.failure.key for item in chosen])}
    for item in chosen:
        if row := rows.get(item.failure.key.question_id):
            item = item._replace(prompt=row["prompt"], picture=data_uri(row["image"]["bytes"]))
        size = len(item.picture) + len(escape(item.prompt + item.failure.reply).encode(errors="replace"))
        if size <= room:
            room -= size
            shown[item.failure.key.domain].append(item)
    return {name: items for name, items in shown.items() if items}


def _varied(of_models: Sequence[list[_Shown]]) -> list[_Shown]:
    """Models often fail alike, so in its turn each gives the kind of failure that has been shown least."""

    def kind(item: _Shown) -> tuple[str, str]:
        return item.failure.verdict, item.failure.key.question_type

    turns = interleave([items] * len(items) for items in of_models)
    chosen, uses = [], Counter[tuple[str, str]]()
    for items in turns[: max(MOST_FAILURES_PER_DOMAIN, len(of_models))]:
        item = min(items, key=lambda item: uses[kind(item)])
        items.remove(item)
        uses[kind(item)] += 1
        chosen.append(item)
    return chosen


def _public_rows(source: Source, keys: Sequence[Key]) -> Iterator[Row]:
    """Looks in the small configs first, and opens no table that it does not need."""
    wanted = {key.question_id: (key.domain, split_of(key.level)) for key in keys}

    def found_in(rows: Iterator[Row], table: tuple[str, str] | None = None) -> Iterator[Row]:
        due = {name for name, home in wanted.items() if table in (None, home)}
        while due and (row := next(rows, None)):
            if row["question_id"] in due:
                due.remove(row["question_id"])
                del wanted[row["question_id"]]
                yield row

    try:
        for name in SUBSETS if wanted else ():
            yield from found_in(source.public().subset_rows(name))
        for table in sorted(set(wanted.values())):
            yield from found_in(source.public().rows(*table), table)
    except GripError as error:
        log.warning("The report lacks some pictures: %s", error)
