"""Finds facts that follow from another fact, and levels that repeat or follow from other levels."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, permutations

from ..records.facts import NUMERIC, Fact, Value, hashable
from ..records.rows import Row
from .findings import Finding

# "Always" cannot be shown from a sample, so the test is for agreement clearly above this rate.
_NEARLY_ALWAYS = 0.95
# A measured value seldom repeats, and a rate over a few repeats means nothing.
_LEAST_REPEATS = 10
_MOST_FROM_ONE_LEVEL = 0.80
_Case = tuple[Hashable, Hashable, Sequence[Fact]]  # a clue, the coarse answer and the key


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


def levels_that_follow(rows: Sequence[Row], keys: Sequence[Sequence[Fact]]) -> Iterator[Finding]:
    """Predict each level from one lower level's answer, and from them all.

    The other way round is no fault: the time on a clock holds its hour, and the hour is the easier question.
    """
    images: defaultdict[str, list[tuple[int, str, Sequence[Fact]]]] = defaultdict(list)
    for row, key in zip(rows, keys, strict=True):
        if row["level"]:
            images[row["image_id"]].append((row["level"], row["question_type"], key))
    cases: defaultdict[tuple[str, str, float], list[_Case]] = defaultdict(list)
    for asked in images.values():
        lower: dict[str, Hashable] = {}
        for _, question_type, key in sorted(asked, key=lambda question: question[0]):
            answer = _coarse(key)
            for known, clue in lower.items():
                cases[question_type, known, _MOST_FROM_ONE_LEVEL].append((clue, answer, key))
            if len(lower) > 1:
                cases[question_type, "the lower levels", _NEARLY_ALWAYS].append((tuple(lower.items()), answer, key))
            lower[question_type] = answer
    for (subject, known, limit), of_pair in cases.items():
        if len(outcomes := list(_predict(of_pair))) >= _LEAST_REPEATS:
            yield Finding("redundancy", subject, sum(outcomes), len(outcomes), limit, f"follows from {known}")


def _coarse(key: Sequence[Fact]) -> Hashable:
    """Measured values that lie within half a tolerance count as one, or they would never repeat."""

    def rounded(fact: Fact) -> float:
        step = 2.0 ** math.floor(math.log2(fact.tolerance / 2))
        return float(round(fact.value / step) * step)

    return tuple(rounded(fact) if fact.tolerance and fact.type in NUMERIC else hashable(fact.value) for fact in key)


def _predict(cases: Sequence[_Case]) -> Iterator[bool]:
    """Whenever a clue comes again, guess the answer that has gone with it most often so far."""
    tallies: Counter[tuple[Hashable, Hashable]] = Counter()
    leading: dict[Hashable, tuple[int, Sequence[Fact]]] = {}
    for clue, answer, key in cases:
        if clue in leading:
            yield all(fact.matches(guess.value) for fact, guess in zip(key, leading[clue][1], strict=True))
        tallies[pair := (clue, answer)] += 1
        if tallies[pair] >= leading.get(clue, (0, key))[0]:
            leading[clue] = tallies[pair], key
