"""The Inspect task: `inspect eval grip_datasets/grip -T source=org/grip -T config=dev`."""

import logging
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import (
    CORRECT,
    INCORRECT,
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    accuracy,
    grouped,
    metric,
    scorer,
    stderr,
    value_to_float,
)
from inspect_ai.solver import TaskState, generate

from .drawing.png import data_uri
from .errors import InputError
from .grading import grade
from .records.arguments import check_images, check_split
from .records.replies import write_reply
from .records.rows import SHARED_COLUMNS, Row, split_of
from .scoring.saving import ReplySaver
from .scoring.summary import mean_over_domains
from .storage.layout import MINI
from .storage.sources import Source, open_source

log = logging.getLogger(__name__)


@task
def grip(
    source: str,
    domains: str | list[str] | None = None,
    images: int | None = None,
    split: str | None = None,
    revision: str | None = None,
    config: str | None = None,
    replies: str = ".",
) -> Task:
    """`source` is a build folder or a Hub repo. `images` takes each domain's first N. `split` is closed or open.

    `config` is mini or dev. Without it the task asks the domains' own rows, or mini where it has no keys and no
    domains or images are named. Replies that it cannot score are saved in the folder `replies`.
    """
    check_images(images)
    check_split(split)
    opened = open_source(source, revision)
    config = config or (MINI if opened.locked and domains is None and images is None else None)
    rows = [
        row for row in _rows(opened, config, opened.select(domains), images) if split in (None, split_of(row["level"]))
    ]
    if not rows:
        raise InputError(f"{source} has no such questions")
    uri_of = lru_cache(maxsize=1)(data_uri)  # a picture's rows share one copy
    run = f"{config or 'all'}-{opened.release or 'unreleased'}"
    return Task(
        dataset=MemoryDataset([_sample(row, uri_of(row["image"]["bytes"])) for row in rows], f"grip-{run}"),
        solver=generate(),
        scorer=grip_scorer() if "facts" in rows[0] else saved_for_the_maintainers(replies, run),
        version=1,
        metadata={"config": config or "all", "release": opened.release or None, "questions": len(rows)},
    )


def _rows(source: Source, config: str | None, names: list[str], images: int | None) -> Iterator[Row]:
    if not config:
        items = (item for name in names for item in source.items(name, images))
        yield from (row | key for item in items for row, key in zip(item.public, item.keys, strict=True))
        return
    taken = dict.fromkeys(names, 0)
    for row in source.subset(config):
        if row["domain"] in taken and taken[row["domain"]] != images:
            taken[row["domain"]] += 1
            yield row


def _sample(row: Row, picture: str) -> Sample:
    message = ChatMessageUser(content=[ContentImage(image=picture), ContentText(text=row["prompt"])])
    metadata = {name: row[name] for name in (*SHARED_COLUMNS, "rung", "facts") if name in row}
    return Sample(
        id=row["question_id"],
        input=[message],
        target=row.get("answer", ""),
        metadata=metadata | {"level": row["level"] or "open"},
    )


@metric
def grip_score() -> Metric:
    def compute(scores: list[SampleScore]) -> float:
        rated = [(sample.sample_metadata or {}, value_to_float()(sample.score.value)) for sample in scores]
        return mean_over_domains((about["domain"], right) for about, right in rated if about["level"] != "open")

    return compute


@metric
def replies_saved() -> Metric:
    def compute(scores: list[SampleScore]) -> float:
        return len(scores)

    return compute


@scorer(metrics=[replies_saved()])
def saved_for_the_maintainers(folder: str, run: str) -> Scorer:
    saver = ReplySaver(Path(folder), run)

    async def score(state: TaskState, target: Target) -> Score:
        path = saver.save(str(state.model), str(state.sample_id), state.output.completion)
        return Score(value=1, explanation=f"The answers are private. This reply is saved in {path}.")

    return score


@scorer(
    metrics=[
        grip_score(),
        accuracy(),
        stderr(cluster="image_id"),
        grouped(accuracy(), "domain", all="groups", all_label="macro"),
        grouped(accuracy(), "family", all=False, name_template="family_{group_name}"),
        grouped(accuracy(), "level", all=False, name_template="level_{group_name}"),
    ]
)
def grip_scorer() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        result = grade(state.output.completion, state.metadata["facts"])
        return Score(
            value=CORRECT if result.verdict == "correct" else INCORRECT,
            answer=write_reply({fact.name: fact.value for fact in result.facts if fact.value is not None}),
            reason="invalid_response_format" if result.verdict == "unparsed" else None,
            metadata={"verdict": result.verdict, "credit": result.score, "confidence": result.confidence},
        )

    return score
