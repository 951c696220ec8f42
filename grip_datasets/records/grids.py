"""A grid of symbols in a reading, which a description writes out as a grid."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Grid:
    """Rows from the top down. A symbol or a name is text without spaces."""

    rows: tuple[tuple[str, ...], ...]
    row_names: tuple[str, ...]
    column_names: tuple[str, ...]

    @classmethod
    def of(
        cls,
        rows: Iterable[Iterable[Any]],
        row_names: Iterable[Any] | None = None,
        column_names: Iterable[Any] | None = None,
    ) -> Self:
        """Rows and columns count from 1, unless the picture names them otherwise."""
        symbols = tuple(tuple(map(str, row)) for row in rows)
        down = range(1, len(symbols) + 1) if row_names is None else row_names
        across = range(1, len(symbols[0]) + 1) if column_names is None else column_names
        return cls(symbols, tuple(map(str, down)), tuple(map(str, across)))

    @classmethod
    def from_text(cls, text: str) -> Self:
        header, *lines = (line.split() for line in text.splitlines())
        return cls.of([line[2:] for line in lines], [line[1] for line in lines], header[1:])

    @cached_property
    def cells(self) -> NDArray[np.str_]:
        return np.array(self.rows)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Where a cell holds anything but `.`."""
        return np.asarray(self.cells != ".")

    def text(self) -> str:
        titles = ["column", *(f"row {name}" for name in self.row_names)]
        lines = [self.column_names, *self.rows]
        margin, width = max(map(len, titles)), max(len(symbol) for line in lines for symbol in line)
        return "".join(
            f"{title:{margin}} {' '.join(symbol.rjust(width) for symbol in line)}\n"
            for title, line in zip(titles, lines, strict=True)
        )
