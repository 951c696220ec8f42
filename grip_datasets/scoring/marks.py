"""Grades each reply of a file against its key, keeping only what the summaries need."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from sys import intern
from typing import NamedTuple

from ..errors import InputError
from ..grading import grade_loaded
from ..records.facts import load_facts
from ..records.rows import SPLITS
from ..storage.sources import Source
from .reply_files import read_replies

MOST_FAILURES_PER_DOMAIN = 12
_LONGEST_SHOWN_REPLY = 3000


class Key(NamedTuple):
    question_id: str
    image_id: str
    domain: str
    family: str
    question_type: str
    level: int | None
    answer: str
    facts: str


class Mark(NamedTuple):
    key: Key
    verdict: str
    score: float
    confidence: float | None
    facts_right: tuple[bool, ...]
    stated: float | None  # the number that a reply gave, for counting error


class Failure(NamedTuple):
    key: Key
    verdict: str
    reply: str


@dataclass
class Marks:
    by_id: dict[str, Mark] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)


class Keys:
    """Keys by question id. A domain's keys are read when a reply first names it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._domains: dict[str, dict[str, Key]] = {}

    def find(self, question_id: str) -> Key:
        wanted = question_id.lower()
        domain = wanted.partition("-")[0]
        if domain not in self.source.keys.manifest.domains:
            raise LookupError(f"is not an id of any domain in {self.source.name}")
        if domain not in self._domains:
            rows = (row for split in SPLITS for row in self.source.keys.rows(domain, split, Key._fields))
            keys = (Key._make(intern(v) if isinstance(v, str) else v for v in row.values()) for row in rows)
            self._domains[domain] = {key.question_id.lower(): key for key in keys}
        if wanted not in self._domains[domain]:
            raise LookupError(
                f"is not in {self.source.name}, so it comes from another build or release (see --revision)"
            )
        return self._domains[domain][wanted]


def mark_replies(path: Path, keys: Keys) -> Marks:
    marks, failures = Marks(), Counter[str]()
    load = lru_cache(maxsize=8192)(load_facts)
    for place, question_id, reply in read_replies(path):
        try:
            key = keys.find(question_id)
        except LookupError as error:
            raise InputError(f"{path}, {place}: {question_id[:80]!r} {error}") from None
        if key.question_id in marks.by_id:
            raise InputError(f"{path}, {place}: {question_id} is a duplicate id; keep one reply for each question")
        facts = load(key.facts)
        result = grade_loaded(reply, facts)
        right = tuple(fact.verdict == "correct" for fact in result.facts)
        stated = result.facts[0].value if facts[0].type == "integer" else None
        marks.by_id[key.question_id] = Mark(key, result.verdict, result.score, result.confidence, right, stated)
        if result.verdict != "correct" and failures[key.domain] < MOST_FAILURES_PER_DOMAIN:
            failures[key.domain] += 1
            shown = reply if len(reply) <= _LONGEST_SHOWN_REPLY else f"[...] {reply[-_LONGEST_SHOWN_REPLY:]}"
            marks.failures.append(Failure(key, result.verdict, shown))
    if not marks.by_id:
        raise InputError(f"{path} holds no replies")
    return marks
