"""Checks of the arguments that several entry points take."""

from .errors import InputError
from .layout import SPLITS

MOST_IMAGES = 1_000_000


def check_images(images: object) -> None:
    if images is not None and (type(images) is not int or not 1 <= images <= MOST_IMAGES):
        raise InputError(f"images must be a whole number from 1 to {MOST_IMAGES:,}, not {images!r}")


def check_difficulty(difficulty: str) -> str:
    if difficulty not in ("standard", "hard"):
        raise InputError(f"difficulty must be standard or hard, not {difficulty!r}")
    return difficulty


def check_split(split: str | None) -> None:
    if split not in (None, *SPLITS):
        raise InputError(f"split must be closed or open, not {split!r}")
