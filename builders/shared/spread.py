"""Draws from a table of feasible cases, so that several answers are spread evenly at once."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

import numpy as np

from grip_datasets.generation import Stream

Case = TypeVar("Case")

_ROUNDS = 60
_TOTAL = 10**9  # whole-number weights, so that rounding on another machine cannot change a draw


class Spread(Generic[Case]):
    """Each limit pairs a property of a case with the largest share of draws that one value of it should take.

    The weights come from iterative proportional fitting. Limits that cannot all be met end in a compromise.
    """

    def __init__(self, cases: Iterable[Case], *limits: tuple[Callable[[Case], Hashable], float]) -> None:
        self._cases = list(cases)
        columns = []
        for value_of, most in limits:
            numbers: dict[Hashable, int] = {}
            groups = np.array([numbers.setdefault(value_of(case), len(numbers)) for case in self._cases])
            columns.append((groups, most))
        weights = np.full(len(self._cases), 1 / len(self._cases))
        for groups, most in columns * _ROUNDS:
            weights *= np.minimum(1, most / np.bincount(groups, weights))[groups]
            weights /= weights.sum()
        self._running = np.rint(weights * _TOTAL).cumsum().tolist()

    def draw(self, rng: Stream) -> Case:
        return rng.choices(self._cases, cum_weights=self._running)[0]
