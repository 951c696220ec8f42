"""Grades a reply against a key. Pure, thread-safe, and linear in the length of the reply.

1. `markup` and `turns` drop the reasoning, and all else that is not the model's reply.
2. `markers` and `statements` find the stated answer.
3. `mentions`, `quantities`, `english`, `values` and `evidence` read it as its type.

Only the first two see the whole reply. The third gets a bounded number of statements of bounded length.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..records.facts import Fact, Value, load_facts
from ..records.messages import reply_text
from .statements import find_answers

Verdict = Literal["correct", "wrong", "unparsed"]


@dataclass(frozen=True)
class FactGrade:
    name: str
    verdict: Verdict
    value: Value  # what the reply stated, or None


@dataclass(frozen=True)
class Grade:
    verdict: Verdict  # correct when every fact is right, and unparsed when none was stated
    score: float  # the share of facts that are right
    facts: tuple[FactGrade, ...]
    confidence: float | None


def grade(reply: object, facts: str | Sequence[Mapping[str, Any]]) -> Grade:
    """Grade a model's reply. `facts` is the key's column, as JSON text or as the list it holds."""
    return grade_loaded(reply, load_facts(facts))


def grade_loaded(reply: object, key: Sequence[Fact]) -> Grade:
    values, confidence = find_answers(reply_text(reply, [fact.name for fact in key]), key)
    results = tuple(
        FactGrade(fact.name, "unparsed" if value is None else "correct" if fact.matches(value) else "wrong", value)
        for fact, value in zip(key, values, strict=True)
    )
    verdicts = [result.verdict for result in results]
    verdict = verdicts[0] if len(set(verdicts)) == 1 else "wrong"
    return Grade(verdict, verdicts.count("correct") / len(key), results, confidence)
