"""Which domains, rungs and levels a stream has, from the arguments of `stream`."""

import logging
import math
from collections.abc import Iterable, Mapping
from itertools import accumulate

from ..errors import InputError
from ..generation.registry import builder, check_domain, select_domains
from ..records.questions import LEVEL_NAMES
from ..records.rows import split_of
from ..records.rungs import RUNGS, Difficulty, rungs_of
from .curriculum import Curriculum

Domains = Mapping[str, float] | Iterable[str] | str | None
Levels = frozenset[int | None]
log = logging.getLogger(__name__)


def kept_levels(split: str | None, levels: Iterable[int] | int | None) -> Levels:
    every: list[int | None] = [*LEVEL_NAMES, None]
    chosen = every if levels is None else list(levels) if isinstance(levels, Iterable) else [levels]
    if levels is not None and not (chosen and all(type(level) is int and level in LEVEL_NAMES for level in chosen)):
        raise InputError(f"levels must be whole numbers from 1 to 5, not {levels!r}")
    return frozenset(level for level in chosen if split in (None, split_of(level)))


def rungs_by_domain(
    domains: Domains, difficulty: Difficulty | Mapping[str, Difficulty] | Curriculum, kept: Levels
) -> dict[str, list[int]]:
    """The rungs of each domain that has something to give."""
    own = dict.fromkeys(difficulty.rungs, "ladder") if isinstance(difficulty, Curriculum) else difficulty
    names = _with_a_share(domains) if isinstance(domains, Mapping) else select_domains(domains)
    if not isinstance(own, Mapping):
        return _usable(dict.fromkeys(names, rungs_of(own)), domains is not None, kept)
    names = select_domains(own) if domains is None else names
    if isinstance(difficulty, Curriculum):
        if strays := [name for name in names if name not in own]:
            raise InputError(f"the curriculum does not have {strays[0]}")
    elif strays := [name for name in own if check_domain(name) not in select_domains(domains or own)]:
        raise InputError(f"there is a difficulty for {strays[0]}, which is not among the domains")
    named = domains is not None or not isinstance(difficulty, Curriculum)
    return _usable({name: rungs_of(own.get(name, "standard")) for name in names}, named, kept)


def _usable(wanted_of: Mapping[str, range], named: bool, kept: Levels) -> dict[str, list[int]]:
    usable, short = {}, dict[int, list[str]]()
    for name, wanted in wanted_of.items():
        domain = builder(name)
        rungs = [rung for rung in wanted if rung in domain.rungs]
        if named and domain.photos == "required":
            raise InputError(f"{name} is made from a fixed set of photos, so it cannot be streamed")
        if named and not rungs:
            raise InputError(f"{name} has rungs {min(domain.rungs)} to {max(domain.rungs)}, and no rung {wanted[0]}")
        if named and not _levels_of(name) & kept:
            has = ", ".join(sorted(f"level {level}" if level else "open" for level in _levels_of(name)))
            raise InputError(f"{name} has no questions of that split and those levels, only {has}; leave it out")
        if domain.photos != "required" and _levels_of(name) & kept:
            usable[name] = rungs
            if wanted != RUNGS and wanted[-1] > max(domain.rungs):
                short.setdefault(wanted[-1], []).append(f"{name} ({max(domain.rungs)})")
    for rung, names in short.items():
        log.warning(
            "These domains stop below rung %d, and give only the rungs asked for that they have: %s.",
            rung,
            ", ".join(names),
        )
    if not any(usable.values()):
        raise InputError("none of these domains has questions of that split and those levels")
    return {name: rungs for name, rungs in usable.items() if rungs}


def _levels_of(name: str) -> set[int | None]:
    return {template.level for template in builder(name).templates}


def _with_a_share(weights: Mapping[str, float]) -> list[str]:
    for name, weight in weights.items():
        if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 <= weight < math.inf:
            raise InputError(f"the weight of {name} must be a number of 0 or more, not {weight!r}")
    if not any(weights.values()):
        raise InputError("give at least one domain a weight above 0")
    return [name for name in select_domains(weights) if weights[name]]


def picture_shares(weights: Mapping[str, float], names: Iterable[str], kept: Levels) -> list[float]:
    """Running totals. A domain with fewer rows a picture needs more pictures for the same share of rows."""
    totals = list(accumulate(weights[name] / len(_levels_of(name) & kept) for name in names))
    return [total / totals[-1] for total in totals]
