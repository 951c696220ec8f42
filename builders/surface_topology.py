"""A closed surface with through-holes, or a disc with ribbons that may twist and interleave."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    PAPER,
    Canvas,
    Domain,
    Ladder,
    Point,
    Question,
    Stream,
    Template,
    arc_points,
    facts,
    mix,
    require,
)

from .shared.geometry import rotate

Floats = NDArray[np.float64]

SHEET, FOLD, SHADE, SHINE = (150, 200, 232), (96, 152, 200), (40, 92, 148), (222, 242, 255)
CLOSED_SHARE, SHADES = 0.3, 22
SELDOM = 0.1
CANDIDATES = 6  # discs drawn for each scene, of which one is chosen by its answers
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
    closed_share: float = CLOSED_SHARE
    tangled: float = 0.5  # the share of discs with two ribbons or more on which some interleave
    most_half_twists: int = 2
    extra_room: tuple[int, int] = (0, 0)  # px of width and height
    least_edges: int = 1  # on the curve that levels 4 and 5 follow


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
    width, height = rng.randint(700, 760) + settings.extra_room[0], rng.randint(560, 600) + settings.extra_room[1]
    if rng.chance(settings.closed_share):
        return Scene(width, height, _sample_body(rng, rng.randint(*settings.holes), width, height))
    # Closed surfaces are all orientable, so the discs make up the non-orientable half.
    count, orientable = rng.randint(*settings.ribbons), not rng.chance(0.5 / (1 - settings.closed_share))
    interleaved = count > 1 and rng.chance(settings.tangled)
    discs = [
        rng.retry(lambda: _sample_ribbons(rng, settings, count, orientable, interleaved)) for _ in range(CANDIDATES)
    ]
    # A Moebius band, the commonest scene, answers 2 at level 4 and 1 at level 5, so other discs seldom do.
    discs = [disc for disc in discs if _edges_on_bottom_curve(disc) != 2 or rng.chance(SELDOM)] or discs
    # Long curves vary enough without help.
    ribbons = rng.by_answer(discs, lambda disc: (count_boundaries(disc), min(7, _edges_on_bottom_curve(disc))))
    after = {ribbon: _edges_on_bottom_curve(_twisted(ribbons, ribbon.feet[0])) for ribbon in ribbons}
    cut = rng.by_answer(
        [r for r in ribbons if after[r] > settings.least_edges or rng.chance(SELDOM)] or ribbons, after.get
    )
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


def _sample_ribbons(
    rng: Stream, settings: Settings, count: int, orientable: bool, interleaved: bool
) -> tuple[Ribbon, ...]:
    places, pairs = list(range(2 * count)), []
    while places:
        first, second = sorted(rng.sample(range(len(places)), 2))
        if not interleaved:  # neighbours among the places that are left can always be joined without that
            second = first + 1
        pairs.append((places[first], places[second]))
        del places[second], places[first]
    require(_interleavings(pairs) or not interleaved, "other_order")
    twists = [rng.randrange(0, settings.most_half_twists + 1, 2 if orientable else 1) for _ in pairs]
    if not orientable and 1 not in twists:
        twists[rng.randrange(count)] = 1
    by_span = sorted(pairs, key=lambda pair: pair[1] - pair[0])
    ribbons = tuple(
        Ribbon(pair, tuple(sorted(rng.sample(pair, twist))), by_span.index(pair))
        for pair, twist in zip(pairs, twists, strict=True)
    )
    require(settings.least_edges == 1 or _edges_on_bottom_curve(ribbons) >= settings.least_edges, "short_curve")
    return ribbons


def _interleavings(feet: Iterable[tuple[int, int]]) -> int:
    return sum(a < c < b < d for (a, b), (c, d) in combinations(sorted(feet), 2))


def _twisted(ribbons: Sequence[Ribbon], foot: int) -> list[Ribbon]:
    """With one more half-twist at a foot."""
    return [replace(r, twisted_feet=(*r.twisted_feet, foot)) if foot in r.feet else r for r in ribbons]


def count_boundaries(ribbons: list[Ribbon] | tuple[Ribbon, ...]) -> int:
    return max(len(_curves(ribbons)), 1)


def _edges_on_bottom_curve(ribbons: Sequence[Ribbon]) -> int:
    return _curves(ribbons)[0]


def _curves(ribbons: Sequence[Ribbon]) -> list[int]:
    """How many ribbon edges each boundary curve takes in, first the one that passes under the disc.

    Walk the edge: along the disc to the next foot, and over its ribbon to a corner of the other foot.
    """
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
    curves, unwalked = [], set(corners)
    while unwalked:
        edges, corner = 0, min(unwalked)
        while corner in unwalked:
            unwalked -= {corner, over_ribbon[corner]}
            edges, corner = edges + 1, along_disc[over_ribbon[corner]]
        curves.append(edges)
    return curves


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
_EDGES = (
    "The picture shows a flat disc with ribbons attached. Where a ribbon's edges cross it makes a half-twist, and "
    "where ribbons cross they do not touch. Each ribbon has two edges, which run its whole length. "
)
_FOLLOW = (
    "Follow the boundary from the bottom of the disc until you are back where you began. Along how many ribbon edges "
    "do you travel?"
)
BOTTOM_CURVE = Template("edges_on_bottom_curve", 4, _EDGES + "Ignore the red dashes. " + _FOLLOW)
VERTICES = Template(
    "vertices_of_map",
    4,
    "The picture shows the closed skin of a rounded body. A map that is not drawn divides the whole skin into {faces} "
    "polygonal faces, with {edges} edges in all. Going by the surface's Euler characteristic, how many vertices does "
    "the map have?",
)
AFTER_TWIST = Template(
    "edges_after_twist", 5, _EDGES + "Suppose the ribbon with the red dashes had one more half-twist there. " + _FOLLOW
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
    "Examine the surface, which is either the closed skin of a rounded body or a disc with ribbons attached: "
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
        # Edges less faces takes only two values, or it would tell much of the answer.
        faces, surplus = rng.randint(8, 14), rng.choice((16, 18))
        compound = VERTICES.ask(facts.integer(euler + surplus), faces=faces, edges=faces + surplus)
        changed = MORE_HANDLES.ask(facts.integer(euler - 2 * added), added=added)
    else:
        handles, boundaries = len(surface.ribbons), count_boundaries(surface.ribbons)
        compound = BOTTOM_CURVE.ask(facts.integer(_edges_on_bottom_curve(surface.ribbons)))
        changed = AFTER_TWIST.ask(facts.integer(_edges_on_bottom_curve(_twisted(surface.ribbons, surface.cut_foot))))
    orientable = facts.yes_no(_is_orientable(surface))
    return [
        HANDLES.ask(facts.integer(handles)),
        ORIENTABLE.ask(orientable),
        BOUNDARIES.ask(facts.integer(boundaries)),
        compound,
        changed,
        OPEN_SURFACE.ask({"handles": facts.integer(handles), "orientable": orientable}),
    ]


def _load(scene: Scene) -> int:
    if isinstance(scene.surface, Body):
        return scene.surface.holes
    return sum(1 + len(ribbon.twisted_feet) for ribbon in scene.surface.ribbons)


def _conditions(scene: Scene) -> dict[str, str | float]:
    surface = scene.surface
    ribbons = surface.ribbons if isinstance(surface, Disc) else ()
    return {
        "scene_type": "ribbons" if ribbons else "closed",
        "orientable": "yes" if _is_orientable(surface) else "no",
        "handles": surface.holes if isinstance(surface, Body) else len(ribbons),
        "interleaved": "yes" if _interleavings(ribbon.feet for ribbon in ribbons) else "no",
    }


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(holes=(2, 5), ribbons=(3, 6), closed_share=0.25, tangled=0.8, extra_room=(100, 50)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(HANDLES, ORIENTABLE, BOUNDARIES, BOTTOM_CURVE, VERTICES, AFTER_TWIST, MORE_HANDLES, OPEN_SURFACE),
    conditions=_conditions,
    ladder=Ladder(
        unit="handles and half-twists",
        load=_load,
        below=(
            Settings(ribbons=(1, 3), closed_share=0.28, tangled=0, most_half_twists=1),
            Settings(ribbons=(1, 3), closed_share=0.28, tangled=0.15),
        ),
        above=(Settings(ribbons=(7, 10), closed_share=0, tangled=1, extra_room=(600, 260), least_edges=7),),
    ),
    version=2,
    retired=("euler_characteristic", "boundaries_after_cut"),
)
