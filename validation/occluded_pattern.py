"""Lists every grid, ring and triangle that holds the visible objects and has the rest behind the card."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import INK
from grip_datasets.records.facts import Value

from .shared.vision import Parameters, Pixels, blobs, expect, fit_circle, near

Places = NDArray[np.complex128]
Rectangle = Sequence[int]  # left, top, width, height
_CARD = (176, 180, 188)
_SLACK = 4
_ALL_I, _ALL_J = np.mgrid[-12:13, -12:13].reshape(2, -1)
# The outward direction of each side, in lattice steps. A triangle can point either way.
_SIDES = {
    "grid": [[(1, 0), (0, 1), (-1, 0), (0, -1)]],
    "triangle": [[(-1, 0), (0, -1), (1, 1)], [(1, 0), (0, 1), (-1, -1)]],
}


@dataclass(frozen=True)
class Reading:
    kind: str
    visible: int
    places: Places
    outline: Rectangle
    card: Rectangle = (0, 0, 0, 0)


def read(pixels: Pixels) -> Reading:
    red, green, blue = cv2.split(pixels)
    vivid = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue)) > 60
    seen = np.array([complex(*blob.centre) for blob in blobs(vivid, 100)])
    expect(len(seen) >= 5, "too few objects")
    card = cv2.boundingRect(cv2.morphologyEx(near(pixels, _CARD, 6), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)))
    completions = [
        (kind, places) for kind, places in (*_rings(seen), *_lattices(seen)) if _explains(places, seen, card)
    ]
    expect(len(completions) == 1, f"{len(completions)} patterns fit")
    kind, places = completions[0]
    return Reading(kind, len(seen), places, cv2.boundingRect(near(pixels, INK, 40)), card)


def _inside(places: Places, rectangle: Rectangle) -> NDArray[np.bool_]:
    left, top, width, height = rectangle
    return (left < places.real) & (places.real < left + width) & (top < places.imag) & (places.imag < top + height)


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


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    hidden = len(reading.places) - reading.visible
    match question_type:
        case "visible_objects":
            return reading.visible
        case "pattern_kind":
            return reading.kind
        case "hidden_objects":
            return hidden
        case "total_objects":
            return len(reading.places)
        case "under_card_or_outline":
            return int((_inside(reading.places, reading.card) | _inside(reading.places, reading.outline)).sum())
        case "hidden_after_move":
            return int(_inside(reading.places, reading.outline).sum())
        case "open_hidden_objects":
            return {"pattern": reading.kind, "hidden_objects": hidden}
    raise KeyError(question_type)
