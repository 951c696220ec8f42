"""The first proof: a reader recovers every fact from the pixels."""

import json
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..facts import load_facts
from ..items import Row
from ..registry import reader


def find_disputes(pixels: NDArray[np.uint8], rows: Sequence[Row]) -> list[str]:
    """Where the reader disagrees with the keys of one picture's rows."""
    module = reader(rows[0]["domain"])
    disputes = []
    try:
        reading = module.read(pixels)
        for row in rows:
            found = module.answer(reading, row["question_type"], json.loads(row["parameters"]))
            found = found if isinstance(found, dict) else {"answer": found}
            for fact in load_facts(row["facts"]):
                if not fact.matches(found[fact.name]):
                    disputes.append(f"{row['question_type']}.{fact.name}: key {fact.value}, read {found[fact.name]}")
    except Exception as error:  # a picture that breaks its reader is disputed, whatever broke
        disputes.append(f"unreadable: {error!r}")
    return disputes


def add_noise(pixels: NDArray[np.uint8], seed: int) -> NDArray[np.uint8]:
    """Up to 2 levels on every channel, which a person cannot see and a reader must survive."""
    noise = np.random.default_rng(seed).integers(-2, 3, pixels.shape, np.int16)
    return np.asarray(np.clip(noise + pixels, 0, 255), np.uint8)
