"""95% intervals for rates whose trials come in clusters. Questions about one image are one cluster."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Z = 1.959964


def clustered_mean(
    values: Sequence[float], clusters: Sequence[str], weights: Sequence[float] | None = None
) -> tuple[float, float, int]:
    """The mean, its cluster-robust variance, and the number of clusters."""
    numbering: dict[str, int] = {}
    groups = [numbering.setdefault(cluster, len(numbering)) for cluster in clusters]
    data: NDArray[np.float64] = np.asarray(values, float)
    shares = np.ones(len(data)) if weights is None else np.asarray(weights, float)
    mean = float(np.average(data, weights=weights))
    residuals = np.bincount(groups, (data - mean) * shares / shares.sum())
    count = len(numbering)
    return mean, count / (count - 1) * float(residuals @ residuals) if count > 1 else 0.0, count


def rate_interval(
    values: Sequence[float], clusters: Sequence[str], weights: Sequence[float] | None = None
) -> tuple[float, list[float]]:
    """Wilson's interval at the effective sample size, which stays honest at 0% and 100%.

    That size is never above the number of questions, however many samples each value is the mean of.
    """
    rate, variance, count = clustered_mean(values, clusters, weights)
    size = min(len(values), rate * (1 - rate) / variance) if variance > 1e-15 else count
    middle = (rate + Z**2 / (2 * size)) / (1 + Z**2 / size)
    half = Z * math.sqrt(rate * (1 - rate) / size + Z**2 / (4 * size**2)) / (1 + Z**2 / size)
    return rate, [round(max(0, middle - half), 6), round(min(1, middle + half), 6)]


def difference_interval(
    differences: Sequence[float], clusters: Sequence[str], weights: Sequence[float] | None = None
) -> tuple[float, list[float]]:
    mean, variance, count = clustered_mean(differences, clusters, weights)
    half = float(stdtrit(count - 1, 0.975)) * math.sqrt(variance) if count > 1 else 2
    return mean, [round(max(-1, mean - half), 6), round(min(1, mean + half), 6)]
