"""Which released version of each domain a build folder goes on from. The note lies in its keys, and is never pushed."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

from ..errors import InputError
from .layout import KEYS
from .manifest import Entry
from .transaction import write_whole

_NOTE = ".origins"
_ANY_REPO = ""


class Origin(NamedTuple):
    version: int  # 0 where only the rows are known
    keys_digest: str
    public_digest: str

    @classmethod
    def of(cls, in_keys: Entry, version: int = 0) -> Self:
        return cls(version, in_keys.digest, in_keys.public_digest)

    def has_rows_of(self, entry: Entry) -> bool:
        """The entry can be of either half."""
        return entry.digest in (self.keys_digest, self.public_digest)


def read_origins(out: Path, repo: str) -> dict[str, Origin]:
    note = _read(out)
    return note.get(_ANY_REPO, {}) | note.get(repo.lower(), {})


def record_origins(out: Path, repo: str, origins: Mapping[str, Origin]) -> None:
    """After these rows were pushed to the public `repo`, or a build started from them."""
    note = _read(out)
    note[repo.lower()] = note.get(repo.lower(), {}) | dict(origins)
    write_whole(out / KEYS / _NOTE, json.dumps(note).encode())


def record_replaced(out: Path, entries: Mapping[str, Entry]) -> None:
    """Before a rebuild. The rows may have been pushed with no note here, such as from a copy of the folder."""
    first = {name: Origin.of(entry) for name, entry in entries.items()} | read_origins(out, _ANY_REPO)
    record_origins(out, _ANY_REPO, first)


def _read(out: Path) -> dict[str, dict[str, Origin]]:
    path = out / KEYS / _NOTE
    try:
        note = json.loads(path.read_bytes()) if path.is_file() else {}
        return {
            repo: {name: Origin(int(version), keys, public) for name, (version, keys, public) in origins.items()}
            for repo, origins in note.items()
        }
    except (ValueError, TypeError, AttributeError):
        raise InputError(f"{path}, which says what this build goes on from, is damaged; delete it to go on") from None
