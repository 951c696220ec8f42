"""Endless fresh rows for training."""

import hashlib
import logging
import math
import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, count
from typing import Any, Self

from datasets import DatasetInfo, Features, IterableDataset, Value
from datasets.iterable_dataset import _BaseExamplesIterable

from .audit.readers import inspect_picture
from .errors import GripError, InputError
from .generation.items import Recipe, make_item
from .generation.registry import builder, select_domains
from .generation.seeds import LEAST_SECRET_SEED, new_seed, parse_seed
from .records.arguments import check_split
from .records.questions import LEVEL_NAMES
from .records.rows import Row, public_columns, split_of
from .records.rungs import LADDER, RUNGS, Difficulty, check_difficulty, rung_of
from .storage.shards import schema_of

# The most parts that `datasets` will cut a stream into. It divides by the usual numbers of nodes.
_LANES = 1680
# A domain that the reader disputes this often is broken, and skipping would hide it.
_LEAST_DISPUTES, _MOST_DISPUTED = 10, 0.2
# Multiples of these spread evenly over 0 to 1 at any stride, so every worker gets the whole mix.
_DOMAIN_STEP, _RUNG_STEP = (math.sqrt(5) - 1) / 2, math.sqrt(2) - 1
_CHAT = [{"role": Value("string"), "content": Value("string")}]
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Format:
    """What a trainer wants of a stream."""

    chats: Mapping[str, Callable[[Row], list[Row]]] = field(default_factory=dict)  # columns of chat messages
    shared: bool = False  # every process makes the same stream, and the trainer divides it
    lanes: int = _LANES


def _asking(row: Row) -> list[Row]:
    return [{"role": "user", "content": row["prompt"]}]


# GRPO spreads the copies of one question over its processes. Given a lane for each process, accelerate would hand
# them different questions.
_FORMATS = {None: _Format(), "trl": _Format({"prompt": _asking}, shared=True, lanes=1)}


def stream(
    domains: Mapping[str, float] | Iterable[str] | str | None = None,
    seed: int | None = None,
    *,
    difficulty: Difficulty | Sequence[int] = "standard",
    split: str | None = None,
    validate: bool = False,
    rank: int | None = None,
    levels: Iterable[int] | int | None = None,
    format: str | None = None,
) -> Any:
    """An endless `datasets.IterableDataset` of rows with `answer` and `facts`.

    A list of `domains` is taken in turn, and a mapping gives each a share of the rows. `difficulty` is a rung, its
    name, or the lowest and highest of a range. `split` and `levels` keep only those rows. `validate` runs the reader on
    each picture and skips a disputed one. Different ranks get different items, and `rank` defaults to RANK.

    `format="trl"` gives prompts as chat messages. TRL divides one shared stream itself, so `rank` and `seed` are then 0
    by default.
    """
    check_split(split)
    if format not in list(_FORMATS):
        raise InputError(f"format must be {' or '.join(map(repr, _FORMATS))}, not {format!r}")
    form, kept = _FORMATS[format], _kept_levels(split, levels)
    names = _with_a_share(domains) if isinstance(domains, Mapping) else select_domains(domains)
    rungs = _usable_domains(names, domains is not None, _wanted_rungs(difficulty), kept)
    if rank is None:
        rank = 0 if form.shared else int(os.environ.get("RANK", 0))
    given = None if seed is None else parse_seed(seed, "the seed")
    seed = given if given is not None else 0 if form.shared else new_seed()
    shares = _picture_shares(domains, rungs, kept) if isinstance(domains, Mapping) else ()
    features = Features.from_arrow_schema(schema_of(public_columns("public")))
    mix = _Mix(rungs, shares, kept, seed, _seed_note(seed, given is not None), rank, validate, form)
    return IterableDataset(
        _Rounds(mix), DatasetInfo(features=Features({**features, **dict.fromkeys(form.chats, _CHAT)}))
    )


def _seed_note(seed: int, given: bool) -> str:
    """What a saved state says of the seed. Checkpoints get shared, and a long seed could be that of a release."""
    could_be_secret = given and seed >= LEAST_SECRET_SEED
    return f"sha256:{hashlib.sha256(f'stream {seed}'.encode()).hexdigest()}" if could_be_secret else str(seed)


def _kept_levels(split: str | None, levels: Iterable[int] | int | None) -> frozenset[int | None]:
    every: list[int | None] = [*LEVEL_NAMES, None]
    chosen = every if levels is None else list(levels) if isinstance(levels, Iterable) else [levels]
    if levels is not None and not (chosen and all(type(level) is int and level in LEVEL_NAMES for level in chosen)):
        raise InputError(f"levels must be whole numbers from 1 to 5, not {levels!r}")
    return frozenset(level for level in chosen if split in (None, split_of(level)))


def _wanted_rungs(difficulty: Difficulty | Sequence[int]) -> range:
    if isinstance(difficulty, str) or not isinstance(difficulty, Sequence):
        name = check_difficulty(difficulty)
        return RUNGS if name == LADDER else range(rung_of(name), rung_of(name) + 1)
    ends: Sequence[Any] = (
        (difficulty[0], difficulty[-1]) if isinstance(difficulty, range) and difficulty else tuple(difficulty)
    )
    if len(ends) != 2 or not all(type(end) is int and end in RUNGS for end in ends) or ends[0] > ends[1]:
        raise InputError(f"a range of rungs is its lowest and highest, from 1 to 10, not {difficulty!r}")
    return range(ends[0], ends[1] + 1)


def _usable_domains(names: list[str], named: bool, wanted: range, kept: frozenset[int | None]) -> dict[str, list[int]]:
    """The rungs of each domain that has something to give."""
    usable, short = {}, []
    for name in names:
        domain = builder(name)
        rungs = [rung for rung in wanted if rung in domain.rungs]
        if named and domain.photos == "required":
            raise InputError(f"{name} is made from a fixed set of photos, so it cannot be streamed")
        if named and not rungs:
            raise InputError(f"{name} has rungs {min(domain.rungs)} to {max(domain.rungs)}, and no rung {wanted[0]}")
        if named and not _levels_of(name) & kept:
            has = ", ".join(sorted(f"level {level}" if level else "open" for level in _levels_of(name)))
            raise InputError(f"{name} has no questions of that split and those levels, only {has}; leave it out")
        if domain.photos != "required" and _levels_of(name) & kept:
            usable[name] = rungs
            short += [f"{name} ({max(domain.rungs)})"] * (wanted != RUNGS and wanted[-1] > max(domain.rungs))
    if short:
        log.warning(
            "These domains stop below rung %d, and give only the rungs asked for that they have: %s.",
            wanted[-1],
            ", ".join(short),
        )
    if not any(usable.values()):
        raise InputError("none of these domains has questions of that split and those levels")
    return {name: rungs for name, rungs in usable.items() if rungs}


def _levels_of(name: str) -> set[int | None]:
    return {template.level for template in builder(name).templates}


def _with_a_share(weights: Mapping[str, float]) -> list[str]:
    for name, weight in weights.items():
        if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 <= weight < math.inf:
            raise InputError(f"the weight of {name} must be a number of 0 or more, not {weight!r}")
    if not any(weights.values()):
        raise InputError("give at least one domain a weight above 0")
    return [name for name in select_domains(weights) if weights[name]]


def _picture_shares(weights: Mapping[str, float], names: Iterable[str], kept: frozenset[int | None]) -> list[float]:
    """Running totals. A domain with fewer rows a picture needs more pictures for the same share of rows."""
    totals = list(accumulate(weights[name] / len(_levels_of(name) & kept) for name in names))
    return [total / totals[-1] for total in totals]


@dataclass(frozen=True)
class _Mix:
    rungs: Mapping[str, Sequence[int]]
    shares: Sequence[float]
    levels: frozenset[int | None]
    seed: int = field(repr=False)
    seed_note: str = field(repr=False)
    rank: int
    validate: bool
    form: _Format
    shuffles: str = ""

    def resumed(self, state: Mapping[str, Any]) -> Self:
        """With the items that the state was saved from. The rank stays, since ranks often load one state."""
        note = state["seed"]
        if note != self.seed_note and not note.isdecimal():
            raise InputError("this state is of a stream with another seed; pass that stream's `seed` to resume it")
        return replace(self, seed=int(note) if note.isdecimal() else self.seed, shuffles=state["shuffles"])

    def recipes(self, index: int) -> list[Recipe]:
        """One round: a picture of every domain, or of one where they have weights."""
        names = list(self.rungs)
        names = [names[bisect_right(self.shares, (index + 0.5) * _DOMAIN_STEP % 1)]] if self.shares else names
        chosen = {name: self.rungs[name][int(index * _RUNG_STEP % 1 * len(self.rungs[name]))] for name in names}
        return [
            Recipe(name, self.seed, str(rung), f"stream-{self.rank}-0{self.shuffles}") for name, rung in chosen.items()
        ]


class _Rounds(_BaseExamplesIterable):  # type: ignore[misc]
    """Every `stride`th round of a mix, from `first` on.

    `from_generator` would resume by making every earlier row again, and would never leave its first endless shard.
    So this extends a private class, and pyproject.toml allows only the versions of `datasets` that it was tested with.
    """

    _sleep_on_threads_shutdown = False

    def __init__(self, mix: _Mix, first: int = 0, stride: int = 1) -> None:
        super().__init__()
        self._mix, self._first, self._stride = mix, first, stride

    @property
    def num_shards(self) -> int:
        return self._mix.form.lanes

    def shard_data_sources(self, num_shards: int, index: int, contiguous: bool = True) -> "_Rounds":
        return _Rounds(self._mix, self._first + index * self._stride, self._stride * num_shards)

    def shuffle_data_sources(self, generator: Any) -> "_Rounds":
        """A later epoch, or a shuffle, gets items of its own."""
        shuffles = f"{self._mix.shuffles}-{generator.bit_generator.jumped().random_raw()}"
        return _Rounds(replace(self._mix, shuffles=shuffles), self._first, self._stride)

    def reshard_data_sources(self) -> Self:
        return self

    def _init_state_dict(self) -> dict[str, Any]:
        self._state_dict = self._start()
        return self._state_dict

    def _start(self) -> dict[str, Any]:
        place = {"round": 0, "picture": 0, "row": 0}
        return place | {"seed": self._mix.seed_note, "shuffles": self._mix.shuffles, "type": type(self).__name__}

    def __iter__(self) -> Iterator[tuple[str, Row]]:
        state: dict[str, Any] = self._state_dict or self._start()
        mix, made, disputed = self._mix.resumed(state), Counter[str](), Counter[str]()
        for turn in count(state["round"]):
            index = self._first + turn * self._stride
            for recipe in mix.recipes(index)[state["picture"] :]:
                for row in self._rows(recipe, index, made, disputed)[state["row"] :]:
                    state["row"] += 1
                    yield row["question_id"], row
                state.update(picture=state["picture"] + 1, row=0)
            state.update(round=turn + 1, picture=0)

    def _rows(self, recipe: Recipe, index: int, made: Counter[str], disputed: Counter[str]) -> list[Row]:
        item, name = make_item(recipe, index), recipe.domain
        made[name] += 1
        if self._mix.validate and (disputes := inspect_picture(item.picture, item.rows, item.scene, None).disputes):
            disputed[name] += 1
            if disputed[name] >= max(_LEAST_DISPUTES, _MOST_DISPUTED * made[name]):
                raise GripError(
                    f"{name}: the reader has disputed {disputed[name]} of {made[name]} pictures ({disputes[0]})"
                )
            return []
        rows = [
            row | {"image": {"bytes": item.picture, "path": None}}
            for row in item.rows
            if row["level"] in self._mix.levels
        ]
        return [row | {name: chat(row) for name, chat in self._mix.form.chats.items()} for row in rows]
