"""A flat disc with ribbons: how it is drawn, and levels 4 and 5 about it."""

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
    Question,
    Stream,
    Template,
    arc_points,
    facts,
    mix,
)

from ..shared.projection import Floats
from .ribbons import Ribbon, count_boundaries, edges_on_bottom_curve, interleavings, with_twist

SHEET, FOLD = (150, 200, 232), (96, 152, 200)
HALF_WIDTH, GAP, SLAB_HEIGHT, TWIST_LENGTH, TWIST_RISE, CUT_RISE = 15, 6, 96, 72, 76, 20
_EDGES = (
    "The picture shows a flat disc with ribbons attached. Where a ribbon's edges cross it makes a half-twist, and "
    "where ribbons cross they do not touch. Each ribbon has two edges, which run its whole length. "
)
_FOLLOW = (
    "Follow the boundary from the bottom of the disc until you are back where you began. Along how many ribbon edges "
    "do you travel?"
)
BOTTOM_CURVE = Template("edges_on_bottom_curve", 4, _EDGES + "Ignore the red dashes. " + _FOLLOW)
AFTER_TWIST = Template(
    "edges_after_twist", 5, _EDGES + "Suppose the ribbon with the red dashes had one more half-twist there. " + _FOLLOW
)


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
    def boundaries(self) -> int:
        return count_boundaries(self.ribbons)

    @property
    def orientable(self) -> bool:
        return all(len(ribbon.twisted_feet) != 1 for ribbon in self.ribbons)

    @property
    def interleaved(self) -> bool:
        return interleavings(ribbon.feet for ribbon in self.ribbons) > 0

    @property
    def load(self) -> int:
        return sum(1 + len(ribbon.twisted_feet) for ribbon in self.ribbons)

    def draw(self, canvas: Canvas) -> None:
        _draw_disc(canvas, self)

    def ask_levels_4_and_5(self, rng: Stream) -> list[Question]:
        return [
            BOTTOM_CURVE.ask(facts.integer(edges_on_bottom_curve(self.ribbons))),
            AFTER_TWIST.ask(facts.integer(edges_on_bottom_curve(with_twist(self.ribbons, self.cut_foot)))),
        ]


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
            _draw_twist(canvas, (left + twisted * disc.pitch, base - TWIST_RISE))
    x, y = left + disc.cut_foot * disc.pitch, base - CUT_RISE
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
