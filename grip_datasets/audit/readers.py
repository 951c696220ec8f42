"""The first proof: a reader recovers every fact from the pixels."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..drawing.png import decode
from ..errors import UnreadableError
from ..generation.reader import Annotations, Reader, Surveyor
from ..generation.registry import reader
from ..generation.solving import reply_from, solve
from ..records.replies import write_reply
from ..records.rows import Row
from .findings import GATES
from .marking import earns_full_marks
from .solutions import solution_problems

Inspectable = tuple[bytes, Sequence[Row], Row]  # a picture, its rows and its scene


@dataclass(frozen=True)
class Inspection:
    disputes: list[str]
    measurements: dict[str, float] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)  # of the solutions, which fail a build where a dispute may not
    size: Sequence[int] = ()  # the picture's width and height, if it could be opened


@dataclass(frozen=True)
class _Sight:
    """What was made of a picture: a reading, or disputes that settle it without one."""

    size: Sequence[int] = ()
    reading: object = None
    disputes: list[str] | None = None


def inspect_items(items: Sequence[Inspectable], photos: str | None, gates: int = GATES) -> list[Inspection]:
    """All the checks that a worker can make. Like work is done together, which keeps its code in the CPU's cache."""
    seen = [(_look(picture, rows, scene, photos, gates), rows, scene) for picture, rows, scene in items]
    read = [(_answer(sight, rows, gates), rows, scene) for sight, rows, scene in seen]
    return [replace(found, problems=_check_solutions(rows, scene, found.size)) for found, rows, scene in read]


def inspect_picture(
    picture: bytes, rows: Sequence[Row], scene: Row, photos: str | None, gates: int = GATES
) -> Inspection:
    """Run the domain's reader. A picture made from photos is compared with their annotations instead."""
    return _answer(_look(picture, rows, scene, photos, gates), rows, gates)


def find_disputes(pixels: NDArray[np.uint8], rows: Sequence[Row], gates: int = GATES) -> list[str]:
    """Where the reader disagrees with the keys of one picture's rows."""
    return _answer(_read(pixels, rows[0]["domain"]), rows, gates).disputes


def find_disputes_in(description: str, rows: Sequence[Row]) -> list[str]:
    """Where the reader, given only the picture's description, disagrees with the keys."""
    try:
        replies = [solve(row | {"image": None, "description": description}) for row in rows]
    except Exception as error:  # as for a picture
        return [f"unreadable: {error!r}"]
    return [dispute for row, reply in zip(rows, replies, strict=True) for dispute in _compare(row, reply, GATES)]


def _look(picture: bytes, rows: Sequence[Row], scene: Row, photos: str | None, gates: int) -> _Sight:
    module = reader(scene["domain"])
    try:
        pixels = decode(picture)
        if photos and isinstance(module, Annotations):
            found = module.annotated_answer(pixels, json.loads(scene["scene"]), photos)
            if found is not None:
                return _Sight(pixels.shape[1::-1], disputes=_compare(rows[0], write_reply({"answer": found}), gates))
    except (OSError, SyntaxError, KeyError, UnreadableError) as error:
        return _Sight(disputes=[f"unreadable: {error!r}"])
    return _read(pixels, rows[0]["domain"])


def _read(pixels: NDArray[np.uint8], domain: str) -> _Sight:
    module, size = reader(domain), pixels.shape[1::-1]
    if not isinstance(module, Reader):
        return _Sight(size, disputes=["unreadable: the domain is checked against photos, and none were given"])
    try:
        return _Sight(size, module.read(pixels))
    except Exception as error:  # a picture that breaks its reader is disputed, whatever broke
        return _Sight(size, disputes=[f"unreadable: {error!r}"])


def _answer(sight: _Sight, rows: Sequence[Row], gates: int) -> Inspection:
    if sight.disputes is not None:
        return Inspection(sight.disputes, size=sight.size)
    module = cast("Reader[Any]", reader(rows[0]["domain"]))
    try:
        disputes = [found for row in rows for found in _compare(row, reply_from(module, sight.reading, row), gates)]
        measurements = module.measure(sight.reading) if isinstance(module, Surveyor) else {}
    except Exception as error:  # as for reading
        disputes, measurements = [f"unreadable: {error!r}"], {}
    return Inspection(disputes, measurements, size=sight.size)


def _check_solutions(rows: Sequence[Row], scene: Row, size: Sequence[int]) -> list[str]:
    if not size:
        return [f"{scene['image_id']}: its solutions cannot be checked without its picture"]
    try:
        return [f"{row['question_id']}: {problem}" for row in rows for problem in solution_problems(row, size)]
    except (ValueError, TypeError, KeyError) as error:
        return [f"{scene['image_id']}: its solutions cannot be checked ({error!r})"]


def _compare(row: Row, reply: str, gates: int) -> list[str]:
    if earns_full_marks(reply, row["facts"], 0.5 if gates >= 2 else 1):  # the other half is left to a person
        return []
    return [f"{row['question_type']}: key {row['answer']!r}, read {reply!r}"]


def check_measurements(domain: str, measurements: Sequence[dict[str, float]]) -> list[str]:
    """What is wrong with the measurements of a whole domain, for readers that take any."""
    module = reader(domain)
    return list(module.check_measurements(measurements)) if measurements and isinstance(module, Surveyor) else []


def add_noise(pixels: NDArray[np.uint8], seed: int) -> NDArray[np.uint8]:
    """Up to 2 levels on every channel, which a person cannot see and a reader must survive."""
    noise = np.random.default_rng(seed).integers(-2, 3, pixels.shape, np.int16)
    return np.asarray(np.clip(noise + pixels, 0, 255), np.uint8)
