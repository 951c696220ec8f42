"""Puts a public row to its domain's reader, for the answer or for the picture written out."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..drawing.png import decode
from ..errors import InputError
from ..records.replies import write_reply
from .reader import Pixels, Reader, Reading
from .registry import reader


def solve(row: Mapping[str, Any]) -> str:
    """The reader's reply to one row, from its `image`, `domain`, `question_type` and `parameters` alone.

    A row whose image is None is solved from its `description`.
    """
    module = _reader_of(row, "image", "question_type", "parameters")
    if row["image"] is None and row.get("description"):
        from .descriptions import read_description

        return reply_from(module, read_description(row["domain"], row["description"]), row)
    return reply_from(module, module.read(_pixels_of(row)), row)


def describe(row: Mapping[str, Any]) -> str:
    """What the row's picture shows, written out from its `image` and `domain` alone."""
    from .descriptions import can_describe, write_description  # slow to import, and a build needs none

    module = _reader_of(row, "image")
    if not can_describe(row["domain"]):
        raise InputError(f"{row['domain']} gives no descriptions: its reading has no NOTATION")
    return write_description(module.read(_pixels_of(row)))


def _reader_of(row: Mapping[str, Any], *needed: str) -> Reader[Any]:
    if missing := [name for name in ("domain", *needed) if name not in row]:
        raise InputError(f"the row has no {' or '.join(missing)}")
    module = reader(row["domain"])
    if not isinstance(module, Reader):
        raise InputError(f"{row['domain']} has no reader: its keys come from the photos' annotations")
    return module


def _pixels_of(row: Mapping[str, Any]) -> Pixels:
    image = row["image"]["bytes"] if isinstance(row["image"], Mapping) else row["image"]
    if image is None:
        raise InputError("the row has no picture")
    return decode(image) if isinstance(image, bytes) else np.asarray(image.convert("RGB"))


def reply_from(module: Reader[Reading], reading: Reading, row: Mapping[str, Any]) -> str:
    given = json.loads(row["parameters"]) if isinstance(row["parameters"], str) else row["parameters"]
    found = module.answer(reading, row["question_type"], given)
    is_open = row["question_type"].startswith("open")
    return write_reply(found if isinstance(found, dict) else {"answer": found}, confidence=1 if is_open else None)
