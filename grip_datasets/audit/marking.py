"""Loads keys and grades replies for the checks. Both repeat from picture to picture, so recent results are kept."""

from dataclasses import replace
from functools import lru_cache

from ..grading import grade_loaded
from ..records.facts import load_facts

_REMEMBERED = 4096

load_key = lru_cache(_REMEMBERED)(load_facts)


@lru_cache(_REMEMBERED)
def earns_full_marks(reply: str, facts: str, share_of_tolerance: float = 1) -> bool:
    key = [replace(f, tolerance=f.tolerance * share_of_tolerance) if f.tolerance else f for f in load_key(facts)]
    return grade_loaded(reply, key).verdict == "correct"
