"""A score as lines and tables of text. The HTML report shows the same ones."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from ..documents.tables import format_table
from .summary import Summary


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


def open_line(result: Summary) -> str:
    credit = f"Open questions earn {percent(result['credit'])} credit per fact ({_span(result['interval'])})."
    if not result["with_confidence"]:
        return f"{credit} No reply states a confidence."
    return (
        f"{credit} Brier score {result['brier']:.3f} and calibration error {result['calibration_error']:.3f}, over the "
        f"{result['with_confidence']:,} of {result['questions']:,} replies that state a confidence."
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


def to_text(summary: Summary) -> str:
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
    parts.append(overall_line(summary))
    return "\n\n".join(format_table(*part) if isinstance(part, Table) else part for part in parts if part)
