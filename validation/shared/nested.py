"""Measures nested regular polygons: each outline's size from the area it encloses, its turn from its harmonics."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.records.facts import Value

from .lettering import ink_mask
from .vision import Parameters, Pixels, expect

_CHANGING = 1.11  # the largest shrink factor over the smallest


@dataclass(frozen=True)
class Outline:
    side: float
    corner_direction: float


@dataclass(frozen=True)
class Nest:
    NOTATION = (
        "Regular polygons, one inside another, from the outermost inward. Each has the length of its `side` in pixels, "
        "and the direction from its centre of its first corner clockwise from straight up, in degrees."
    )

    corners_each: int
    outlines: tuple[Outline, ...]


def read_nest(pixels: Pixels, sides: int) -> Nest:
    found, _ = cv2.findContours(ink_mask(pixels), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    contours = [contour for contour in found if len(contour) > 12]  # a sharp corner can pinch off a pixel or two
    expect(len(contours) >= 6 and len(contours) % 2 == 0, "the outlines do not each have an inside and an outside")
    sizes, harmonics = [], []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True):
        moments = cv2.moments(contour)
        expect(moments["m00"] > 100, "a speck or a sliver")
        centre = complex(moments["m10"], moments["m01"]) / moments["m00"]
        loop = (
            np.concatenate([contour[-1:], contour, contour[:1]], dtype=np.float32).view(np.complex64).ravel() - centre
        )
        # Corners stick out, so the outline's n-th harmonic, weighted by swept area, points along them.
        swept = np.abs((loop[1:-1].conjugate() * (loop[2:] - loop[:-2])).imag)
        phases = sides * np.angle(loop[1:-1])
        harmonic = complex(swept @ np.cos(phases), swept @ np.sin(phases)) / float(swept.sum())
        expect(abs(harmonic) > 0.035, f"an outline does not have {sides} corners")
        sizes.append(math.sqrt(moments["m00"]))
        harmonics.append(harmonic)
    directions = (np.degrees(np.angle(np.reshape(harmonics, (-1, 2)).sum(axis=1))) / sides + 90) % (360 / sides)
    lengths = np.reshape(sizes, (-1, 2)).mean(axis=1) * math.sqrt(4 * math.tan(math.pi / sides) / sides)
    return Nest(sides, tuple(map(Outline, lengths.round(1).tolist(), directions.round(1).tolist())))


def answer(nest: Nest, question_type: str, given: Parameters) -> Value:
    period, sizes = 360 / nest.corners_each, np.array([outline.side for outline in nest.outlines])
    directions = [outline.corner_direction for outline in nest.outlines]
    factors = sizes[1:] / sizes[:-1]
    shrinking = "changing" if factors.max() > _CHANGING * factors.min() else "constant"
    rotation = (directions[-1] - directions[0]) % period
    match question_type:
        case "shape_count":
            return len(sizes)
        case "shrink_factor":
            return shrinking
        case "side_ratio":
            return float(sizes[0] / sizes[-1])
        case "rotation":
            return rotation
        case "rotation_after_more":
            # A step of nearly half the period can be read either way round, so even the steps out first.
            steps = np.unwrap(np.diff(directions), period=period)
            expect(np.ptp(steps) < 5, "the steps differ")
            return (rotation + given["more"] * float(np.average(steps, weights=sizes[1:]))) % period
        case "open_nesting":
            return {"count": len(sizes), "shrink_factor": shrinking, "rotation": rotation}
    raise KeyError(question_type)
