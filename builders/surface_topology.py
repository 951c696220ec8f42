"""A closed surface with through-holes, or a disc with ribbons that may twist and interleave."""

import math
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.canvas import Canvas, Point, arc_points
from grip_datasets.drawing.palette import INK, NAMED, PAPER, mix
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.geometry import rotate

Floats = NDArray[np.float64]

SHEET, FOLD, SHADE, SHINE = (150, 200, 232), (96, 152, 200), (40, 92, 148), (222, 242, 255)
CLOSED_SHARE, SHADES = 0.3, 22
HALF_WIDTH, GAP, SLAB_HEIGHT, TWIST_LENGTH, TWIST_RISE, CUT_RISE = 15, 6, 96, 72, 76, 20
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
class Settings:
    holes: tuple[int, int] = (0, 5)
    ribbons: tuple[int, int] = (1, 4)


@dataclass(frozen=True)
class Ribbon:
    feet: tuple[int, int]  # places along the disc, from the left
    twisted_feet: tuple[int, ...] = ()  # the legs that have a half-twist
    level: int = 0  # of its arch, from the lowest


@dataclass(frozen=True)
class Disc:
    ribbons: tuple[Ribbon, ...]  # from back to front
    cut_foot: int
    first_foot: Point
    pitch: float


@dataclass(frozen=True)
class Body:
    """Tubes of one thickness round circles, melted together. With no hole, it is an egg."""

    holes: int
    centres: tuple[Point, ...]
    ring: float
    tube: float


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    surface: Disc | Body


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(700, 760), rng.randint(560, 600)
    if rng.chance(CLOSED_SHARE):
        return Scene(width, height, _sample_body(rng, rng.randint(*settings.holes), width, height))
    # Closed surfaces are all orientable, so the discs make up the non-orientable half.
    count, orientable = rng.randint(*settings.ribbons), not rng.chance(0.5 / (1 - CLOSED_SHARE))
    interleaved = count > 1 and rng.chance()
    ribbons = rng.retry(lambda: _sample_ribbons(rng, count, orientable, interleaved))
    cut = rng.by_answer(ribbons, lambda ribbon: count_boundaries([other for other in ribbons if other != ribbon]))
    pitch = min(200, (width - 110) / (2 * count)) * rng.uniform(0.88, 1)
    rise = _arch_rise(pitch, count - 1)
    x, y = (width - pitch * (2 * count - 1)) / 2, (height + rise + HALF_WIDTH - SLAB_HEIGHT) / 2
    first_foot = x + rng.uniform(-12, 12), y + rng.uniform(-12, 12)
    return Scene(width, height, Disc(ribbons, rng.choice(cut.feet), first_foot, pitch))


def _sample_body(rng: Stream, holes: int, width: int, height: int) -> Body:
    turn = rng.choice((0, 180)) + rng.uniform(-35, 35)
    layout = rng.choice(LAYOUTS[holes - 1]) if holes else ((0, 0), (rng.uniform(0.05, 0.5), 0))
    ring, tube = (0.5, rng.uniform(0.19, 0.24)) if holes else (0, 0.6)
    centres = np.array([rotate(centre, turn) for centre in layout])
    scale = min(*(np.array([width, height]) - 110) / (np.ptp(centres, axis=0) + 2 * (ring + tube)), 270)
    scale *= rng.uniform(0.86, 1)
    middle = width / 2 + rng.uniform(-14, 14), height / 2 + rng.uniform(-14, 14)
    centres = (centres - (centres.min(axis=0) + centres.max(axis=0)) / 2) * scale + middle
    return Body(holes, tuple((x, y) for x, y in centres.tolist()), ring * scale, tube * scale)


def _sample_ribbons(rng: Stream, count: int, orientable: bool, interleaved: bool) -> tuple[Ribbon, ...]:
    places = rng.shuffled(range(2 * count))
    pairs = [(min(pair), max(pair)) for pair in zip(places[::2], places[1::2], strict=True)]
    require(any(a < c < b < d for (a, b), (c, d) in combinations(sorted(pairs), 2)) == interleaved, "other_order")
    twists = [rng.choice((0, 2) if orientable else (0, 1, 2)) for _ in pairs]
    require(orientable or 1 in twists, "no_odd_twist")
    by_span = sorted(pairs, key=lambda pair: pair[1] - pair[0])
    return tuple(
        Ribbon(pair, tuple(sorted(rng.sample(pair, twist))), by_span.index(pair))
        for pair, twist in zip(pairs, twists, strict=True)
    )


def count_boundaries(ribbons: list[Ribbon] | tuple[Ribbon, ...]) -> int:
    """Walk the edge: along the disc to the next foot, and over its ribbon to a corner of the other foot."""
    corners = sorted((foot, side) for ribbon in ribbons for foot in ribbon.feet for side in (0, 1))
    along_disc = {
        corner: corners[(place + (1 if corner[1] else -1)) % len(corners)] for place, corner in enumerate(corners)
    }
    over_ribbon = {
        (foot, side): (sum(ribbon.feet) - foot, (1 + side + len(ribbon.twisted_feet)) % 2)
        for ribbon in ribbons
        for foot in ribbon.feet
        for side in (0, 1)
    }
    curves, unwalked = 0, set(corners)
    while unwalked:
        curves, corner = curves + 1, min(unwalked)
        while corner in unwalked:
            unwalked -= {corner, over_ribbon[corner]}
            corner = along_disc[over_ribbon[corner]]
    return max(curves, 1)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    if isinstance(scene.surface, Body):
        _draw_body(canvas, scene.surface)
    else:
        _draw_disc(canvas, scene.surface)
    return canvas


def _draw_body(canvas: Canvas, body: Body) -> None:
    """Shade the surface on a coarse grid, and paint the bands of equal shade from the largest to the smallest."""
    ys, xs = np.ogrid[1 : canvas.height : 2, 1 : canvas.width : 2]
    blend = body.tube * (0.3 if body.holes else 0.6)
    gaps = [abs(np.hypot(xs - x, ys - y, dtype=np.float32) - body.ring) for x, y in body.centres]
    # A soft minimum of squared distances, so that the tubes meet without a crease.
    nearness = np.sum([np.exp(-np.minimum(gap * gap / (2 * blend * body.tube), 60)) for gap in gaps], axis=0)
    depth = (1 + 2 * blend / body.tube * np.log(nearness)).astype(np.float32)  # height squared, in tube radii
    down, right = np.gradient(depth, 4 / body.tube)
    up = np.sqrt(np.maximum(depth, 0))
    lit = (0.38 * right + 0.5 * down + 0.78 * up) / np.sqrt(right * right + down * down + up * up + 1e-6)
    size = canvas.width // 2 * 2, canvas.height // 2 * 2
    inside = cv2.resize(depth, size) > 0
    shades = (cv2.resize((lit.clip(-0.2, 0.999) + 0.2) / 1.2, size) ** 1.5 * SHADES + 1).astype(np.uint8) * inside

    bands = [band for shade in range(1, SHADES + 1) for band in _bands(shades >= shade, shade)]
    for _, shade, rim in sorted(bands, key=lambda band: band[0]):
        canvas.polygon(rim, mix(SHADE, SHINE, shade / SHADES) if shade else PAPER)
    for _, _, rim in _bands(inside, 1):
        smooth = cv2.GaussianBlur(np.concatenate([rim[-12:], rim, rim[:12]]), (1, 25), 4)[12:-12:3]
        canvas.polygon(smooth, None, INK, 2.5)


def _bands(region: NDArray[np.bool_], shade: int) -> list[tuple[tuple[float, int], int, Floats]]:
    """Each rim of a region, with its rank in the painting order and the shade that lies just inside it."""
    rims, _ = cv2.findContours(region.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    areas = [cv2.contourArea(rim, oriented=True) for rim in rims]  # positive round a hole
    return [
        ((-abs(area), -shade if area > 0 else shade), shade - (area > 0), np.asarray(rim[:, 0] + 0.5, float))
        for rim, area in zip(rims, areas, strict=True)
        if abs(area) > 4
    ]


def _arch_rise(pitch: float, level: int) -> float:
    """How far above the disc the middle of an arch runs. Each clears the bend of the one below."""
    return TWIST_RISE + TWIST_LENGTH / 2 + 8 + pitch / 2 + level * max(54, pitch / 2 + HALF_WIDTH + GAP)


def _draw_disc(canvas: Canvas, disc: Disc) -> None:
    left, base = disc.first_foot
    right = left + disc.pitch * (2 * len(disc.ribbons) - 1)
    canvas.rectangle((left - 56, base, right + 56, base + SLAB_HEIGHT), SHEET, INK, 2.5, radius=34)
    for ribbon in disc.ribbons:
        first, second = (left + foot * disc.pitch for foot in ribbon.feet)
        radius = disc.pitch / 2
        bend = base - _arch_rise(disc.pitch, ribbon.level) + radius
        arch = first, second, bend, radius
        for reach, foot, colour in ((HALF_WIDTH + GAP, base - 20, PAPER), (HALF_WIDTH, base + 3, SHEET)):
            canvas.polygon([*_arch_edge(arch, reach, foot), *_arch_edge(arch, -reach, foot)[::-1]], colour)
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
        canvas.polygon([*rising[part], *falling[part][::-1]], mix(SHEET, FOLD, step / 16))
    for edge in (rising, falling[:16], falling[21:]):
        canvas.line(edge, INK, 2.5)


_SURFACE = (
    "The picture shows one surface: either the closed skin of a rounded body, or a flat disc with ribbons attached. "
    "Where a ribbon's edges cross it makes a half-twist, and where ribbons cross they do not touch. "
)
_UNCUT = _SURFACE + "Ignore any red dashes. "
HANDLES = Template(
    "handle_count",
    1,
    _UNCUT + "A handle is a hole through the body, or an attached ribbon. How many handles does the surface have?",
)
ORIENTABLE = Template("is_orientable", 2, _UNCUT + "Is the surface orientable, that is, two-sided?")
BOUNDARIES = Template("boundary_curves", 3, _UNCUT + "How many separate closed curves make up its boundary, if any?")
_ANY_SIGN = " It may be positive, zero or negative."
EULER = Template("euler_characteristic", 4, _UNCUT + "What is the Euler characteristic of the surface?" + _ANY_SIGN)
AFTER_CUT = Template(
    "boundaries_after_cut",
    5,
    _SURFACE + "If one ribbon were cut across at the red dashes, how many separate closed curves would make up the "
    "boundary?",
)
MORE_HANDLES = Template(
    "euler_with_more_handles",
    5,
    "The picture shows the closed skin of a rounded body, on which each through-hole is a handle. If its number of "
    "handles rose by {added}, what would the Euler characteristic of the surface be?" + _ANY_SIGN,
)
OPEN_SURFACE = Template(
    "open_handles_and_orientable",
    OPEN,
    "Examine the surface, which is either the closed skin of a rounded body or an uncut disc with ribbons attached: "
    "count its handles, meaning through-holes or ribbons, follow each ribbon for half-twists, where its edges cross, "
    "and conclude with the number of handles and whether the surface is orientable. Justify both by describing each "
    "hole or ribbon and any half-twists in it, and give your confidence from 0 to 1.",
)


def _is_orientable(surface: Disc | Body) -> bool:
    return isinstance(surface, Body) or all(len(ribbon.twisted_feet) != 1 for ribbon in surface.ribbons)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    surface = scene.surface
    if isinstance(surface, Body):
        handles, boundaries, euler, added = surface.holes, 0, 2 - 2 * surface.holes, rng.randint(1, 3)
        changed = MORE_HANDLES.ask(facts.integer(euler - 2 * added), added=added)
    else:
        handles, boundaries, euler = len(surface.ribbons), count_boundaries(surface.ribbons), 1 - len(surface.ribbons)
        uncut = [ribbon for ribbon in surface.ribbons if surface.cut_foot not in ribbon.feet]
        changed = AFTER_CUT.ask(facts.integer(count_boundaries(uncut)))
    orientable = facts.yes_no(_is_orientable(surface))
    return [
        HANDLES.ask(facts.integer(handles)),
        ORIENTABLE.ask(orientable),
        BOUNDARIES.ask(facts.integer(boundaries)),
        EULER.ask(facts.integer(euler)),
        changed,
        OPEN_SURFACE.ask({"handles": facts.integer(handles), "orientable": orientable}),
    ]


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(holes=(3, 5), ribbons=(4, 5)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(HANDLES, ORIENTABLE, BOUNDARIES, EULER, AFTER_CUT, MORE_HANDLES, OPEN_SURFACE),
    conditions=lambda scene: {
        "scene_type": "closed" if isinstance(scene.surface, Body) else "ribbons",
        "orientable": "yes" if _is_orientable(scene.surface) else "no",
    },
)
