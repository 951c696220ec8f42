"""The columns of a row, and the ids that tie it to its content."""

import dataclasses
import hashlib
import json
from collections.abc import Sequence
from typing import Any

Row = dict[str, Any]

SPLITS = ("closed", "open")
SHARED_COLUMNS = ("question_id", "image_id", "domain", "family", "question_type", "level")
KEY_COLUMNS = (*SHARED_COLUMNS, "answer", "facts", "rung", "load", "conditions", "solution", "steps")
SCENE_COLUMNS = ("image_id", "domain", "scene", "conditions", "options", "glances")
_FIRST_FORMAT = {"rung": 2, "load": 2, "conditions": 2, "solution": 3, "steps": 3}
# Configs, folders and pages that stand beside the domains'.
RESERVED_NAMES = ("all", "combined", "default", "dev", "index", "mini", "quiz", "scenes")


def public_columns(answers: str) -> tuple[str, ...]:
    # A load can equal an answer, so it is public only where the answers are.
    rest = KEY_COLUMNS[len(SHARED_COLUMNS) :] if answers == "public" else ("rung",)
    return (*SHARED_COLUMNS, "image", "prompt", "parameters", *rest)


def stored_columns(columns: Sequence[str], table: str, format_version: int) -> list[str]:
    """Those of the columns that a split, or "scenes", has on disk in this format."""
    first = {"glances": 2} if table == "scenes" else _FIRST_FORMAT
    return [name for name in columns if first.get(name, 1) <= format_version]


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
