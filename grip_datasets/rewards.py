"""Reward functions with the signatures of TRL and verl. The reward is the share of facts that a reply gets right."""

from collections.abc import Mapping, Sequence
from typing import Any

from .grading import grade


def trl_reward(
    prompts: Any = None, completions: Sequence[Any] = (), completion_ids: Any = None, **columns: Any
) -> list[float]:
    """For `GRPOTrainer(reward_funcs=...)`. An unparsed reply gets 0.0, because TRL would skip a None."""
    return [grade(reply, facts).score for reply, facts in zip(completions, columns["facts"], strict=True)]


def compute_score(
    data_source: str, solution_str: str, ground_truth: str, extra_info: Mapping[str, Any] | None = None, **_: Any
) -> dict[str, float]:
    """For verl's `custom_reward_function`. It trains on `score` and logs the rest."""
    result = grade(solution_str, ground_truth)
    return {
        "score": result.score,
        "acc": float(result.verdict == "correct"),
        "unparsed": float(result.verdict == "unparsed"),
    }
