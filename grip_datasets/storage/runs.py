"""A run folder: what was asked of which model, and every item and reply, each on disk as it arrives."""

import dataclasses
import json
import os
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..drawing.png import picture_format
from ..errors import InputError
from ..records.rows import Row
from .destination import resolve_destination
from .transaction import write_whole, writing_to

RUN, REPLIES, PICTURES, REPORT = "run.json", "replies.jsonl", "pictures", "report.html"
PICTURE, DESCRIPTION = "picture", "description"  # what a request showed the model
RUN_FORMAT = 1
_LOCK = ".lock"


@dataclass
class Run:
    """The content of run.json. It never holds a key or an address."""

    model: str
    settings: dict[str, Any]  # of the requests, as they were asked for
    scope: dict[str, dict[str, Any]]  # what scoring needs to know of each domain
    domains: dict[str, int]  # the version of each one's generator
    versions: dict[str, str]
    seed: str = ""  # of a climb; text, because JSON readers round long numbers
    source: dict[str, str] = field(default_factory=dict)  # of a fixed config: its name, release, config and digest
    adapted: dict[str, Any] = field(default_factory=dict)  # settings that the model refused, and what it got instead
    format_version: int = RUN_FORMAT


def is_run_folder(path: Path) -> bool:
    return (path / RUN).is_file()


def read_run(out: Path) -> Run:
    try:
        record = json.loads((out / RUN).read_bytes())
        if record["format_version"] > RUN_FORMAT:
            raise InputError(f"{out} has run format {record['format_version']}; upgrade grip-datasets to open it")
        return Run(**record)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(f"{out / RUN} is damaged ({type(error).__name__}: {error})") from None


def read_records(out: Path) -> Iterator[Row]:
    """One for each request. A last line that a kill cut short is no record."""
    if not (out / REPLIES).is_file():
        return
    with (out / REPLIES).open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    record = json.loads(line)
                    yield record | {name: record[name] for name in ("question_id", "domain", "shown", "reply")}
            except (ValueError, TypeError, KeyError, RecursionError):
                if line.endswith(b"\n"):
                    raise InputError(f"line {number} of {out / REPLIES} is damaged; delete that line") from None


def read_picture(out: Path, record: Row) -> bytes | None:
    path = out / PICTURES / Path(record["picture"]).name
    return path.read_bytes() if path.is_file() else None


def save_run(out: Path, run: Run) -> None:
    with writing_to(out):
        write_whole(out / RUN, (json.dumps(dataclasses.asdict(run), indent=1) + "\n").encode())


def save_record(out: Path, record: Row, picture: bytes) -> None:
    name = f"{Path(record['image_id']).name}.{picture_format(picture)}"
    with writing_to(out):
        with (out / REPLIES).open("ab") as replies:
            replies.write(json.dumps(record | {"picture": name}).encode() + b"\n")
            replies.flush()
            os.fsync(replies.fileno())
        write_whole(out / PICTURES / name, picture)


def check_run_folder(out: Path) -> None:
    resolve_destination(out, answers=True)
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file, not a folder")
    if not is_run_folder(out) and any(not path.name.startswith(".") for path in out.glob("*")):
        raise InputError(f"{out} holds other files than a run; choose a new folder")


@contextmanager
def locked_run(out: Path) -> Iterator[None]:
    """The folder for this process alone, ready for more records."""
    lock = FileLock(out / _LOCK, timeout=0)
    with writing_to(out):
        out.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"another `grip run` is using {out}; wait for it to end") from None
    try:
        _end_with_a_whole_line(out / REPLIES)
        if all(record["reply"] is None for record in read_records(out)):  # failures alone, perhaps of another run
            (out / REPLIES).unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def _end_with_a_whole_line(path: Path) -> None:
    if not path.is_file():
        return
    with writing_to(path), path.open("r+b") as replies:
        last = b"".join(deque(replies, maxlen=1))
        if last and not last.endswith(b"\n"):
            try:
                json.loads(last)
                replies.write(b"\n")
            except ValueError:
                replies.truncate(replies.tell() - len(last))
