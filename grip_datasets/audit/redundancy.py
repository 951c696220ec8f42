"""Finds facts that follow from another fact, and levels that repeat another level."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, permutations

from ..records.facts import Fact, Value, hashable
from ..records.rows import Row
from .findings import Finding

# "Always" cannot be shown from a sample, so the test is for agreement clearly above this rate.
_NEARLY_ALWAYS = 0.95
# A measured value seldom repeats, and a rate over a few repeats means nothing.
_LEAST_REPEATS = 10


def facts_that_follow(question_type: str, keys: Sequence[Sequence[Fact]]) -> Iterator[Finding]:
    """Predict each fact from the last row in which another fact had the same value."""
    for known, wanted in permutations(range(len(keys[0])), 2):
        seen: dict[Hashable, Value] = {}
        outcomes = []
        for key in keys:
            clue = hashable(key[known].value)
            if clue in seen:
                outcomes.append(key[wanted].matches(seen[clue]))
            seen[clue] = key[wanted].value
        subject = f"{question_type}.{keys[0][wanted].name}"
        method = f"follows from {keys[0][known].name}"
        if len(outcomes) >= _LEAST_REPEATS:
            yield Finding("redundancy", subject, sum(outcomes), len(outcomes), _NEARLY_ALWAYS, method)


def levels_that_agree(rows: Sequence[Row], keys: Sequence[Sequence[Fact]]) -> Iterator[Finding]:
    answers: defaultdict[str, list[tuple[str, list[Hashable]]]] = defaultdict(list)
    for row, key in zip(rows, keys, strict=True):
        if row["level"]:
            answers[row["image_id"]].append((row["question_type"], [hashable(fact.value) for fact in key]))
    outcomes: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for of_image in answers.values():
        for (first, a), (second, b) in combinations(of_image, 2):
            outcomes[first, second].append(a == b)
    for (first, second), agreed in outcomes.items():
        yield Finding("redundancy", second, sum(agreed), len(agreed), _NEARLY_ALWAYS, f"agrees with {first}")
