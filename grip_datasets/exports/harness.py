"""Tasks that lmms-eval runs with `--include_path`. Their functions are in `grip_datasets.lmms`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml

from ..errors import InputError
from ..records.protocol import MAX_TOKENS, TEMPERATURE
from ..records.rows import SPLITS, public_columns, split_of
from ..storage.layout import MANIFEST, MINI
from ..storage.shards import schema_of
from ..storage.sources import Source
from .parquet import write_card, write_rows

_TASK = """\
task: {task}
dataset_path: {path}
dataset_name: {domain}
test_split: {split}
output_type: generate_until
process_docs: !function grip_datasets.lmms.start
doc_to_visual: !function grip_datasets.lmms.visual
doc_to_text: !function grip_datasets.lmms.text
doc_to_target: {target}
process_results: !function grip_datasets.lmms.{results}
cluster_key: image_id
# By default a reply is cut at its first blank line, before its answer.
generation_kwargs: {{max_new_tokens: {tokens}, temperature: {temperature}, until: []}}
metric_list:
"""
_METRIC = "  - {{metric: {0}, aggregation: !function grip_datasets.lmms.{1} , higher_is_better: {2}}}\n"
# Each metric's aggregation, and whether more is better.
_GRADED = {"accuracy": ("mean", True), "unparsed": ("mean", False), "failed_requests": ("mean", False)}
_METRICS = _GRADED | {"grip_score": ("grip_score", True), "replies_saved": ("replies_saved", True)}


def _write_task(folder: Path, task: str, metrics: Iterable[str], more: str = "", **fields: str) -> None:
    text = _TASK.format(task=task, tokens=MAX_TOKENS, temperature=TEMPERATURE, **fields)
    lines = (_METRIC.format(name, *_METRICS[name]) for name in metrics)
    (folder / f"{task}.yaml").write_text(text + "".join(lines) + more, "utf-8")


def write_subset_tasks(source: Source, config: str, folder: Path) -> list[str]:
    """Tasks that load `mini` or `dev` from where it lies. Their names hold the config and the release."""
    manifest = source.public().manifest
    if config not in manifest.subsets:
        raise InputError(f"{source.name} has no config {config}; `grip build` adds it to held-out rows")
    is_local = Path(source.name).exists()
    place = str(source.public().locate(MANIFEST).resolve().parent) if is_local else manifest.repo
    tasks = []
    for split in (split for split in SPLITS if manifest.subsets[config].shards(config, split)):
        tasks.append(task := f"grip_{config}_{split}_{manifest.release or 'unreleased'}".replace(".", "_"))
        graded = [name for name in _METRICS if split == "closed" or name != "grip_score"]
        _write_task(
            folder,
            task,
            ["failed_requests", "replies_saved"] if config == MINI else graded,
            "" if is_local else f"dataset_kwargs: {{revision: {manifest.release}}}\n",
            path=json.dumps(place),
            domain=config,
            split=split,
            target="question_id",
            results="subset_results",
        )
    return tasks


def write_lmms_eval(source: Source, names: Sequence[str], folder: Path, final_path: Path) -> None:
    groups: dict[str, list[str]] = {"grip": [], "grip_open": []}
    configs: dict[str, dict[str, str]] = {}
    for domain in names:
        for split in source.keys.manifest.domains[domain].rows:
            path = configs.setdefault(domain, {})[split] = f"data/{domain}/{split}.parquet"
            rows = (row for row in source.rows(domain) if split_of(row["level"]) == split)
            write_rows(folder / path, schema_of(public_columns("public")), rows)
            group = "grip_open" if split == "open" else "grip"
            groups[group].append(task := f"{group}_{domain}")
            place = json.dumps(str(final_path))
            _write_task(
                folder, task, _GRADED, path=place, domain=domain, split=split, target="answer", results="results"
            )
    totals = [{"metric": name, "aggregation": "mean", "weight_by_size": True} for name in _GRADED]
    for group, tasks in groups.items():
        if tasks:
            text = yaml.safe_dump({"group": group, "task": tasks, "aggregate_metric_list": totals}, sort_keys=False)
            (folder / f"{group}.yaml").write_text(text, "utf-8")
    write_card(folder, source, names, configs)
