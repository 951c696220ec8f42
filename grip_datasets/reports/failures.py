"""Chooses the failures that a page shows, and finds their pictures and solutions."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from ..drawing.png import data_uri, picture_size
from ..errors import GripError
from ..records.rows import Row, split_of
from ..scoring.climbs import Climber
from ..scoring.keys import Key
from ..scoring.marks import MOST_FAILURES_PER_DOMAIN, Failure, interleave
from ..scoring.ranking import Model
from ..storage.layout import SUBSETS
from ..storage.runs import read_picture, read_records
from ..storage.sources import Source
from ..storage.stored import Half

MOST_FAILURES = 240
_FAILURE_BYTES = 3_500_000  # so that a report can be mailed
log = logging.getLogger(__name__)


class Shown(NamedTuple):
    model: str
    failure: Failure
    prompt: str = ""
    picture: str = ""
    size: tuple[int, int] | None = None
    steps: str | None = None


def failures_by_domain(models: Sequence[Model | Climber], domains: Sequence[str]) -> dict[str, list[Shown]]:
    """Domains take turns for the room, and so do the models within each."""
    candidates = [
        [[Shown(model.name, f) for f in model.marks.failures if f.key.domain == domain] for model in models]
        for domain in domains
    ]
    chosen, holders = (
        interleave(map(_varied, candidates))[:MOST_FAILURES],
        {model.name: model.holder for model in models},
    )
    rows: defaultdict[str, Row] = defaultdict(dict)
    for holder in {id(holder): holder for holder in holders.values()}.values():
        keys = [item.failure.key for item in chosen if holders[item.model] is holder]
        for row in _rows_of_run(holder, keys) if isinstance(holder, Path) else _rows_of_source(holder, keys):
            rows[row["question_id"]] |= row
    shown, room = {name: list[Shown]() for name in domains}, _FAILURE_BYTES
    for item in chosen:
        row = rows[item.failure.key.question_id]
        item = item._replace(prompt=row.get("prompt", ""), steps=row.get("steps"))
        if picture := row.get("image", {}).get("bytes"):
            item = item._replace(picture=data_uri(picture), size=picture_size(picture))
        text = item.prompt + item.failure.reply + (item.steps or "")
        if (size := len(item.picture) + len(escape(text).encode(errors="replace"))) <= room:
            room -= size
            shown[item.failure.key.domain].append(item)
    return {name: items for name, items in shown.items() if items}


def _varied(of_models: Sequence[list[Shown]]) -> list[Shown]:
    """Models often fail alike, so in its turn each gives the kind of failure that has been shown least."""

    def kind(item: Shown) -> tuple[str, str]:
        return item.failure.verdict, item.failure.key.question_type

    turns = interleave([items] * len(items) for items in of_models)
    chosen, uses = [], Counter[tuple[str, str]]()
    for items in turns[: max(MOST_FAILURES_PER_DOMAIN, len(of_models))]:
        item = min(items, key=lambda item: uses[kind(item)])
        items.remove(item)
        uses[kind(item)] += 1
        chosen.append(item)
    return chosen


def _rows_of_run(out: Path, keys: Sequence[Key]) -> Iterator[Row]:
    wanted = {key.question_id for key in keys}
    for record in read_records(out):
        if record["question_id"] in wanted:
            yield record | {"image": {"bytes": read_picture(out, record)}}


def _rows_of_source(source: Source, keys: Sequence[Key]) -> Iterator[Row]:
    tables = {key.question_id: (key.domain, split_of(key.level)) for key in keys}
    try:
        yield from _found_in(source.keys, tables, ("question_id", "steps"))
        yield from _found_in(source.public(), tables, ("question_id", "prompt", "image")) if keys else ()
    except GripError as error:
        log.warning("The report lacks some pictures: %s", error)


def _found_in(half: Half, tables: Mapping[str, tuple[str, str]], columns: Sequence[str]) -> Iterator[Row]:
    """Looks in the small configs first, and opens no table that it does not need."""
    wanted = dict(tables)

    def search(rows: Iterator[Row], table: tuple[str, str] | None = None) -> Iterator[Row]:
        due = {name for name, home in wanted.items() if table in (None, home)}
        while due and (row := next(rows, None)):
            if row["question_id"] in due:
                due.remove(row["question_id"])
                del wanted[row["question_id"]]
                yield row

    for name in SUBSETS:
        yield from search(half.subset_rows(name, None, columns))
    for table in sorted(set(wanted.values())):
        yield from search(half.rows(*table, columns), table)
