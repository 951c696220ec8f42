"""What number-sense research reports: accuracy by condition, the Weber fraction, and counting error against n."""

import json
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median
from typing import Any

import numpy as np
from scipy.special import log_ndtr

from .accuracy import accuracy, domain_of, group_by
from .intervals import Z
from .marks import Mark, Marks
from .scope import Scope
from .shapes import NumberSense, Weber

# The conditions that name a group of trials. The others are measurements, or have a value for nearly every trial.
GROUPED_BY = ("ratio", "surface_area", "field_area", "anchor", "range", "shape", "colour", "categories", "category")
WEBER_RANGE = (0.01, 5.0)


def summarise_number_sense(graded: Marks, scope: Scope) -> dict[str, NumberSense]:
    # The public half of a development set in format 1 has no conditions.
    marks = (m for m in graded.by_id.values() if m.key.family == "number_sense" and m.key.conditions != "{}")
    return {name: _summarise_domain(group, scope) for name, group in group_by(marks, domain_of).items()}


def _summarise_domain(marks: Sequence[Mark], scope: Scope) -> NumberSense:
    groups: defaultdict[str, defaultdict[Any, list[Mark]]] = defaultdict(lambda: defaultdict(list))
    pairs, counts = [], defaultdict(list)
    for mark in marks:
        given = json.loads(mark.key.conditions)
        for name in GROUPED_BY:
            if name in given:
                groups[name][given[name]].append(mark)
        parsed = [sample for sample in mark.samples if sample.verdict != "unparsed"]
        if "left_count" in given and parsed:
            pairs.append((given["left_count"], given["right_count"], fmean([s.verdict == "correct" for s in parsed])))
        counted = parsed if "count" in given else []  # a plug-in of this family may have no such condition
        for stated in (sample.stated for sample in counted if sample.stated is not None and abs(sample.stated) < 1e9):
            counts[given["count"]].append(stated - given["count"])
    return {
        "by_condition": {
            name: {str(value): accuracy(group, scope) for value, group in sorted(by_value.items())}
            for name, by_value in groups.items()
        },
        "weber": fit_weber(pairs) if pairs else None,
        "counting_error": [
            {
                "count": n,
                "replies": len(e),
                "mean_error": fmean(e),
                "median_error": median(e),
                "mean_absolute_error": fmean(map(abs, e)),
            }
            for n, e in sorted(counts.items())
        ],
    }


def fit_weber(trials: Sequence[tuple[int, int, float]]) -> Weber:
    """The maximum-likelihood w in P(right) = Phi(|a - b| / (w * sqrt(a^2 + b^2))), with a likelihood-ratio interval.

    `at_limit` says that the interval reaches an end of WEBER_RANGE, as it does for a perfect or a random observer.
    """
    kinds, repeats = np.unique(np.array(trials, float), axis=0, return_counts=True)
    a, b, right = kinds.T
    evidence = np.abs(a - b) / np.hypot(a, b)
    fractions = np.geomspace(*WEBER_RANGE, 2000)
    margins = evidence / fractions[:, None]
    likelihood = (right * log_ndtr(margins) + (1 - right) * log_ndtr(-margins)) @ repeats
    plausible = fractions[likelihood >= likelihood.max() - Z**2 / 2]
    return {
        "trials": len(trials),
        "fraction": round(float(fractions[likelihood.argmax()]), 4),
        "interval": [round(float(plausible[0]), 4), round(float(plausible[-1]), 4)],
        "at_limit": bool(plausible[0] == fractions[0] or plausible[-1] == fractions[-1]),
    }
