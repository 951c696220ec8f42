"""The layouts of TRL's trainers and of verl. `grip_datasets.rewards` has their reward functions."""

import logging
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from ..audit.readers import inspect_picture
from ..documents.illustrations import recipe_like
from ..errors import InputError
from ..generation.items import make_item
from ..generation.registry import builder, domains
from ..records.chats import Chat, asking, sft_chats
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
    _write_chats(source, names, folder, {"prompt": asking})


def write_sft(source: Source, names: Sequence[str], folder: Path, bare_answers: bool) -> None:
    unsolved = [name for name in names if not next(source.keys.rows(name, "closed", ["solution"]))["solution"]]
    if unsolved and not bare_answers:
        if unsolved == list(names):
            raise InputError(f"{source.name} has no worked solutions; build it again, or add --bare-answers")
        log.warning("These have no worked solutions, and give bare answers: %s.", ", ".join(unsolved))
    _write_chats(source, names, folder, sft_chats(bare_answers))


def _write_chats(source: Source, names: Sequence[str], folder: Path, chats: Mapping[str, Chat]) -> None:
    columns = schema_of((*KEY_COLUMNS, "image"))
    schema = pa.schema([*columns, *(pa.field(column, _MESSAGES) for column in chats)], columns.metadata)
    for name in names:
        rows = (row | {column: chat(row) for column, chat in chats.items()} for row in source.rows(name))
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
    recipe = recipe_like(name, entry, "validation")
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
