"""The layouts of TRL's GRPOTrainer and of verl. `grip_datasets.rewards` has their reward functions."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa

from ..records.rows import KEY_COLUMNS, Row
from ..storage.shards import schema_of
from ..storage.sources import Source
from .parquet import write_card, write_rows

_MESSAGES = pa.list_(pa.struct([("role", pa.string()), ("content", pa.string())]))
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
    write_rows(folder / "train.parquet", schema, _verl_rows(source, names))


def _verl_rows(source: Source, names: Sequence[str]) -> Iterator[Row]:
    for index, row in enumerate(row for name in names for row in source.rows(name)):
        # verl reads these tags as media, so one in a user's own wording must not stay a tag.
        text = row["prompt"].replace("<image>", "<image >").replace("<video>", "<video >")
        yield {
            "data_source": f"grip/{row['domain']}",
            "prompt": [{"role": "user", "content": f"<image>\n{text}"}],
            "images": [{"bytes": row["image"]["bytes"]}],
            "reward_model": {"style": "rule", "ground_truth": row["facts"]},
            "extra_info": {"index": index} | {name: row[name] for name in _EXTRA},
        }
