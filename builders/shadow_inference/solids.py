"""Solids on a floor, their outlines on screen, and the shadows that they cast."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..shared.geometry import angle_apart
from ..shared.projection import Camera, Floats

TILT, HORIZON, GRID_STEP = 35, 62, 50
CAMERA = Camera(0, TILT)


@dataclass(frozen=True)
class Solid:
    colour: str
    kind: str
    height: float
    radius: float  # for a cube, from its axis to an upright edge
    turn: float
    azimuth: float  # of the light that its shadow implies
    foot: tuple[float, float] = (0, 0)  # on screen


def ring_of(radius: float, z: float, corners: int = 48, turn: float = 0) -> Floats:
    angles = math.radians(turn) + math.tau / corners * np.arange(corners)
    ring = np.empty((corners, 3))
    ring[:, 0], ring[:, 1], ring[:, 2] = radius * np.cos(angles), radius * np.sin(angles), z
    return ring


def _extreme_points(solid: Solid, azimuth: float, elevation: float) -> Floats:
    """Points of the solid whose hull is its outline, seen from this direction."""
    if solid.kind == "sphere":
        across = Camera(azimuth, elevation).turn(np.eye(3)).T
        return np.asarray(ring_of(solid.radius, 0, 64) @ across + (0, 0, solid.radius))
    base = ring_of(solid.radius, 0, 4 if solid.kind == "cube" else 48, solid.turn)
    return np.concatenate(
        [base, [(0, 0, solid.height)] if solid.kind == "cone" else np.add(base, (0, 0, solid.height))]
    )


def hull(points: Floats) -> Floats:
    return np.asarray(cv2.convexHull(points.astype(np.float32))[:, 0], float)


def away_from(azimuth: float) -> Floats:
    return np.array([-math.sin(math.radians(azimuth)), math.cos(math.radians(azimuth)), 0])


def _cast(solid: Solid, elevation: float) -> Floats:
    points = _extreme_points(solid, solid.azimuth, elevation)
    ray = away_from(solid.azimuth) / math.tan(math.radians(elevation)) - (0, 0, 1)
    return np.asarray(points + points[:, 2:] * ray)


def outline_of(solid: Solid) -> Floats:
    return hull(CAMERA.project(_extreme_points(solid, 0, TILT)) + solid.foot)


def shadow_of(solid: Solid, elevation: float) -> Floats:
    return hull(CAMERA.project(_cast(solid, elevation)) + solid.foot)


def shadow_length(solid: Solid, elevation: float) -> float:
    """Along the floor, from under the solid's middle to the far end."""
    slope = math.radians(elevation)
    if solid.kind == "sphere":
        return solid.radius / math.tan(slope / 2)
    run = solid.height / math.tan(slope)
    return max(run, solid.radius) if solid.kind == "cone" else run + base_reach(solid)


def base_reach(solid: Solid) -> float:
    """How far the solid itself extends in the direction of its shadow."""
    off_corner = angle_apart(solid.azimuth, solid.turn, 90) if solid.kind == "cube" else 0
    return solid.radius * math.cos(math.radians(off_corner))
