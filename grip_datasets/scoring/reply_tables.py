"""Reads replies from tables: CSV, Excel workbooks and parquet. A blank cell is a question that was not asked."""

import csv
import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..storage.shards import read_rows

LONGEST_REPLY = 16_000_000  # characters
MOST_TITLE_ROWS = 20
MOST_WORKBOOK_BYTES = 2_000_000_000  # unpacked
_EXCEL_CELL = 32_767  # characters, at which Excel cuts a text without a word
_ID_NAMES = ("question_id", "custom_id")
_REPLY_NAMES = ("reply", "response", "prediction", "output")

Record = tuple[str, Any, Any]  # where it stands in the file, the id, and the reply


def find_columns(names: Iterable[object], place: str) -> tuple[int, int]:
    """The places of the id and the reply. The first name of each outranks the others, which are equals."""
    listed = [_column_name(name) for name in names]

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


def read_csv(file: TextIO) -> Iterator[Record]:
    top = list(islice(file, MOST_TITLE_ROWS + 1))
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_REPLY))
    # The header is the line, and the separator the one, that show the most of the needed columns.
    headers = [
        (at, mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True), []))
        for at, line in enumerate(top)
        for mark in ",;\t|"
    ]
    if not headers:
        return
    at, separator, names = max(headers, key=lambda header: _needed_columns(header[2]))
    id_column, reply_column = find_columns(names, "the header")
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
            if row[id_column] != names[id_column]:  # joined files repeat their header
                yield place, row[id_column], row[reply_column] if row[reply_column].strip() else None
    except csv.Error as error:
        raise InputError(f"line {at + 1 + rows.line_num} is not valid CSV ({error})") from None


def read_workbook(path: Path) -> Iterator[Record]:
    import openpyxl  # slow to import

    try:
        with ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_WORKBOOK_BYTES:
                raise InputError(f"a workbook may unpack to {MOST_WORKBOOK_BYTES:,} bytes at most; save it as CSV")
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
            columns = find_columns(names, f"the sheet {sheet.title}")
            for number, row in enumerate(islice(sheet.values, at + 1, None), at + 2):
                question_id, cell = (row[column] if column < len(row) else None for column in columns)
                yield f"row {number}", question_id, _typed_text(cell, f"row {number}")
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
    id_column, reply_column = (names[place] for place in find_columns(names, "the file"))
    for number, row in enumerate(read_rows(path, [id_column, reply_column]), 1):
        yield f"row {number}", row[id_column], row[reply_column]
