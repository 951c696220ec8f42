"""Evens out answers that some scenes cannot give."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from grip_datasets.generation import Stream, require

T = TypeVar("T")


def weight_of(answer: int, weights: Sequence[float]) -> float:
    """The weights are for the answers from 0 up, and the last serves all higher ones."""
    return weights[min(answer, len(weights) - 1)]


def by_weighted_answer(rng: Stream, candidates: Iterable[T], answer: Callable[[T], int], weights: Sequence[float]) -> T:
    """As `Stream.by_answer`, with a weight for each answer."""
    groups: dict[int, list[T]] = {}
    for candidate in candidates:
        groups.setdefault(answer(candidate), []).append(candidate)
    odds = [weight_of(value, weights) for value in groups]
    require(any(odds), "nothing_to_ask")
    (group,) = rng.choices(list(groups.values()), odds)
    return rng.choice(group)
