"""The GRIP score, accuracy by group, reach, calibration on open questions, and the paired comparison of two files."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from ..errors import InputError
from ..records.facts import load_facts
from ..storage.manifest import Manifest
from .intervals import difference_interval, rate_interval
from .keys import Key
from .marks import Mark, Marks
from .reach import Trial, counts_toward_reach, fit_reach

CALIBRATION_BINS = 10
Summary = dict[str, Any]


def group_by(marks: Iterable[Mark], name_of: Callable[[Mark], str]) -> dict[str, list[Mark]]:
    groups = defaultdict(list)
    for mark in marks:
        groups[name_of(mark)].append(mark)
    return dict(sorted(groups.items()))


def baseline_of(key: Key, manifest: Manifest) -> float | None:
    entry = manifest.domains[key.domain]
    return entry.rung_baselines.get(str(key.rung), entry.baselines).get(key.question_type)


def accuracy(marks: Sequence[Mark], manifest: Manifest, weights: Sequence[float] | None = None) -> Summary:
    """A question counts when all its facts are right. Unparsed replies stay in the denominator."""
    rate, interval = rate_interval([mark.share() for mark in marks], [mark.key.image_id for mark in marks], weights)
    baselines = [baseline_of(mark.key, manifest) for mark in marks]
    return {
        "questions": len(marks),
        "accuracy": rate,
        "interval": interval,
        "baseline": None if None in baselines else fmean(baselines, weights),  # type: ignore[arg-type]
        "unparsed": fmean([mark.share("unparsed") for mark in marks], weights),
    }


def domain_weights(marks: Sequence[Mark]) -> list[float]:
    """Under these, every domain counts the same."""
    sizes = Counter(mark.key.domain for mark in marks)
    return [1 / sizes[mark.key.domain] for mark in marks]


def mean_over_domains(outcomes: Iterable[tuple[str, float]]) -> float:
    """The GRIP score of (domain, right) pairs, for harnesses."""
    groups = defaultdict(list)
    for domain, right in outcomes:
        groups[domain].append(right)
    return fmean(map(fmean, groups.values())) if groups else math.nan


def _headline(graded: Marks, manifest: Manifest, rows: Mapping[str, Mapping[str, int]]) -> Summary:
    """The GRIP score, which is the mean over domains of closed accuracy, and what it rests on."""
    closed = [mark for mark in graded.by_id.values() if mark.key.level]
    result = accuracy(closed, manifest, domain_weights(closed)) if closed else {}
    answered = {mark.key.domain for mark in graded.by_id.values()}
    # `all` leaves out the domains made from photos.
    due = [name for name in rows if name in answered or not manifest.domains[name].uses_photos]
    expected = sum(rows[name].get("closed", 0) for name in ([graded.config] if graded.config in rows else due))
    samples = [len(mark.others) + 1 for mark in graded.by_id.values()]
    return {
        "config": graded.config,
        "questions": len(graded.by_id),
        "score": result.get("accuracy"),
        "score_interval": result.get("interval"),
        "score_baseline": result.get("baseline"),
        "closed": {"questions": len(closed), "of": expected},
        "partial": len(closed) < expected,
        "samples": {"replies": sum(samples), "least": min(samples), "most": max(samples)},
        **{
            name: graded.counts[name]
            for name in ("not_asked", "failed_requests", "empty", "truncated", "outside_config")
        },
        "closed_by_domain": {name: accuracy(group, manifest) for name, group in group_by(closed, _domain).items()},
    }


def _reach(domains: Mapping[str, Sequence[Mark]], manifest: Manifest) -> Summary:
    """For each domain that was answered at two rungs or more."""
    found = {}
    for name, marks in domains.items():
        entry = manifest.domains[name]
        levels = entry.rows["closed"] // entry.images
        trials = [
            Trial(m.key.rung, m.share(), baseline_of(m.key, manifest) or 0, m.key.image_id, m.key.load)
            for m in (marks if len(entry.rungs) > 1 else ())
            if counts_toward_reach(m.key.level, levels)
        ]
        if len({trial.rung for trial in trials}) > 1:
            found[name] = fit_reach(trials, max(entry.rungs)) | {"unit": entry.load_unit}
    return found


def summarise(graded: Marks, manifest: Manifest) -> Summary:
    marks = list(graded.by_id.values())

    def by(of: Iterable[Mark], name_of: Callable[[Mark], str]) -> Summary:
        return {name: accuracy(group, manifest) for name, group in group_by(of, name_of).items()}

    domains = group_by(marks, _domain)
    subset = manifest.subsets.get(graded.config)
    rows = subset.rows if subset else {name: entry.rows for name, entry in manifest.domains.items()}
    sizes = {name: sum(splits.values()) for name, splits in rows.items()}
    return _headline(graded, manifest, rows) | {
        "reach": _reach(domains, manifest),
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


def _domain(mark: Mark) -> str:
    return mark.key.domain


def _level(mark: Mark) -> str:
    return str(mark.key.level or "open")


def _question_type(mark: Mark) -> str:
    return f"{mark.key.domain}/{mark.key.question_type}"


def _open_questions(marks: Sequence[Mark], manifest: Manifest) -> Summary | None:
    if not marks:
        return None
    credit, interval = rate_interval(
        [fmean([s.score for s in m.samples]) for m in marks], [mark.key.image_id for mark in marks]
    )
    facts = {}
    for name, group in group_by(marks, _question_type).items():
        key = group[0].key
        baselines = manifest.domains[key.domain].baselines
        for place, fact in enumerate(load_facts(key.facts)):
            rate, bounds = rate_interval(
                [fmean([s.facts_right[place] for s in m.samples]) for m in group], [m.key.image_id for m in group]
            )
            baseline = baselines.get(f"{key.question_type}.{fact.name}", baselines.get(key.question_type))
            facts[f"{name}.{fact.name}"] = {
                "questions": len(group),
                "credit": rate,
                "interval": bounds,
                "baseline": baseline,
            }
    return {"questions": len(marks), "credit": credit, "interval": interval, "facts": facts} | _calibration(
        [sample for mark in marks for sample in mark.samples]
    )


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
        "replies": len(marks),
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
        ours = [mark.share() for mark in marks]
        theirs = [second.by_id[mark.key.question_id].share() for mark in marks]
        differences = [a - b for a, b in zip(ours, theirs, strict=True)]
        difference, interval = difference_interval(differences, [mark.key.image_id for mark in marks])
        sides = {"questions": len(marks), "first": fmean(ours), "second": fmean(theirs)}
        return sides | {"difference": difference, "interval": interval}

    domains = group_by(shared, _domain)
    return {"overall": paired(shared), "by_domain": {name: paired(group) for name, group in domains.items()}}
