"""What a score gives to a paper or a notebook: the table of models, and one row for each question."""

import csv
import io
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..documents.tables import markdown_text, spreadsheet_text
from ..errors import InputError
from ..storage.destination import check_report, write_report
from .ranking import Model, rank

TABLE_FORMATS = ("markdown", "csv", "latex")
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "*": "{*}"} | {
    sign: f"\\{sign}" for sign in "&%$#_{}"
}


def model_table(models: Sequence[Model], format: str) -> str:
    """Figures are percentages. Each row names its config, release and size, so that it can be quoted alone."""
    if format not in TABLE_FORMATS:
        raise InputError(f"the table's format must be {', '.join(TABLE_FORMATS)}, not {format!r}")
    ranking, release = rank(models), models[0].summary["release"]
    levels = sorted({level for model in ranking for level in model["levels"]})
    header = [
        "model",
        "GRIP score",
        "95% low",
        "95% high",
        *(level if level == "open" else f"L{level}" for level in levels),
    ]
    rows = [[*header, "blind", "unparsed", "questions", "config", "release", "run", "against next"]]
    for model in ranking:
        rates = [model["score"], *(model["score_interval"] or [None, None]), *map(model["levels"].get, levels)]
        rates += [model["score_baseline"], model["unparsed"]]
        run = [
            str(model["questions"]),
            model["config"],
            release or "unreleased",
            "partial" if model["partial"] else "whole",
        ]
        test = model["against_next"] and ("differs" if model["against_next"]["told_apart"] else "cannot be told apart")
        rows.append(
            [model["model"], *("" if rate is None else f"{100 * rate:.1f}" for rate in rates), *run, test or ""]
        )
    if format == "csv":
        return _csv(rows).rstrip()
    sides = ["l", *"r" * (len(rows[0]) - 5), *"llll"]
    if format == "markdown":
        first, *rest = (f"| {' | '.join(map(markdown_text, row))} |" for row in rows)
        return "\n".join([first, "|" + "".join("--:|" if side == "r" else "---|" for side in sides), *rest])
    first, *rest = (" & ".join(map(_latex_text, row)) + r" \\" for row in rows)
    return "\n".join(
        [rf"\begin{{tabular}}{{{''.join(sides)}}}", r"\hline", first, r"\hline", *rest, r"\hline", r"\end{tabular}"]
    )


def _latex_text(text: str) -> str:
    return re.sub(".", lambda sign: _LATEX.get(sign[0], sign[0]), " ".join(text.split()))


def _csv(rows: Sequence[Sequence[Any]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [spreadsheet_text(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    return file.getvalue()


def check_verdicts_file(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".jsonl", ".parquet"):
        raise InputError(f"the verdicts' file must end in .csv, .jsonl or .parquet, and {path} does not")
    check_report(path)


def write_verdicts(models: Sequence[Model], path: Path) -> None:
    """One row for each model and question. Where its samples differ, the verdict is "mixed"."""
    check_verdicts_file(path)
    shown = ("question_id", "image_id", "domain", "family", "question_type", "level", "rung", "load", "conditions")
    rows = [
        {"model": model.name, "config": model.summary["config"], "release": model.summary["release"]}
        | {name: getattr(mark.key, name) for name in shown}
        | {
            "verdict": mark.verdict if mark.share(mark.verdict) == 1 else "mixed",
            "correct": mark.share(),
            "credit": sum(sample.score for sample in mark.samples) / len(mark.samples),
            "confidence": mark.confidence,
            "samples": len(mark.samples),
        }
        for model in models
        for mark in model.marks.by_id.values()
    ]
    if path.suffix.lower() == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), file := io.BytesIO())
        content = file.getvalue()
    elif path.suffix.lower() == ".csv":
        content = _csv([list(rows[0]), *(list(row.values()) for row in rows)]).encode(errors="replace")
    else:
        content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    write_report(path, content)
