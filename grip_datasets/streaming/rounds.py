"""The rows of a stream, round by round, in a form that `datasets` can shard and resume."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Self

from datasets.iterable_dataset import _BaseExamplesIterable

from ..audit.readers import inspect_picture
from ..errors import GripError, InputError
from ..generation.items import Recipe, make_item
from ..records.chats import Chat
from ..records.rows import Row
from .board import Board
from .curriculum import rung_near

# The most parts that `datasets` will cut a stream into. It divides by the usual numbers of nodes.
_LANES = 1680
# A domain that the reader disputes this often is broken, and skipping would hide it.
_LEAST_DISPUTES, _MOST_DISPUTED = 10, 0.2
# Multiples of these spread evenly over 0 to 1 at any stride, so every worker gets the whole mix.
_DOMAIN_STEP, _RUNG_STEP = (math.sqrt(5) - 1) / 2, math.sqrt(2) - 1


@dataclass(frozen=True)
class Format:
    """What a trainer wants of a stream."""

    chats: Mapping[str, Chat] = field(default_factory=dict)  # columns of chat messages
    shared: bool = False  # every process makes the same stream, and the trainer divides it
    lanes: int = _LANES


@dataclass(frozen=True)
class Mix:
    rungs: Mapping[str, Sequence[int]]
    shares: Sequence[float]
    levels: frozenset[int | None]
    seed: int = field(repr=False)
    seed_note: str = field(repr=False)
    rank: int
    validate: bool
    form: Format
    overrides: Mapping[tuple[str, int], Mapping[str, Any]]  # by domain and rung
    board: Board | None  # of a curriculum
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
        share, purpose = index * _RUNG_STEP % 1, f"stream-{self.rank}-0{self.shuffles}"
        if self.board:
            centres = self.board.rungs_for(index)
            chosen = [(name, rung_near(centres[name], self.rungs[name], (share + 0.5) % 1)) for name in names]
        else:
            chosen = [(name, self.rungs[name][int(share * len(self.rungs[name]))]) for name in names]
        return [
            Recipe(name, self.seed, str(rung), purpose, overrides=self.overrides.get((name, rung), {}))
            for name, rung in chosen
        ]


class Rounds(_BaseExamplesIterable):  # type: ignore[misc]
    """Every `stride`th round of a mix, from `first` on.

    `from_generator` would resume by making every earlier row again, and would never leave its first endless shard.
    So this extends a private class, and pyproject.toml allows only the versions of `datasets` that it was tested with.
    """

    _sleep_on_threads_shutdown = False

    def __init__(self, mix: Mix, first: int = 0, stride: int = 1) -> None:
        super().__init__()
        self._mix, self._first, self._stride = mix, first, stride

    @property
    def num_shards(self) -> int:
        return self._mix.form.lanes

    def shard_data_sources(self, num_shards: int, index: int, contiguous: bool = True) -> "Rounds":
        return Rounds(self._mix, self._first + index * self._stride, self._stride * num_shards)

    def shuffle_data_sources(self, generator: Any) -> "Rounds":
        """A later epoch, or a shuffle, gets items of its own."""
        shuffles = f"{self._mix.shuffles}-{generator.bit_generator.jumped().random_raw()}"
        return Rounds(replace(self._mix, shuffles=shuffles), self._first, self._stride)

    def reshard_data_sources(self) -> Self:
        return self

    def _init_state_dict(self) -> dict[str, Any]:
        self._state_dict = self._start()
        return self._state_dict

    def _start(self) -> dict[str, Any]:
        place = {"round": 0, "picture": 0, "row": 0}
        return place | {"seed": self._mix.seed_note, "shuffles": self._mix.shuffles, "type": "_Rounds"}

    def __iter__(self) -> Iterator[tuple[str, Row]]:
        state: dict[str, Any] = self._state_dict or self._start()
        mix, made, disputed = self._mix.resumed(state), Counter[str](), Counter[str]()
        if mix.board:
            mix.board.restart()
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
        is_proved = self._mix.validate or recipe.overrides
        if is_proved and (disputes := inspect_picture(item.picture, item.rows, item.scene, None).disputes):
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
