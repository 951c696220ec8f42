"""Measures a round instrument: its rim, and the bearings at which ink crosses a ring."""

import cv2
import numpy as np

from grip_datasets.drawing.palette import PAPER

from .vision import Floats, Pixels, Point, around, expect, near, sample

_STEP = 0.25
BEARINGS = np.arange(0, 360, _STEP)
_X, _Y = np.ascontiguousarray(around((0, 0), 1, BEARINGS).T, np.float32)
_SHARES = np.linspace(0, 1, 6, dtype=np.float32)[:, None]


def find_rim(pixels: Pixels) -> tuple[Point, float]:
    """The centre and outer radius of a dial that is alone on the paper."""
    left, top, width, height = cv2.boundingRect(255 - near(pixels, PAPER, 60))
    expect(width > 100 and abs(width - height) <= 2, "no round rim")
    return (left + width / 2, top + height / 2), (width + height) / 4


def darkness_by_bearing(pixels: Pixels, centre: Point, inner: float, outer: float) -> Floats:
    """For each of BEARINGS, how dark the lightest point between two radii is, from 0 on a pale face up to 1."""
    radii = inner + (outer - inner) * _SHARES
    red, green, blue = cv2.split(sample(pixels, cv2.merge([centre[0] + radii * _X, centre[1] + radii * _Y])))
    return np.asarray(1 - np.minimum(np.minimum(red, green), blue).max(axis=0) / 255, float)


def dark_runs(darkness: Floats, least: float = 0.45) -> list[tuple[float, float]]:
    """The middle bearing and the width in degrees of each run of dark bearings."""
    dark = darkness > least
    expect(not dark.all(), "the whole ring is dark")
    shift = int(dark.argmin())
    ring = np.concatenate([dark[shift:], dark[: shift + 1]])  # starts and ends on the same light bearing
    changes = np.flatnonzero(ring[1:] != ring[:-1]) + shift
    return [
        ((start + end + 1) / 2 * _STEP % 360, (end - start) * _STEP) for start, end in changes.reshape(-1, 2).tolist()
    ]
