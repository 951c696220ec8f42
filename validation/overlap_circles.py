"""Finds circles one at a time through triples of outline pixels, until no outline is left unexplained."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Floats, Mask, Parameters, Pixels, Point, around, expect, fit_circle, near, sample, yes_no

Circle = tuple[Point, float]
_TRIPLES = 150


@dataclass(frozen=True)
class Reading:
    circles: list[Circle]  # smallest first
    frame_width: int


def read(pixels: Pixels) -> Reading:
    outlines = near(pixels, NAMED["blue"], 100)
    thick = cv2.dilate(outlines, np.ones((2, 2), np.uint8))
    points = np.column_stack(np.divmod(np.flatnonzero(outlines), pixels.shape[1])[::-1]) + 0.5
    left, circles, rng = points, [], np.random.default_rng(0)
    for _ in range(100):
        if len(left) < 20:
            break
        centre, radius = _best_through(left[rng.integers(len(left))], left, thick, rng)
        for _ in range(2):
            centre, radius = fit_circle(points[_off(points, (centre, radius)) < 2])
        if radius > 12 and sample(outlines, around(centre, radius, np.arange(0, 360, 3))).min() > 100:
            circles.append((centre, radius))
            left = left[_off(left, circles[-1]) > 2.5]
    expect(len(circles) > 1 and len(left) < 20, "the outlines are not all circles")
    return Reading(sorted(circles, key=lambda circle: circle[1]), cv2.boundingRect(255 - near(pixels, PAPER, 40))[2])


def _off(points: Floats, circle: Circle) -> Floats:
    (x, y), radius = circle
    return np.asarray(np.abs(np.sqrt((points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2) - radius))


def _best_through(seed: Floats, points: Floats, outlines: Mask, rng: np.random.Generator) -> Circle:
    """Of many circles through the seed and two pixels near it, the one that lies most on the outlines."""
    offsets = (points - seed) @ (1, 1j)
    a, b = rng.choice(offsets[np.abs(offsets) < 70], (2, _TRIPLES))
    twice_area = (a.conjugate() * b).imag
    centres = (np.abs(a) ** 2 * b - np.abs(b) ** 2 * a) / (2j * np.where(np.abs(twice_area) < 1, 1e-3, twice_area))
    radii, places = np.abs(centres).clip(0, 1000), seed + np.column_stack([centres.real, centres.imag])
    cover = sample(outlines, around(places[:, None], radii[:, None], np.arange(0, 360, 12))).mean(axis=1)
    best = np.where((radii > 12) & (radii < 200), cover, -1).argmax()
    return (places[best, 0], places[best, 1]), float(abs(centres[best]))


def _outlines_cross(a: Circle, b: Circle) -> bool:
    """Walk round one outline and see whether it ever enters the other circle."""
    return bool((np.linalg.norm(around(*a, np.arange(0, 360, 6)) - b[0], axis=1) < b[1]).any())


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    circles = reading.circles
    radii = np.array([radius for _, radius in circles])
    match question_type:
        case "circle_count":
            return len(circles)
        case "any_circle_clear":
            touching = {circle for pair in combinations(circles, 2) if _outlines_cross(*pair) for circle in pair}
            return yes_no(len(touching) < len(circles))
        case "clustered_or_spread":
            centres = np.array([centre for centre, _ in circles])
            span = np.linalg.norm(centres[:, None] - centres, axis=2).max()
            return "clustered" if span < reading.frame_width / 2 else "spread"
        case "above_mean_radius":
            return int((radii > radii.mean()).sum())
        case "pairs_without_largest":
            return sum(_outlines_cross(a, b) for a, b in combinations(circles[:-1], 2))
        case "open_circle_sizes":
            return {"circles": len(circles), "above_mean_radius": int((radii > radii.mean()).sum())}
    raise KeyError(question_type)
