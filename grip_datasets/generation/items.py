"""Makes one item: a picture and its rows, as a pure function of a recipe and an index."""

import dataclasses
import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..drawing.canvas import Canvas
from ..errors import GripError, InputError
from ..records.facts import dump_facts
from ..records.questions import Question, write_parameter
from ..records.replies import ask_for_reply, write_reply
from ..records.rows import Row, make_image_id, make_question_id, to_json
from ..records.rungs import LADDER, check_difficulty, is_span, rungs_of
from ..records.steps import dump_steps, write_solution
from .randomness import Rejected, Stream, require
from .registry import builder


@dataclass(frozen=True)
class Recipe:
    domain: str
    seed: int = field(repr=False)
    difficulty: str = "standard"
    # Each purpose has random streams of its own, so that no other use of a seed reveals a held-out item.
    purpose: str = "held-out"
    wording: Mapping[str, Sequence[str]] = field(default_factory=dict)
    photos: str | None = None
    overrides: Mapping[str, Any] = field(
        default_factory=dict
    )  # of the rung's settings, as `typed_overrides` gives them

    @property
    def rungs(self) -> list[int]:
        """The rungs that the items take in turn."""
        offered, wanted = builder(self.domain).rungs, rungs_of(self.difficulty)
        if not (rungs := [rung for rung in wanted if rung in offered]):
            raise InputError(f"{self.domain} has rungs {min(offered)} to {max(offered)}, and no rung {wanted[0]}")
        return rungs

    @property
    def settings(self) -> Any:
        return self.settings_at(self.rungs[0])

    def settings_at(self, rung: int) -> Any:
        settings, own = (
            builder(self.domain).rungs[rung],
            {**self.overrides, **({"photos": self.photos} if self.photos else {})},
        )
        return dataclasses.replace(settings, **own) if own else settings


@dataclass(frozen=True)
class Item:
    image_id: str
    picture: bytes
    rows: list[Row]  # one per question, with every public and private column except the image
    scene: Row
    rejections: Counter[str]


@dataclass(frozen=True)
class Draft:
    """An item as its builder left it."""

    rung: int
    scene: Any
    questions: Sequence[Question]
    drawing: Canvas | bytes
    rejections: Counter[str]

    @cached_property
    def picture(self) -> bytes:
        return self.drawing if isinstance(self.drawing, bytes) else self.drawing.png()


def make_draft(recipe: Recipe, index: int) -> Draft:
    difficulty, rungs = check_difficulty(recipe.difficulty), recipe.rungs
    # Each rung of a ladder counts its own items, so that designs that span items stay balanced within it.
    turn, rung = index // len(rungs), rungs[index % len(rungs)]
    design = builder(recipe.domain).design_at(rung)
    own = f" with {to_json(recipe.overrides)}" if recipe.overrides else ""
    step = f"{LADDER}-{rung}" if is_span(difficulty) else difficulty
    rng = Stream(recipe.seed, recipe.purpose, step + own, recipe.domain, turn)

    def attempt() -> Draft:
        scene = design.sample(rng, recipe.settings_at(rung))
        questions = design.ask(rng, scene)
        require(not any(fact.is_its_vocabulary() for q in questions for fact in q.facts), "answer_is_its_vocabulary")
        draft = Draft(rung, scene, questions, design.draw(scene), rng.rejections)
        if own:  # these settings may give shapes that fail only when their cells are set
            _ = draft.picture
        return draft

    try:
        return rng.retry(attempt)
    except Rejected as guard:
        raise GripError(f"{recipe.domain}{own}: no scene for image {index} passed the guard {guard}") from None
    except Exception as error:
        if not own:
            raise
        raise InputError(f"{recipe.domain}{own}: no scene can be made ({type(error).__name__}: {error})") from None


def make_item(recipe: Recipe, index: int) -> Item:
    return make_items(recipe, [index])[0]


def make_items(recipe: Recipe, indices: Iterable[int]) -> list[Item]:
    """Each stage is done for all before the next, since a picture's cells push all else out of the CPU's cache."""
    drafts = {index: make_draft(recipe, index) for index in indices}
    ids = [make_image_id(recipe.domain, index, draft.picture) for index, draft in drafts.items()]
    return [_write_up(recipe, index, image_id, drafts[index]) for index, image_id in zip(drafts, ids, strict=True)]


def _write_up(recipe: Recipe, index: int, image_id: str, draft: Draft) -> Item:
    scene, questions, design = draft.scene, draft.questions, builder(recipe.domain).design_at(draft.rung)
    scene_row = {
        "image_id": image_id,
        "domain": recipe.domain,
        "scene": to_json(scene),
        "conditions": to_json(design.conditions(scene)),
        "options": to_json(design.options(scene)),
        "glances": to_json({q.template.name: seen for q in questions if (seen := design.glances(scene, q))}),
    }
    load = int(design.load(scene)) if design.load else None
    placing = {"rung": None if recipe.overrides else draft.rung, "load": load, "conditions": scene_row["conditions"]}
    rows = [_make_row(recipe, index, image_id, question, placing) for question in questions]
    return Item(image_id, draft.picture, rows, scene_row, draft.rejections)


def _make_row(recipe: Recipe, index: int, image_id: str, question: Question, placing: Row) -> Row:
    template, is_open = question.template, question.template.level is None
    wordings = recipe.wording.get(template.name, template.wordings)
    choice = int.from_bytes(hashlib.md5(f"{recipe.domain}:{index}".encode(), usedforsecurity=False).digest())
    text = wordings[choice % len(wordings)].format_map({k: write_parameter(v) for k, v in question.parameters.items()})
    prompt = f"{text}\n\n{ask_for_reply(question.facts, as_json=template.json_reply, confidence=is_open)}"
    values = {fact.name: fact.value if fact.estimate is None else fact.estimate for fact in question.facts}
    answer = write_reply(values, as_json=template.json_reply, confidence=1 if is_open else None)
    return {
        "question_id": make_question_id(image_id, template.level, prompt),
        "image_id": image_id,
        "domain": recipe.domain,
        "family": builder(recipe.domain).family,
        "question_type": template.name,
        "level": template.level,
        "prompt": prompt,
        "parameters": json.dumps(question.parameters),
        "answer": answer,
        "facts": dump_facts(question.facts),
        **placing,
        "solution": write_solution(question.steps, answer) if question.steps else None,
        "steps": dump_steps(question.steps) if question.steps else None,
    }
