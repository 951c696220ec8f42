"""Summarises the runs that climb: mean reach, the diagnosis, and the ranking of several."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..storage.runs import DESCRIPTION, PICTURE, read_records, read_run
from .marks import Marks
from .reach import Reaches, estimate_reaches, gap_between, trials_of
from .runs import mark_records, scope_of_run, usage_of
from .scope import Scope
from .shapes import ClimbStanding, ClimbSummary, Diagnosis, ReachGap

_SURE = 0.9  # the posterior probability at which a diagnosis names a limit
_TELLING_GAIN = 1.0  # rungs; a description that lifts a model less has not removed its limit


@dataclass(frozen=True)
class Climber:
    name: str
    summary: ClimbSummary
    marks: Marks  # of the questions with a picture
    scope: Scope
    reaches: Reaches
    holder: Path  # its folder


def score_climb(out: Path, name: str) -> Climber:
    run, records = read_run(out), list(read_records(out))
    scope = scope_of_run(out, run)
    seen, told = (mark_records(out, [r for r in records if r["shown"] == shown]) for shown in (PICTURE, DESCRIPTION))
    reaches, described = (
        estimate_reaches(trials_of(m.by_id.values(), scope), scope, climbed=True) for m in (seen, told)
    )
    if not reaches.mean:
        raise InputError(f"{out} holds no replies yet; run the same `grip run` again")
    counts, answered = seen.counts + told.counts, [*seen.by_id.values(), *told.by_id.values()]
    both = [domain for domain in reaches.by_domain if domain in described.by_domain]
    summary: ClimbSummary = {
        "model": run.model,
        "mean_reach": reaches.mean,
        "reach": reaches.by_domain,
        "domains": run.domains,
        "partial": len(reaches.by_domain) < len(run.domains),
        "requests": len(records),
        "answered": len(answered),
        "failed_requests": sum(record["reply"] is None for record in records),
        "unparsed": sum(mark.verdict == "unparsed" for mark in answered),
        "empty": counts["empty"],
        "truncated": counts["truncated"],
        "tokens": usage_of(records),
        "diagnosis": {domain: _diagnose(domain, reaches, described) for domain in both} or None,
        "mean_reach_from_description": described.mean,
        "settings": run.settings | run.adapted,
        "seed": run.seed,
        "versions": run.versions,
    }
    return Climber(name, summary, seen, scope, reaches, out)


def _diagnose(domain: str, seen: Reaches, told: Reaches) -> Diagnosis:
    """Seeing, where the description lifts the model. Reasoning, where it stops on the ladder with no such lift."""
    with_picture, with_text = seen.estimates[domain], told.estimates[domain]
    gain, gains = gap_between(with_text, with_picture), np.subtract.outer(with_text.values, with_picture.values)
    stops = np.mean(with_text.values < told.by_domain[domain]["top"] + 0.5) >= _SURE
    is_seeing = gain["interval"][0] > 0 and gain["difference"] >= _TELLING_GAIN
    is_reasoning = stops and np.mean(gains < _TELLING_GAIN) >= _SURE
    return {
        "from_picture": seen.by_domain[domain],
        "from_description": told.by_domain[domain],
        "gain": gain,
        "limit": "seeing" if is_seeing else "reasoning" if is_reasoning else "unclear",
    }


def rank_climbs(climbers: Sequence[Climber]) -> tuple[list[ClimbStanding], list[ClimbStanding]]:
    """Runs compare when their domains and generator versions agree. The others are listed apart."""

    def ladders(climber: Climber) -> dict[str, int]:
        return {name: climber.summary["domains"][name] for name in climber.reaches.by_domain}

    groups = [[other for other in climbers if ladders(other) == ladders(climber)] for climber in climbers]
    group = max(groups, key=lambda group: (len(group) > 1, len(ladders(group[0])), len(group)))
    ranked = sorted(group, key=lambda climber: -climber.summary["mean_reach"]["rung"])
    gaps = [_gap(upper.reaches, lower.reaches) for upper, lower in pairwise(ranked)]
    apart = []
    for climber in (other for other in climbers if ladders(other) != ladders(ranked[0])):
        apart.append(_standing(climber, None))
        same_domains = ladders(climber).keys() == ladders(ranked[0]).keys()
        apart[-1]["reason"] = "other generator versions" if same_domains else "other domains"
    return [_standing(climber, gap) for climber, gap in zip(ranked, [*gaps, None], strict=True)], apart


def _gap(upper: Reaches, lower: Reaches) -> ReachGap:
    assert upper.estimate_of_mean and lower.estimate_of_mean
    by_domain = {name: gap_between(estimate, lower.estimates[name]) for name, estimate in upper.estimates.items()}
    return {**gap_between(upper.estimate_of_mean, lower.estimate_of_mean), "by_domain": by_domain}


def _standing(climber: Climber, against_next: ReachGap | None) -> ClimbStanding:
    return {
        "model": climber.name,
        "mean_reach": climber.summary["mean_reach"],
        "requests": climber.summary["requests"],
        "domains": len(climber.summary["reach"]),
        "truncated": climber.summary["truncated"],
        "against_next": against_next,
    }
