"""Open questions: credit for each fact, and stated confidence against being right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from ..records.facts import load_facts
from .accuracy import group_by, mean_baseline, question_type_of
from .intervals import rate_interval
from .marks import Mark
from .scope import Scope, baseline_of
from .shapes import CalibrationBin, FactCredit, OpenQuestions

CALIBRATION_BINS = 10


def summarise_open(marks: Sequence[Mark], scope: Scope) -> OpenQuestions:
    credits = [fmean([sample.score for sample in mark.samples]) for mark in marks]
    credit, interval = rate_interval(credits, [mark.key.image_id for mark in marks])
    samples = [sample for mark in marks for sample in mark.samples]
    stated = [(mark.confidence, mark.verdict == "correct") for mark in samples if mark.confidence is not None]
    bins = _calibration(stated)
    gaps = sum(group["replies"] * abs(group["confidence"] - group["accuracy"]) for group in bins)
    return {
        "questions": len(marks),
        "credit": credit,
        "interval": interval,
        "facts": dict(_credit_by_fact(marks, scope)),
        "replies": len(samples),
        "with_confidence": len(stated),
        "brier": fmean((confidence - right) ** 2 for confidence, right in stated) if stated else None,
        "calibration_error": gaps / len(stated) if stated else None,
        "calibration": bins,
    }


def _credit_by_fact(marks: Sequence[Mark], scope: Scope) -> Iterator[tuple[str, FactCredit]]:
    for name, group in group_by(marks, question_type_of).items():
        for place, fact in enumerate(load_facts(group[0].key.facts)):
            right = [fmean([sample.facts_right[place] for sample in mark.samples]) for mark in group]
            rate, interval = rate_interval(right, [mark.key.image_id for mark in group])
            baseline = mean_baseline([baseline_of(mark.key, scope, fact.name) for mark in group])
            credit = FactCredit(questions=len(group), credit=rate, interval=interval, baseline=baseline)
            yield f"{name}.{fact.name}", credit


def _calibration(stated: Sequence[tuple[float, bool]]) -> list[CalibrationBin]:
    groups = defaultdict(list)
    for confidence, right in stated:
        groups[min(int(confidence * CALIBRATION_BINS + 1e-9), CALIBRATION_BINS - 1)].append((confidence, right))
    return [
        {"replies": len(group), "confidence": fmean(c for c, _ in group), "accuracy": fmean(r for _, r in group)}
        for _, group in sorted(groups.items())
    ]
