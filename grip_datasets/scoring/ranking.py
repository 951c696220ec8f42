"""Ranks models by their GRIP score, and tests each against the next on the questions that both answer."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .intervals import difference_interval
from .marks import Marks
from .summary import Summary, domain_weights

# With fewer pictures on which two models differ, even a clean sweep is no rarer than one time in twenty.
_LEAST_DIFFERING_PICTURES = 6


class Model(NamedTuple):
    name: str
    summary: Summary
    marks: Marks


def rank(models: Sequence[Model]) -> list[Summary]:
    ordered = sorted(models, key=lambda model: -(model.summary["score"] or 0))
    tests = [paired_test(upper.marks, lower.marks) for upper, lower in pairwise(ordered)]
    copied = ("score", "score_interval", "score_baseline", "config", "questions", "partial")
    return [
        {"model": model.name}
        | {name: model.summary[name] for name in copied}
        | {"unparsed": model.summary["overall"]["unparsed"], "against_next": test}
        | {"levels": {level: group["accuracy"] for level, group in model.summary["by_level"].items()}}
        for model, test in zip(ordered, [*tests, None], strict=True)
    ]


def paired_test(first: Marks, second: Marks) -> Summary | None:
    """The difference in GRIP score on the shared closed questions, or None where there are none."""
    shared = [mark for name, mark in first.by_id.items() if mark.key.level and name in second.by_id]
    if not shared:
        return None
    gaps = [mark.share() - second.by_id[mark.key.question_id].share() for mark in shared]
    pictures = [mark.key.image_id for mark in shared]
    difference, (low, high) = difference_interval(gaps, pictures, domain_weights(shared))
    differing = len({picture for picture, gap in zip(pictures, gaps, strict=True) if gap})
    told_apart = (low > 0 or high < 0) and differing >= _LEAST_DIFFERING_PICTURES
    return {"questions": len(shared), "difference": difference, "interval": [low, high], "told_apart": told_apart}
