"""Runs the three statistical checks over one domain's rows, rung by rung, and tallies its answers and conditions."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

import numpy as np

from ..records.facts import Fact
from ..records.replies import write_value
from ..records.rows import Row
from .findings import GATES, Finding
from .glimpses import glimpses
from .guessers import gather_clues, guess_blind, uniform_chance
from .marking import load_key
from .options import guess_from_options
from .other_prompts import Prompts
from .redundancy import facts_that_follow, levels_that_agree, levels_that_follow

_MOST_TALLIED = 12
Keyed = tuple[Row, tuple[Fact, ...]]


@dataclass(frozen=True)
class Statistics:
    findings: list[Finding]
    answers: dict[str, dict[str, int]]  # the commonest values of each fact
    conditions: dict[str, dict[str, int]]
    baselines: dict[str, float]  # for each fact and each whole question: the blind guesser's rate, or luck's
    rung_baselines: dict[str, dict[str, float]] = field(default_factory=dict)  # the same by rung, on a ladder


def measure(
    rows: Sequence[Row], scenes: Sequence[Row], sizes: Mapping[str, tuple[int, int]], gates: int = GATES
) -> Statistics:
    by_rung: defaultdict[int, list[Keyed]] = defaultdict(list)
    answers, conditions = defaultdict(list), defaultdict(list)
    for row in sorted(rows, key=lambda row: (row["level"] or 6, row["question_type"])):
        key = load_key(row["facts"])
        by_rung[row.get("rung") or 0].append((row, key))
        for fact in key:
            answers[f"{row['question_type']}.{fact.name}"].append(write_value(fact.value))
    for scene in scenes:
        for name, value in json.loads(scene["conditions"]).items():
            conditions[name].append(write_value(value))

    # The rung is public and tells the scale of an answer, so each is judged alone.
    findings, rates, rung_baselines = [], defaultdict(list), {}
    for rung, keyed in sorted(by_rung.items()):
        trial = _Trial({scene["image_id"]: scene for scene in scenes}, sizes, gates)
        findings += [replace(found, rung=rung if len(by_rung) > 1 else None) for found in trial.run(keyed)]
        rung_baselines[str(rung)] = {subject: round(rate, 4) for subject, (rate, _) in trial.baselines.items()}
        for subject, weighed in trial.baselines.items():
            rates[subject].append(weighed)
    return Statistics(
        findings,
        {subject: _tally(values) for subject, values in answers.items()},
        {name: _tally(values) for name, values in conditions.items()},
        {subject: round(fmean(*zip(*weighed, strict=True)), 4) for subject, weighed in rates.items()},
        rung_baselines if len(by_rung) > 1 else {},
    )


@dataclass
class _Trial:
    """The checks on the rows of one rung."""

    scenes: Mapping[str, Row]
    sizes: Mapping[str, tuple[int, int]]
    gates: int
    baselines: dict[str, tuple[float, int]] = field(default_factory=dict)  # a rate, and the rows behind it

    def run(self, keyed: Sequence[Keyed]) -> Iterator[Finding]:
        rows, keys = zip(*keyed, strict=True)
        yield from levels_that_agree(rows, keys)
        yield from levels_that_follow(rows, keys) if self.gates >= 2 else ()
        by_type: defaultdict[str, list[Keyed]] = defaultdict(list)
        for row, key in keyed:
            by_type[row["question_type"]].append((row, key))
        prompts = Prompts(keyed if self.gates >= 3 else ())
        for question_type, of_type in by_type.items():
            yield from self._guess(question_type, prompts, *zip(*of_type, strict=True))
        trials: defaultdict[str, list[Any]] = defaultdict(list)
        for image_id in dict.fromkeys(row["image_id"] for row in rows):
            for trial in json.loads(self.scenes[image_id]["options"]):
                trials[trial["question_type"]].append(trial)
        for question_type, drawn in trials.items():
            yield from guess_from_options(question_type, drawn)

    def _guess(
        self, question_type: str, prompts: Prompts, rows: Sequence[Row], keys: Sequence[Sequence[Fact]]
    ) -> Iterator[Finding]:
        clues = gather_clues(rows, [self.sizes[row["image_id"]] for row in rows])
        views = list(glimpses(rows, self.scenes, clues)) if self.gates >= 2 else []
        views += prompts.beside(rows, keys, clues)
        yield from facts_that_follow(question_type, keys)
        all_right, all_by_luck = np.ones(len(rows), bool), 1.0
        for facts in zip(*keys, strict=True):
            subject = f"{question_type}.{facts[0].name}"
            findings, right = guess_blind(subject, facts, clues, views, self.gates)
            yield from findings
            by_luck = uniform_chance(facts) or 0
            all_right, all_by_luck = all_right & right, all_by_luck * by_luck
            if len(keys[0]) > 1:
                self.baselines[subject] = max(float(right.mean()), by_luck), len(rows)
        self.baselines[question_type] = max(float(all_right.mean()), all_by_luck), len(rows)


def _tally(values: Sequence[str]) -> dict[str, int]:
    common = dict(Counter(values).most_common(_MOST_TALLIED))
    rest = len(values) - sum(common.values())
    return common | ({"(other)": rest} if rest else {})
