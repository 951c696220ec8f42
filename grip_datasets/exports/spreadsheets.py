"""Image files with CSV and JSON Lines tables, for people who do not use `datasets`."""

import csv
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ..documents.tables import spreadsheet_text
from ..errors import InputError
from ..records.facts import load_facts, to_plain
from ..records.questions import LEVEL_NAMES
from ..records.replies import write_value
from ..records.rows import Row
from ..storage.layout import KEYS, report_path
from ..storage.sources import Source
from ..storage.stored import StoredItem

COMBINED = "combined"


def write_csv(source: Source, names: Sequence[str], folder: Path) -> None:
    open_facts = {name: _open_fact_names(source, name) for name in names}
    metrics = {name: _open_metrics(source, name) for name in names}
    conditions = {name: _condition_names(source, name) for name in names}
    with ExitStack() as stack:
        every_fact = list(dict.fromkeys(fact for facts in open_facts.values() for fact in facts))
        combined = _Tables(stack, folder, COMBINED, every_fact, metrics, sorted(set().union(*conditions.values())))
        for name in names:
            with ExitStack() as of_domain:
                tables = _Tables(of_domain, folder, name, open_facts[name], metrics[name], conditions[name])
                for item in source.items(name):
                    tables.add(item)
                    combined.add(item)


class _Tables:
    """The public and private folders of one domain, or of all together."""

    def __init__(
        self, stack: ExitStack, folder: Path, name: str, facts: Sequence[str], metrics: Any, conditions: Sequence[str]
    ) -> None:
        self._public, private = folder / "public" / name, folder / "private" / name
        (self._public / "images").mkdir(parents=True)
        private.mkdir(parents=True)
        (private / "open_validation_metrics.json").write_text(json.dumps(metrics, indent=1), "utf-8")

        def table(path: Path, *columns: str) -> "csv.DictWriter[str]":
            writer = csv.DictWriter(stack.enter_context(path.open("w", encoding="utf-8", newline="")), columns)
            writer.writeheader()
            return writer

        self._closed = table(self._public / "closed_questions.csv", "question_id", "task", "image", "prompt")
        self._open = table(self._public / "open_questions.csv", "question_id", "image", "prompt")
        final_columns = ("task", "image", "prompt", "groundtruth", "metadata", "rung", "load")
        key_columns = ("question_id", "image", *facts, "acceptance_set", "tolerances", "targets", "rung", "load")
        taken = {*final_columns, *key_columns}
        self._conditions = {name: f"condition_{name}" if name in taken else name for name in conditions}
        self._final = table(private / "dataset_final.csv", *final_columns, *self._conditions.values())
        self._open_key = table(private / "open_answer_key.csv", *key_columns, *self._conditions.values())
        self._annotations = stack.enter_context((private / "annotations.jsonl").open("w", encoding="utf-8"))
        self._open_annotations = stack.enter_context((private / "open_annotations.jsonl").open("w", encoding="utf-8"))

    def add(self, item: StoredItem) -> None:
        image = f"images/{item.file_name}"
        (self._public / image).write_bytes(item.picture)
        scene = {"image": image, "scene": json.loads(item.scene.get("scene", "null"))}
        closed = []
        for row in item.rows:
            record = row | {name: json.loads(row[name]) for name in ("parameters", "facts", "conditions")}
            if row["level"]:
                closed.append(record)
                self._add_closed(record, image)
            else:
                print(json.dumps(record | scene), file=self._open_annotations)
                self._add_open(record, image)
        print(json.dumps({"image_id": item.image_id} | scene | {"questions": closed}), file=self._annotations)

    def _add_closed(self, row: Row, image: str) -> None:
        shown = {"task": LEVEL_NAMES[row["level"]], "image": image, "prompt": row["prompt"]}
        metadata = {
            name: row[name] for name in ("question_id", "domain", "question_type", "level", "parameters", "facts")
        }
        truth = row["answer"].removeprefix("Answer: ")
        self._closed.writerow(_as_text(shown | {"question_id": row["question_id"]}))
        self._final.writerow(
            _as_text(shown | {"groundtruth": truth, "metadata": json.dumps(metadata)} | self._analysis(row))
        )

    def _add_open(self, row: Row, image: str) -> None:
        facts, ids = load_facts(row["facts"]), {"question_id": row["question_id"], "image": image}
        columns = {
            "acceptance_set": {fact.name: [to_plain(v) for v in (fact.value, *fact.accepted)] for fact in facts},
            "tolerances": {fact.name: fact.tolerance for fact in facts if fact.tolerance},
            "targets": row["parameters"],
        }
        values = {fact.name: write_value(fact.value) for fact in facts}
        self._open.writerow(_as_text(ids | {"prompt": row["prompt"]}))
        self._open_key.writerow(
            _as_text(ids | values | {name: json.dumps(cell) for name, cell in columns.items()} | self._analysis(row))
        )

    def _analysis(self, row: Row) -> Row:
        placing = {name: row[name] for name in ("rung", "load") if row[name] is not None}
        return placing | {self._conditions[name]: value for name, value in row["conditions"].items()}


def _as_text(cells: Mapping[str, object]) -> dict[str, str]:
    return {name: spreadsheet_text(str(cell)) for name, cell in cells.items()}


def _condition_names(source: Source, domain: str) -> list[str]:
    texts = {row["conditions"] for row in source.keys.rows(domain, "closed", ["conditions"])}
    return sorted({name for text in texts for name in json.loads(text)})


def _open_fact_names(source: Source, domain: str) -> list[str]:
    rows = source.keys.rows(domain, "open", ["facts"])
    return list(dict.fromkeys(fact["name"] for row in rows for fact in json.loads(row["facts"])))


def _open_metrics(source: Source, domain: str) -> dict[str, Any]:
    entry = source.keys.manifest.domains[domain]
    types = {row["question_type"] for row in source.keys.rows(domain, "open", ["question_type"])}

    def is_open(subject: str) -> bool:
        return re.split("[. ]", subject)[0] in types

    metrics = {
        "questions": entry.rows.get("open", 0),
        "validation": entry.validation,
        "checks": entry.checks,
        "variants": {name: count for name, count in entry.question_types.items() if is_open(name)},
        "baselines": {name: rate for name, rate in entry.baselines.items() if is_open(name)},
        "rejections": entry.rejections,
    }
    if entry.checks and source.keys.manifest.half == KEYS:
        try:
            report = json.loads((path := source.keys.locate(report_path(domain))).read_bytes())
        except ValueError:
            raise InputError(f"{path} is damaged; run `grip validate` to write it again") from None
        metrics["answers"] = {name: tally for name, tally in report["answers"].items() if is_open(name)}
        metrics["findings"] = [finding for finding in report["findings"] if is_open(finding["subject"])]
    return metrics
