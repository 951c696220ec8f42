"""`grip score`: grades a file of replies against the keys and summarises the result."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..storage.sources import Source, open_source
from .marks import Failure, Keys, mark_replies
from .number_sense import summarise_number_sense
from .summary import compare, summarise


@dataclass(frozen=True)
class Score:
    summary: dict[str, Any]  # what `--json` prints
    failures: list[Failure]  # the first few of each domain
    source: Source


def score(
    replies: str | Path, keys: str | Path, *, other: str | Path | None = None, revision: str | None = None
) -> Score:
    """Score a file of replies. With `other`, add that file's accuracy and a paired comparison."""
    source = open_source(keys, revision)
    lookup = Keys(source)
    marks = mark_replies(Path(replies), lookup)
    summary = {"replies": Path(replies).name, "keys": source.name, "release": source.keys.manifest.release or None}
    result = (
        summary | summarise(marks, source.keys.manifest) | {"number_sense": summarise_number_sense(marks, source.keys)}
    )
    result["comparison"] = other and {"other": Path(other).name} | compare(marks, mark_replies(Path(other), lookup))
    return Score(result, marks.failures, source)
