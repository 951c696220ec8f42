"""A score as lines and tables of text. The HTML report shows the same ones."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from ..documents.tables import format_table
from .summary import Summary

_MOST_REACH_ROWS = 12


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


def percent(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.1%}"


def _span(interval: list[float]) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}"


def accuracy_table(title: str, groups: Summary) -> Table:
    rows = [
        [
            name,
            f"{g['questions']:,}",
            percent(g["accuracy"]),
            _span(g["interval"]),
            percent(g["baseline"]),
            percent(g["unparsed"]),
        ]
        for name, g in groups.items()
    ]
    return Table([title, "questions", "accuracy", "95% interval", "blind", "unparsed"], rows)


def fact_table(facts: Summary) -> Table:
    rows = [
        [name, f"{f['questions']:,}", percent(f["credit"]), _span(f["interval"]), percent(f["baseline"])]
        for name, f in facts.items()
    ]
    return Table(["open fact", "questions", "credit", "95% interval", "blind"], rows)


def comparison_table(summary: Summary) -> Table:
    comparison = summary["comparison"]
    rows = [
        [
            name,
            f"{g['questions']:,}",
            percent(g["first"]),
            percent(g["second"]),
            f"{g['difference']:+.1%}",
            _span(g["interval"]),
        ]
        for name, g in ({"overall": comparison["overall"]} | comparison["by_domain"]).items()
    ]
    return Table(["paired", "questions", summary["replies"], comparison["other"], "difference", "95% interval"], rows)


def overall_line(summary: Summary) -> str:
    overall, answered = summary["overall"], summary["answered"]
    return (
        f"Accuracy {percent(overall['accuracy'])} (95% interval {_span(overall['interval'])}), against a blind "
        f"baseline of {percent(overall['baseline'])}. Unparsed {percent(overall['unparsed'])}. "
        f"Answered {answered['questions']:,} of {answered['of']:,} questions ({percent(answered['share'])})."
    )


def score_line(summary: Summary) -> str:
    closed = summary["closed"]
    run = f"config {summary['config']}, {summary['release'] or 'unreleased'}, {summary['questions']:,} questions"
    partial = f" PARTIAL: {closed['questions']:,} of {closed['of']:,} closed questions." if summary["partial"] else ""
    if summary["score"] is None:
        return f"No GRIP score, since no closed question is answered ({run})."
    return (
        f"GRIP score {percent(summary['score'])} (95% interval {_span(summary['score_interval'])}; blind "
        f"{percent(summary['score_baseline'])}) on {run}.{partial}"
    )


def file_notes(summary: Summary) -> Iterator[str]:
    """What the file held besides plain replies."""
    samples = summary["samples"]
    if samples["most"] > 1:
        each = " to ".join(dict.fromkeys((str(samples["least"]), str(samples["most"]))))
        yield f"{samples['replies']:,} replies, {each} samples a question, averaged per question."
    if summary["not_asked"]:
        failed = f", {summary['failed_requests']:,} of them failed requests" if summary["failed_requests"] else ""
        yield f"Not asked, and left out: {summary['not_asked']:,} questions with a blank reply{failed}."
    if summary["empty"]:
        yield f"The model said nothing in {summary['empty']:,} replies, which count as unparsed."
    if summary["truncated"]:
        yield f"{summary['truncated']:,} replies reached the token limit, and are graded as they stand."
    if summary["outside_config"]:
        yield f"{summary['outside_config']:,} replies are not to {summary['config']}, and are left out."


def extremes(summary: Summary, count: int = 3) -> dict[str, list[str]]:
    """The weakest and the strongest domains by closed accuracy."""
    ordered = sorted(summary["closed_by_domain"].items(), key=lambda pair: pair[1]["accuracy"])
    named = [f"{name} {percent(group['accuracy'])}" for name, group in ordered]
    count = min(count, len(named) // 2)
    return {"Weakest": named[:count], "Strongest": named[::-1][:count]} if count else {}


def reach_table(reach: Summary) -> Table:
    def span(ends: list[float | None], form: str) -> str:
        low, high = (None if end is None else format(end, form) for end in ends)
        return f"{low} to {high}" if low and high else f"{low} or more" if low else f"{high} or less" if high else "-"

    rows = [
        [
            name,
            found["rung"] if isinstance(found["rung"], str) else f"{found['rung']:.1f}",
            span(found["interval"], ".1f"),
            f"about {found['load']:,.0f} {found['unit']}" if found["load"] else "-",
            span(found["load_interval"], ",.0f"),
        ]
        for name, found in reach.items()
    ]
    return Table(["reach", "rung", "95% interval", "load", "95% interval"], rows)


def ranking_table(summary: Summary) -> Table:
    def against(test: Summary | None) -> str:
        verdict = "" if test and test["told_apart"] else ", cannot be told apart"
        return f"{test['difference']:+.1%} ({_span(test['interval'])}){verdict}" if test else "-"

    rows = [
        [
            model["model"],
            percent(model["score"]),
            _span(model["score_interval"]) if model["score_interval"] else "-",
            percent(model["score_baseline"]),
            percent(model["unparsed"]),
            f"{model['questions']:,} of {model['config']}{', PARTIAL' if model['partial'] else ''}",
            against(model["against_next"]),
        ]
        for model in summary["ranking"]
    ]
    return Table(
        ["model", "GRIP score", "95% interval", "blind", "unparsed", "questions", "paired with the next"], rows
    )


def open_line(result: Summary) -> str:
    credit = f"Open questions earn {percent(result['credit'])} credit per fact ({_span(result['interval'])})."
    if not result["with_confidence"]:
        return f"{credit} No reply states a confidence."
    return (
        f"{credit} Brier score {result['brier']:.3f} and calibration error {result['calibration_error']:.3f}, over the "
        f"{result['with_confidence']:,} of {result['replies']:,} replies that state a confidence."
    )


def number_sense_lines(result: Summary) -> Iterator[str]:
    if weber := result["weber"]:
        limit = "; the data do not bound it" if weber["at_limit"] else ""
        low, high = weber["interval"]
        yield f"Weber fraction {weber['fraction']:.3f} (95% interval {low:.3f} to {high:.3f}{limit})."
    for low, high in ((1, 4), (5, 10), (11, 30), (31, 100), (101, 1000)):
        if band := [row for row in result["counting_error"] if low <= row["count"] <= high]:
            weights = [row["replies"] for row in band]
            bias, size = (fmean([row[name] for row in band], weights) for name in ("mean_error", "mean_absolute_error"))
            yield f"Counting {low} to {high}: mean error {bias:+.2f}, mean absolute error {size:.2f}."


def to_brief_text(summary: Summary) -> str:
    """One screen."""
    if "models" in summary:
        models = summary["models"]
        notes = [f"{name}: {note}" for name, model in models.items() for note in file_notes(model)]
        return _join(
            [
                f"Release: {summary['release'] or 'unreleased'}.",
                ranking_table(summary),
                "\n".join(notes),
                *_groupings(summary),
            ]
        )
    reach = summary["reach"]
    tallest = sorted(reach, key=lambda name: -len(reach[name]["by_rung"]))[:_MOST_REACH_ROWS]
    lines = [f"{title}: {', '.join(domains)}." for title, domains in extremes(summary).items()]
    lines += [
        f"{name}: {line}"
        for name, result in summary["number_sense"].items()
        if result["weber"]
        for line in number_sense_lines(result)
    ]
    return _join(
        [
            "\n".join([score_line(summary), overall_line(summary), *file_notes(summary)]),
            accuracy_table("level", summary["by_level"]),
            reach_table({name: reach[name] for name in sorted(tallest)}) if reach else "",
            *_groupings(summary),
            "\n".join([*lines, "--full prints every domain and question type."]),
        ]
    )


def _groupings(summary: Summary) -> Iterator[Table]:
    for model, result in summary.get("models", {"": summary}).items():
        yield from (accuracy_table(f"{model} by {name}".strip(), groups) for name, groups in result["by"].items())


def _join(parts: list[str | Table]) -> str:
    return "\n\n".join(format_table(*part) if isinstance(part, Table) else part for part in parts if part)


def to_text(summary: Summary) -> str:
    """Every table of the first file, and the ranking."""
    parts: list[str | Table] = [
        accuracy_table(group.replace("_", " "), summary[f"by_{group}"])
        for group in ("question_type", "domain", "family", "level")
    ]
    if summary["open"]:
        parts += [fact_table(summary["open"]["facts"]), open_line(summary["open"])]
    for domain, result in summary["number_sense"].items():
        parts += [accuracy_table(f"{domain} by {name}", groups) for name, groups in result["by_condition"].items()]
        parts.append("\n".join(f"{domain}: {line}" for line in number_sense_lines(result)))
    if summary["comparison"]:
        parts.append(comparison_table(summary))
    parts += [reach_table(summary["reach"]) if summary["reach"] else "", *_groupings(summary)]
    parts.append(ranking_table(summary) if "models" in summary else "")
    return _join([*parts, "\n".join([*file_notes(summary), score_line(summary), overall_line(summary)])])
