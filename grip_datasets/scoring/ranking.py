"""Ranks models by their GRIP score on the questions that they share, and tests each against the next."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from ..storage.layout import DEV
from ..storage.sources import Source
from .accuracy import accuracy, accuracy_by, domain_of, domain_weights, grip_score, group_by, level_of
from .intervals import difference_interval
from .marks import Mark, Marks
from .scope import Scope
from .shapes import Comparison, Paired, Standing, Summary

# With fewer pictures on which two models differ, even a clean sweep is no rarer than one time in twenty.
_LEAST_DIFFERING_PICTURES = 6


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    summary: Summary
    marks: Marks
    scope: Scope
    holder: Source | Path  # of its pictures and solutions: a build, a release or a run folder

    @cached_property
    def closed(self) -> dict[str, Mark]:
        return {name: mark for name, mark in self.marks.by_id.items() if mark.key.is_scored}


def rank(models: Sequence[Model]) -> tuple[list[Standing], list[Standing]]:
    """The ranking, best first, and the models that cannot be in it."""
    ranked, shared = _ranked_group(models)
    ordered = sorted(((_standing(model, shared), model) for model in ranked), key=lambda pair: -(pair[0]["score"] or 0))
    for (standing, upper), (_, lower) in pairwise(ordered):
        standing["against_next"] = _paired([m for name, m in upper.closed.items() if name in shared], lower.marks)
    apart = [_apart(model, ordered[0][1]) for model in models if model not in ranked]
    return [standing for standing, _ in ordered], apart


def compare_as_ranked(first: Model, second: Model, models: Sequence[Model]) -> Comparison | None:
    """Two models that are ranked are compared on the ranking's questions, so that there is one set of figures."""
    ranked, shared = _ranked_group(models)
    return _compare(first, second, shared if first in ranked and second in ranked else second.closed)


def _ranked_group(models: Sequence[Model]) -> tuple[list[Model], set[str]]:
    """The broadest models that can be compared, and the questions that they share."""
    waiting, groups = sorted(models, key=_breadth, reverse=True), []
    while waiting:
        groups.append(_comparable(waiting))
        waiting = [model for model in waiting if model not in groups[-1]]
    ranked = next((group for group in groups if len(group) > 1), groups[0])
    return ranked, set.intersection(*({*model.marks.by_id} for model in ranked))


def _compare(first: Model, second: Model, questions: Collection[str]) -> Comparison | None:
    """The first's accuracy minus the second's. None where they share no closed question."""
    shared = [m for name, m in first.closed.items() if name in questions]
    if not shared:
        return None
    by_domain = {name: _paired(group, second.marks) for name, group in group_by(shared, domain_of).items()}
    return {"other": second.summary["replies"], "overall": _paired(shared, second.marks), "by_domain": by_domain}


def _breadth(model: Model) -> tuple[int, bool, int]:
    return len(model.summary["closed_by_domain"]), model.summary["config"] != DEV, len(model.closed)


def _comparable(models: Sequence[Model]) -> list[Model]:
    """The first, and each other that leaves them most of its domains and, unless it is whole, most shared questions."""
    first, *others = models
    group, shared = [first], set(first.closed)
    for model in others:
        kept = shared & model.closed.keys()
        domains = len({first.closed[name].key.domain for name in kept})
        is_enough = 2 * len(kept) > len(shared) or not model.summary["partial"]
        if 2 * domains > len(first.summary["closed_by_domain"]) and is_enough:
            group, shared = [*group, model], kept
    return group


def _standing(model: Model, questions: Collection[str]) -> Standing:
    marks = [mark for name, mark in model.marks.by_id.items() if name in questions]
    closed = [mark for mark in marks if mark.key.is_scored]
    score = grip_score(closed, model.scope) if closed else None
    return {
        "model": model.name,
        "score": score["accuracy"] if score else None,
        "score_interval": score["interval"] if score else None,
        "score_baseline": score["baseline"] if score else None,
        "config": model.summary["config"],
        "questions": len(marks),
        "partial": len(closed) < model.summary["closed"]["of"],
        "unparsed": accuracy(marks, model.scope)["unparsed"],
        "levels": {level: group["accuracy"] for level, group in accuracy_by(marks, level_of, model.scope).items()},
        "against_next": None,
    }


def _apart(model: Model, leader: Model) -> Standing:
    standing, comparison = _standing(model, model.marks.by_id), _compare(model, leader, leader.closed)
    standing["against_first"] = comparison["overall"] if comparison else None
    standing["reason"] = "too few shared questions" if comparison else "no shared question"
    return standing


def _paired(marks: Sequence[Mark], other: Marks) -> Paired:
    ours, theirs = [mark.share() for mark in marks], [other.by_id[mark.key.question_id].share() for mark in marks]
    gaps = [a - b for a, b in zip(ours, theirs, strict=True)]
    pictures, weights = [mark.key.image_id for mark in marks], domain_weights(marks)
    difference, (low, high) = difference_interval(gaps, pictures, weights)
    differing = len({picture for picture, gap in zip(pictures, gaps, strict=True) if gap})
    return {
        "questions": len(marks),
        "first": fmean(ours, weights),
        "second": fmean(theirs, weights),
        "difference": difference,
        "interval": [low, high],
        "told_apart": (low > 0 or high < 0) and differing >= _LEAST_DIFFERING_PICTURES,
    }
