"""The people behind pooled quiz files: how many, how far apart, and how long they took."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median, stdev

from .accuracy import mean_over_domains
from .marks import Mark
from .shapes import People


def summarise_people(marks: Iterable[Mark]) -> People | None:
    answers = [(sample, sample.sitting) for mark in marks for sample in mark.samples if sample.sitting]
    if not answers:
        return None
    outcomes, seconds = defaultdict(list), defaultdict(list)
    for sample, sitting in answers:
        if sample.key.is_scored:
            outcomes[sitting.participant].append((sample.key.domain, float(sample.verdict == "correct")))
        if sitting.seconds is not None and sample.key.rung:
            seconds[sample.key.rung].append(sitting.seconds)
    scores = sorted(map(mean_over_domains, outcomes.values()))
    showings = [sitting.shown_ms for _, sitting in answers if sitting.shown_ms is not None]
    return {
        "count": len({sitting.participant for _, sitting in answers}),
        "scores": scores,
        "standard_deviation": stdev(scores) if len(scores) > 1 else None,
        "median_seconds_by_rung": {str(rung): median(seconds[rung]) for rung in sorted(seconds)},
        "timed_answers": len(showings),
        "median_shown_ms": median(showings) if showings else None,
    }
