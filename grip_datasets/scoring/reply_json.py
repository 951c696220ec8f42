"""Reads replies from JSON: plain records, the output of providers' batch APIs, and lmms-eval's sample logs."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from .inspect_logs import is_inspect_log, read_inspect_log
from .reply_tables import Columns, Record

MOST_JSON_BYTES = 1_000_000_000  # a .json file is read whole, unlike JSON Lines
_FAILED = {"error": True}
_REQUEST_FIELDS = {"body", "params", "request", "modelInput"}
_columns = lru_cache(maxsize=64)(Columns)


def read_json(path: Path) -> Iterator[Record]:
    if is_inspect_log(path):
        yield from read_inspect_log(path)
        return
    with path.open(encoding="utf-8-sig") as file:
        is_list = file.read(100).lstrip().startswith("[")
        file.seek(0)
        if not is_list and path.suffix.lower() != ".json":
            yield from _lines(file)
            return
        if path.stat().st_size > MOST_JSON_BYTES:
            raise InputError(f"a .json file may have {MOST_JSON_BYTES:,} bytes at most; use JSON Lines")
        text = file.read()
    if re.match(r"\s*\{.*\}\s*\n\s*\{", text):
        yield from _lines(text.split("\n"))
        return
    document = _parse(text, "the file")
    for number, record in enumerate(document if isinstance(document, list) else [document], 1):
        yield from _records(record, f"record {number}")


def _lines(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield from _records(_parse(line.lstrip("\ufeff"), f"line {number}"), f"line {number}")


def _parse(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError(f"{place} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{place} is not valid JSON ({getattr(error, 'msg', error)})") from None


def _records(record: Any, place: str) -> list[Record]:
    if not isinstance(record, Mapping):
        raise InputError(f"{place} is not an object with question_id and reply")
    if "filtered_resps" in record:
        return _logged_by_lmms_eval(record, place)
    if "reply" not in record and (question_id := _batch_id(record)) and (reply := _batch_reply(record, place)):
        return [Record(place, question_id, *reply)]
    try:
        return [_columns(tuple(record), "").record(place, list(record.values()))]
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def _batch_id(record: Mapping[str, Any]) -> Any:
    request = record.get("request")
    labels = request.get("labels") if isinstance(request, Mapping) else None  # Vertex hands back a request's labels
    named = (record.get(name) for name in ("question_id", "custom_id", "recordId", "key"))
    return next(filter(None, named), labels.get("question_id") if isinstance(labels, Mapping) else None)


def _batch_reply(record: Mapping[str, Any], place: str) -> tuple[Any] | None:
    """The response in a line of a batch's output, or None for a line of another kind."""
    result, response = record.get("result"), record.get("response")
    if isinstance(result, Mapping) and "custom_id" in record:  # Anthropic
        if result.get("type") not in ("succeeded", "errored", "canceled", "expired"):
            raise InputError(f"{place} has a result of the unknown type {result.get('type')!r}")
        return (result.get("message") if result["type"] == "succeeded" else _FAILED,)
    if isinstance(response, Mapping) and "status_code" in response:  # OpenAI
        return (response.get("body") if response["status_code"] == 200 and not record.get("error") else _FAILED,)
    if "question_id" in record and not record.keys() & _REQUEST_FIELDS and not record.get("error"):
        return None
    if isinstance(held := record.get("modelOutput") or response, Mapping):  # Bedrock, Gemini and Vertex
        return (held,)
    if any(record.get(name) for name in ("response", "prediction", "output")):
        return None
    if record.get("error") or record.get("status"):
        return (_FAILED,)
    if record.keys() & _REQUEST_FIELDS:
        raise InputError(f"{place} is a request to a batch API; score the batch's output file")
    return None


def _logged_by_lmms_eval(record: Mapping[str, Any], place: str) -> list[Record]:
    """Our tasks put the id in each metric of a sample."""
    ids = [
        part["question_id"]
        for part in (record, *record.values())
        if isinstance(part, Mapping) and "question_id" in part
    ]
    if not ids:
        raise InputError(f"{place} is a sample of lmms-eval with no question_id; export the tasks again and rerun them")
    replies = record["filtered_resps"]
    return [Record(place, ids[0], reply or "") for reply in (replies if isinstance(replies, list) else [replies])]
