"""Checks of the arguments that several entry points take."""

import difflib
from collections.abc import Iterable

from ..errors import InputError
from .rows import SPLITS

MOST_IMAGES = 1_000_000


def check_images(images: object) -> None:
    if images is not None and (type(images) is not int or not 1 <= images <= MOST_IMAGES):
        raise InputError(f"images must be a whole number from 1 to {MOST_IMAGES:,}, not {images!r}")


def check_split(split: str | None) -> None:
    if split not in (None, *SPLITS):
        raise InputError(f"split must be closed or open, not {split!r}")


def listed_names(names: Iterable[str] | str) -> list[str]:
    """Domain names in order, once each. One string may list several with commas."""
    listed = [names] if isinstance(names, str) else names
    chosen = sorted({part.strip() for name in listed for part in str(name).split(",")})
    if not chosen:
        raise InputError("name at least one domain")
    return chosen


def nearest(name: str, known: Iterable[str]) -> str:
    typed = str(name).lower()[:80]
    return max(known, key=lambda other: (other.startswith(typed), difflib.SequenceMatcher(None, typed, other).ratio()))
