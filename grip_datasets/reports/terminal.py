"""A score as text for a terminal: one screen, or every table."""

from collections.abc import Iterable, Iterator

from ..documents.tables import format_table
from ..scoring import ClimbScore, Score
from ..scoring.shapes import ClimbSummary, Summary
from . import sentences, tables
from .comparing import verdict_of
from .tables import Table
from .words import open_span, percent, rung_text

_MOST_REACH_ROWS = 12
_REACH_MEANS = "Reach is the rung at which accuracy has fallen halfway to blind guessing."


def to_text(score: Score | ClimbScore, full: bool = False) -> str:
    parts: Iterable[str | Table]
    if isinstance(score, ClimbScore):
        parts = _several_climbs(score, full) if len(score.models) > 1 else _climb(score.summary, full)
    elif len(score.models) > 1:
        parts = [*(_every_table(score.summary) if full else ()), *_several(score, full)]
    else:
        parts = [*_every_table(score.summary), _headline(score.summary)] if full else _one_screen(score.summary)
    return "\n\n".join(format_table(*part) if isinstance(part, Table) else part for part in parts if part)


def _headline(summary: Summary) -> str:
    return "\n".join([sentences.score_line(summary), sentences.overall_line(summary), *sentences.file_notes(summary)])


def _one_screen(summary: Summary) -> Iterator[str | Table]:
    yield _headline(summary)
    yield tables.accuracy_table("level", summary["by_level"])
    if reach := summary["reach"]:
        tallest = sorted(reach, key=lambda name: -len(reach[name]["by_rung"]))[:_MOST_REACH_ROWS]
        yield tables.reach_table({name: reach[name] for name in sorted(tallest)})
    yield from _groupings("", summary)
    lines = [
        f"{title}: {', '.join(f'{name} ' + percent(group['accuracy']) for name, group in domains)}."
        for title, domains in sentences.extremes(summary).items()
    ]
    for name, result in summary["number_sense"].items():
        lines += [f"{name}: {line}" for line in sentences.number_sense_lines(result) if result["weber"]]
    yield "\n".join([*lines, "--full prints every domain and question type."])


def _every_table(summary: Summary) -> Iterator[str | Table]:
    yield tables.accuracy_table("question type", summary["by_question_type"])
    yield tables.accuracy_table("domain", summary["by_domain"])
    yield tables.accuracy_table("family", summary["by_family"])
    yield tables.accuracy_table("level", summary["by_level"])
    if summary["open"]:
        yield from (tables.fact_table(summary["open"]["facts"]), sentences.open_line(summary["open"]))
    for domain, result in summary["number_sense"].items():
        yield from (tables.accuracy_table(f"{domain} by {name}", of) for name, of in result["by_condition"].items())
        yield "\n".join(f"{domain}: {line}" for line in sentences.number_sense_lines(result))
    if summary["reach"]:
        yield tables.reach_table(summary["reach"])
    if "tokens" in summary:
        yield tables.token_table(summary["tokens"])
    if "models" not in summary:
        yield from _groupings("", summary)


def _groupings(model: str, summary: Summary) -> Iterator[Table]:
    return (tables.accuracy_table(f"{model} by {name}".strip(), groups) for name, groups in summary["by"].items())


def _several(score: Score, full: bool) -> Iterator[str | Table]:
    summary = score.summary
    if full and (comparison := summary["comparison"]):
        yield tables.comparison_table(score.models[0].name, score.models[1].name, comparison)
    yield f"Release: {summary['release'] or 'unreleased'}. {verdict_of(score)}"
    yield tables.ranking_table(summary["ranking"])
    if summary["unranked"]:
        yield tables.unranked_table(summary["unranked"])
    yield "\n".join(f"{model.name}: {note}" for model in score.models for note in sentences.file_notes(model.summary))
    for model in score.models:
        yield from _groupings(model.name, model.summary)


def _climb(summary: ClimbSummary, full: bool) -> Iterator[str | Table]:
    headline = f"{summary['model']}: {sentences.mean_reach_line(summary)}"
    yield "\n".join([headline, *sentences.climb_notes(summary), *sentences.diagnosis_lines(summary)])
    yield tables.reach_table(summary["reach"]) if full else _reach_in_columns(summary)
    if full and summary["diagnosis"]:
        yield tables.diagnosis_table(summary["diagnosis"])
    yield tables.token_table(summary["tokens"])
    yield _REACH_MEANS


def _reach_in_columns(summary: ClimbSummary) -> Table:
    """Two domains a line, once they are many."""
    limits = {name: [found["limit"]] for name, found in (summary["diagnosis"] or {}).items()}
    header = ["domain", "reach", "95% interval", "top", *["limit"] * bool(limits)]
    rows = [
        [
            name,
            rung_text(reach),
            open_span(reach["interval"]),
            str(reach["top"]),
            *limits.get(name, ["-"] * bool(limits)),
        ]
        for name, reach in summary["reach"].items()
    ]
    if len(rows) <= _MOST_REACH_ROWS:
        return Table(header, rows)
    half, rows = (len(rows) + 1) // 2, [*rows, [""] * len(header)]
    return Table([*header, "", *header], [[*rows[at], "", *rows[half + at]] for at in range(half)])


def _several_climbs(score: ClimbScore, full: bool) -> Iterator[str | Table]:
    summary = score.summary
    yield from (verdict_of(score), tables.climb_ranking_table(summary["ranking"]))
    if summary["unranked"]:
        yield tables.unranked_climbs_table(summary["unranked"])
    if len(summary["ranking"]) > 1:
        yield tables.reach_gaps_table(summary["ranking"])
    for model in score.models if full else ():
        yield from _climb(model.summary, full)
