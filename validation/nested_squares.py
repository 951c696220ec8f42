"""Reads nested squares."""

from .shared.nested import Nest, answer, read_nest
from .shared.vision import Pixels

__all__ = ["answer", "read"]


def read(pixels: Pixels) -> Nest:
    return read_nest(pixels, 4)
