"""Samples a light, and solids whose shadows show it plainly."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from grip_datasets.generation import Rejected, Stream, facts, require

from ..shared.geometry import angle_apart
from ..shared.projection import Floats
from .solids import CAMERA, HORIZON, Solid, away_from, base_reach, hull, outline_of, ring_of, shadow_length, shadow_of

COLOURS = ("red", "yellow", "green", "blue", "magenta")
SIDES = ("front", "right", "back", "left")  # at azimuths 0, 90, 180 and 270
HEIGHTS = {"cube": (60, 92), "sphere": (70, 114), "cone": (96, 152), "cylinder": (76, 142)}
EDGES = {"cube": 12, "sphere": 2, "cone": 3, "cylinder": 4}
LEAST_REACH, CLEARANCE, MARGIN = 18, 12, 14
LEAST_BEYOND_BASE, LEAST_FROM_OUTLINE = 14, 8  # px on screen
# Foreshortening widens a swing of 22 degrees from the front-back axis to 35 on screen, still plainly not sideways.
AXIS_SWING = (15, 22)
LEAST_CHANGE, MOST_CHANGE = 12, 26  # degrees of elevation, where level 5 changes the shadows' length
LENGTH_SHARE = 0.35


@dataclass(frozen=True)
class Settings:
    objects: tuple[int, ...] = (1, 2, 3)  # the numbers of objects, drawn evenly
    odd_turn: tuple[float, float] = (75, 145)  # degrees by which an odd shadow is turned from the rest
    least_from_diagonal: float = 15  # degrees between a side light and the diagonal where two sides meet
    least_from_45: float = 5  # degrees between the light's elevation and 45
    kinds: tuple[str, ...] = tuple(HEIGHTS)  # of solid


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    azimuth: float
    elevation: float
    solids: tuple[Solid, ...]
    asks_odd_shadow: bool = False
    new_elevation: int | None = None  # stated by level 5, where that asks about length
    kinds: tuple[str, ...] = tuple(HEIGHTS)  # that the rung has

    @property
    def odd_colour(self) -> str:
        return next((solid.colour for solid in self.solids if solid.azimuth != self.azimuth), "none")


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(650, 700), rng.randint(370, 400)
    colours = rng.sample(COLOURS, rng.choice(settings.objects))
    # A fifth of all scenes are odd, and a third as many sound ones get the same question, so "none" is right 1 in 4.
    odd_share, draw = 0.2 * len(settings.objects), rng.random()
    is_odd, asks_odd = (len(colours) == 3 and draw < share for share in (odd_share, odd_share * 4 / 3))
    side, kinds = rng.randrange(4), [rng.choice(settings.kinds) for _ in colours]
    elevation, new_elevation = _sample_elevations(rng, settings)

    def attempt() -> Scene:
        swing = rng.uniform(0, 45 - settings.least_from_diagonal) if side % 2 else rng.uniform(*AXIS_SWING)
        azimuth = (90 * side + rng.sign() * swing) % 360
        azimuths = [azimuth] * len(colours)
        if is_odd:
            azimuths[0] = (azimuth + rng.sign() * rng.uniform(*settings.odd_turn)) % 360
            require(angle_apart(azimuths[0], 0, 180) >= 15, "odd_shadow_on_axis")
        solids = [_size_solid(rng, *parts, elevation) for parts in zip(colours, kinds, azimuths, strict=True)]
        placed = _place(rng, solids, elevation, width, height)
        return Scene(width, height, azimuth, elevation, placed, asks_odd, new_elevation, settings.kinds)

    return rng.retry(attempt, 40)


def _sample_elevations(rng: Stream, settings: Settings) -> tuple[float, int | None]:
    """The light's, and the one that level 5 may state, from where any of its three answers is possible."""
    nearest = settings.least_from_45
    if not rng.chance(LENGTH_SHARE):
        return 45 + rng.sign() * rng.uniform(nearest, 25), None
    stated, sign = 45 + rng.sign() * rng.randint(math.ceil(nearest), 24 - LEAST_CHANGE), rng.choice((-1, 0, 1))

    def attempt() -> float:
        elevation = stated + (sign * rng.uniform(LEAST_CHANGE, MOST_CHANGE) if sign else rng.uniform(-1, 1))
        require(nearest <= abs(elevation - 45) <= 25, "elevation_out_of_range")
        return elevation

    return rng.retry(attempt), stated


def _size_solid(rng: Stream, colour: str, kind: str, azimuth: float, elevation: float) -> Solid:
    for _ in range(4):
        height = rng.uniform(*HEIGHTS[kind])
        radius = {"cube": height / math.sqrt(2), "sphere": height / 2}.get(kind) or rng.uniform(24, 32)
        solid = Solid(colour, kind, height, radius, rng.sign() * rng.uniform(14, 28), azimuth)
        if _shadow_shows(solid, elevation):
            return solid
    raise Rejected("shadow_hidden")


def _shadow_shows(solid: Solid, elevation: float) -> bool:
    """Its far end must lie to one side of the solid's axis, well outside its base, and clear of its outline."""
    length, (across, down) = shadow_length(solid, elevation), CAMERA.project(away_from(solid.azimuth)).tolist()
    beyond = (length - base_reach(solid)) * math.hypot(across, down)
    if length * abs(across) < LEAST_REACH or beyond < LEAST_BEYOND_BASE:
        return False
    tip = (length * across, length * down)
    return abs(cv2.pointPolygonTest(outline_of(solid).astype(np.float32), tip, measureDist=True)) >= LEAST_FROM_OUTLINE


def _place(rng: Stream, solids: list[Solid], elevation: float, width: int, height: int) -> tuple[Solid, ...]:
    placed, taken = [], list[Floats]()
    padding = ring_of(CLEARANCE / 2, 0, 8)[:, :2]
    for solid in solids:
        body, shadow = outline_of(solid), shadow_of(solid, elevation)
        both = hull(np.concatenate([body, shadow]))
        on_floor = min(shadow[:, 1].min(), -solid.radius)
        low = MARGIN - both[:, 0].min(), max(MARGIN - both[:, 1].min(), HORIZON + MARGIN - on_floor)
        high = np.subtract((width - MARGIN, height - MARGIN), both.max(axis=0))
        require((high > low).all(), "shadow_clipped")
        padded = hull((both[:, None] + padding).reshape(-1, 2))
        for _ in range(25):
            foot = rng.uniform(low[0], float(high[0])), rng.uniform(low[1], float(high[1]))
            if all(_apart(padded + foot, other) for other in taken):
                break
        else:
            raise Rejected("shadows_overlap")
        placed.append(replace(solid, foot=foot))
        taken.append(padded + foot)
    return tuple(placed)


def _apart(first: Floats, second: Floats) -> bool:
    """Whether the normal of some edge separates two convex polygons."""
    edges = np.concatenate([polygon - polygon[np.arange(-1, len(polygon) - 1)] for polygon in (first, second)])
    normals = edges[:, ::-1].T * [[1], [-1]]
    a, b = first @ normals, second @ normals
    return bool(((a.max(axis=0) < b.min(axis=0)) | (b.max(axis=0) < a.min(axis=0))).any())


def side_of(azimuth: float) -> facts.Fact:
    return facts.label(SIDES[round(azimuth / 90) % 4], ("left", "right", "front", "back"))


def conditions(scene: Scene) -> dict[str, str | float]:
    """The score runs from 0 to 1, a quarter each for more objects, foreshortening, short shadows and an odd one."""
    is_odd = scene.odd_colour != "none"
    parts = (len(scene.solids) - 1) / 2, 1 - angle_apart(scene.azimuth, 0, 180) / 90, (scene.elevation - 20) / 50
    return {
        "objects": len(scene.solids),
        "shadows": "one turned" if is_odd else "all agree",
        "light_side": side_of(scene.azimuth).value,
        "light_height": "high" if scene.elevation > 45 else "low",
        "difficulty_score": round((sum(parts) + is_odd) / 4, 1),
    }
