"""Chooses each next question of a climb: the domain and rung that most cut the variance of the mean reach."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from ..scoring.belief import Belief, Pool

_REPLIES_PER_POOLING = 32  # in between, a reply informs its own domain alone


class _Outlook(NamedTuple):
    rung: int  # the most telling
    gain: float
    variance: float
    estimate: float


class Climb:
    def __init__(self, baselines: Mapping[str, Mapping[int, float]]) -> None:
        """`baselines` has each domain's rungs, with the mean blind baseline of their questions."""
        self._baselines = baselines
        self._beliefs = {name: Belief(min(rungs), max(rungs)) for name, rungs in baselines.items()}
        self._answered, self._waiting = Counter[str](), Counter[str]()
        self._pool: Pool | None = None
        self._outlooks: dict[str, _Outlook] = {}

    def choose(self) -> tuple[str, int]:
        """A domain and a rung. A question that never gets a reply makes its domain less and less likely."""
        name = max(self._beliefs, key=self._worth)
        self._waiting[name] += 1
        return name, self._outlook(name).rung

    def record(self, name: str, rung: int, baseline: float, right: bool) -> None:
        self._beliefs[name].add(rung, baseline, right)
        self._answered[name] += 1
        self._waiting[name] = max(0, self._waiting[name] - 1)
        self._outlooks.pop(name, None)
        replies = self._answered.total()
        if replies % min(_REPLIES_PER_POOLING, 1 + replies // 4) == 0:
            self._pool, self._outlooks = None, {}

    def estimate(self) -> float:
        """The mean reach so far."""
        return fmean(self._outlook(name).estimate for name in self._beliefs)

    def _worth(self, name: str) -> tuple[bool, float]:
        """Every domain is asked before any is asked again."""
        _, gain, variance, _ = self._outlook(name)
        # Each reply that is on its way is taken to add as much precision as the next would.
        discount = (1 + self._waiting[name] * max(gain / (variance + 1e-12), 0.1)) ** 2
        return not self._answered[name] + self._waiting[name], gain / discount

    def _outlook(self, name: str) -> _Outlook:
        if name not in self._outlooks:
            self._pool = self._pool or Pool(self._beliefs)
            posterior = self._pool.posterior(name)
            gain, rung = max((posterior.gain(*pair), pair[0]) for pair in self._baselines[name].items())
            self._outlooks[name] = _Outlook(rung, gain, posterior.variance, posterior.estimate)
        return self._outlooks[name]
