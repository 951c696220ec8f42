"""Reach: the rung at which accuracy on levels 3 to 5 has fallen halfway from 100% to the blind baseline.

Accuracy at rung r is taken to be b + (1 - b) / (1 + exp(slope * (r - reach))), where b is the baseline there.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit, xlog1py, xlogy

from .intervals import Z

_SLOPES = (0.3, 8.0)  # from a fall over the whole ladder to one within a rung
_BEYOND = 3  # rungs past the data's ends, where the search stops
_FIRST_REASONING_LEVEL = 3


class Trial(NamedTuple):
    rung: int
    right: float  # the share of its samples
    baseline: float
    image_id: str
    load: int | None = None


def counts_toward_reach(level: int | None, levels_of_domain: int) -> bool:
    return level is not None and (level >= _FIRST_REASONING_LEVEL or levels_of_domain == 1)


def fit_reach(trials: Sequence[Trial], top: int) -> dict[str, Any]:
    """The maximum-likelihood reach, with a 95% profile-likelihood interval widened for clustering by image.

    An end of the interval that the data leave open is None, and a reach off the ladder is given in words.
    """
    rungs, place = np.unique([trial.rung for trial in trials], return_inverse=True)
    outcomes = np.array([trial.right for trial in trials])
    asked, right = np.bincount(place), np.bincount(place, outcomes)
    floor = np.clip(np.bincount(place, [trial.baseline for trial in trials]) / asked, 0.002, 0.9)

    def curve(reach: float, slope: float) -> NDArray[np.float64]:
        return np.asarray(np.minimum(floor + (1 - floor) * expit(slope * (reach - rungs)), 1 - 1e-9))

    def best_slope(reach: float) -> Any:
        def deviance(log_slope: float) -> float:
            rate = curve(reach, np.exp(log_slope))
            return float(-2 * (xlogy(right, rate) + xlog1py(asked - right, -rate)).sum())

        return minimize_scalar(deviance, bounds=tuple(np.log(_SLOPES)), method="bounded", options={"xatol": 0.02})

    # The likelihood can have two peaks, so a coarse scan comes before the fit.
    scan = np.arange(rungs[0] - _BEYOND, rungs[-1] + _BEYOND + 0.1, 0.5)
    profile = np.array([best_slope(reach).fun for reach in scan])
    around = scan[profile.argmin()] + np.array([-0.5, 0.5])
    reach = float(
        minimize_scalar(
            lambda at: best_slope(at).fun, bounds=tuple(around), method="bounded", options={"xatol": 0.01}
        ).x
    )
    best = best_slope(reach)
    fitted = curve(reach, np.exp(best.x))
    limit = best.fun + Z**2 * _design_effect(outcomes - fitted[place], [trial.image_id for trial in trials])
    plausible = [reach, *scan[profile <= limit]]

    def end(inside: float, side: int) -> float | None:
        outside = [at for at in scan[::side] if (at - inside) * side > 0]
        return (
            round(brentq(lambda at: best_slope(at).fun - limit, inside, outside[0], xtol=0.005), 2) if outside else None
        )

    low, high = end(min(plausible), -1), end(max(plausible), 1)
    loads = [fmean([t.load for t in trials if t.rung == rung and t.load is not None] or [0]) for rung in rungs]

    def load_at(rung: float | None) -> float | None:
        known = rung is not None and min(loads) > 0 and rungs[0] - 0.5 <= rung <= rungs[-1] + 0.5
        return round(float(np.exp(np.interp(rung or 0, rungs, np.log(loads)))), 1) if known else None

    stated: float | str = round(reach, 2)
    if reach > rungs[-1] + (0 if high is None else 0.5):
        stated, high = "above the top" if rungs[-1] == top else f"above {rungs[-1]}", None
        low = low and min(low, float(rungs[-1]))
    elif reach < rungs[0] - (0 if low is None else 0.5):
        stated, low = f"below {rungs[0]}", None
        high = None if high is None else max(high, float(rungs[0]))
    by_rung = zip(
        rungs.tolist(), asked.tolist(), (right / asked).tolist(), floor.tolist(), fitted.tolist(), loads, strict=True
    )
    return {
        "rung": stated,
        "interval": [low, high],
        "load": None if isinstance(stated, str) else load_at(reach),
        "load_interval": [load_at(low), load_at(high)],
        "by_rung": [
            dict(zip(("rung", "questions", "accuracy", "baseline", "fitted", "load"), row, strict=True))
            for row in by_rung
        ],
    }


def _design_effect(residuals: NDArray[np.float64], clusters: Sequence[str]) -> float:
    """How many times the variance grows because the answers about one picture move together."""
    sums = np.bincount(np.unique(clusters, return_inverse=True)[1], residuals)
    return max(1.0, float(sums @ sums) / max(float(residuals @ residuals), 1e-12))
