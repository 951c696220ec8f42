"""Where the files of a build lie. Each half is laid out as its Hub repo is."""

import re

from ..records.rows import SPLITS

PUBLIC, KEYS = "public", "keys"
SUBSETS = MINI, DEV = "mini", "dev"
MANIFEST, README = "build_manifest.json", "README.md"
LICENCE = "LICENSE.md"  # beside photos alone; the Hub lets a card link to no other file but LICENSE
PHOTO_FOLDER = ".photos"  # in the keys, and never pushed: where this machine keeps the photos


def shard_prefix(domain: str, table: str) -> str:
    """`table` is a split, or "scenes"."""
    return f"scenes/{domain}-" if table == "scenes" else f"data/{domain}/{table}-"


def is_shard(path: str, domain: str) -> bool:
    """Whether a card's file patterns would load this path as part of the domain."""
    prefixes = "|".join(shard_prefix(domain, table) for table in (*SPLITS, "scenes"))
    return bool(re.fullmatch(rf"(?:{prefixes})[^/\\]*\.parquet", path))


def subset_prefix(name: str, split: str) -> str:
    return f"{name}/{split}-"


def is_subset_file(path: str) -> bool:
    return bool(re.fullmatch(rf"(?:{'|'.join(SUBSETS)})/(?:{'|'.join(SPLITS)})-[^/\\]*\.parquet", path))


def card_path(domain: str) -> str:
    return f"cards/{domain}.md"


def sheet_path(domain: str) -> str:
    return f"cards/{domain}.png"


def ladder_path(domain: str) -> str:
    return f"cards/{domain}-ladder.png"


def companion_paths(half: str, domain: str, has_ladder: bool, validated: bool = True) -> list[str]:
    """A domain's files besides its shards."""
    if half == KEYS:
        return [report_path(domain)] * validated
    return [card_path(domain), sheet_path(domain), *[ladder_path(domain)] * has_ladder]


def report_path(domain: str) -> str:
    return f"validation/{domain}.json"
