"""Finds circles one at a time through triples of outline pixels, until no outline is left unexplained."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Floats, Mask, Parameters, Pixels, expect, fit_circle, near, sample, yes_no

_Points = NDArray[np.complexfloating[Any, Any]]  # as complex numbers
_TRIPLES = 100
_RING = np.exp(1j * np.radians(np.arange(0, 360, 3))).astype(np.complex64)


class Circle(NamedTuple):
    x: int
    y: int
    radius: int


@dataclass(frozen=True)
class Reading:
    NOTATION = (
        "Circle outlines in a square frame, listed from the top down. Each has the x and y of its centre and its "
        "radius. All are in pixels, with y running downward."
    )

    frame_width: int
    circles: list[Circle]

    @cached_property
    def crossing(self) -> Mask:
        return _crossing(self.circles)


def read(pixels: Pixels) -> Reading:
    outlines = near(pixels, NAMED["blue"], 100)
    thick = cv2.dilate(outlines, np.ones((2, 2), np.uint8))
    heights, columns = np.divmod(np.flatnonzero(outlines > 0), pixels.shape[1])
    points = columns + 1j * heights + (0.5 + 0.5j)
    left, circles, rng = np.ones(len(points), bool), [], np.random.default_rng(0)

    def rows(y: float, reach: float) -> slice:
        """The points run row by row, so those near a height lie together."""
        return slice(*heights.searchsorted((int(y - reach), int(y + reach) + 1)).tolist())

    for _ in range(100 + len(points) // 100):
        if len(unexplained := left.nonzero()[0]) < 20:
            break
        seed = points.item(unexplained[rng.integers(len(unexplained))])
        band = rows(seed.imag, 70)
        centre, radius = _best_through(seed, points[band][left[band]], thick, rng)
        band = rows(centre.imag, radius + 8)
        off = _off(points[band], centre, radius)
        for _ in range(2):
            (x, y), radius = fit_circle(_pairs(points[band][off < 2]))
            centre = complex(x, y)
            off = _off(points[band], centre, radius)
        if radius > 12 and sample(outlines, _pairs(centre + radius * _RING)).min() > 100:
            circles.append(Circle(round(x), round(y), round(radius)))
            left[band] &= off > 2.5
    expect(len(circles) > 1 and left.sum() < 20, "the outlines are not all circles")
    return Reading(cv2.boundingRect(255 - near(pixels, PAPER, 40))[2], sorted(circles, key=lambda circle: circle.y))


def _pairs(points: _Points) -> Floats:
    return points[..., None].view(points.real.dtype)


def _off(points: _Points, centre: complex, radius: float) -> Floats:
    return np.asarray(abs(abs(points - centre) - radius))


def _best_through(seed: complex, points: _Points, outlines: Mask, rng: np.random.Generator) -> tuple[complex, float]:
    """Of many circles through the seed and two pixels near it, the one that lies most on the outlines."""
    offsets = points[abs(points.real - seed.real) < 70] - seed
    a, b = offsets[rng.integers(len(offsets), size=(2, _TRIPLES))]
    twice_area = (a.conjugate() * b).imag
    centres = (abs(a) ** 2 * b - abs(b) ** 2 * a) / (2j * np.where(abs(twice_area) < 1, 1e-3, twice_area))
    radii = abs(centres)
    rings = (centres + seed).astype(np.complex64) + _RING[::5, None] * np.minimum(radii, 1000, dtype=np.float32)
    cover = sample(outlines, _pairs(rings)).sum(axis=0, dtype=int)
    best = np.where((radii > 12) & (radii < 200), cover, -1).argmax()
    return seed + centres.item(best), radii.item(best)


def _crossing(circles: list[Circle]) -> Mask:
    """For each pair: walk round one outline, and see whether it ever enters the other circle."""
    centres, radii = np.array([complex(x, y) for x, y, _ in circles]), np.array([r for _, _, r in circles])
    first, second = np.nonzero(np.triu(np.abs(centres[:, None] - centres) < 2 * radii.max(), 1))
    walks = centres[first, None] + radii[first, None] * _RING[::2]
    crossing = np.zeros((len(circles), len(circles)), bool)
    crossing[first, second] = (np.abs(walks - centres[second, None]) < radii[second, None]).any(axis=1)
    return crossing | crossing.T


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    circles = reading.circles
    radii = np.array([circle.radius for circle in circles])
    match question_type:
        case "circle_count":
            return len(circles)
        case "any_circle_clear":
            return yes_no(not reading.crossing.any(axis=1).all())
        case "overlapping_pairs":
            return int(reading.crossing.sum()) // 2
        case "circles_with_partners":
            return int((reading.crossing.sum(axis=1) == given["partners"]).sum())
        case "open_circles_and_pairs":
            return {"circles": len(circles), "overlapping_pairs": int(reading.crossing.sum()) // 2}
        case "clustered_or_spread":
            centres = np.array([circle[:2] for circle in circles])
            span = np.linalg.norm(centres[:, None] - centres, axis=2).max()
            return "clustered" if span < reading.frame_width / 2 else "spread"
        case "above_mean_radius":
            return int((radii > radii.mean()).sum())
        case "pairs_without_largest":
            return int(reading.crossing.sum() // 2 - reading.crossing[radii.argmax()].sum())
        case "open_circle_sizes":
            return {"circles": len(circles), "above_mean_radius": int((radii > radii.mean()).sum())}
    raise KeyError(question_type)
