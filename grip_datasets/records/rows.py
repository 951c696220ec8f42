"""The columns of a row, and the ids that tie it to its content."""

import dataclasses
import hashlib
import json
from typing import Any

Row = dict[str, Any]

SPLITS = ("closed", "open")
SHARED_COLUMNS = ("question_id", "image_id", "domain", "family", "question_type", "level")
ANSWER_COLUMNS = ("answer", "facts")
KEY_COLUMNS = (*SHARED_COLUMNS, *ANSWER_COLUMNS)
SCENE_COLUMNS = ("image_id", "domain", "scene", "conditions", "options")


def public_columns(answers: str) -> tuple[str, ...]:
    return (*SHARED_COLUMNS, "image", "prompt", "parameters", *(ANSWER_COLUMNS if answers == "public" else ()))


def split_of(level: int | None) -> str:
    return "open" if level is None else "closed"


def make_image_id(domain: str, index: int, picture: bytes) -> str:
    return f"{domain}-{index:05d}-{_short_digest(picture)}"


def make_question_id(image_id: str, level: int | None, prompt: str) -> str:
    stem = image_id.rpartition("-")[0]
    return f"{stem}-{f'L{level}' if level else 'open'}-{_short_digest(f'{image_id} {prompt}'.encode())}"


def index_of(image_id: str) -> int:
    return int(image_id.split("-")[1])


def to_json(value: Any) -> str:
    return json.dumps(value, default=_plain)


def _short_digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=5).hexdigest()


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        # Where a machine keeps the photos is no part of a scene or of its settings.
        return {part.name: getattr(value, part.name) for part in dataclasses.fields(value) if part.name != "photos"}
    return sorted(value) if isinstance(value, set | frozenset) else value.tolist()
