"""Accuracy by group, calibration on open questions, and the paired comparison of two files."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any

from ..errors import InputError
from ..records.facts import load_facts
from ..storage.manifest import Manifest
from .intervals import difference_interval, rate_interval
from .marks import Mark, Marks

CALIBRATION_BINS = 10
Summary = dict[str, Any]


def group_by(marks: Iterable[Mark], name_of: Callable[[Mark], str]) -> dict[str, list[Mark]]:
    groups = defaultdict(list)
    for mark in marks:
        groups[name_of(mark)].append(mark)
    return dict(sorted(groups.items()))


def accuracy(marks: Sequence[Mark], manifest: Manifest) -> Summary:
    """A question counts when all its facts are right. Unparsed replies stay in the denominator."""
    rate, interval = rate_interval([m.verdict == "correct" for m in marks], [m.key.image_id for m in marks])
    baselines = [manifest.domains[m.key.domain].baselines.get(m.key.question_type) for m in marks]
    return {
        "questions": len(marks),
        "accuracy": rate,
        "interval": interval,
        "baseline": None if None in baselines else fmean(baselines),  # type: ignore[arg-type]
        "unparsed": sum(mark.verdict == "unparsed" for mark in marks) / len(marks),
    }


def summarise(graded: Marks, manifest: Manifest) -> Summary:
    marks = list(graded.by_id.values())

    def by(of: Iterable[Mark], name_of: Callable[[Mark], str]) -> Summary:
        return {name: accuracy(group, manifest) for name, group in group_by(of, name_of).items()}

    domains = group_by(marks, lambda mark: mark.key.domain)
    sizes = {name: sum(entry.rows.values()) for name, entry in manifest.domains.items()}
    return {
        "answered": {"questions": len(marks), "of": sum(sizes.values()), "share": len(marks) / sum(sizes.values())},
        "overall": accuracy(marks, manifest),
        "by_family": by(marks, lambda mark: mark.key.family),
        "by_domain": {
            name: accuracy(group, manifest) | {"answered": len(group) / sizes[name]} for name, group in domains.items()
        },
        "by_level": by(marks, _level),
        "by_domain_and_level": {name: by(group, _level) for name, group in domains.items()},
        "by_question_type": by(marks, _question_type),
        "open": _open_questions([mark for mark in marks if mark.key.level is None], manifest),
    }


def _level(mark: Mark) -> str:
    return str(mark.key.level or "open")


def _question_type(mark: Mark) -> str:
    return f"{mark.key.domain}/{mark.key.question_type}"


def _open_questions(marks: Sequence[Mark], manifest: Manifest) -> Summary | None:
    if not marks:
        return None
    credit, interval = rate_interval([mark.score for mark in marks], [mark.key.image_id for mark in marks])
    facts = {}
    for name, group in group_by(marks, _question_type).items():
        key = group[0].key
        baselines = manifest.domains[key.domain].baselines
        for place, fact in enumerate(load_facts(key.facts)):
            rate, bounds = rate_interval([m.facts_right[place] for m in group], [m.key.image_id for m in group])
            baseline = baselines.get(f"{key.question_type}.{fact.name}", baselines.get(key.question_type))
            facts[f"{name}.{fact.name}"] = {
                "questions": len(group),
                "credit": rate,
                "interval": bounds,
                "baseline": baseline,
            }
    return {"questions": len(marks), "credit": credit, "interval": interval, "facts": facts} | _calibration(marks)


def _calibration(marks: Sequence[Mark]) -> Summary:
    """Stated confidence against getting every fact right, over the replies that state one."""
    stated = [(mark.confidence, mark.verdict == "correct") for mark in marks if mark.confidence is not None]
    groups = defaultdict(list)
    for confidence, right in stated:
        groups[min(int(confidence * CALIBRATION_BINS + 1e-9), CALIBRATION_BINS - 1)].append((confidence, right))
    bins = [
        {"replies": len(group), "confidence": fmean(c for c, _ in group), "accuracy": fmean(r for _, r in group)}
        for _, group in sorted(groups.items())
    ]
    gaps = sum(b["replies"] * abs(b["confidence"] - b["accuracy"]) for b in bins)
    return {
        "with_confidence": len(stated),
        "brier": fmean((confidence - right) ** 2 for confidence, right in stated) if stated else None,
        "calibration_error": gaps / len(stated) if stated else None,
        "calibration": bins,
    }


def compare(first: Marks, second: Marks) -> Summary:
    """The first file's accuracy minus the second's, on the questions that both answer."""
    shared = [mark for question_id, mark in first.by_id.items() if question_id in second.by_id]
    if not shared:
        raise InputError("the two files answer no question in common, so they cannot be compared")

    def paired(marks: Sequence[Mark]) -> Summary:
        ours = [mark.verdict == "correct" for mark in marks]
        theirs = [second.by_id[mark.key.question_id].verdict == "correct" for mark in marks]
        differences = [a - b for a, b in zip(ours, theirs, strict=True)]
        difference, interval = difference_interval(differences, [mark.key.image_id for mark in marks])
        sides = {"questions": len(marks), "first": fmean(ours), "second": fmean(theirs)}
        return sides | {"difference": difference, "interval": interval}

    domains = group_by(shared, lambda mark: mark.key.domain)
    return {"overall": paired(shared), "by_domain": {name: paired(group) for name, group in domains.items()}}
