"""The samples in files of replies, whatever their format, and which files belong to one run."""

import ast
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..records.messages import FAILED, Said, is_message, read_response, with_ending
from .inspect_logs import inspect_header, read_inspect_log
from .reply_json import read_json
from .reply_tables import LONGEST_REPLY, Record, read_csv, read_parquet, read_workbook

_READERS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json", ".jsonl.out"), read_json),
    **dict.fromkeys((".csv", ".tsv", ".txt"), read_csv),
    ".xlsx": read_workbook,
    ".parquet": read_parquet,
    ".eval": read_inspect_log,
}
_LMMS_EVAL_LOG = re.compile(r"(\d{8}_\d{6})_samples_")
_NO_REPLIES = re.compile(r"\.|~\$|\d{8}_\d{6}_results\.json$|(?:logs|eval-set)\.json$")  # hidden, or a harness's own
_MESSAGE_AS_TEXT = re.compile(
    r"""\s*[\[{].*?(["'])(?:role|type|choices|candidates|content|done|error(?=.:\s*\{))\1\s*:""", re.DOTALL
)


class Sitting(NamedTuple):
    """What a quiz records of one person's answer."""

    participant: str
    seconds: float | None
    shown_ms: float | None  # in a timed showing
    saved: str


class Reply(NamedTuple):
    place: str
    question_id: str
    text: str | None  # None where the question was not asked
    failed: bool = False
    cut_off: bool = False
    listed: bool = False  # stored as a list of several values
    fields: Mapping[str, Any] | None = None  # an object that is no provider's; the key says which fields are answers
    sitting: Sitting | None = None


def read_samples(*paths: Path) -> Iterator[Reply]:
    """Every sample in some files and folders, pooled. Blanks come last, when it is known what they mean."""
    files = [file for path in paths for file in _files_in(path)]
    blanks, rows, replies = list[Reply](), Counter[str](), Counter[str]()
    saves = defaultdict[Path, list[Reply]](list)
    for run in group_runs(files):
        for reply in _of_run(run, name_files=files != list(paths[:1])):
            if reply.sitting:
                saves[run[0]].append(reply)
                continue
            rows[reply.question_id.lower()] += not reply.failed
            replies[reply.question_id.lower()] += reply.text is not None
            if reply.text is None and not reply.failed:
                blanks.append(reply)
            else:
                yield reply
    # A blank among a question's samples is silence. Sheets that never overlap are parts of a run, and not samples.
    are_parts = len(files) > 1 and max(replies.values(), default=0) < 2
    for blank in blanks:
        yield blank if are_parts or rows[blank.question_id.lower()] == 1 else blank._replace(text="")
    yield from _latest_answers(saves)


def _latest_answers(saves: Mapping[Path, Sequence[Reply]]) -> Iterable[Reply]:
    """One for each person and question. A blank is a question that they did not reach."""
    dated = []
    for path, replies in saves.items():
        age = sum(reply.text is not None for reply in replies), path.stat().st_mtime_ns  # where no time is recorded
        dated += [((reply.text is not None, reply.sitting.saved, age), reply) for reply in replies if reply.sitting]
    in_order = (reply for _, reply in sorted(dated, key=itemgetter(0)))
    return {
        (reply.sitting and reply.sitting.participant, reply.question_id.lower()): reply for reply in in_order
    }.values()


def group_runs(paths: Sequence[Path]) -> list[list[Path]]:
    """The files of each run, oldest first. Inspect writes one for each retry, and lmms-eval one for each task."""
    runs: dict[Hashable, dict[Path, str]] = {}
    for place, path in enumerate(paths):
        header, logged = inspect_header(path), _LMMS_EVAL_LOG.match(path.name)
        run = (header and header.task_id) or (logged and (path.resolve().parent, logged[1])) or place
        runs.setdefault(run, {})[path] = header.created if header else ""
    return [sorted(created, key=created.__getitem__) for created in runs.values()]


def model_name(path: Path) -> str:
    """A harness names its logs by date, and its model elsewhere. Any other file stands for its model."""
    if header := inspect_header(path):
        return header.model
    if _LMMS_EVAL_LOG.match(path.name):
        return path.resolve().parent.name
    return path.stem.removesuffix(".jsonl") if path.is_file() else path.name


def _ending(path: Path) -> str | None:
    return next((ending for ending in _READERS if path.name.lower().endswith(ending)), None)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        file for file in sorted(path.iterdir()) if _ending(file) and file.is_file() and not _NO_REPLIES.match(file.name)
    ]


def _of_run(files: list[Path], name_files: bool) -> Iterator[Reply]:
    """A retry's log repeats the samples that were done. Their place is their epoch, so each is known again."""
    repeats, done = len(files) > 1 and inspect_header(files[0]), set[tuple[str, str]]()
    for file in reversed(files) if repeats else files:
        for reply in _of_file(file):
            if (reply.question_id, reply.place) not in done:
                yield reply._replace(place=f"{file.name}, {reply.place}") if name_files else reply
            if repeats and not reply.failed:
                done.add((reply.question_id, reply.place))


def _of_file(path: Path) -> Iterator[Reply]:
    if not path.is_file():
        raise InputError(f"{path} is not a file")
    try:
        if not (ending := _ending(path)):
            raise InputError(f"replies must be in one of these kinds of file: {', '.join(_READERS)}")
        for record in _READERS[ending](path):
            for reply in _samples(record):
                if len(reply.text or "") > LONGEST_REPLY:
                    raise InputError(f"the reply at {record.place} is over {LONGEST_REPLY:,} characters")
                if reply.question_id:
                    yield reply
                elif reply.text and reply.text.strip():
                    raise InputError(f"{record.place} has a reply but no question_id")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text, as JSON must be; save it as UTF-8") from None
    except RecursionError:
        raise InputError(f"{path}: a reply is nested too deeply") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _samples(record: Record) -> Iterator[Reply]:
    stored, blank = record.reply, Reply(record.place, str(record.question_id or "").strip(), None)
    stored = _unquoted(stored) if isinstance(stored, str) and _MESSAGE_AS_TEXT.match(stored) else stored
    stored = stored[0] if isinstance(stored, list) and len(stored) == 1 else stored
    if isinstance(stored, Mapping) and not is_message(stored):
        yield blank._replace(text=json.dumps(stored, default=str), fields=stored)
        return
    is_blank = stored is None or stored != stored  # pandas writes NaN for nothing
    listed = isinstance(stored, list) and len(stored) > 1 and not is_message(stored)
    for said in _said(None if is_blank else stored, record):
        text = None if said.failed or (is_blank and not said.cut_off) else said.text
        yield Reply(
            blank.place, blank.question_id, text, said.failed, said.cut_off, listed, None, _sitting(record.outcome)
        )


def _sitting(beside: Mapping[str, Any]) -> Sitting | None:
    def number(name: str) -> float | None:
        with suppress(TypeError, ValueError):
            return value if 0 <= (value := float(str(beside.get(name)).replace(",", "."))) < math.inf else None
        return None

    participant = " ".join(str(beside.get("participant") or "").casefold().split())
    return (
        Sitting(participant, number("seconds"), number("shown_ms"), str(beside.get("saved") or ""))
        if participant
        else None
    )


def _said(stored: Any, record: Record) -> list[Said]:
    error = record.outcome.get("error")
    if stored in (None, "") and error and isinstance(error, str | Mapping):
        return [FAILED]
    try:
        return [with_ending(said, record.outcome) if record.outcome else said for said in read_response(stored)]
    except InputError as unknown:
        raise InputError(f"{record.place}: {unknown}") from None


def _unquoted(text: str) -> Any:
    """A message that a table holds as JSON or as Python's own notation. Any other JSON is the model's text."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError, InputError):
            value = parse(text.strip())
            return value if is_message(value) and read_response(value) else text
    return text
