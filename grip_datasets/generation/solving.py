"""Puts a public row to its domain's reader."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..drawing.png import decode
from ..errors import InputError
from ..records.replies import write_reply
from .reader import Reader, Reading
from .registry import reader


def solve(row: Mapping[str, Any]) -> str:
    """The reader's reply to one row, from its `image`, `domain`, `question_type` and `parameters` alone."""
    if missing := [name for name in ("image", "domain", "question_type", "parameters") if name not in row]:
        raise InputError(f"the row has no {' or '.join(missing)}")
    module = reader(row["domain"])
    if not isinstance(module, Reader):
        raise InputError(f"{row['domain']} has no reader: its keys come from the photos' annotations")
    image = row["image"]["bytes"] if isinstance(row["image"], Mapping) else row["image"]
    pixels = decode(image) if isinstance(image, bytes) else np.asarray(image.convert("RGB"))
    return reply_from(module, module.read(pixels), row)


def reply_from(module: Reader[Reading], reading: Reading, row: Mapping[str, Any]) -> str:
    given = json.loads(row["parameters"]) if isinstance(row["parameters"], str) else row["parameters"]
    found = module.answer(reading, row["question_type"], given)
    is_open = row["question_type"].startswith("open")
    return write_reply(found if isinstance(found, dict) else {"answer": found}, confidence=1 if is_open else None)
