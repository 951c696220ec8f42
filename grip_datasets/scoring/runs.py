"""Turns a run folder's records into marks and counts of tokens."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..records.rows import Row
from ..storage.runs import REPLIES, RUN, Run
from .keys import Key
from .marks import Marks, mark_keyed
from .reply_files import Reply
from .scope import DomainScope, Scope
from .shapes import Tokens, Usage


def replies_of(records: Iterable[Row]) -> Iterator[Reply]:
    for record in records:
        text, cut_off = record["reply"], record.get("finish_reason") == "length"
        yield Reply(record["question_id"], record["question_id"], text, text is None, cut_off)


def mark_records(out: Path, records: Sequence[Row]) -> Marks:
    """Of records that hold their keys."""
    try:
        keys = [Key._make(record[name] for name in Key._fields) for record in records]
    except KeyError as missing:
        raise InputError(f"{out / REPLIES} is damaged: a line has no {missing}") from None
    return mark_keyed(out / REPLIES, zip(replies_of(records), keys, strict=True))


def scope_of_run(out: Path, run: Run) -> Scope:
    def by_rung(values: Mapping[Any, Any]) -> dict[Any, Any]:
        return {int(rung): value for rung, value in values.items()}

    try:
        stored = {name: DomainScope(**held) for name, held in run.scope.items()}
        return {n: replace(of, baselines=by_rung(of.baselines), loads=by_rung(of.loads)) for n, of in stored.items()}
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{out / RUN} is damaged ({type(error).__name__}: {error})") from None


def usage_of(records: Sequence[Row]) -> Usage:
    """As the server reported them. A model that is a function reports none."""
    answered = [record for record in records if record["reply"] is not None]

    def tokens(of: Sequence[Row]) -> Tokens:
        return {
            "replies": len(of),
            "input": sum(record.get("input_tokens") or 0 for record in of),
            "output": sum(record.get("output_tokens") or 0 for record in of),
            "truncated": sum(record.get("finish_reason") == "length" for record in of),
        }

    rungs = sorted({record["rung"] for record in answered})
    return {**tokens(answered), "by_rung": {str(at): tokens([r for r in answered if r["rung"] == at]) for at in rungs}}
