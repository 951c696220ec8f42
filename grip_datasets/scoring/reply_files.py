"""Reads (question id, reply) pairs from JSON Lines, JSON, CSV, parquet or an Inspect log."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO
from zipfile import BadZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..storage.shards import read_rows

LONGEST_REPLY = 16_000_000  # characters
MOST_JSON_BYTES = 1_000_000_000  # a .json file is read whole, unlike JSON Lines
MOST_TITLE_ROWS = 20
_NEEDED = ("question_id", "reply")

Record = tuple[str, Any, Any]  # where it stands in the file, the id, and the reply


def read_replies(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each reply with its place in the file and its id. A missing reply is an empty one."""
    if not path.is_file():
        raise InputError(f"{path} is not a file")
    try:
        for place, question_id, reply in _records(path):
            text = reply if isinstance(reply, str) else "" if reply is None else json.dumps(reply, default=str)
            if not str(question_id or "").strip():
                if text.strip():
                    raise InputError(f"{place} has a reply but no question_id")
            elif len(text) > LONGEST_REPLY:
                raise InputError(f"the reply at {place} is over {LONGEST_REPLY:,} characters")
            else:
                yield place, str(question_id).strip(), text
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as CSV UTF-8)") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _records(path: Path) -> Iterator[Record]:
    suffix = path.suffix.lower()
    if suffix == ".parquet":
        yield from _parquet(path)
    elif suffix == ".eval":
        yield from _inspect_log(path)
    elif suffix in (".csv", ".tsv", ".txt"):
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield from _table(file)
    elif suffix in (".jsonl", ".ndjson", ".json"):
        with path.open(encoding="utf-8-sig") as file:
            is_list = file.read(100).lstrip().startswith("[")
            file.seek(0)
            yield from _json_document(path, file) if is_list or suffix == ".json" else _json_lines(file)
    else:
        raise InputError(
            "replies must be a .jsonl, .json, .csv, .tsv, .parquet or .eval file; save a spreadsheet as CSV"
        )


def _column_name(name: object) -> str:
    return re.sub(r"[\s-]+", "_", str(name).strip().lower())


def _find_columns(names: Iterable[object], place: str) -> tuple[int, int]:
    listed = [_column_name(name) for name in names]
    for needed in _NEEDED:
        if listed.count(needed) != 1:
            problem = "more than one" if needed in listed else "no"
            raise InputError(f"{place} has {problem} column {needed} (it has: {', '.join(listed)[:200]})")
    return listed.index(_NEEDED[0]), listed.index(_NEEDED[1])


def _from_object(record: Any, place: str) -> Record:
    if not isinstance(record, Mapping):
        raise InputError(f"{place} is not an object with question_id and reply")
    if "question_id" in record and "reply" in record:
        return place, record["question_id"], record["reply"]
    values = list(record.values())
    id_column, reply_column = _find_columns(record, place)
    return place, values[id_column], values[reply_column]


def _parse_json(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError(f"{place} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{place} is not valid JSON ({getattr(error, 'msg', error)})") from None


def _json_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield _from_object(_parse_json(line, f"line {number}"), f"line {number}")


def _json_document(path: Path, file: TextIO) -> Iterator[Record]:
    if path.stat().st_size > MOST_JSON_BYTES:
        raise InputError(f"a .json file may have {MOST_JSON_BYTES:,} bytes at most; use JSON Lines")
    text = file.read()
    if re.match(r"\s*\{.*\}\s*\n\s*\{", text):
        yield from _json_lines(text.split("\n"))
        return
    document = _parse_json(text, "the file")
    if isinstance(document, dict) and "eval" in document:
        yield from _inspect_log(path)
    else:
        records = document if isinstance(document, list) else [document]
        yield from (_from_object(record, f"record {number}") for number, record in enumerate(records, 1))


def _table(file: TextIO) -> Iterator[Record]:
    top = list(islice(file, MOST_TITLE_ROWS + 1))
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_REPLY))
    # The header is the line, and the separator the one, that show the most of the needed columns.
    headers = [
        (at, mark, next(csv.reader([line], delimiter=mark), [])) for at, line in enumerate(top) for mark in ",;\t|"
    ]
    if not headers:
        return
    at, separator, names = max(headers, key=lambda header: len(set(map(_column_name, header[2])) & set(_NEEDED)))
    id_column, reply_column = _find_columns(names, "the header")
    width = max(place for place, name in enumerate(names, 1) if name.strip())
    rows = csv.reader(chain(top[at + 1 :], file), delimiter=separator, strict=True, skipinitialspace=True)
    try:
        for row in rows:
            place = f"line {at + 1 + rows.line_num}"
            if any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"{place} has more cells than the header; a reply that holds {separator!r} needs quotes"
                )
            row += [""] * (width - len(row))
            yield place, row[id_column], row[reply_column]
    except csv.Error as error:
        raise InputError(f"line {at + 1 + rows.line_num} is not valid CSV ({error})") from None


def _parquet(path: Path) -> Iterator[Record]:
    try:
        names = pq.read_schema(path).names
    except (pa.ArrowException, OSError):
        raise InputError("it is not a whole parquet file") from None
    id_column, reply_column = (names[place] for place in _find_columns(names, "the file"))
    for number, row in enumerate(read_rows(path, [id_column, reply_column]), 1):
        yield f"row {number}", row[id_column], row[reply_column]


def _inspect_log(path: Path) -> Iterator[Record]:
    try:
        from inspect_ai.log import read_eval_log_samples
    except ImportError:
        raise InputError("reading an Inspect log needs grip-datasets installed with its [inspect] extra") from None
    try:
        for sample in read_eval_log_samples(path, all_samples_required=False):
            yield f"epoch {sample.epoch}", sample.id, sample.output.completion
    except (BadZipFile, ValueError, KeyError, RuntimeError) as error:
        raise InputError(f"it is not a whole Inspect log ({str(error).partition(chr(10))[0]})") from None
