"""Lists every grid, ring and triangle that holds the visible objects and has the rest behind the card."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import INK
from grip_datasets.records.facts import Value

from .shared.vision import Mask, Parameters, Pixels, blobs, expect, fit_circle, near

Places = NDArray[np.complex128]
Rectangle = tuple[int, int, int, int]
_CARD = (176, 180, 188)
_SLACK = 4
_ALL_I, _ALL_J = np.mgrid[-12:13, -12:13].reshape(2, -1)
# The outward direction of each side, in lattice steps. A triangle can point either way.
_SIDES = {
    "grid": [[(1, 0), (0, 1), (-1, 0), (0, -1)]],
    "triangle": [[(-1, 0), (0, -1), (1, 1)], [(1, 0), (0, 1), (-1, -1)]],
}


@dataclass(frozen=True)
class View:
    NOTATION = (
        "Like objects, an opaque grey card and a dashed outline. `objects` has the centre of each object in view as "
        "[x, y]. The `card` and the `outline` are rectangles, as [left, top, right, bottom]. All are in pixels from "
        "the top left."
    )

    objects: tuple[tuple[int, int], ...]
    card: Rectangle
    outline: Rectangle

    @cached_property
    def completion(self) -> tuple[str, Places]:
        """The kind of the one pattern that fits, and all its places."""
        seen = np.array([complex(*place) for place in self.objects])
        fitting = [pattern for pattern in (*_rings(seen), *_lattices(seen)) if _explains(pattern[1], seen, self.card)]
        expect(len(fitting) == 1, f"{len(fitting)} patterns fit")
        return fitting[0]


def read(pixels: Pixels) -> View:
    red, green, blue = cv2.split(pixels)
    vivid = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue)) > 60
    seen = tuple((round(blob.centre[0]), round(blob.centre[1])) for blob in blobs(vivid, 100))
    expect(len(seen) >= 5, "too few objects")
    card = cv2.morphologyEx(near(pixels, _CARD, 6), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    return View(seen, _bounds(card), _bounds(near(pixels, INK, 40)))


def _bounds(mask: Mask) -> Rectangle:
    left, top, width, height = cv2.boundingRect(mask)
    return left, top, left + width, top + height


def _inside(places: Places, rectangle: Rectangle) -> NDArray[np.bool_]:
    left, top, right, bottom = rectangle
    return (left < places.real) & (places.real < right) & (top < places.imag) & (places.imag < bottom)


def _explains(places: Places, seen: Places, card: Rectangle) -> bool:
    shown = places[~_inside(places, card)]
    return len(shown) == len(seen) and bool((np.abs(shown[:, None] - seen).min(axis=0) < _SLACK).all())


def _rings(seen: Places) -> Iterator[tuple[str, Places]]:
    centre = complex(*fit_circle(np.column_stack([seen.real, seen.imag]))[0])
    if np.ptp(np.abs(seen - centre)) < _SLACK:
        for count in range(len(seen), 3 * len(seen)):
            yield "ring", centre + (seen[0] - centre) * np.exp(2j * math.pi * np.arange(count) / count)


def _lattices(seen: Places) -> Iterator[tuple[str, Places]]:
    """Square and triangular lattices on the shortest step, cut off at the visible objects or one row beyond."""
    steps = (seen[:, None] - seen).ravel()
    shortest = min(steps[steps != 0], key=abs)
    step = steps[np.abs(steps - shortest) < _SLACK].mean()
    for kind, slant in (("grid", 1j), ("triangle", cmath.exp(1j * math.pi / 3))):
        offsets = (seen - seen[0]) / step
        j = np.rint(offsets.imag / slant.imag)
        i = np.rint(offsets.real - j * slant.real)
        origin = (seen - step * (i + j * slant)).mean()
        if np.abs(origin + step * (i + j * slant) - seen).max() > _SLACK:
            continue
        lattice = origin + step * (_ALL_I + _ALL_J * slant)
        for sides in _SIDES[kind]:
            beyond = np.array([a * _ALL_I + b * _ALL_J - (a * i + b * j).max() for a, b in sides])
            extras = np.array(list(product((0, 1), repeat=len(sides))))
            for within in np.asarray((beyond <= extras[..., None]).all(axis=1)):
                yield kind, lattice[within]


def answer(view: View, question_type: str, given: Parameters) -> Value:
    kind, places = view.completion
    hidden = len(places) - len(view.objects)
    match question_type:
        case "visible_objects":
            return len(view.objects)
        case "pattern_kind":
            return kind
        case "hidden_objects":
            return hidden
        case "total_objects":
            return len(places)
        case "under_card_or_outline":
            return int((_inside(places, view.card) | _inside(places, view.outline)).sum())
        case "hidden_after_move":
            return int(_inside(places, view.outline).sum())
        case "open_hidden_objects":
            return {"pattern": kind, "hidden_objects": hidden}
    raise KeyError(question_type)
