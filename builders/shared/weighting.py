"""Evens out answers that some scenes cannot give."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from grip_datasets.generation import Stream, require

T = TypeVar("T")


def by_weighted_answer(rng: Stream, candidates: Iterable[T], answer: Callable[[T], int], weights: Sequence[float]) -> T:
    """As `Stream.by_answer`, with a weight for each answer from 0 up. The last weight serves all higher answers."""
    groups: dict[int, list[T]] = {}
    for candidate in candidates:
        groups.setdefault(answer(candidate), []).append(candidate)
    odds = [weights[min(value, len(weights) - 1)] for value in groups]
    require(any(odds), "nothing_to_ask")
    (group,) = rng.choices(list(groups.values()), odds)
    return rng.choice(group)
