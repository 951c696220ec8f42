"""Where a build folder has been pushed. The note lies in its keys, and is never pushed itself."""

import json
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from .layout import KEYS
from .transaction import write_whole

_NOTE = ".pushed"


class Home(NamedTuple):
    repo: str
    keys_repo: str


def read_homes(out: Path) -> list[Home]:
    path = out / KEYS / _NOTE
    try:
        return [Home(*map(str, pair)) for pair in json.loads(path.read_bytes())] if path.is_file() else []
    except (ValueError, TypeError):
        raise InputError(f"{path}, which says where this build was pushed, is damaged; delete it to go on") from None


def record_home(out: Path, home: Home) -> None:
    homes = [other for other in read_homes(out) if other.repo != home.repo]
    write_whole(out / KEYS / _NOTE, json.dumps([*homes, home]).encode())
