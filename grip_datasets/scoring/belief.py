"""The estimator of reach: a posterior on a grid, for scores, climbs and curricula alike.

At rung r, with b the blind baseline there, a model is right with probability

    (1 - slip) * (floor + (1 - floor) / (1 + exp(slope * (r - reach)))),  where floor = guessing * b.

A model's domains share a prior, whose place, spread and traits are themselves inferred from all of them.
"""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, ndtr

Floats = NDArray[np.float64]

STEP = 0.1
REACHES: Floats = np.arange(-30, 140) * STEP + STEP / 2  # the middles of cells, so that a ladder ends on an edge
BEYOND = 0.5  # a ladder ends this far past its lowest and highest rungs
_EDGES = np.append(REACHES - STEP / 2, REACHES[-1] + STEP / 2)
_SHARES = (np.arange(400) + 0.5) / 400  # at which a distribution is given as equally likely values

_SLOPES = np.array([0.45, 0.7, 1.0, 1.35, 1.8, 2.6, 4.0, 8.0])  # from a fall over the ladder to one within a rung
_SLIPS = np.array([0.0, 0.02, 0.05, 0.08, 0.11, 0.15, 0.2, 0.25])
_GUESSING = np.array([0.0, 0.35, 0.7, 1.0])  # 0 gives up, and 1 guesses as well as the blind guesser
_SLIP, _GUESS = (axis.ravel() for axis in np.meshgrid(_SLIPS, _GUESSING, indexing="ij"))
_FLOOR = (1 - _SLIP) * _GUESS  # as a share of the baseline; a slip spoils a lucky guess too
_FLUKE = 0.002  # no reply is impossible
_MOST_BASELINE = 0.6  # no question that passes validation has a higher one
_SHARE_OF_TOTAL = 0.15  # of a gain; going by the total alone would leave single domains vague
_OUTLIERS = 0.03  # the share of domains that are nothing like the model's others


@lru_cache(maxsize=16)
def _skill(rung: int) -> Floats:
    """For each reach and slope."""
    return np.asarray(_FLUKE + (1 - 2 * _FLUKE) * expit(_SLOPES * (REACHES[:, None] - rung)))


def _chance_right(rung: int, baseline: float) -> Floats:
    """For each reach and each set of traits: a slope, a slip rate and a way of guessing."""
    floor = _FLOOR * min(baseline, _MOST_BASELINE)
    return np.reshape(floor + (1 - _SLIP - floor) * _skill(rung)[..., None], (len(REACHES), -1))


def _kernels(values: Floats, centres: Iterable[float], width: float) -> Floats:
    bumps = np.exp(-0.5 * ((values - np.array([*centres])[:, None]) / width) ** 2)
    return np.asarray((1 - _OUTLIERS) * bumps / bumps.sum(axis=1, keepdims=True) + _OUTLIERS / len(values))


@cache
def _priors() -> tuple[Floats, Floats, Floats]:
    """The priors that a model's domains may share: rows over reach, rows over traits, and the odds of the latter."""
    places = np.arange(-2, 13.1, 0.25)
    of_reach = np.vstack([_kernels(REACHES, places, spread) for spread in (0.6, 1.0, 1.5, 2.3, 4.0)])
    slopes = _kernels(np.log(_SLOPES), np.log([0.8, 1.3, 2.1, 4.5]), 0.3)
    slips, slip_odds = _kernels(_SLIPS, [0, 0.04, 0.1, 0.18], 0.015), [3, 2, 5, 1]
    guessing, guessing_odds = _kernels(_GUESSING, [0, 0.52, 1], 0.12), [4, 1, 15]
    odds = np.kron(np.ones(len(slopes)), np.kron(slip_odds, guessing_odds))
    return of_reach, np.kron(np.kron(slopes, slips), guessing), odds


class Belief:
    """What the replies in one domain say."""

    def __init__(self, lowest: int, highest: int) -> None:
        self.ends = lowest - BEYOND, highest + BEYOND
        self.held: Floats = np.clip(REACHES, *self.ends)
        self._log_likelihood = np.zeros((len(REACHES), len(_SLOPES) * len(_SLIP)))
        self._fit: _Fit | None = None

    def add(self, rung: int, baseline: float, right: float, asked: float = 1) -> None:
        """`right` of `asked` questions. Neither needs to be whole."""
        chance = _chance_right(rung, baseline)
        if right:
            self._log_likelihood += right * np.log(chance)
        if asked - right:
            self._log_likelihood += (asked - right) * np.log(1 - chance)
        self._fit = None

    @property
    def fit(self) -> "_Fit":
        self._fit = self._fit or _Fit(self._log_likelihood, self.held)
        return self._fit


class _Fit:
    """A domain's likelihood, and what follows from it under each shared prior."""

    def __init__(self, log_likelihood: Floats, held: Floats) -> None:
        # The lower bound keeps the arithmetic out of subnormal numbers, which are slow.
        self.likelihood: Floats = np.exp(np.maximum(log_likelihood - log_likelihood.max(), -200))
        self._held = held

    @cached_property
    def moments(self) -> tuple[Floats, Floats, Floats]:
        """The evidence for each prior, and the mean and variance of held reach under it."""
        of_reach, of_traits, _ = _priors()
        by_reach = self.likelihood @ of_traits.T
        evidence, first, second = (of_reach @ (by_reach * self._held[:, None] ** power) for power in range(3))
        return evidence, first / evidence, second / evidence - (first / evidence) ** 2


class Posterior:
    """Of one domain."""

    def __init__(self, belief: Belief, prior: Floats, pull: Floats) -> None:
        """`pull` is the prior times how far the other domains' total reach would then lie from its mean."""
        self.ends, joint = belief.ends, prior * belief.fit.likelihood
        self._parts = _parts(joint) / joint.sum()
        self._mass = self._parts[0].sum(axis=1)
        away = belief.held - self._mass @ belief.held
        self.variance = float(self._mass @ away**2)
        self._own, self._others = self._parts * away[:, None], _parts(pull * belief.fit.likelihood) / joint.sum()

    @property
    def estimate(self) -> float:
        """The median, held within the ends."""
        return float(np.clip(self.quantile(0.5), *self.ends))

    def quantile(self, share: float) -> float:
        return float(np.interp(share, np.append(0, self._mass.cumsum()), _EDGES))

    def values(self) -> Floats:
        """The distribution of held reach, as equally likely values."""
        return np.asarray(np.clip(np.interp(_SHARES, np.append(0, self._mass.cumsum()), _EDGES), *self.ends))

    def accuracy(self, rung: int, baseline: float) -> float:
        return float(_weighed_by_chance(self._parts, {rung: baseline})[0])

    def gains(self, baselines: Mapping[int, float]) -> dict[int, float]:
        """By how much one more reply at each rung is expected to cut the variance of this reach and of the total."""
        right = _weighed_by_chance(self._parts, baselines)
        own, others = (
            _weighed_by_chance(parts, baselines) - right * parts[0].sum() for parts in (self._own, self._others)
        )
        gains = ((1 - _SHARE_OF_TOTAL) * own**2 + _SHARE_OF_TOTAL * (own + others) ** 2) / (right * (1 - right))
        return dict(zip(baselines, gains.tolist(), strict=True))


def _parts(weights: Floats) -> Floats:
    """Sums by reach and slope: of the weights, and of their products with the ceiling and with the floor."""
    factors = np.column_stack([np.ones(len(_SLIP)), 1 - _SLIP, _FLOOR])
    return np.reshape((weights.reshape(-1, len(_SLIP)) @ factors).T, (3, len(REACHES), len(_SLOPES)))


def _weighed_by_chance(parts: Floats, baselines: Mapping[int, float]) -> Floats:
    """At each rung."""
    ceiling, guessing = parts[1:].reshape(2, -1) @ np.array([_skill(rung).ravel() for rung in baselines]).T
    return np.asarray(ceiling + np.minimum([*baselines.values()], _MOST_BASELINE) * (parts[2].sum() - guessing))


class Pool:
    """The beliefs about one model's domains, each informed by the others."""

    def __init__(self, beliefs: Mapping[str, Belief]) -> None:
        self._beliefs = beliefs
        self._moments = {name: belief.fit.moments for name, belief in beliefs.items()}
        log_weights = np.log(_priors()[2]) + sum(np.log(evidence) for evidence, _, _ in self._moments.values())
        weights = np.exp(np.maximum(log_weights - log_weights.max(), -200))
        self._weights: Floats = weights / weights.sum()
        self._total: Floats = np.sum([mean for _, mean, _ in self._moments.values()], axis=0)
        self._own_priors: dict[str, list[Floats]] = {}

    def posterior(self, name: str) -> Posterior:
        """From all of the domain's own replies, also those added since the pool was formed."""
        if name not in self._own_priors:
            (of_reach, of_traits, _), (evidence, mean, _) = _priors(), self._moments[name]
            others = self._total - mean
            factors = (1, others - np.vdot(self._weights, others))
            self._own_priors[name] = [of_reach.T @ (self._weights / evidence * by) @ of_traits for by in factors]
        return Posterior(self._beliefs[name], *self._own_priors[name])

    def mean(self) -> Floats:
        """The distribution of the mean over domains of held reach, as equally likely values."""
        if len(self._beliefs) == 1:
            return self.posterior(*self._beliefs).values()
        # Under any one prior the domains are independent, and their sum is close to normal.
        variance = np.sum([variance for _, _, variance in self._moments.values()], axis=0)
        likely, count = self._weights > 1e-4 * self._weights.max(), len(self._beliefs)
        centres, spreads = self._total[likely] / count, np.sqrt(np.maximum(variance[likely], 1e-8)) / count
        values = np.linspace((centres - 4 * spreads).min(), (centres + 4 * spreads).max(), 200)
        below = ndtr((values[:, None] - centres) / spreads) @ self._weights[likely] / self._weights[likely].sum()
        low, high = np.mean([belief.ends for belief in self._beliefs.values()], axis=0)
        return np.asarray(np.clip(np.interp(_SHARES, below, values), low, high))
