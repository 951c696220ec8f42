"""Measures nested regular polygons: each outline's size from the area it encloses, its turn from its harmonics."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.records.facts import Value

from .lettering import ink_mask
from .vision import Floats, Parameters, Pixels, expect

_CHANGING = 1.11  # the largest shrink factor over the smallest


@dataclass(frozen=True)
class Nest:
    period: float
    sizes: Floats  # outermost first
    turns: Floats  # clockwise from the outermost, accumulated step by step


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
    turns = np.degrees(np.unwrap(np.angle(np.reshape(harmonics, (-1, 2)).sum(axis=1)))) / sides
    return Nest(360 / sides, np.reshape(sizes, (-1, 2)).mean(axis=1), turns - turns[0])


def answer(nest: Nest, question_type: str, given: Parameters) -> Value:
    factors = nest.sizes[1:] / nest.sizes[:-1]
    shrinking = "changing" if factors.max() > _CHANGING * factors.min() else "constant"
    rotation = float(nest.turns[-1] % nest.period)
    match question_type:
        case "shape_count":
            return len(nest.sizes)
        case "shrink_factor":
            return shrinking
        case "side_ratio":
            return float(nest.sizes[0] / nest.sizes[-1])
        case "rotation":
            return rotation
        case "rotation_after_more":
            # A step of nearly half the period can be read either way round, so even the steps out first.
            steps = np.unwrap(np.diff(nest.turns), period=nest.period)
            expect(np.ptp(steps) < 5, "the steps differ")
            return (rotation + given["more"] * float(np.average(steps, weights=nest.sizes[1:]))) % nest.period
        case "open_nesting":
            return {"count": len(nest.sizes), "shrink_factor": shrinking, "rotation": rotation}
    raise KeyError(question_type)
