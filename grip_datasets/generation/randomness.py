"""Keyed random streams, and the guards that reject a draw."""

import hashlib
import json
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Self, TypeVar

from ..errors import Rejected, require

__all__ = ["Rejected", "Stream", "require"]

T = TypeVar("T")


class Stream(random.Random):
    """Random numbers for one key. The key is hashed, so one stream says nothing about the seed or another stream."""

    def __new__(cls, *key: str | int) -> Self:
        return super().__new__(cls)

    def __init__(self, *key: str | int) -> None:
        super().__init__(int.from_bytes(hashlib.blake2b(json.dumps(key).encode(), person=b"grip-stream-1").digest()))
        self.key = key
        self.rejections: Counter[str] = Counter()

    # An item's stream has the key (seed, purpose, difficulty, domain, index).
    @property
    def domain(self) -> str:
        return str(self.key[3])

    @property
    def index(self) -> int:
        return int(self.key[4])

    def shared(self, *names: str | int) -> "Stream":
        """A stream that every item of the build can make alike, for designs that span items."""
        return Stream(*self.key[:3], "shared", *names)

    def chance(self, probability: float = 0.5) -> bool:
        return self.random() < probability

    def sign(self) -> int:
        return self.choice((-1, 1))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        self.shuffle(pool)
        return pool

    def by_answer(self, candidates: Iterable[T], answer: Callable[[T], Hashable]) -> T:
        """Draw one of the answers that the candidates give, uniformly, and then a candidate that gives it."""
        groups: dict[Hashable, list[T]] = {}
        for candidate in candidates:
            groups.setdefault(answer(candidate), []).append(candidate)
        require(groups, "nothing_to_ask")
        return self.choice(self.choice(list(groups.values())))

    def retry(self, attempt: Callable[[], T], limit: int = 200) -> T:
        """Call `attempt` until no guard rejects it, counting each rejection.

        Draw answers before calling this, so that rejections cannot skew them. At the limit the last rejection
        passes to the enclosing retry, which draws the answers again, so those cases are counted too.
        """
        tried = 0
        while True:
            tried += 1
            try:
                return attempt()
            except Rejected as rejection:
                if tried == limit:
                    self.rejections["retry_limit_reached"] += 1
                    raise
                self.rejections[str(rejection)] += 1
