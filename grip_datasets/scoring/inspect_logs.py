"""Reads replies from Inspect's logs. Inspect is an extra, so it is imported only when a log is met."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

from ..errors import InputError
from .reply_tables import Record

if TYPE_CHECKING:
    from inspect_ai.log import EvalSpec
    from inspect_ai.model import ModelOutput

_DAMAGED = (BadZipFile, ValueError, KeyError, RuntimeError)


def is_inspect_log(path: Path) -> bool:
    if path.suffix.lower() != ".json" or not path.is_file():
        return path.suffix.lower() == ".eval"
    with path.open("rb") as file:
        return bool(re.match(rb'\s*\{[^{]*"eval"\s*:\s*\{', file.read(1000)))


def inspect_header(path: Path) -> "EvalSpec | None":
    """None for any other file, and for a damaged log, whose fault is named when its replies are read."""
    with suppress(ImportError, OSError, *_DAMAGED):
        if is_inspect_log(path):
            from inspect_ai.log import read_eval_log

            return read_eval_log(path, header_only=True).eval
    return None


def as_message(output: "ModelOutput") -> dict[str, Any]:
    """Inspect passes off some refused requests as replies, with the server's complaint as their text."""
    reason = output.stop_reason if output.choices else "error"
    refused = output.error or (output.usage is None and reason in ("model_length", "content_filter"))
    return {"content": output.completion, "stop_reason": "error" if refused else reason}


def read_inspect_log(path: Path) -> Iterator[Record]:
    try:
        from inspect_ai.log import read_eval_log_samples
    except ImportError:
        raise InputError("reading an Inspect log needs grip-datasets installed with its [inspect] extra") from None
    try:
        for sample in read_eval_log_samples(path, all_samples_required=False):
            yield Record(f"epoch {sample.epoch}", sample.id, as_message(sample.output))
    except _DAMAGED as error:
        raise InputError(f"it is not a whole Inspect log ({str(error).partition(chr(10))[0]})") from None
