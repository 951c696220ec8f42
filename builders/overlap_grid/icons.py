"""Icons as unions of polygons, within -1 to 1 on both axes and with y downward."""

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import Point, arc_points

from ..shared.geometry import towards

Part = NDArray[np.float64]


def _polygon(*coordinates: float) -> Part:
    return np.reshape(np.array(coordinates, float), (-1, 2))


def _mirrored(*right_side: float) -> Part:
    side = _polygon(*right_side)
    return np.concatenate([side, side[::-1] * (-1, 1)])


def _box(left: float, top: float, right: float, bottom: float) -> Part:
    return _polygon(left, top, right, top, right, bottom, left, bottom)


def _arc(centre: Point, across: float, down: float = 0, start: float = 0, end: float = 360) -> Part:
    return np.asarray(arc_points((0, 0), 16, start, end) / 16 * (across, down or across) + centre)


def _radial(*radii: float, repeats: int) -> Part:
    steps = len(radii) * repeats
    return np.array([towards((0, 0), 360 * step / steps, radii[step % len(radii)]) for step in range(steps)])


ICONS: dict[str, list[Part]] = {
    "arrow": [_polygon(-1, -0.35, 0.1, -0.35, 0.1, -0.85, 1, 0, 0.1, 0.85, 0.1, 0.35, -1, 0.35)],
    "bell": [_arc((0, -0.2), 0.55, 0.7), _mirrored(0.55, -0.2, 0.62, 0.3, 0.9, 0.68), _arc((0, 0.75), 0.22)],
    "boat": [_mirrored(1, 0.4, 0.65, 0.9), _box(-0.2, -1, -0.02, 0.45), _polygon(-0.1, -1, 0.85, 0.15, -0.1, 0.15)],
    "bottle": [_mirrored(0.2, -1, 0.2, -0.5, 0.52, -0.15, 0.52, 1)],
    "car": [_mirrored(0.4, -0.6, 0.62, -0.15, 1, -0.05, 1, 0.4), _arc((-0.55, 0.42), 0.26), _arc((0.55, 0.42), 0.26)],
    "cloud": [_arc((-0.58, 0.2), 0.4), _arc((-0.08, -0.15), 0.52), _arc((0.52, 0.13), 0.47), _box(-0.58, 0, 0.52, 0.6)],
    "cross": [_box(-0.33, -0.95, 0.33, 0.95), _box(-0.95, -0.33, 0.95, 0.33)],
    "crown": [_mirrored(0, -0.8, 0.42, 0, 0.95, -0.6, 0.75, 0.7)],
    "fish": [_arc((0.22, 0), 0.78, 0.5), _polygon(-0.35, 0, -1, -0.55, -0.85, 0, -1, 0.55)],
    "flag": [_box(-0.8, -1, -0.55, 1), _polygon(-0.6, -0.9, 0.9, -0.9, 0.5, -0.35, 0.9, 0.2, -0.6, 0.2)],
    "flower": [_arc((0, 0), 0.4), *(_arc(towards((0, 0), 72 * petal, 0.6), 0.37) for petal in range(5))],
    "gear": [_radial(0.97, 0.97, 0.72, 0.72, repeats=8)],
    "gem": [_mirrored(0.55, -0.7, 1, -0.2, 0, 0.9)],
    "goblet": [_arc((0, -0.9), 0.72, 1.15, 0, 180), _mirrored(0.14, 0.1, 0.14, 0.7, 0.55, 0.95)],
    "heart": [_arc((-0.44, -0.35), 0.5), _arc((0.44, -0.35), 0.5), _mirrored(0, -0.3, 0.82, -0.02, 0, 0.9)],
    "hourglass": [_mirrored(0.72, -0.95, 0.72, -0.7, 0.18, 0, 0.72, 0.7, 0.72, 0.95)],
    "house": [_mirrored(0, -0.95, 1, 0, 0.7, 0, 0.7, 0.9), _box(0.38, -0.85, 0.62, -0.2)],
    "lightning": [_polygon(-0.1, -1, 0.65, -1, 0.25, -0.25, 0.75, -0.25, -0.4, 1, -0.15, 0.2, -0.65, 0.2)],
    "moon": [np.concatenate([_arc((0.15, 0), 0.97, 0.97, 60, 300), _arc((0.635, 0), 0.7, 0.84, 270, 90)])],
    "mushroom": [_arc((0, 0.1), 0.98, 0.98, 180, 360), _mirrored(0.26, 0, 0.36, 0.92)],
    "rocket": [_mirrored(0, -1, 0.3, -0.6, 0.4, -0.1, 0.4, 0.3, 0.75, 0.7, 0.75, 1, 0.3, 0.75)],
    "shirt": [_mirrored(0, -0.6, 0.2, -0.66, 0.32, -0.85, 1, -0.45, 0.78, -0.05, 0.52, -0.2, 0.52, 0.85)],
    "star": [_radial(1, 0.48, repeats=5)],
    "tree": [_mirrored(0, -1, 0.55, -0.25, 0.3, -0.25, 0.85, 0.6, 0.17, 0.6, 0.17, 1)],
}
