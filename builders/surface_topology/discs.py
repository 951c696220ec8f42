"""A flat disc with ribbons, and how it is drawn."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from grip_datasets.generation import (
    INK,
    NAMED,
    PAPER,
    Canvas,
    Point,
    arc_points,
    mix,
)

from ..shared.projection import Floats
from .ribbons import Ribbon, interleavings

SHEET, FOLD = (150, 200, 232), (96, 152, 200)
HALF_WIDTH, GAP, SLAB_HEIGHT, TWIST_LENGTH, TWIST_RISE, CUT_RISE = 15, 6, 96, 72, 76, 20


@dataclass(frozen=True)
class Disc:
    ribbons: tuple[Ribbon, ...]  # from back to front
    cut_foot: int
    first_foot: Point
    pitch: float

    kind: ClassVar[str] = "ribbons"

    @property
    def handles(self) -> int:
        return len(self.ribbons)

    @property
    def orientable(self) -> bool:
        return all(len(ribbon.twisted_feet) != 1 for ribbon in self.ribbons)

    @property
    def interleaved(self) -> bool:
        return interleavings(ribbon.feet for ribbon in self.ribbons) > 0

    @property
    def load(self) -> int:
        return sum(1 + len(ribbon.twisted_feet) for ribbon in self.ribbons)

    def leg(self, foot: int, rise: float, across: float = 0) -> Point:
        return self.first_foot[0] + foot * self.pitch + across, self.first_foot[1] - rise

    def draw(self, canvas: Canvas) -> None:
        _draw_disc(canvas, self)


def arch_rise(pitch: float, level: int) -> float:
    """How far above the disc the middle of an arch runs. Each clears the bend of the one below."""
    return TWIST_RISE + TWIST_LENGTH / 2 + 8 + pitch / 2 + level * max(54, pitch / 2 + HALF_WIDTH + GAP)


def _draw_disc(canvas: Canvas, disc: Disc) -> None:
    left, base = disc.first_foot
    right = left + disc.pitch * (2 * len(disc.ribbons) - 1)
    canvas.rectangle((left - 56, base, right + 56, base + SLAB_HEIGHT), SHEET, INK, 2.5, radius=34)
    for ribbon in disc.ribbons:
        first, second = (left + foot * disc.pitch for foot in ribbon.feet)
        radius = disc.pitch / 2
        bend = base - arch_rise(disc.pitch, ribbon.level) + radius
        arch = first, second, bend, radius
        for reach, foot, colour in ((HALF_WIDTH + GAP, base - 20, PAPER), (HALF_WIDTH, base + 3, SHEET)):
            canvas.polygon(
                np.concatenate([_arch_edge(arch, reach, foot), _arch_edge(arch, -reach, foot)[::-1]]), colour
            )
        for side in (-1, 1):
            canvas.line(_arch_edge(arch, side * HALF_WIDTH, base), INK, 2.5)
        for twisted in ribbon.twisted_feet:
            _draw_twist(canvas, disc.leg(twisted, TWIST_RISE))
    x, y = disc.leg(disc.cut_foot, CUT_RISE)
    canvas.dashed([(x - HALF_WIDTH - 11, y), (x + HALF_WIDTH + 11, y)], NAMED["red"], 4, dash=7, gap=8)


def _arch_edge(arch: tuple[float, float, float, float], outward: float, foot: float) -> Floats:
    first, second, bend, radius = arch
    up = arc_points((first + radius, bend), radius + outward, 180, 270)
    down = arc_points((second - radius, bend), radius + outward, 270, 360)
    return np.concatenate([[(first - outward, foot)], up, down, [(second + outward, foot)]])


def _draw_twist(canvas: Canvas, middle: Point) -> None:
    """The leg turns edge-on, darkening as it does, and one edge passes in front of the other."""
    x, y = middle
    turns = np.linspace(-1, 1, 37)
    rising = np.column_stack([x + HALF_WIDTH * np.sin(turns * math.pi / 2), y - turns * TWIST_LENGTH / 2])
    falling = rising * (-1, 1) + (2 * x, 0)
    canvas.rectangle((x - HALF_WIDTH - 3, y - TWIST_LENGTH / 2, x + HALF_WIDTH + 3, y + TWIST_LENGTH / 2), PAPER)
    for step in range(0, 18, 2):
        part = slice(step, 37 - step)
        canvas.polygon(np.concatenate([rising[part], falling[part][::-1]]), mix(SHEET, FOLD, step / 16))
    for edge in (rising, falling[:16], falling[21:]):
        canvas.line(edge, INK, 2.5)
