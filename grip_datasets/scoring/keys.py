"""Finds the key of a question id, reading as little of a release as it can."""

from collections.abc import Iterable
from sys import intern
from typing import NamedTuple

from ..errors import InputError
from ..records.rows import SPLITS, Row
from ..storage.layout import DEV, SUBSETS
from ..storage.sources import Source


class Key(NamedTuple):
    question_id: str
    image_id: str
    domain: str
    family: str
    question_type: str
    level: int | None
    answer: str
    facts: str
    rung: int | None = 3  # None off the ladder
    load: int | None = None
    conditions: str = "{}"

    @property
    def is_scored(self) -> bool:
        """Whether it counts toward a GRIP score."""
        return self.level is not None and self.rung is not None


class Keys:
    """Keys by question id. A domain's are read when a reply first names one that `mini` and `dev` lack."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._domains: dict[str, dict[str, Key]] = {}
        within_reach = (DEV,) if source.locked else SUBSETS
        self.subsets = {name: _by_id(source.keys.subset_rows(name, None, Key._fields)) for name in within_reach}

    def find(self, question_id: str) -> Key:
        wanted = question_id.lower()
        for keys in self.subsets.values():
            if wanted in keys:
                return keys[wanted]
        domain = wanted.partition("-")[0]
        if domain not in self.source.keys.manifest.domains:
            raise LookupError(f"is not an id of any domain in {self.source.name}")
        if self.source.locked:
            raise LookupError(
                f"is not in {DEV} (see --revision), and {self.source.locked}; send the file to the maintainers to score"
            )
        if domain not in self._domains:
            rows = (row for split in SPLITS for row in self.source.keys.rows(domain, split, Key._fields))
            self._domains[domain] = _by_id(rows)
        if wanted not in self._domains[domain]:
            raise LookupError(
                f"is not in {self.source.name}, so it comes from another build or release (see --revision)"
            )
        return self._domains[domain][wanted]

    def of_config(self, config: str) -> dict[str, Key]:
        if config not in SUBSETS:
            raise InputError(f"config must be {' or '.join(SUBSETS)}, not {config!r}")
        if config != DEV:
            self.source.require_keys()
        if not self.subsets[config]:
            raise InputError(f"{self.source.name} has no config {config}; `grip build` adds it to held-out rows")
        return self.subsets[config]


def _by_id(rows: Iterable[Row]) -> dict[str, Key]:
    keys = (Key._make(intern(value) if isinstance(value, str) else value for value in row.values()) for row in rows)
    return {key.question_id.lower(): key for key in keys}
