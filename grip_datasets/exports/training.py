"""The layouts of TRL's GRPOTrainer and of verl. `grip_datasets.rewards` has their reward functions."""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from ..audit.readers import inspect_picture
from ..documents.illustrations import EXAMPLE_SEED
from ..generation.items import Recipe, make_item
from ..generation.registry import builder, domains
from ..records.rows import KEY_COLUMNS, Row
from ..storage.manifest import Entry
from ..storage.shards import schema_of
from ..storage.sources import Source
from .parquet import write_card, write_rows

_MESSAGES = pa.list_(pa.struct([("role", pa.string()), ("content", pa.string())]))
_MOST_VALIDATION_PICTURES = 20  # of each domain
log = logging.getLogger(__name__)
_EXTRA = ("question_id", "domain", "question_type", "answer")


def write_trl(source: Source, names: Sequence[str], folder: Path) -> None:
    schema = schema_of((*KEY_COLUMNS, "image")).append(pa.field("prompt", _MESSAGES))
    for name in names:
        rows = (row | {"prompt": [{"role": "user", "content": row["prompt"]}]} for row in source.rows(name))
        write_rows(folder / "data" / f"{name}.parquet", schema, rows)
    write_card(folder, source, names, {"default": {"train": "data/*.parquet"}})


def write_verl(source: Source, names: Sequence[str], folder: Path) -> None:
    schema = pa.schema(
        {
            "data_source": pa.string(),
            "prompt": _MESSAGES,
            "images": pa.list_(pa.struct([("bytes", pa.binary())])),
            "reward_model": pa.struct([("style", pa.string()), ("ground_truth", pa.string())]),
            "extra_info": pa.struct([("index", pa.int64()), *((name, pa.string()) for name in _EXTRA)]),
        }
    )
    write_rows(folder / "train.parquet", schema, _verl_rows(row for name in names for row in source.rows(name)))
    if validation := [row for name in names for row in _validation_rows(name, source.keys.manifest.domains[name])]:
        write_rows(folder / "val.parquet", schema, _verl_rows(validation))
    else:
        log.warning("There is no val.parquet, since none of these domains can be drawn here.")


def _validation_rows(name: str, entry: Entry) -> Iterator[Row]:
    """Proved pictures from a public seed's stream of their own, so that no build or stream trains on them."""
    if name not in domains() or builder(name).photos == "required":
        return
    recipe = Recipe(name, EXAMPLE_SEED, entry.difficulty, "validation")
    for index in range(min(_MOST_VALIDATION_PICTURES, math.ceil(entry.images / 10))):
        item = make_item(recipe, index)
        if not inspect_picture(item.picture, item.rows, item.scene, None).disputes:
            yield from (row | {"image": {"bytes": item.picture}} for row in item.rows)


def _verl_rows(rows: Iterable[Row]) -> Iterator[Row]:
    for index, row in enumerate(rows):
        # verl reads these tags as media, so one in a user's own wording must not stay a tag.
        text = (
            row["prompt"].replace("<image>", "<image >").replace("<video>", "<video >").replace("<audio>", "<audio >")
        )
        yield {
            "data_source": f"grip/{row['domain']}",
            "prompt": [{"role": "user", "content": f"<image>\n{text}"}],
            "images": [{"bytes": row["image"]["bytes"]}],
            "reward_model": {"style": "rule", "ground_truth": row["facts"]},
            "extra_info": {"index": index} | {name: row[name] for name in _EXTRA},
        }
