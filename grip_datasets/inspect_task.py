"""The Inspect task: `inspect eval grip_datasets/grip -T source=OUT`."""

from collections.abc import Iterator

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, grouped, scorer, stderr
from inspect_ai.solver import TaskState, generate

from .drawing.png import data_uri
from .grading import grade
from .records.arguments import check_images, check_split
from .records.replies import write_reply
from .records.rows import SHARED_COLUMNS, split_of
from .storage.sources import open_source
from .storage.stored import StoredItem


@task
def grip(
    source: str,
    domains: str | list[str] | None = None,
    images: int | None = None,
    split: str | None = None,
    revision: str | None = None,
) -> Task:
    """`source` is a build folder or a Hub repo. `images` takes each domain's first N. `split` is closed or open."""
    check_images(images)
    check_split(split)
    opened = open_source(source, revision)
    items = (item for name in opened.select(domains) for item in opened.items(name, images))
    samples = [sample for item in items for sample in _samples(item, split)]
    return Task(dataset=MemoryDataset(samples, "grip"), solver=generate(), scorer=grip_scorer(), version=1)


def _samples(item: StoredItem, split: str | None) -> Iterator[Sample]:
    picture = data_uri(item.picture)
    for row in item.rows:
        if split in (None, split_of(row["level"])):
            message = ChatMessageUser(content=[ContentImage(image=picture), ContentText(text=row["prompt"])])
            metadata = {name: row[name] for name in (*SHARED_COLUMNS, "facts")} | {"level": row["level"] or "open"}
            yield Sample(id=row["question_id"], input=[message], target=row["answer"], metadata=metadata)


@scorer(
    metrics=[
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
