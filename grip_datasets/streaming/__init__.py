"""Endless fresh rows for training."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from typing import Any

from datasets import DatasetInfo, Features, IterableDataset, Value

from ..audit.probing import probe_settings
from ..errors import InputError
from ..generation.items import Recipe
from ..generation.seeds import LEAST_SECRET_SEED, new_seed, parse_seed
from ..generation.settings import Overrides, check_overrides, typed_overrides
from ..records.arguments import check_split
from ..records.chats import asking, sft_chats
from ..records.rows import public_columns
from ..records.rungs import Difficulty
from ..storage.shards import schema_of
from .curriculum import Curriculum
from .mixing import Domains, kept_levels, picture_shares, rungs_by_domain
from .pictures import SharedImage
from .rounds import Format, Mix, Rounds

_CHAT = [{"role": Value("string"), "content": Value("string")}]


def stream(
    domains: Domains = None,
    seed: int | None = None,
    *,
    difficulty: Difficulty | Mapping[str, Difficulty] | Curriculum = "standard",
    split: str | None = None,
    validate: bool = False,
    rank: int | None = None,
    levels: Iterable[int] | int | None = None,
    format: str | None = None,
    bare_answers: bool = False,
    settings: Overrides | None = None,
) -> Any:
    """An endless `datasets.IterableDataset` of rows with `answer`, `facts` and `solution`.

    A list of `domains` is taken in turn, and a mapping gives each a share of the rows. `difficulty` is a rung, its
    name, the lowest and highest of a range, those by domain, or a `Curriculum`. `split` and `levels` keep only those
    rows. `validate` runs the reader on each picture and skips a disputed one. Different ranks get different items, and
    `rank` defaults to RANK. `settings` overrides a rung's, by domain; such rows are always proved, and have no `rung`.

    `format="trl"` gives prompts as chat messages. `format="sft"` adds the solution as the `completion`, or the answer
    alone with `bare_answers`. TRL divides one shared stream itself, so `rank` and `seed` are then 0 by default.
    """
    check_split(split)
    form, kept = _format(format, bare_answers), kept_levels(split, levels)
    rungs = rungs_by_domain(domains, difficulty, kept)
    if rank is None:
        rank = 0 if form.shared else int(os.environ.get("RANK", 0))
    given = None if seed is None else parse_seed(seed, "the seed")
    seed = given if given is not None else 0 if form.shared else new_seed()
    if settings and isinstance(difficulty, Curriculum):
        raise InputError("own settings are off the ladder, so a curriculum cannot follow them")
    overrides = {
        (name, rung): typed_overrides(name, rung, values)
        for name, values in check_overrides(settings, rungs).items()
        for rung in rungs[name]
    }
    probe_settings(Recipe(name, 0, str(rung), "probe", overrides=of) for (name, rung), of in overrides.items())
    shares = picture_shares(domains, rungs, kept) if isinstance(domains, Mapping) else ()
    board = difficulty.new_board() if isinstance(difficulty, Curriculum) else None
    mix = Mix(rungs, shares, kept, seed, _seed_note(seed, given is not None), rank, validate, form, overrides, board)
    features = Features.from_arrow_schema(schema_of(public_columns("public")))
    columns = {**features, "image": SharedImage("RGB"), **dict.fromkeys(form.chats, _CHAT)}
    return IterableDataset(Rounds(mix), DatasetInfo(features=Features(columns)))


def _format(name: str | None, bare_answers: bool) -> Format:
    formats = {
        None: Format(),
        # GRPO spreads the copies of one question over its processes. Given a lane for each process, accelerate would
        # hand them different questions.
        "trl": Format({"prompt": asking}, shared=True, lanes=1),
        "sft": Format(sft_chats(bare_answers), shared=True),
    }
    if name not in list(formats):
        raise InputError(f"format must be {' or '.join(map(repr, formats))}, not {name!r}")
    if bare_answers and name != "sft":
        raise InputError("bare_answers chooses the completion, so it needs format='sft'")
    return formats[name]


def _seed_note(seed: int, given: bool) -> str:
    """What a saved state says of the seed. Checkpoints get shared, and a long seed could be that of a release."""
    could_be_secret = given and seed >= LEAST_SECRET_SEED
    return f"sha256:{hashlib.sha256(f'stream {seed}'.encode()).hexdigest()}" if could_be_secret else str(seed)
