"""Reach as a summary states it: one rule past a ladder's ends, with the load at that rung and the mean over domains."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ..records.rungs import counts_toward_reach
from .belief import Belief, Floats, Pool, Posterior
from .marks import Mark
from .scope import DomainScope, Scope, baseline_of
from .shapes import Difference, MeanReach, Reach, RungResult

TAILS = (0.025, 0.975)


class Trial(NamedTuple):
    rung: int
    right: float  # the share of its samples
    baseline: float
    image_id: str
    load: int | None = None


class Estimate(NamedTuple):
    rung: float  # held within the ladder's ends
    values: Floats  # its distribution, as equally likely values


@dataclass(frozen=True)
class Reaches:
    """Of one model."""

    by_domain: dict[str, Reach]
    mean: MeanReach | None
    estimates: dict[str, Estimate]
    estimate_of_mean: Estimate | None


def trials_of(marks: Iterable[Mark], scope: Scope) -> dict[str, list[Trial]]:
    trials: dict[str, list[Trial]] = {}
    for mark in marks:
        if (key := mark.key).rung and counts_toward_reach(key.level, scope[key.domain].levels):
            trial = Trial(key.rung, mark.share(), baseline_of(key, scope) or 0, key.image_id, key.load)
            trials.setdefault(key.domain, []).append(trial)
    return dict(sorted(trials.items()))


def estimate_reaches(trials: Mapping[str, Sequence[Trial]], scope: Scope, *, climbed: bool = False) -> Reaches:
    """A climb could ask at any rung, so it has the whole ladder. Other replies have the rungs that they answer."""
    answered = {name: {trial.rung for trial in of_domain} for name, of_domain in trials.items()}
    ladders = {name: scope[name].rungs if climbed else rungs for name, rungs in answered.items()}
    beliefs = {name: _belief(trials[name], min(rungs), max(rungs)) for name, rungs in ladders.items() if len(rungs) > 1}
    if not beliefs:
        return Reaches({}, None, {}, None)
    pool = Pool(beliefs)
    posteriors = {name: pool.posterior(name) for name in beliefs}
    estimates = {name: Estimate(posterior.estimate, posterior.values()) for name, posterior in posteriors.items()}
    mean = Estimate(fmean(estimate.rung for estimate in estimates.values()), pool.mean())
    stated: MeanReach = {
        "rung": round(mean.rung, 2),
        "interval": _interval_round(mean),
        "ceiling": round(fmean(belief.ends[1] for belief in beliefs.values()), 2),
    }
    return Reaches({n: _state(p, trials[n], scope[n]) for n, p in posteriors.items()}, stated, estimates, mean)


def gap_between(first: Estimate, second: Estimate) -> Difference:
    """The two come from replies of their own, so they are independent."""
    gap = Estimate(first.rung - second.rung, np.subtract.outer(first.values, second.values).ravel())
    low, high = _interval_round(gap)
    return {"difference": round(gap.rung, 2) + 0.0, "interval": [low, high], "told_apart": low > 0 or high < 0}


def _interval_round(estimate: Estimate) -> list[float]:
    """A mean of medians can lie just outside the middle 95%, when every domain is at an end of its ladder."""
    low, high = np.quantile(estimate.values, TAILS).tolist()
    return [round(min(low, estimate.rung), 2) + 0.0, round(max(high, estimate.rung), 2) + 0.0]


def _belief(trials: Sequence[Trial], lowest: int, highest: int) -> Belief:
    kinds, kind = np.unique([(trial.rung, trial.baseline) for trial in trials], axis=0, return_inverse=True)
    outcomes = np.array([trial.right for trial in trials])
    asked, right = np.bincount(kind), np.bincount(kind, outcomes)
    # The answers about one picture move together, so they count for less than their number.
    residuals = outcomes - (right / asked)[kind]
    by_picture = np.bincount(np.unique([trial.image_id for trial in trials], return_inverse=True)[1], residuals)
    design_effect = max(1.0, float(by_picture @ by_picture) / max(float(residuals @ residuals), 1e-12))
    belief = Belief(lowest, highest)
    for (rung, baseline), hits, count in zip(kinds, right, asked, strict=True):
        belief.add(int(rung), baseline, hits / design_effect, count / design_effect)
    return belief


def _state(posterior: Posterior, trials: Sequence[Trial], domain: DomainScope) -> Reach:
    """Past an end of the ladder nothing was measured, so a figure there is given in words, or left open."""
    bottom, top = posterior.ends
    rungs = range(round(bottom + 0.5), round(top + 0.5))
    low, middle, high = (round(posterior.quantile(share), 2) for share in (TAILS[0], 0.5, TAILS[1]))
    rung: float | str = middle
    if middle >= top:
        rung = "above the top" if rungs[-1] == max(domain.rungs) else f"above {rungs[-1]}"
    elif middle <= bottom:
        rung = f"below {rungs[0]}"
    interval = [None if low <= bottom else min(low, top), None if high >= top else max(high, bottom)]
    by_rung = [_at_rung(posterior, [t for t in trials if t.rung == at]) for at in sorted({t.rung for t in trials})]
    loads = domain.loads or {row["rung"]: row["load"] for row in by_rung}

    def load_at(at: float | str | None) -> float | None:
        if not isinstance(at, float) or min(loads.values()) <= 0:
            return None
        rising = np.maximum.accumulate(np.log(list(loads.values())))  # a small sample's loads can dip
        return round(float(np.exp(np.interp(at, list(loads), rising))), 1)

    blind = np.interp(rungs, [row["rung"] for row in by_rung], [row["baseline"] for row in by_rung])
    return {
        "rung": rung,
        "interval": interval,
        "load": load_at(rung),
        "load_interval": [load_at(end) for end in interval],
        "unit": domain.unit,
        "top": max(domain.rungs),
        "by_rung": by_rung,
        "curve": [[at, round(posterior.accuracy(at, rate), 4)] for at, rate in zip(rungs, blind, strict=True)],
    }


def _at_rung(posterior: Posterior, trials: Sequence[Trial]) -> RungResult:
    baseline = fmean(trial.baseline for trial in trials)
    return {
        "rung": trials[0].rung,
        "questions": len(trials),
        "accuracy": fmean(trial.right for trial in trials),
        "baseline": baseline,
        "load": fmean([trial.load for trial in trials if trial.load is not None] or [0]),
        "fitted": round(posterior.accuracy(trials[0].rung, baseline), 4),
    }
