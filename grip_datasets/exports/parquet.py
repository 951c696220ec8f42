"""Parquet files and the card that lets `load_dataset` open their folder."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

import pyarrow as pa
import yaml

from ..documents.cards import card_config
from ..records.rows import Row
from ..storage.shards import open_parquet
from ..storage.sources import Source

_GROUP_ROWS = 120  # whole images, whether they have one, five or six rows


def write_rows(path: Path, schema: pa.Schema, rows: Iterable[Row]) -> None:
    waiting = iter(rows)
    with open_parquet(path, schema) as writer:
        while group := list(islice(waiting, _GROUP_ROWS)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def write_card(folder: Path, source: Source, names: Sequence[str], configs: Mapping[str, Mapping[str, str]]) -> None:
    """`configs` gives each config's file pattern by split."""
    members = {name: source.keys.manifest.domains[name] for name in names}
    listed = [card_config(name, members, splits) for name, splits in configs.items()]
    header = yaml.safe_dump({"configs": listed}, sort_keys=False)
    (folder / "README.md").write_text(f"---\n{header}---\n\nGRIP rows with their answers.\n", "utf-8")
