"""Grades each reply of a file against its key, keeping only what the summaries need."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..errors import InputError
from ..grading import grade_loaded
from ..records.facts import load_facts
from ..storage.layout import DEV
from .keys import Key, Keys
from .reply_files import Reply, Sitting

MOST_FAILURES_PER_DOMAIN = 12
_LONGEST_SHOWN_REPLY = 3000
_load_facts = lru_cache(maxsize=8192)(load_facts)

Member = TypeVar("Member")


class Mark(NamedTuple):
    """The grade of a question's first sample, which carries any others."""

    key: Key
    verdict: str
    score: float
    confidence: float | None
    facts_right: tuple[bool, ...]
    stated: float | None  # the number that a reply gave, for counting error
    sitting: Sitting | None = None  # of a person
    others: "list[Mark] | tuple[()]" = ()

    @property
    def samples(self) -> "list[Mark]":
        return [self, *self.others]

    def share(self, verdict: str = "correct") -> float:
        """Of its samples."""
        if not self.others:
            return float(self.verdict == verdict)
        return sum(sample.verdict == verdict for sample in self.samples) / (len(self.others) + 1)


class Failure(NamedTuple):
    key: Key
    verdict: str
    reply: str


@dataclass
class Marks:
    by_id: dict[str, Mark] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)  # a sample
    failed: Counter[str] = field(default_factory=Counter)  # replies that are not right, by domain
    config: str = "all"
    # not_asked, failed_requests (a part of it), empty, truncated and outside_config
    counts: Counter[str] = field(default_factory=Counter)


def interleave(groups: Iterable[Iterable[Member]]) -> list[Member]:
    """The first of each group, then the second of each, and so on."""
    return [member for turn in zip_longest(*groups) for member in turn if member is not None]


class _FailureSample:
    """Keeps a few failures of every kind, since a file's first ones may all be of one."""

    def __init__(self) -> None:
        self._counts = Counter[tuple[str, bool, str]]()
        self._kept = defaultdict[tuple[str, bool, str], dict[str, Failure]](dict)

    def add(self, key: Key, verdict: str, reply: str) -> None:
        kind = key.domain, verdict == "unparsed", key.question_type
        self._counts[kind] += 1
        if len(self._kept[kind]) < MOST_FAILURES_PER_DOMAIN:
            shown = reply if len(reply) <= _LONGEST_SHOWN_REPLY else f"[...] {reply[-_LONGEST_SHOWN_REPLY:]}"
            self._kept[kind].setdefault(key.question_id, Failure(key, verdict, shown))

    def chosen(self) -> list[Failure]:
        """In each domain, wrong and unparsed take turns, and within each the question types do, most failed first."""
        domains = defaultdict[str, tuple[list[Iterable[Failure]], list[Iterable[Failure]]]](lambda: ([], []))
        for kind, _ in self._counts.most_common():
            domain, unparsed, _type = kind
            domains[domain][unparsed].append(self._kept[kind].values())
        in_order = (interleave(interleave(types) for types in domains[name]) for name in sorted(domains))
        return [failure for failures in in_order for failure in failures[:MOST_FAILURES_PER_DOMAIN]]


def mark_replies(path: Path, replies: Iterable[Reply], keys: Keys, config: str | None = None) -> Marks:
    """With a `config`, replies to other questions are counted and passed over. `path` is for the errors."""
    only, outside = keys.of_config(config) if config else None, Counter[str]()

    def keyed() -> Iterator[tuple[Reply, Key]]:
        for reply in replies:
            if only and reply.question_id.lower() not in only:
                outside["outside_config"] += 1
                continue
            try:
                yield reply, keys.find(reply.question_id)
            except LookupError as error:
                raise InputError(f"{path}, {reply.place}: {reply.question_id[:80]!r} {error}") from None

    marks = mark_keyed(path, keyed())
    if not marks.by_id:
        raise InputError(f"{path} holds no replies{f' to {config}' if config else ''}")
    marks.counts += outside
    marks.config = config or _config_of(path, marks, keys)
    return marks


def mark_keyed(path: Path, replies: Iterable[tuple[Reply, Key]]) -> Marks:
    marks, failures, unasked = Marks(), _FailureSample(), dict[str, bool]()
    for reply, key in replies:
        if reply.text is None:
            unasked[key.question_id] = reply.failed
            continue
        mark = _mark(path, reply, key)
        marks.counts.update(
            name for name, holds in (("empty", not reply.text.strip()), ("truncated", reply.cut_off)) if holds
        )
        _add_sample(marks, mark)
        if mark.verdict != "correct":
            failures.add(key, mark.verdict, reply.text)
            marks.failed[key.domain] += 1
    never = [failed for question_id, failed in unasked.items() if question_id not in marks.by_id]
    marks.counts.update(not_asked=len(never), failed_requests=sum(never))
    marks.failures = failures.chosen()
    return marks


def _mark(path: Path, reply: Reply, key: Key) -> Mark:
    facts = _load_facts(key.facts)
    if reply.listed and len(facts) == 1 and facts[0].type not in ("set", "ordering", "point"):
        raise InputError(f"{path}, {reply.place}: the reply is a list; give each sample a row of its own")
    try:
        result = grade_loaded(reply.fields or reply.text, facts)
    except InputError as error:
        raise InputError(f"{path}, {reply.place}: {error}") from None
    right = tuple(fact.verdict == "correct" for fact in result.facts)
    stated = result.facts[0].value if facts[0].type == "integer" else None
    return Mark(key, result.verdict, result.score, result.confidence, right, stated, reply.sitting)


def _add_sample(marks: Marks, mark: Mark) -> None:
    first = marks.by_id.setdefault(mark.key.question_id, mark)
    if first is not mark:
        others = first.others or []
        others.append(mark)
        marks.by_id[mark.key.question_id] = first._replace(others=others)


def _config_of(path: Path, marks: Marks, keys: Keys) -> str:
    """The smallest config that holds every question answered."""
    domains = {mark.key.domain for mark in marks.by_id.values()}
    for name, subset in keys.subsets.items():
        inside = sum(question_id.lower() in subset for question_id in marks.by_id)
        if inside == len(marks.by_id):
            return name
        if inside and name == DEV:
            raise InputError(f"{path} mixes replies to {DEV} and to held-out rows; choose with --config")
    return domains.pop() if len(domains) == 1 else "all"
