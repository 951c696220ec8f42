"""Accuracy of a group of marks, and the ways to group them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from .intervals import rate_interval
from .marks import Mark
from .scope import Scope, baseline_of
from .shapes import Accuracy


def accuracy(marks: Sequence[Mark], scope: Scope, weights: Sequence[float] | None = None) -> Accuracy:
    """A question counts when all its facts are right. Unparsed replies stay in the denominator."""
    rate, interval = rate_interval([mark.share() for mark in marks], [mark.key.image_id for mark in marks], weights)
    return {
        "questions": len(marks),
        "accuracy": rate,
        "interval": interval,
        "baseline": mean_baseline([baseline_of(mark.key, scope) for mark in marks], weights),
        "unparsed": fmean([mark.share("unparsed") for mark in marks], weights),
    }


def mean_baseline(baselines: Sequence[float | None], weights: Sequence[float] | None = None) -> float | None:
    known = [baseline for baseline in baselines if baseline is not None]
    return fmean(known, weights) if len(known) == len(baselines) else None


def accuracy_by(marks: Iterable[Mark], name_of: Callable[[Mark], str], scope: Scope) -> dict[str, Accuracy]:
    return {name: accuracy(group, scope) for name, group in group_by(marks, name_of).items()}


def grip_score(closed: Sequence[Mark], scope: Scope) -> Accuracy:
    """The mean over domains of accuracy on closed questions."""
    return accuracy(closed, scope, domain_weights(closed))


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


def group_by(marks: Iterable[Mark], name_of: Callable[[Mark], str]) -> dict[str, list[Mark]]:
    groups = defaultdict(list)
    for mark in marks:
        groups[name_of(mark)].append(mark)
    return dict(sorted(groups.items()))


def domain_of(mark: Mark) -> str:
    return mark.key.domain


def level_of(mark: Mark) -> str:
    return str(mark.key.level or "open")


def question_type_of(mark: Mark) -> str:
    return f"{mark.key.domain}/{mark.key.question_type}"
