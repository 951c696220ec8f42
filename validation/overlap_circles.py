"""Finds circles one at a time through triples of outline pixels, until no outline is left unexplained."""

from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Floats, Mask, Parameters, Pixels, Point, around, expect, fit_circle, near, sample, yes_no

Circle = tuple[Point, float]
_TRIPLES = 100
_RING = np.exp(1j * np.radians(np.arange(0, 360, 15))).astype(np.complex64)


@dataclass(frozen=True)
class Reading:
    circles: list[Circle]  # smallest first
    frame_width: int


def read(pixels: Pixels) -> Reading:
    outlines = near(pixels, NAMED["blue"], 100)
    thick = cv2.dilate(outlines, np.ones((2, 2), np.uint8))
    points = np.column_stack(np.divmod(np.flatnonzero(outlines), pixels.shape[1])[::-1]) + 0.5
    left, circles, rng = np.ones(len(points), bool), [], np.random.default_rng(0)

    def rows(y: float, reach: float) -> slice:
        """The points run row by row, so those near a height lie together."""
        return slice(*np.searchsorted(heights, (y - reach, y + reach)))

    heights = np.ascontiguousarray(points[:, 1])
    for _ in range(100 + len(points) // 100):
        if len(unexplained := np.flatnonzero(left)) < 20:
            break
        seed = points[unexplained[rng.integers(len(unexplained))]]
        band = rows(seed[1], 70)
        centre, radius = _best_through(seed, points[band][left[band]], thick, rng)
        band = rows(centre[1], radius + 8)
        for _ in range(2):
            centre, radius = fit_circle(points[band][_off(points[band], (centre, radius)) < 2])
        if radius > 12 and sample(outlines, around(centre, radius, np.arange(0, 360, 3))).min() > 100:
            circles.append((centre, radius))
            left[band] &= _off(points[band], circles[-1]) > 2.5
    expect(len(circles) > 1 and left.sum() < 20, "the outlines are not all circles")
    return Reading(sorted(circles, key=lambda circle: circle[1]), cv2.boundingRect(255 - near(pixels, PAPER, 40))[2])


def _off(points: Floats, circle: Circle) -> Floats:
    (x, y), radius = circle
    return np.asarray(np.abs(np.sqrt((points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2) - radius))


def _best_through(seed: Floats, points: Floats, outlines: Mask, rng: np.random.Generator) -> Circle:
    """Of many circles through the seed and two pixels near it, the one that lies most on the outlines."""
    offsets = points[:, 0] - seed[0] + 1j * (points[:, 1] - seed[1])
    a, b = rng.choice(offsets[np.abs(offsets.real) < 70], (2, _TRIPLES))
    twice_area = (a.conjugate() * b).imag
    centres = (np.abs(a) ** 2 * b - np.abs(b) ** 2 * a) / (2j * np.where(np.abs(twice_area) < 1, 1e-3, twice_area))
    radii, places = np.abs(centres).clip(0, 1000), seed + np.column_stack([centres.real, centres.imag])
    rings = ((centres + complex(*seed))[:, None] + radii[:, None] * _RING).astype(np.complex64)
    cover = sample(outlines, rings.view(np.float32).reshape(_TRIPLES, -1, 2)).mean(axis=1)
    best = np.where((radii > 12) & (radii < 200), cover, -1).argmax()
    return (places[best, 0], places[best, 1]), float(abs(centres[best]))


def _crossing(circles: list[Circle]) -> Mask:
    """For each pair: walk round one outline, and see whether it ever enters the other circle."""
    centres, radii = np.array([complex(*centre) for centre, _ in circles]), np.array([r for _, r in circles])
    first, second = np.nonzero(np.triu(np.abs(centres[:, None] - centres) < 2 * radii.max(), 1))
    walks = centres[first, None] + radii[first, None] * np.exp(1j * np.radians(np.arange(0, 360, 6)))
    crossing = np.zeros((len(circles), len(circles)), bool)
    crossing[first, second] = (np.abs(walks - centres[second, None]) < radii[second, None]).any(axis=1)
    return crossing | crossing.T


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    circles = reading.circles
    radii = np.array([radius for _, radius in circles])
    match question_type:
        case "circle_count":
            return len(circles)
        case "any_circle_clear":
            return yes_no(not _crossing(circles).any(axis=1).all())
        case "overlapping_pairs":
            return int(_crossing(circles).sum()) // 2
        case "circles_with_partners":
            return int((_crossing(circles).sum(axis=1) == given["partners"]).sum())
        case "open_circles_and_pairs":
            return {"circles": len(circles), "overlapping_pairs": int(_crossing(circles).sum()) // 2}
        case "clustered_or_spread":
            centres = np.array([centre for centre, _ in circles])
            span = np.linalg.norm(centres[:, None] - centres, axis=2).max()
            return "clustered" if span < reading.frame_width / 2 else "spread"
        case "above_mean_radius":
            return int((radii > radii.mean()).sum())
        case "pairs_without_largest":
            return int(_crossing(circles[:-1]).sum()) // 2
        case "open_circle_sizes":
            return {"circles": len(circles), "above_mean_radius": int((radii > radii.mean()).sum())}
    raise KeyError(question_type)
