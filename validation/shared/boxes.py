"""Finds a few parts of a large mask by tracing their outlines, which is far quicker than labelling every pixel."""

import cv2
import numpy as np

from .vision import Blob, Mask


def boxed_parts(mask: Mask, least_side: int) -> list[Blob]:
    """The outermost parts that are this wide and tall. Each has the centre of its box, and all the ink within it."""
    return [_boxed(mask, x, y, w, h) for x, y, w, h in _boxes(mask) if min(w, h) >= least_side]


def boxed_words(mask: Mask, gap: int, least_area: int = 12) -> list[Blob]:
    """As `boxed_parts`, with glyphs that are under `gap` px apart sideways joined into one part."""
    words = []
    for x, y, w, h in _boxes(cv2.dilate(mask, np.ones((3, gap), np.uint8))):
        dx, dy, width, height = cv2.boundingRect(mask[y : y + h, x : x + w])
        words.append(_boxed(mask, x + dx, y + dy, width, height))
    return [word for word in words if word.area >= least_area]


def _boxes(mask: Mask) -> list[cv2.typing.Rect]:
    return list(map(cv2.boundingRect, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]))


def _boxed(mask: Mask, x: int, y: int, w: int, h: int) -> Blob:
    ink = mask[y : y + h, x : x + w] > 0
    return Blob(x, y, x + w, y + h, int(np.count_nonzero(ink)), (x + w / 2, y + h / 2), ink)
