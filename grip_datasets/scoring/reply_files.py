"""Reads replies from JSON Lines, JSON, a table, an Inspect log, or the output of a provider's batch API."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from zipfile import BadZipFile

from ..errors import InputError
from ..records.messages import choices_of, is_message, reply_text, was_cut_off
from .reply_tables import LONGEST_REPLY, MOST_TITLE_ROWS, Record, find_columns, read_csv, read_parquet, read_workbook

__all__ = [
    "LONGEST_REPLY",
    "MOST_JSON_BYTES",
    "MOST_TITLE_ROWS",
    "Record",
    "Reply",
    "model_name",
    "read_replies",
    "read_samples",
]

MOST_JSON_BYTES = 1_000_000_000  # a .json file is read whole, unlike JSON Lines
_JSON, _CSV = (".jsonl", ".ndjson", ".json"), (".csv", ".tsv", ".txt")
_SUFFIXES = (*_JSON, *_CSV, ".xlsx", ".parquet", ".eval")
_FAILED = object()  # in place of the reply to a request that the provider did not carry out
_MESSAGE_AS_TEXT = re.compile(r"""\s*[\[{].*?(["'])(?:role|type|choices|content)\1\s*:""", re.DOTALL)


class Reply(NamedTuple):
    place: str
    question_id: str
    text: str | None  # None where the question was not asked
    failed: bool = False
    cut_off: bool = False
    listed: bool = False  # stored as a list of several values


def read_replies(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each reply with its place in the file and its id. A missing reply is an empty one."""
    return ((reply.place, reply.question_id, reply.text or "") for reply in read_samples(path))


def read_samples(path: Path) -> Iterator[Reply]:
    """Every sample in a file, or in the files of a folder, which pools them."""
    if path.is_dir():
        for file in sorted(path.iterdir()):
            if file.suffix.lower() in _SUFFIXES and file.is_file() and not file.name.startswith((".", "~$")):
                yield from (reply._replace(place=f"{file.name}, {reply.place}") for reply in read_samples(file))
        return
    if not path.is_file():
        raise InputError(f"{path} is not a file")
    try:
        for place, question_id, stored in _records(path):
            for reply in _samples(place, str(question_id or "").strip(), stored):
                if len(reply.text or "") > LONGEST_REPLY:
                    raise InputError(f"the reply at {place} is over {LONGEST_REPLY:,} characters")
                if reply.question_id:
                    yield reply
                elif reply.text and reply.text.strip():
                    raise InputError(f"{place} has a reply but no question_id")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8 (in a spreadsheet, as CSV UTF-8)") from None
    except RecursionError:
        raise InputError(f"{path}: a reply is nested too deeply") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def model_name(path: Path) -> str:
    """An Inspect log names its model, since its own name is a date. Any other file stands for its model."""
    if path.suffix.lower() == ".eval":
        with suppress(ImportError, OSError, BadZipFile, ValueError, KeyError):  # reading its replies names the cause
            from inspect_ai.log import read_eval_log

            return read_eval_log(path, header_only=True).eval.model
    return path.stem if path.is_file() else path.name


def _samples(place: str, question_id: str, stored: Any) -> Iterator[Reply]:
    stored = _unquoted(stored) if isinstance(stored, str) and _MESSAGE_AS_TEXT.match(stored) else stored
    is_error = isinstance(stored, Mapping) and bool(stored.get("error")) and "answer" not in stored
    if stored is None or stored is _FAILED or is_error or stored != stored:  # pandas writes NaN for nothing
        yield Reply(place, question_id, None, failed=stored is _FAILED or is_error)
        return
    for sample in choices_of(stored) or [stored]:
        listed = isinstance(sample, list) and len(sample) > 1 and not is_message(sample)
        alone = isinstance(sample, list) and len(sample) == 1
        yield Reply(place, question_id, reply_text(sample[0] if alone else sample), False, was_cut_off(sample), listed)


def _unquoted(text: str) -> Any:
    """A message that a table holds as JSON or as Python's own notation."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            value = parse(text.strip())
            return value if is_message(value) else text
    return text


def _records(path: Path) -> Iterator[Record]:
    suffix = path.suffix.lower()
    if suffix in _CSV:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield from read_csv(file)
    elif suffix in _JSON:
        with path.open(encoding="utf-8-sig") as file:
            is_list = file.read(100).lstrip().startswith("[")
            file.seek(0)
            yield from _json_document(path, file) if is_list or suffix == ".json" else _json_lines(file)
    elif suffix in _SUFFIXES:
        yield from {".xlsx": read_workbook, ".parquet": read_parquet, ".eval": _inspect_log}[suffix](path)
    else:
        raise InputError(f"replies must be in one of these kinds of file: {', '.join(_SUFFIXES)}")


def _from_object(record: Any, place: str) -> Record:
    if not isinstance(record, Mapping):
        raise InputError(f"{place} is not an object with question_id and reply")
    if "question_id" in record and "reply" in record:
        return place, record["question_id"], record["reply"]
    if "custom_id" in record:
        result, response = record.get("result"), record.get("response")
        if isinstance(result, Mapping):  # Anthropic
            if result.get("type") not in ("succeeded", "errored", "canceled", "expired"):
                raise InputError(f"{place} has a result of the unknown type {result.get('type')!r}")
            return place, record["custom_id"], result.get("message") if result.get("type") == "succeeded" else _FAILED
        if record.get("error") or (isinstance(response, Mapping) and "status_code" in response):  # OpenAI
            succeeded = not record.get("error") and record["response"]["status_code"] == 200
            return place, record["custom_id"], record["response"].get("body") if succeeded else _FAILED
        if "body" in record or "params" in record:
            raise InputError(f"{place} is a request to a batch API; score the batch's output file")
    values = list(record.values())
    id_column, reply_column = find_columns(record, place)
    return place, values[id_column], values[reply_column]


def _parse_json(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError(f"{place} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{place} is not valid JSON ({getattr(error, 'msg', error)})") from None


def _json_lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield _from_object(_parse_json(line, f"line {number}"), f"line {number}")


def _json_document(path: Path, file: TextIO) -> Iterator[Record]:
    if path.stat().st_size > MOST_JSON_BYTES:
        raise InputError(f"a .json file may have {MOST_JSON_BYTES:,} bytes at most; use JSON Lines")
    text = file.read()
    if re.match(r"\s*\{.*\}\s*\n\s*\{", text):
        yield from _json_lines(text.split("\n"))
        return
    document = _parse_json(text, "the file")
    if isinstance(document, dict) and "eval" in document:
        yield from _inspect_log(path)
    else:
        records = document if isinstance(document, list) else [document]
        yield from (_from_object(record, f"record {number}") for number, record in enumerate(records, 1))


def _inspect_log(path: Path) -> Iterator[Record]:
    try:
        from inspect_ai.log import read_eval_log_samples
    except ImportError:
        raise InputError("reading an Inspect log needs grip-datasets installed with its [inspect] extra") from None
    try:
        for sample in read_eval_log_samples(path, all_samples_required=False):
            said = {
                "content": sample.output.completion,
                "stop_reason": sample.output.choices and sample.output.stop_reason,
            }
            yield f"epoch {sample.epoch}", sample.id, _FAILED if sample.error and not said["content"] else said
    except (BadZipFile, ValueError, KeyError, RuntimeError) as error:
        raise InputError(f"it is not a whole Inspect log ({str(error).partition(chr(10))[0]})") from None
