"""Reads replies from tables: CSV, Excel workbooks and parquet."""

import csv
import datetime
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..records.messages import ENDINGS
from ..storage.shards import read_rows

LONGEST_REPLY = 16_000_000  # characters
MOST_TITLE_ROWS = 20
MOST_TABLE_BYTES = 2_000_000_000  # of a CSV file, or of a workbook when unpacked
_LONGEST_HEADER = 100_000  # characters
_EXCEL_CELL = 32_767  # characters, at which Excel cuts a text without a word
_ID_NAMES = ("question_id", "custom_id")
_REPLY_NAMES = ("reply", "response", "prediction", "output")
_OUTCOME_NAMES = (*ENDINGS, "error", "participant", "seconds", "shown_ms", "saved")  # the last four are a quiz's
_VLMEVALKIT = {"index", "question", "prediction"}


class Record(NamedTuple):
    place: str  # where it stands in the file
    question_id: Any
    reply: Any  # None for a blank
    outcome: Mapping[str, Any] = {}  # what the fields beside the reply say of its request


class Columns:
    """Makes records of the rows under one header."""

    def __init__(self, names: Sequence[object], place: str) -> None:
        listed = [_column_name(name) for name in names]
        self.id, self.reply = _find_columns(listed, place)
        self._outcome = {name: listed.index(name.lower()) for name in _OUTCOME_NAMES if name.lower() in listed}
        self._blank = "" if _VLMEVALKIT.issubset(listed) else None  # it writes its sheet once every row is asked
        self.used = [self.id, self.reply, *self._outcome.values()]

    def record(self, place: str, row: Sequence[Any]) -> Record:
        reply = self._blank if row[self.reply] is None else row[self.reply]
        return Record(place, row[self.id], reply, {name: row[at] for name, at in self._outcome.items()})


def _find_columns(listed: list[str], place: str) -> tuple[int, int]:
    """The places of the id and the reply. The first name of each outranks the others, which are equals."""

    def find(first: str, *others: str) -> int:
        found = [at for at, name in enumerate(listed) if name in ((first,) if first in listed else others)]
        if not found:
            raise InputError(
                f"{place} has no column {' or '.join((first, *others))} (it has: {', '.join(listed)[:200]})"
            )
        if len(found) > 1:
            raise InputError(
                f"{place} has more than one column {' or '.join(listed[at] for at in found)}; name one {first}"
            )
        return found[0]

    return find(*_ID_NAMES), find(*_REPLY_NAMES)


def _column_name(name: object) -> str:
    return re.sub(r"[\s-]+", "_", str(name or "").strip().lower())


def _needed_columns(names: Sequence[object]) -> int:
    listed = set(map(_column_name, names))
    return sum(bool(listed.intersection(kind)) for kind in (_ID_NAMES, _REPLY_NAMES))


def read_csv(path: Path) -> Iterator[Record]:
    from bs4.dammit import UnicodeDammit  # slow to import

    if path.stat().st_size > MOST_TABLE_BYTES:
        raise InputError(f"a CSV file may have {MOST_TABLE_BYTES:,} bytes at most; use JSON Lines")
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    file = io.StringIO(text, newline="")
    top = list(islice(file, MOST_TITLE_ROWS + 1))
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_REPLY))
    # The header is the line, and the separator the one, that show the most of the needed columns.
    headers = [
        (at, mark, next(csv.reader([line[:_LONGEST_HEADER]], delimiter=mark, skipinitialspace=True), []))
        for at, line in enumerate(top)
        for mark in ",;\t|"
    ]
    if not headers:
        return
    at, separator, names = max(headers, key=lambda header: _needed_columns(header[2]))
    columns = Columns(names, "the header")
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
            if row[columns.id].lstrip("\ufeff") != names[columns.id]:  # joined files repeat their header
                yield columns.record(place, [cell if cell.strip() else None for cell in row])
    except csv.Error as error:
        fault = f"has a cell of over {LONGEST_REPLY:,} characters" if "limit" in str(error) else "is not valid CSV"
        raise InputError(f"line {at + 1 + rows.line_num} {fault} ({error})") from None


def read_workbook(path: Path) -> Iterator[Record]:
    import openpyxl  # slow to import

    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_TABLE_BYTES:
                raise InputError(f"a workbook may unpack to {MOST_TABLE_BYTES:,} bytes at most; use JSON Lines")
        with path.open("rb") as file:
            sheets = {}
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs store wrong ones
                top = list(islice(sheet.values, MOST_TITLE_ROWS + 1)) or [()]
                at = max(range(len(top)), key=[_needed_columns(row) for row in top].__getitem__)
                sheets[sheet.title] = sheet, at, top[at]
            fitting = [title for title, (_, _, names) in sheets.items() if _needed_columns(names) == 2]
            if len(fitting) > 1:
                raise InputError(f"the sheets {' and '.join(fitting)} all hold replies; save each as a file of its own")
            sheet, at, names = sheets[(fitting or list(sheets))[0]]
            columns = Columns(names, f"the sheet {sheet.title}")
            for number, row in enumerate(islice(sheet.values, at + 1, None), at + 2):
                cells: list[Any] = [*row, *[None] * (len(names) - len(row))]
                cells[columns.reply] = _typed_text(cells[columns.reply], f"row {number}")
                yield columns.record(f"row {number}", cells)
    except InputError:
        raise
    except (BadZipFile, ParseError, LookupError, ValueError, OSError) as error:
        raise InputError(f"it is not a whole .xlsx workbook ({error})") from None


def _typed_text(cell: Any, place: str) -> Any:
    """What was typed into a cell, where Excel has made something else of it."""
    if isinstance(cell, datetime.date):
        raise InputError(f"Excel has turned the reply at {place} into a date; format the column as text and retype it")
    if isinstance(cell, datetime.time):
        return f"{cell.hour}:{cell.minute:02d}"
    if isinstance(cell, str) and len(cell) == _EXCEL_CELL:
        raise InputError(f"Excel has cut off the reply at {place}, and so its answer; keep the replies in JSON Lines")
    return None if isinstance(cell, str) and not cell.strip() else cell


def read_parquet(path: Path) -> Iterator[Record]:
    try:
        names = pq.read_schema(path).names
    except (pa.ArrowException, OSError):
        raise InputError("it is not a whole parquet file") from None
    columns = Columns(names, "the file")
    for number, row in enumerate(read_rows(path, [names[at] for at in columns.used]), 1):
        yield columns.record(f"row {number}", [row.get(name) for name in names])
