"""The skin of a rounded body: its layout, the openings cut in it, and its shading."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import (
    INK,
    PAPER,
    Canvas,
    Point,
    Stream,
    mix,
    require,
)

from ..shared.geometry import rotate, towards
from ..shared.projection import Floats

SHADE, SHINE, SHADES = (40, 92, 148), (222, 242, 255), 22
OPENING, OPENING_RADIUS = (120, 50, 20), 9
# Ways to lay out rings, in steps of one ring's width. No three touch one another, which would enclose a further hole.
LAYOUTS = (
    (((0, 0),),),
    (((0, 0), (1, 0)),),
    (((0, 0), (1, 0), (2, 0)), ((0, 0), (1, 0), (1.5, 0.866))),
    (((0, 0), (1, 0), (-0.5, 0.866), (-0.5, -0.866)), ((0, 0), (0.866, 0.5), (1.732, 0), (2.598, 0.5))),
    (
        ((0, 0), (0.866, 0.5), (1.732, 0), (2.598, 0.5), (3.464, 0)),
        ((0, 0), (1, 0), (-0.5, 0.866), (-0.5, -0.866), (2, 0)),
        ((0, 0), (1, 0), (2, 0), (-0.5, 0.866), (2.5, 0.866)),
    ),
)


@dataclass(frozen=True)
class Body:
    """Tubes of one thickness round circles, melted together. With no hole, it is an egg."""

    holes: int
    centres: tuple[Point, ...]
    ring: float
    tube: float
    openings: tuple[Point, ...] = ()  # cut in the skin

    orientable: ClassVar[bool] = True
    kind: ClassVar[str] = "closed"
    interleaved: ClassVar[bool] = False

    @property
    def handles(self) -> int:
        return self.holes

    @property
    def load(self) -> int:
        return self.holes

    def outermost(self) -> Point:
        """Where the outline passes straight above the highest centre."""
        x, y = min(self.centres, key=lambda centre: centre[1])
        ys = y - self.ring - np.arange(2 * self.tube)
        return x, float(ys[(_depth(self, np.array(x), ys) <= 0).argmax()])

    def draw(self, canvas: Canvas) -> None:
        _draw_body(canvas, self)
        for opening in self.openings:
            canvas.circle(opening, OPENING_RADIUS, OPENING, INK, 2)


def sample_body(rng: Stream, holes: int, openings: int, width: int, height: int) -> Body:
    turn = rng.choice((0, 180)) + rng.uniform(-35, 35)
    layout = rng.choice(LAYOUTS[holes - 1]) if holes else ((0, 0), (rng.uniform(0.05, 0.5), 0))
    ring, tube = (0.5, rng.uniform(0.19, 0.24)) if holes else (0, 0.6)
    centres = np.array([rotate(centre, turn) for centre in layout])
    scale = min(*(np.array([width, height]) - 110) / (np.ptp(centres, axis=0) + 2 * (ring + tube)), 270)
    scale *= rng.uniform(0.86, 1)
    middle = width / 2 + rng.uniform(-14, 14), height / 2 + rng.uniform(-14, 14)
    centres = (centres - (centres.min(axis=0) + centres.max(axis=0)) / 2) * scale + middle
    middles, cut = tuple((x, y) for x, y in centres.tolist()), list[Point]()

    def one_more() -> Point:
        place = towards(rng.choice(middles), rng.uniform(0, 360), scale * (ring or rng.uniform(0, 0.7 * tube)))
        require(all(math.dist(place, other) >= 5 * OPENING_RADIUS for other in cut), "openings_too_close")
        return place

    while len(cut) < openings:
        cut.append(rng.retry(one_more))
    return Body(holes, middles, ring * scale, tube * scale, tuple(cut))


def _depth(body: Body, xs: NDArray[Any], ys: NDArray[Any]) -> NDArray[np.float32]:
    """The height of the skin, squared, in tube radii."""
    blend = body.tube * (0.3 if body.holes else 0.6)
    gaps = [abs(np.hypot(xs - x, ys - y, dtype=np.float32) - body.ring) for x, y in body.centres]
    # A soft minimum of squared distances, so that the tubes meet without a crease.
    nearness = np.sum([np.exp(-np.minimum(gap * gap / (2 * blend * body.tube), 60)) for gap in gaps], axis=0)
    return np.asarray(1 + 2 * blend / body.tube * np.log(nearness), np.float32)


def _draw_body(canvas: Canvas, body: Body) -> None:
    """Shade the surface on a coarse grid, and paint the bands of equal shade from the largest to the smallest."""
    ys, xs = np.ogrid[1 : canvas.height : 2, 1 : canvas.width : 2]
    depth = _depth(body, xs, ys)
    # Only the body is shaded, with the margin that its slopes and their interpolation need.
    x, y, across, tall = cv2.boundingRect((depth > 0).view(np.uint8))
    left, top = max(0, x - 3), max(0, y - 3)
    depth, corner = depth[top : y + tall + 3, left : x + across + 3], (2 * left, 2 * top)
    down, right = np.gradient(depth, 4 / body.tube)
    up = np.sqrt(np.maximum(depth, 0))
    lit = (0.38 * right + 0.5 * down + 0.78 * up) / np.sqrt(right * right + down * down + up * up + 1e-6)
    size = 2 * depth.shape[1], 2 * depth.shape[0]
    inside = cv2.resize(depth, size) > 0
    shades = (cv2.resize((lit.clip(-0.2, 0.999) + 0.2) / 1.2, size) ** 1.5 * SHADES + 1).astype(np.uint8) * inside

    bands = [band for shade in range(1, SHADES + 1) for band in _bands(shades >= shade, shade, corner)]
    for _, shade, rim in sorted(bands, key=lambda band: band[0]):
        canvas.polygon(rim, mix(SHADE, SHINE, shade / SHADES) if shade else PAPER)
    for _, _, rim in _bands(inside, 1, corner, cv2.CHAIN_APPROX_NONE):
        smooth = cv2.GaussianBlur(np.concatenate([rim[-12:], rim, rim[:12]]), (1, 25), 4)[12:-12:3]
        canvas.polygon(smooth, None, INK, 2.5)


def _bands(
    region: NDArray[np.bool_], shade: int, corner: tuple[int, int], chain: int = cv2.CHAIN_APPROX_SIMPLE
) -> list[tuple[tuple[float, int], int, Floats]]:
    """Each rim of a region, with its rank in the painting order and the shade that lies just inside it."""
    rims, _ = cv2.findContours(region.view(np.uint8), cv2.RETR_LIST, chain, offset=corner)
    areas = [cv2.contourArea(rim, oriented=True) for rim in rims]  # positive round a hole
    return [
        ((-abs(area), -shade if area > 0 else shade), shade - (area > 0), np.asarray(rim[:, 0] + 0.5, float))
        for rim, area in zip(rims, areas, strict=True)
        if abs(area) > 4
    ]
