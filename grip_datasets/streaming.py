"""Endless fresh rows for training."""

import os
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from datasets import Features, IterableDataset

from .audit.readers import inspect_picture
from .errors import InputError
from .generation.items import Recipe, make_item
from .generation.registry import builder, select_domains
from .generation.seeds import new_seed, parse_seed
from .records.arguments import check_split
from .records.rows import Row, public_columns, split_of
from .records.rungs import check_difficulty
from .storage.shards import schema_of

# A lane is an endless run of items, and each DataLoader worker or node takes lanes of its own.
# This count divides by the usual numbers of both.
_LANES = 1680


def stream(
    domains: Iterable[str] | str | None = None,
    seed: int | None = None,
    *,
    difficulty: str = "standard",
    split: str | None = None,
    validate: bool = False,
    rank: int | None = None,
) -> Any:
    """An endless `datasets.IterableDataset` of rows with `answer` and `facts`, taking the domains in turn.

    `split` keeps only "closed" or "open" rows. `validate` runs the reader on each picture and skips a disputed one.
    `rank` defaults to the RANK environment variable, and different ranks get different items.
    """
    names = select_domains(domains)
    needy = [name for name in names if builder(name).photos == "required"]
    if needy and domains is not None:
        raise InputError(f"{needy[0]} is made from a fixed set of photos, so it cannot be streamed")
    check_split(split)
    names = [name for name in names if name not in needy and (split != "open" or _has_open_questions(name))]
    if not names:
        raise InputError("none of these domains has open questions")
    rank = int(os.environ.get("RANK", 0)) if rank is None else rank
    settings = {
        "lanes": [f"stream-{rank}-{lane}" for lane in range(_LANES)],
        "names": tuple(names),  # only a list is divided among workers
        "seed": new_seed() if seed is None else parse_seed(seed, "the seed"),
        "difficulty": check_difficulty(difficulty),
        "split": split,
        "validate": validate,
    }
    features = Features.from_arrow_schema(schema_of(public_columns("public")))
    return IterableDataset.from_generator(_rows, features, gen_kwargs=settings)


def _has_open_questions(name: str) -> bool:
    return any(template.level is None for template in builder(name).templates)


def _rows(
    lanes: list[str], names: tuple[str, ...], seed: int, difficulty: str, split: str | None, validate: bool
) -> Iterator[Row]:
    for index in count():
        for name in names:
            item = make_item(Recipe(name, seed, difficulty, purpose=lanes[0]), index)
            if validate and inspect_picture(item.picture, item.rows, item.scene, None).disputes:
                continue
            for row in item.rows:
                if split in (None, split_of(row["level"])):
                    yield row | {"image": {"bytes": item.picture, "path": None}}
