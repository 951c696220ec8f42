"""The columns of each half of a build, and where its files lie. Each half is laid out as its Hub repo is."""

import re

PUBLIC, KEYS = "public", "keys"
SPLITS = ("closed", "open")
MANIFEST, README = "build_manifest.json", "README.md"
PHOTO_FOLDER = ".photos"  # in the keys, and never pushed: where this machine keeps the photos

SHARED_COLUMNS = ("question_id", "image_id", "domain", "family", "question_type", "level")
ANSWER_COLUMNS = ("answer", "facts")
KEY_COLUMNS = (*SHARED_COLUMNS, *ANSWER_COLUMNS)
SCENE_COLUMNS = ("image_id", "domain", "scene", "conditions", "options")


def public_columns(answers: str) -> tuple[str, ...]:
    return (*SHARED_COLUMNS, "image", "prompt", "parameters", *(ANSWER_COLUMNS if answers == "public" else ()))


def split_of(level: int | None) -> str:
    return "open" if level is None else "closed"


def shard_prefix(domain: str, table: str) -> str:
    """`table` is a split, or "scenes"."""
    return f"scenes/{domain}-" if table == "scenes" else f"data/{domain}/{table}-"


def is_shard(path: str, domain: str) -> bool:
    """Whether a card's file patterns would load this path as part of the domain."""
    prefixes = "|".join(shard_prefix(domain, table) for table in (*SPLITS, "scenes"))
    return bool(re.fullmatch(rf"(?:{prefixes})[^/\\]*\.parquet", path))


def card_path(domain: str) -> str:
    return f"cards/{domain}.md"


def sheet_path(domain: str) -> str:
    return f"cards/{domain}.png"


def report_path(domain: str) -> str:
    return f"validation/{domain}.json"
