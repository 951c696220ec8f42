"""Orthographic views of solids. In the world, x runs to the right, y away from the viewer and z up."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grip_datasets.generation import Point

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Camera:
    """Walks `yaw` degrees round to the right, looks down by `pitch`, and turns the picture clockwise by `roll`."""

    yaw: float
    pitch: float
    roll: float = 0
    scale: float = 1
    origin: Point = (0, 0)

    @cached_property
    def _axes(self) -> Floats:
        yaw, pitch, roll = map(math.radians, (self.yaw, self.pitch, self.roll))
        right = math.cos(yaw), math.sin(yaw), 0
        down = math.sin(yaw) * math.sin(pitch), -math.cos(yaw) * math.sin(pitch), -math.cos(pitch)
        eye = math.sin(yaw) * math.cos(pitch), -math.cos(yaw) * math.cos(pitch), math.sin(pitch)
        cos, sin = math.cos(roll), math.sin(roll)
        rolled = [(cos * r - sin * d, sin * r + cos * d) for r, d in zip(right, down, strict=True)]
        return np.array([*zip(*rolled, strict=True), eye])

    def project(self, points: ArrayLike) -> Floats:
        """Screen positions of world points, (..., 3) to (..., 2)."""
        return np.asarray(np.asarray(points, float) @ self._axes[:2].T * self.scale + self.origin)

    def turn(self, directions: ArrayLike) -> Floats:
        """World directions as their parts to the right, downward and toward the viewer."""
        return np.asarray(np.asarray(directions, float) @ self._axes.T)

    def centred(self, points: ArrayLike, centre: Point) -> "Camera":
        """The same view, moved so that the box round the points has this centre."""
        shown = self.project(points).reshape(-1, 2)
        x, y = (np.add(self.origin, centre) - (shown.min(axis=0) + shown.max(axis=0)) / 2).tolist()
        return Camera(self.yaw, self.pitch, self.roll, self.scale, (x, y))
