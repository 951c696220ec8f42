"""Finds a few parts of a large mask by tracing their outlines, which is far quicker than labelling every pixel."""

import cv2

from .vision import Blob, Mask


def boxed_parts(mask: Mask, least_side: int) -> list[Blob]:
    """The outermost parts that are this wide and tall. Each has the centre of its box, and all the ink within it."""
    boxes = map(cv2.boundingRect, cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
    inks = ((x, y, w, h, mask[y : y + h, x : x + w] > 0) for x, y, w, h in boxes if min(w, h) >= least_side)
    return [
        Blob(x, y, x + w, y + h, cv2.countNonZero(ink.view("u1")), (x + w / 2, y + h / 2), ink)
        for x, y, w, h, ink in inks
    ]
