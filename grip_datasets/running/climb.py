"""Chooses each next question of a climb: the domain and rung that most cut the variance of the mean reach."""

from collections import Counter
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from ..scoring.belief import Belief, Pool

_REPLIES_PER_POOLING = 48  # in between, a reply informs its own domain alone
_LEAST_PRECISION_ADDED = 0.05
_LEAST_SHARE = 0.25  # of an even share, so that no domain is judged by the others alone


class _Outlook(NamedTuple):
    gains: dict[int, float]  # by rung
    variance: float
    estimate: float


class Climb:
    def __init__(self, baselines: Mapping[str, Mapping[int, float]]) -> None:
        """`baselines` has each domain's rungs, with the mean blind baseline of their questions."""
        self._baselines = baselines
        self._beliefs = {name: Belief(min(rungs), max(rungs)) for name, rungs in baselines.items()}
        self._answered, self._waiting = Counter[str](), {name: Counter[int]() for name in baselines}
        self._pool: Pool | None = None
        self._outlooks: dict[str, _Outlook] = {}

    def choose(self) -> tuple[str, int]:
        """A domain and a rung. Questions that are waiting for a reply, or never get one, make theirs less likely."""
        least = 1 + int(_LEAST_SHARE * self._answered.total() / len(self._beliefs))

        def worth(name: str) -> tuple[int, float]:
            outlook, waiting = self._outlook(name), self._waiting[name].total()
            owed = max(0, least - self._answered[name] - waiting)
            return owed, _discounted(max(outlook.gains.values()), outlook.variance, waiting)

        name = max(self._beliefs, key=worth)
        gains, variance, _ = self._outlook(name)
        rung = max(gains, key=lambda rung: _discounted(gains[rung], variance, self._waiting[name][rung]))
        self._waiting[name][rung] += 1
        return name, rung

    def record(self, name: str, rung: int, baseline: float, right: bool) -> None:
        self._beliefs[name].add(rung, baseline, right)
        self._answered[name] += 1
        self._waiting[name] -= Counter([rung])
        self._outlooks.pop(name, None)
        replies = self._answered.total()
        if replies % min(_REPLIES_PER_POOLING, 1 + replies // 4) == 0:
            self._pool, self._outlooks = None, {}

    def estimate(self) -> float:
        """The mean reach so far."""
        return fmean(self._outlook(name).estimate for name in self._beliefs)

    def _outlook(self, name: str) -> _Outlook:
        if name not in self._outlooks:
            self._pool = self._pool or Pool(self._beliefs)
            posterior = self._pool.posterior(name)
            gains = posterior.gains(self._baselines[name])
            self._outlooks[name] = _Outlook(gains, posterior.variance, posterior.estimate)
        return self._outlooks[name]


def _discounted(gain: float, variance: float, waiting: int) -> float:
    """Each reply that is on its way is taken to add as much precision as the next would."""
    return gain / (1 + waiting * max(gain / (variance + 1e-12), _LEAST_PRECISION_ADDED)) ** 2
