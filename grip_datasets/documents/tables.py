"""Plain-text tables for the terminal, and cells that stay text in other kinds of table."""

import csv
import io
import re
from collections.abc import Sequence

_FORMULA = re.compile(r"(?![-+]?[\d.]+$)\s*[-=+@]|[\t\r]")


def format_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def markdown_text(value: object) -> str:
    """Escape a value so that Markdown shows it as it is, on one line."""
    return re.sub(r"[\\`*_\[\]<>|&$~#!]", r"\\\g<0>", " ".join(str(value).split()))


def spreadsheet_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def csv_text(rows: Sequence[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(
        [spreadsheet_text(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    return file.getvalue()
