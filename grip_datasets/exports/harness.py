"""Tasks that lmms-eval runs with `--include_path`. Their functions are in `grip_datasets.lmms`."""

import json
from collections.abc import Sequence
from pathlib import Path

import yaml

from ..errors import InputError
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
doc_to_visual: !function grip_datasets.lmms.visual
doc_to_text: !function grip_datasets.lmms.text
doc_to_target: answer
process_results: !function grip_datasets.lmms.results
cluster_key: image_id
# By default a reply is cut at its first blank line, before its answer.
generation_kwargs: {{max_new_tokens: 2048, temperature: 0, until: []}}
metric_list:
  - {{metric: accuracy, aggregation: !function grip_datasets.lmms.mean , higher_is_better: true}}
  - {{metric: unparsed, aggregation: !function grip_datasets.lmms.mean , higher_is_better: false}}
"""
_METRICS = {"grip_score": "grip_score", "accuracy": "mean", "unparsed": "mean", "replies_saved": "replies_saved"}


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
        text = _TASK.format(task=task, path=json.dumps(place), domain=config, split=split).partition("metric_list:")[0]
        text = text.replace("lmms.results", "lmms.subset_results").replace("target: answer", "target: question_id")
        text += "" if is_local else f"dataset_kwargs: {{revision: {manifest.release}}}\n"
        names = (
            ["replies_saved"]
            if config == MINI
            else [name for name in _METRICS if split == "closed" or name != "grip_score"]
        )
        lines = (
            f"  - {{metric: {name}, aggregation: !function grip_datasets.lmms.{_METRICS[name]} , "
            f"higher_is_better: {name != 'unparsed'}}}\n"
            for name in names
        )
        (folder / f"{task}.yaml").write_text(f"{text}metric_list:\n{''.join(lines)}", "utf-8")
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
            text = _TASK.format(task=task, path=json.dumps(str(final_path)), domain=domain, split=split)
            (folder / f"{task}.yaml").write_text(text, "utf-8")
    totals = [{"metric": name, "aggregation": "mean", "weight_by_size": True} for name in ("accuracy", "unparsed")]
    for group, tasks in groups.items():
        if tasks:
            text = yaml.safe_dump({"group": group, "task": tasks, "aggregate_metric_list": totals}, sort_keys=False)
            (folder / f"{group}.yaml").write_text(text, "utf-8")
    write_card(folder, source, names, configs)
