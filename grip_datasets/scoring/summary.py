"""Summarises one model's marks: the GRIP score, what it rests on, accuracy by group, and reach."""

from collections.abc import Collection, Iterable, Sequence

from ..records.rows import split_of
from .accuracy import accuracy, accuracy_by, domain_of, grip_score, group_by, level_of, question_type_of
from .grouping import group_scores
from .marks import Mark, Marks
from .number_sense import summarise_number_sense
from .open_questions import summarise_open
from .people import summarise_people
from .reach import estimate_reaches, trials_of
from .scope import Scope
from .shapes import Summary


def summarise(graded: Marks, scope: Scope, by: Iterable[str], *, replies: str, keys: str, release: str) -> Summary:
    marks = list(graded.by_id.values())
    closed, open_ended = [m for m in marks if m.key.is_scored], [m for m in marks if not m.key.level]
    domains, samples = group_by(marks, domain_of), [len(mark.others) + 1 for mark in marks]
    due = [name for name, domain in scope.items() if name in domains or not domain.optional]
    splits = {split_of(mark.key.level) for mark in marks}  # a run of one split can be whole

    def size(names: Iterable[str], of_splits: Collection[str] = splits) -> int:
        return sum(scope[name].rows.get(split, 0) for name in names for split in of_splits)

    expected = size((name for name in due if scope[name].rungs), ["closed"])
    headline = grip_score(closed, scope) if closed else None
    laddered = [mark for name, group in domains.items() if len(scope[name].rungs) > 1 for mark in group]
    reaches, shared_rungs = estimate_reaches(trials_of(laddered, scope), scope), _shared_rungs(closed, scope)
    alike = [mark for mark in closed if shared_rungs is None or mark.key.rung in shared_rungs]
    by_domain = {name: accuracy(group, scope) for name, group in domains.items()}
    for name, group in by_domain.items():
        group["answered"] = group["questions"] / size([name])
    return {
        "replies": replies,
        "keys": keys,
        "release": release or None,
        "config": graded.config,
        "questions": len(marks),
        "score": headline["accuracy"] if headline else None,
        "score_interval": headline["interval"] if headline else None,
        "score_baseline": headline["baseline"] if headline else None,
        "closed": {"questions": len(closed), "of": expected},
        "partial": len(closed) < expected,
        "samples": {"replies": sum(samples), "least": min(samples), "most": max(samples)},
        "not_asked": graded.counts["not_asked"],
        "failed_requests": graded.counts["failed_requests"],
        "empty": graded.counts["empty"],
        "truncated": graded.counts["truncated"],
        "outside_config": graded.counts["outside_config"],
        "off_the_ladder": sum(mark.key.rung is None for mark in marks),
        "answered": {"questions": len(marks), "of": size(due), "share": len(marks) / size(due)},
        "overall": accuracy(marks, scope),
        "closed_by_domain": accuracy_by(closed, domain_of, scope),
        "shared_rungs": shared_rungs,
        "on_shared_rungs": accuracy_by(alike, domain_of, scope),
        "reach": reaches.by_domain,
        "mean_reach": reaches.mean,
        "by_family": accuracy_by(marks, lambda mark: mark.key.family, scope),
        "by_domain": by_domain,
        "by_level": accuracy_by(marks, level_of, scope),
        "by_domain_and_level": {name: accuracy_by(group, level_of, scope) for name, group in domains.items()},
        "by_question_type": accuracy_by(marks, question_type_of, scope),
        "by": {name: group_scores(graded, scope, name) for name in by},
        "open": summarise_open(open_ended, scope) if open_ended else None,
        "people": summarise_people(marks),
        "number_sense": summarise_number_sense(graded, scope),
    }


def _shared_rungs(closed: Sequence[Mark], scope: Scope) -> list[int] | None:
    """None where the domains have the same rungs. Otherwise a tall ladder would pass for a weakness."""
    ladders = [set(scope[name].rungs) for name in {mark.key.domain for mark in closed} if not scope[name].optional]
    return sorted(set.intersection(*ladders)) if any(rungs != ladders[0] for rungs in ladders) else None
