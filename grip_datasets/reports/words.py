"""Figures as text."""

from collections.abc import Sequence

from ..records.rungs import write_load
from ..scoring.shapes import Difference, Reach


def percent(rate: float | None) -> str:
    return "-" if rate is None else f"{round(rate, 3) + 0.0:.1%}"


def span(interval: Sequence[float] | None) -> str:
    return f"{percent(interval[0])} to {percent(interval[1])}" if interval else "-"


def signed(value: float, digits: int = 1) -> str:
    """With no sign where it rounds to zero."""
    return f"{value:+.{digits}f}" if round(value, digits) else f"{0:.{digits}f}"


def points(gap: Difference) -> str:
    """A difference of rates, in percentage points."""
    low, high = (signed(100 * end) for end in gap["interval"])
    return f"{signed(100 * gap['difference'])} points ({low} to {high})"


def rungs(gap: Difference) -> str:
    low, high = (signed(end, 2) for end in gap["interval"])
    return f"{signed(gap['difference'], 2)} rungs ({low} to {high})"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def rung_text(reach: Reach) -> str:
    return reach["rung"] if isinstance(reach["rung"], str) else f"{reach['rung']:.1f}"


def load_text(reach: Reach) -> str:
    return f"about {write_load(round(reach['load']), reach['unit'])}" if reach["load"] else "-"


def open_span(ends: Sequence[float | None], form: str = ".1f") -> str:
    low, high = (None if end is None else format(end, form) for end in ends)
    return f"{low} to {high}" if low and high else f"{low} or more" if low else f"{high} or less" if high else "-"
