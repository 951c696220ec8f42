"""Where a run's questions come from: a climb makes them as it goes, and a fixed config lists them."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import Protocol

from ..audit.readers import find_disputes_in, inspect_picture
from ..errors import GripError
from ..generation.items import Recipe, make_item
from ..generation.registry import builder
from ..generation.solving import describe
from ..grading import grade
from ..records.rows import Row, index_of
from ..records.rungs import counts_toward_reach
from ..scoring.scope import DomainScope, Scope
from ..storage.runs import DESCRIPTION, PICTURE
from .climb import Climb
from .models import Question

Task = Callable[[], Question]
_ATTEMPTS = 5  # a reader that disputes so many pictures in a row is broken


class Questions(Protocol):
    due: int  # how many requests are still to be sent

    def next_task(self) -> Task:
        """What makes the next question. It may run in another process."""

    def record(self, record: Row) -> None: ...

    def progress(self) -> str: ...


@dataclass(frozen=True)
class FreshQuestion:
    """Makes one proved question of levels 3 to 5 about a new picture."""

    seed: int
    domain: str
    rung: int
    index: int
    shown: str = PICTURE

    def __call__(self) -> Question:
        for attempt in range(_ATTEMPTS):
            item = make_item(Recipe(self.domain, self.seed, str(self.rung), f"run-{attempt}"), self.index)
            levels = sum(row["level"] is not None for row in item.rows)
            rows = [row for row in item.rows if counts_toward_reach(row["level"], levels)]
            row = rows[(self.index + zlib.crc32(f"{self.seed} {self.domain} {self.rung}".encode())) % len(rows)]
            description, disputes = None, inspect_picture(item.picture, [row], item.scene, None).disputes
            if self.shown == DESCRIPTION and not disputes:
                description = describe({"domain": self.domain, "image": item.picture})
                disputes = find_disputes_in(description, [row])
            if not disputes:
                return Question(row, item.picture, description)
        raise GripError(f"{self.domain}: the reader disputes {_ATTEMPTS} pictures in a row ({disputes[0]})")


class Climbs:
    """One climb with pictures, and in a diagnosis a second with descriptions. They share the requests evenly."""

    def __init__(
        self, seed: int, scope: Scope, domains: Mapping[str, Sequence[str]], records: Iterable[Row], requests: int
    ) -> None:
        """`domains` has those of each way of showing a question."""
        self._seed, self._scope = seed, scope
        self._climbs = {shown: Climb({n: _blind_by_rung(n, scope[n]) for n in of}) for shown, of in domains.items()}
        self._next_index, self._chosen = Counter[tuple[str, str, int]](), Counter[str]()
        for record in records:
            place = record["shown"], record["domain"], record["rung"]
            self._next_index[place] = max(self._next_index[place], index_of(record["image_id"]) + 1)
            self._chosen[record["shown"]] += record["reply"] is not None
            self.record(record)
        self.due = max(0, requests - self._chosen.total())

    def next_task(self) -> Task:
        shown = min(self._climbs, key=self._chosen.__getitem__)
        domain, rung = self._climbs[shown].choose()
        self._chosen[shown] += 1
        self._next_index[shown, domain, rung] += 1
        return FreshQuestion(self._seed, domain, rung, self._next_index[shown, domain, rung] - 1, shown)

    def record(self, record: Row) -> None:
        if record["reply"] is not None and record["shown"] in self._climbs:
            domain, rung = record["domain"], record["rung"]
            baseline = self._scope[domain].baselines[rung].get(record["question_type"], 0)
            is_right = grade(record["reply"], record["facts"]).verdict == "correct"
            self._climbs[record["shown"]].record(domain, rung, baseline, is_right)

    def progress(self) -> str:
        return f"mean reach {self._climbs[PICTURE].estimate():.2f}"


def _blind_by_rung(name: str, domain: DomainScope) -> dict[int, float]:
    asked = [t.name for t in builder(name).templates if counts_toward_reach(t.level, domain.levels)]
    rates = {rung: domain.baselines[rung] for rung in domain.rungs}
    return {rung: fmean([of[kind] for kind in asked if kind in of] or [0]) for rung, of in rates.items()}


class Listed:
    """The rows of a config that have no reply yet."""

    def __init__(self, rows: Sequence[Row], records: Iterable[Row]) -> None:
        answered = {record["question_id"] for record in records if record["reply"] is not None}
        self.rows = [row for row in rows if row["question_id"] not in answered]
        self.due = len(self.rows)
        self._waiting: Iterator[Row] = iter(self.rows)

    def next_task(self) -> Task:
        row = next(self._waiting)
        return partial(Question, {name: value for name, value in row.items() if name != "image"}, row["image"]["bytes"])

    def record(self, record: Row) -> None:
        """The order is fixed, whatever the replies."""

    def progress(self) -> str:
        return ""
