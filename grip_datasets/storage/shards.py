"""Writes and reads parquet shards, in which an image's rows share one copy of its bytes."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..records.facts import load_facts
from ..records.replies import write_reply
from ..records.rows import SPLITS, Row, stored_columns
from .manifest import file_digest

# Larger shards can hang a program that stops streaming early.
MOST_SHARD_BYTES = 25_000_000
# Copies of a picture collapse only inside one row group, so a group holds whole images.
_GROUP_ROWS = 100
_ROW_OVERHEAD = 200


def schema_of(columns: Sequence[str]) -> pa.Schema:
    """An Arrow schema with the metadata by which `datasets` decodes the image column as RGB."""
    picture = pa.struct([("bytes", pa.binary()), ("path", pa.string())])
    fields = [(name, picture if name == "image" else pa.type_for_alias(_dtype(name))) for name in columns]
    features = {name: {"dtype": _dtype(name), "_type": "Value"} for name in columns}
    info = {"features": features | ({"image": {"mode": "RGB", "_type": "Image"}} if "image" in columns else {})}
    return pa.schema(fields, metadata={"huggingface": json.dumps({"info": info})})


def card_features(columns: Sequence[str]) -> list[dict[str, Any]]:
    """The same schema as a dataset card declares it."""
    return [
        {"name": name, "dtype": {"image": {"mode": "RGB"}} if name == "image" else _dtype(name)} for name in columns
    ]


def _dtype(column: str) -> str:
    return "int64" if column in ("level", "rung", "load") else "string"


class RowDigest:
    """A digest of rows that does not depend on how parquet stores them. An image id already digests its picture."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()

    def add(self, rows: Iterable[Row], columns: Sequence[str]) -> int:
        text = json.dumps([[row[name] for name in columns if name != "image"] for row in rows]).encode()
        self._hash.update(text)
        return len(text)

    def hex(self) -> str:
        return self._hash.hexdigest()


def combine_digests(digests: Iterable[RowDigest]) -> str:
    return hashlib.sha256("".join(digest.hex() for digest in digests).encode()).hexdigest()


class EarlierDigests:
    """The digests that a domain's public rows would have in formats 1 and 2."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._columns = columns
        self._digests = {version: {split: RowDigest() for split in SPLITS} for version in (1, 2)}

    def add(self, split: str, rows: Sequence[Row]) -> None:
        as_written = [row | {"answer": _earlier_answer(row)} if "facts" in self._columns else row for row in rows]
        for version, by_split in self._digests.items() if rows else ():
            by_split[split].add(as_written, stored_columns(self._columns, split, version))

    def fields(self) -> dict[str, Any]:
        return {f"format_{version}_digest": combine_digests(of.values()) for version, of in self._digests.items()}


def _earlier_answer(row: Row) -> str:
    """Formats 1 and 2 wrote every number as exactly as the key has it, and an ordering with ">"."""
    facts = load_facts(row["facts"])
    values, confidence = {fact.name: fact.value for fact in facts}, None if row["level"] else 1
    answer = write_reply(values, as_json=row["answer"].startswith("{"), confidence=confidence)
    return answer.replace(", ", " > ") if facts[0].type == "ordering" else answer


class ShardWriter:
    """Writes `<prefix>00000.parquet` and onward. It writes no file for a table without rows."""

    def __init__(self, half: Path, prefix: str, columns: Sequence[str]) -> None:
        self._half, self._prefix, self._columns = half, prefix, columns
        self._schema = schema_of(columns)
        self._writer: pq.ParquetWriter | None = None
        self._group: list[Row] = []
        self._bytes = 0
        self.files: dict[str, str] = {}
        self.digest = RowDigest()
        self.rows = 0

    def add(self, rows: Sequence[Row], picture: bytes = b"") -> None:
        """Add the rows of one image."""
        if not rows:
            return
        weight = self.digest.add(rows, self._columns) + len(picture) + _ROW_OVERHEAD * len(rows)
        if self._bytes + weight > MOST_SHARD_BYTES * 0.99:
            self.close()
        self._bytes += weight
        self.rows += len(rows)
        self._group += [{**row, "image": {"bytes": picture, "path": None}} for row in rows] if picture else rows
        if len(self._group) >= _GROUP_ROWS * (1 if picture else 10):
            self._write_group()

    def close(self) -> None:
        self._write_group()
        if self._writer:
            self._writer.close()
            self.files[self._path()] = file_digest(self._half / self._path())
        self._writer, self._bytes = None, 0

    def _path(self) -> str:
        return f"{self._prefix}{len(self.files):05d}.parquet"

    def _write_group(self) -> None:
        if not self._group:
            return
        self._writer = self._writer or open_parquet(self._half / self._path(), self._schema)
        self._writer.write_table(pa.Table.from_pylist(self._group, self._schema))
        self._group = []


def open_parquet(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    path.parent.mkdir(parents=True, exist_ok=True)
    options = {"dictionary_pagesize_limit": 1 << 28, "write_page_index": True, "write_statistics": False}
    return pq.ParquetWriter(path, schema, compression="zstd", **options)


def read_rows(path: Path, columns: Sequence[str] | None = None) -> Iterator[Row]:
    try:
        with pq.ParquetFile(path, pre_buffer=False) as file:
            for batch in file.iter_batches(_GROUP_ROWS * 2, columns=columns, use_threads=False):
                yield from batch.to_pylist()
    except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is damaged or missing ({str(error).splitlines()[0]})") from None
