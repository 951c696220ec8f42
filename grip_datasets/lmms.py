"""The functions behind the tasks that `grip export --format lmms-eval` writes."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from .grading import grade


def visual(doc: Mapping[str, Any]) -> list[Any]:
    return [doc["image"]]


def text(doc: Mapping[str, Any], lmms_eval_specific_kwargs: Any = None) -> str:
    return str(doc["prompt"])


def results(doc: Mapping[str, Any], replies: Sequence[str]) -> dict[str, dict[str, Any]]:
    verdict = grade(replies[0], doc["facts"]).verdict
    counted = {"accuracy": "correct", "unparsed": "unparsed"}
    return {name: {"score": float(verdict == kind), "image_id": doc["image_id"]} for name, kind in counted.items()}


def mean(items: Sequence[Mapping[str, Any]]) -> float:
    return fmean(item["score"] for item in items)
