"""Runs the three statistical checks over one domain's rows, and tallies its answers and conditions."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..records.facts import Fact, load_facts
from ..records.replies import write_value
from ..records.rows import Row
from .findings import Finding
from .guessers import gather_clues, guess_blind, uniform_chance
from .options import guess_from_options
from .redundancy import facts_that_follow, levels_that_agree

_MOST_TALLIED = 12


@dataclass(frozen=True)
class Statistics:
    findings: list[Finding]
    answers: dict[str, dict[str, int]]  # the commonest values of each fact
    conditions: dict[str, dict[str, int]]
    baselines: dict[str, float]  # for each fact and each whole question: the blind guesser's rate, or luck's


def measure(rows: Sequence[Row], scenes: Sequence[Row], sizes: Mapping[str, tuple[int, int]]) -> Statistics:
    keys = [load_facts(row["facts"]) for row in rows]
    by_type: defaultdict[str, list[tuple[Row, tuple[Fact, ...]]]] = defaultdict(list)
    for row, key in sorted(
        zip(rows, keys, strict=True), key=lambda pair: (pair[0]["level"] or 6, pair[0]["question_type"])
    ):
        by_type[row["question_type"]].append((row, key))

    findings, answers, baselines = list(levels_that_agree(rows, keys)), {}, {}
    for question_type, pairs in by_type.items():
        typed_rows, typed_keys = zip(*pairs, strict=True)
        clues = gather_clues(typed_rows, [sizes[row["image_id"]] for row in typed_rows])
        findings += facts_that_follow(question_type, typed_keys)
        all_right, all_by_luck = np.ones(len(pairs), bool), 1.0
        for facts in zip(*typed_keys, strict=True):
            subject = f"{question_type}.{facts[0].name}"
            of_fact, right = guess_blind(subject, facts, clues)
            findings += of_fact
            by_luck = uniform_chance(facts) or 0
            all_right, all_by_luck = all_right & right, all_by_luck * by_luck
            answers[subject] = _tally([write_value(fact.value) for fact in facts])
            if len(typed_keys[0]) > 1:
                baselines[subject] = round(max(float(right.mean()), by_luck), 4)
        baselines[question_type] = round(max(float(all_right.mean()), all_by_luck), 4)

    trials: defaultdict[str, list[Any]] = defaultdict(list)
    conditions: defaultdict[str, list[str]] = defaultdict(list)
    for scene in scenes:
        for trial in json.loads(scene["options"]):
            trials[trial["question_type"]].append(trial)
        for name, value in json.loads(scene["conditions"]).items():
            conditions[name].append(write_value(value))
    for question_type, of_type in trials.items():
        findings += guess_from_options(question_type, of_type)
    return Statistics(findings, answers, {name: _tally(values) for name, values in conditions.items()}, baselines)


def _tally(values: Sequence[str]) -> dict[str, int]:
    common = dict(Counter(values).most_common(_MOST_TALLIED))
    rest = len(values) - sum(common.values())
    return common | ({"(other)": rest} if rest else {})
