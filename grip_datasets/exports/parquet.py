"""Parquet files and the card that lets `load_dataset` open their folder."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

import pyarrow as pa
import yaml

from ..items import Row
from ..shards import open_parquet
from ..sources import Source

_GROUP_ROWS = 120  # whole images, whether they have one, five or six rows


def write_rows(path: Path, schema: pa.Schema, rows: Iterable[Row]) -> None:
    waiting = iter(rows)
    with open_parquet(path, schema) as writer:
        while group := list(islice(waiting, _GROUP_ROWS)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def write_card(folder: Path, source: Source, names: Sequence[str], configs: Mapping[str, Mapping[str, str]]) -> None:
    """`configs` gives each config's file pattern by split."""
    # The digest keeps `datasets` from serving an earlier export from its cache.
    digests = "".join(source.keys.manifest.domains[name].digest for name in names)
    listed = [
        {
            "config_name": name,
            "description": hashlib.sha256(digests.encode()).hexdigest()[:20],
            "data_files": [{"split": split, "path": path} for split, path in splits.items()],
        }
        for name, splits in configs.items()
    ]
    header = yaml.safe_dump({"configs": listed}, sort_keys=False)
    (folder / "README.md").write_text(f"---\n{header}---\n\nGRIP rows with their answers.\n", "utf-8")
