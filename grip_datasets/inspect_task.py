"""The Inspect task: `inspect eval grip_datasets/grip -T source=org/grip -T config=dev`."""

import logging
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import (
    ChatMessageUser,
    ContentImage,
    ContentText,
    GenerateConfig,
    ModelOutput,
    get_model,
    get_model_info,
)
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
from inspect_ai.solver import Generate, Solver, TaskState, solver

from .drawing.png import data_uri
from .errors import GripError, InputError
from .grading import grade
from .records.arguments import check_images, check_split
from .records.messages import read_response
from .records.protocol import IMAGE_DETAIL, MAX_TOKENS, TEMPERATURE
from .records.replies import write_reply
from .records.rows import SHARED_COLUMNS, Row, split_of
from .scoring.accuracy import mean_over_domains
from .scoring.inspect_logs import as_message
from .scoring.saving import ReplySaver
from .storage.layout import MINI
from .storage.sources import Source, open_source

log = logging.getLogger(__name__)
_LIMIT_REFUSED = re.compile(r"max(?:imum)?[_ ]?(?:\w+[_ ])?tokens|context (?:length|window|limit|size)", re.IGNORECASE)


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
        solver=ask(),
        config=GenerateConfig(temperature=TEMPERATURE),
        fail_on_error=False,
        scorer=grip_scorer() if "facts" in rows[0] else saved_for_the_maintainers(replies, run),
        version=2,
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
    message = ChatMessageUser(
        content=[ContentImage(image=picture, detail=IMAGE_DETAIL), ContentText(text=row["prompt"])]
    )
    metadata = {name: row[name] for name in (*SHARED_COLUMNS, "rung", "facts") if name in row}
    return Sample(
        id=row["question_id"],
        input=[message],
        target=row.get("answer", ""),
        metadata=metadata | {"level": row["level"] or "open"},
    )


@solver
def ask() -> Solver:
    """One request, at the protocol's token limit or the model's own. A failed one is an error, and is not scored."""
    unlimited = set[str]()  # models whose server has refused the limit, and answered without it

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        model = get_model()
        known = get_model_info(model)
        limit = min(MAX_TOKENS, (known and known.output_tokens) or MAX_TOKENS)
        is_ours = model.config.max_tokens is None and str(model) not in unlimited
        try:
            state.output = await _request(state, limit if is_ours else None)
        except Exception as error:  # each provider has errors of its own
            if not is_ours or not _LIMIT_REFUSED.search(getattr(error, "provider_message", None) or str(error)):
                raise
            state.output = await _request(state, None)
            if str(model) not in unlimited:
                log.warning("%s refuses a limit of %d tokens, so its own limit applies.", model, limit)
            unlimited.add(str(model))
        state.messages.append(state.output.message)
        return state

    return solve


async def _request(state: TaskState, limit: int | None) -> ModelOutput:
    output = await get_model().generate(state.messages, config=GenerateConfig(max_tokens=limit))
    if read_response(as_message(output))[0].failed:
        raise GripError(f"the request failed: {output.error or output.completion}")
    return output


@metric
def grip_score() -> Metric:
    def compute(scores: list[SampleScore]) -> float:
        rated = [(sample.sample_metadata or {}, value_to_float()(sample.score.value)) for sample in scores]
        scored = [(about, right) for about, right in rated if about["level"] != "open" and about["rung"]]
        return mean_over_domains((about["domain"], right) for about, right in scored)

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
        path = saver.save(str(state.model), str(state.sample_id), state.output.completion, state.output.stop_reason)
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
