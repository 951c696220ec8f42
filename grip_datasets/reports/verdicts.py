"""`--verdicts`: one row for each model and question, for a notebook."""

import io
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ..documents.tables import csv_text
from ..errors import InputError
from ..scoring import ClimbScore, Score
from ..storage.destination import check_report, write_report


def check_verdicts_file(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".jsonl", ".parquet"):
        raise InputError(f"the verdicts' file must end in .csv, .jsonl or .parquet, and {path} does not")
    check_report(path)


def write_verdicts(score: Score | ClimbScore, path: Path) -> None:
    """One row for each model and question. Where its samples differ, the verdict is "mixed"."""
    check_verdicts_file(path)
    shown = ("question_id", "image_id", "domain", "family", "question_type", "level", "rung", "load", "conditions")
    rows = [
        {"model": model.name, "config": model.summary.get("config"), "release": model.summary.get("release")}
        | {name: getattr(mark.key, name) for name in shown}
        | {
            "verdict": mark.verdict if mark.share(mark.verdict) == 1 else "mixed",
            "correct": mark.share(),
            "credit": sum(sample.score for sample in mark.samples) / len(mark.samples),
            "confidence": mark.confidence,
            "samples": len(mark.samples),
        }
        for model in score.models
        for mark in model.marks.by_id.values()
    ]
    if path.suffix.lower() == ".parquet":
        pq.write_table(pa.Table.from_pylist(rows), file := io.BytesIO())
        content = file.getvalue()
    elif path.suffix.lower() == ".csv":
        content = csv_text([list(rows[0]), *(list(row.values()) for row in rows)]).encode(errors="replace")
    else:
        content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    write_report(path, content)
