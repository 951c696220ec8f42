"""`--by`: accuracy by a column of the keys, or by one of the conditions that domains declare."""

import json
from bisect import bisect_right
from collections import defaultdict
from functools import lru_cache
from statistics import quantiles
from typing import Any

from ..errors import InputError
from ..records.arguments import nearest
from .accuracy import accuracy, level_of, question_type_of
from .marks import Mark, Marks
from .scope import Scope
from .shapes import Accuracy

COLUMNS = ("domain", "family", "level", "question_type", "rung", "load")
_MOST_NUMBERS, _BANDS = 12, 6
conditions_of = lru_cache(maxsize=4096)(json.loads)


def group_scores(graded: Marks, scope: Scope, name: str) -> dict[str, Accuracy]:
    """Questions without the condition are left out. A number with many values is put into bands of equal size."""
    name = name.strip().lower().replace("-", "_").replace(" ", "_")
    valued = [(value, mark) for mark in graded.by_id.values() if (value := _value(mark, name)) is not None]
    if not valued:
        known = {*COLUMNS, *(key for mark in graded.by_id.values() for key in conditions_of(mark.key.conditions))}
        raise InputError(
            f"no question answered has the condition {name!r}; the nearest is {nearest(name, sorted(known))!r}"
        )
    numbers = [value for value, _ in valued if not isinstance(value, str)]
    cuts = quantiles(numbers, n=_BANDS) if len(set(numbers)) > _MOST_NUMBERS else None
    groups = defaultdict(list)
    for value, mark in valued:
        is_text = isinstance(value, str)
        groups[is_text, value if is_text or not cuts else bisect_right(cuts, value)].append((value, mark))
    scores = {}
    for _, group in sorted(groups.items()):
        values, marks = zip(*group, strict=True)
        scores[" to ".join(dict.fromkeys(map(str, (min(values), max(values)))))] = accuracy(marks, scope)
    return scores


def _value(mark: Mark, name: str) -> Any:
    key = mark.key
    if name == "question_type":
        return question_type_of(mark)
    if name == "level":
        return level_of(mark)
    return getattr(key, name) if name in COLUMNS else conditions_of(key.conditions).get(name)
