"""Measures each solid from its outline, then searches for the light that explains the shadow touching it.

Shapes on the floor are compared by their reach: how far they extend in each of a fan of directions. Solids are
wireframes on a dark floor, or filled on a light one in the pictures of the generator's first version.
"""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, NIGHT, WHITE, mix
from grip_datasets.records.facts import Value

from ..shared.vision import Floats, Mask, Parameters, Pixels, angle_between, around, blobs, expect, near

SHADOW, DARK_SHADOW = (92, 92, 96), (10, 10, 10)  # on the light floor, and on the dark
SIN, COS = math.sin(math.radians(35)), math.cos(math.radians(35))  # the prompts state the view's tilt
INSET = 1.9  # from the middle of an outline to the centre of the first pixel of pure fill
HALF_WIRE = 0.7  # from the middle of a wire to the centre of its outermost pixel
ODD_BEYOND = 25
_TO_OPEN_EDGE, _TO_COVERED_EDGE = 0.4, 1.6  # from the centre of a shadow's outermost pixel
_COVERED_TRUST = 0.1
_WIRE_COLOURS = {name: mix(NAMED[name], WHITE, 0.25) for name in ("red", "yellow", "green", "blue", "magenta")}
_NEIGHBOURS = np.mgrid[-1:2, -1:2].reshape(2, -1).T
_ACROSS = np.linspace(-1, 1, 21)
_BEARINGS = np.arange(0, 360, 7.5)
FAN = around((0, 0), 1, _BEARINGS)
ON_FLOOR = (FAN / (1, SIN)).T  # screen points times this give their reach on the floor
_PIXEL = np.hypot(*ON_FLOOR)  # how much reach one pixel on screen is worth
# Two neighbouring corners of a cube's base at each turn, scaled to reach 1 sideways, and their reaches.
_CORNERS = np.array([around((0, 0), 1 / math.cos(math.radians(t)), [t, t + 90]) for t in range(-44, 45, 2)])
_SQUARES_SHOWN, _SQUARES = (abs(corners @ FAN.T).max(axis=1) for corners in (_CORNERS * (1, SIN), _CORNERS))


@dataclass(frozen=True)
class Solid:
    kind: str  # sphere, cone, cylinder or cube
    foot: Floats
    height: float
    base: Floats  # the reach of its base, from its foot


@dataclass(frozen=True)
class Standing:
    kind: str
    height: float
    base_reach: float
    shadow_direction: float
    shadow_length: float

    @property
    def elevation(self) -> float:
        if self.kind == "sphere":
            return 2 * math.degrees(math.atan2(self.height / 2, self.shadow_length))
        return math.degrees(math.atan2(self.height, self.shadow_length - self.base_reach * (self.kind != "cone")))


@dataclass(frozen=True)
class Floor:
    NOTATION = (
        "Solids that stand on a floor, by colour, each with its shadow. Lengths are true ones, without foreshortening, "
        "and a floor square is 50 wide. `shadow_direction` is the way that the shadow points, in degrees clockwise as "
        "seen from above: 0 is to the back, 90 right, 180 front and 270 left. Measured that way from under the solid's "
        "middle, `base_reach` is how far its base extends, and `shadow_length` how far its shadow does."
    )

    solids: dict[str, Standing]


def read(pixels: Pixels) -> Floor:
    return Floor(_read_wireframes(pixels) if near(pixels[:4, :4], NIGHT, 6).all() else _read_filled(pixels))


def _read_wireframes(pixels: Pixels) -> dict[str, Standing]:
    red, green, blue = cv2.split(pixels)
    wires = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue)) > 20  # all else is grey
    places = np.flatnonzero(wires)
    expect(len(places), "no objects")
    colours, hulls = pixels.reshape(-1, 3).take(places[None], axis=0), {}
    for name, colour in _WIRE_COLOURS.items():
        rows, columns = np.divmod(places[near(colours, colour, 45)[0] > 0], pixels.shape[1])
        if len(rows) > 100:
            hulls[name] = cv2.convexHull(np.column_stack([columns, rows]).astype(np.int32)).astype(np.float32) + 0.5
    expect(hulls, "no objects")
    dark = near(pixels, DARK_SHADOW, 30)
    dark[dark[:, 0] > 0] = 0  # the sky
    # Closing joins the parts of a shadow that wires separate, and is too narrow to join two shadows.
    shade = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
    patches: dict[str, list[Floats]] = {name: [] for name in hulls}
    for contour in cv2.findContours(shade, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(contour) < 30:  # the tip of a thin shadow can break off
            continue
        rim = cv2.convexHull(contour)[:, 0] + 0.5
        patches[min(hulls, key=lambda name: _distances(rim, hulls[name]).min())].append(rim)
    expect(all(patches.values()), "an object has no shadow")
    return {
        name: _fit_under_wires(_match(hull.reshape(-1, 2)), np.concatenate(patches[name]), wires)
        for name, hull in hulls.items()
    }


def _fit_under_wires(solid: Solid, rim: Floats, wires: Mask) -> Standing:
    """A shadow that stops at a wire ends anywhere under it: take the middle, and trust it less than an open edge."""
    reaches = (rim - solid.foot) @ ON_FLOOR
    beside = rim[reaches.argmax(axis=0), None].astype(int) + _NEIGHBOURS
    covered = wires.take(beside @ (1, wires.shape[1]), mode="clip").any(axis=1)
    seen = reaches.max(axis=0) + np.where(covered, _TO_COVERED_EDGE, _TO_OPEN_EDGE) * _PIXEL
    return _fit(solid, seen, np.where(covered, _COVERED_TRUST, 1))


def _match(outline: Floats) -> Solid:
    """Of the solids that would fill the outline's box, the one whose reach on screen is most like the outline's."""
    low, high = outline.min(axis=0) + HALF_WIRE, outline.max(axis=0) - HALF_WIRE
    middle, (radius, half) = (low + high) / 2, (high - low) / 2
    ring, up = radius * np.hypot(FAN[:, 0], SIN * FAN[:, 1]), -FAN[:, 1]
    rise, flat = half - radius * SIN, np.full(len(FAN), radius)

    seen = ((outline - middle) @ FAN.T).max(axis=0) - HALF_WIRE
    cubes = radius * _SQUARES_SHOWN + rise * abs(up)
    turn, foot = abs(cubes - seen).sum(axis=1).argmin(), middle + np.array([0, rise])
    guesses = [
        (flat, Solid("sphere", middle + np.array([0, radius * COS]), 2 * radius, np.zeros(len(FAN)))),
        (np.maximum(ring - rise * up, half * up), Solid("cone", foot, (half + rise) / COS, flat)),
        (ring + rise * abs(up), Solid("cylinder", foot, 2 * rise / COS, flat)),
        (cubes[turn], Solid("cube", foot, 2 * rise / COS, radius * _SQUARES[turn])),
    ]
    reach, solid = min(guesses, key=lambda guess: abs(guess[0] - seen).sum())
    expect(abs(reach - seen).mean() < 2, "an outline is of no known solid")
    return solid


def _read_filled(pixels: Pixels) -> dict[str, Standing]:
    bodies = {}
    for name in ("red", "orange", "green", "blue", "purple"):
        if len(sides := _rim(near(pixels, NAMED[name]))):
            bodies[name] = sides, _rim(near(pixels, mix(NAMED[name], WHITE, 0.45)))
    expect(bodies, "no objects")
    hulls = {name: cv2.convexHull(np.concatenate(parts).astype(np.float32)) for name, parts in bodies.items()}
    shade = cv2.erode(near(pixels, SHADOW, 20), np.ones((2, 2), np.uint8), anchor=(0, 0))
    patches: dict[str, list[Floats]] = {name: [] for name in bodies}
    for patch in blobs(shade, 30):
        rim = patch.outline() + 0.5
        owner = min(hulls, key=lambda name: _distances(rim[::4], hulls[name]).min())
        patches[owner].append(rim)
    expect(all(patches.values()), "an object has no shadow")
    return {name: _fit_behind(_measure(*bodies[name]), np.concatenate(patches[name]), hulls[name]) for name in bodies}


def _rim(mask: Mask) -> Floats:
    parts = [part.outline() for part in blobs(mask, 120, 4) if part.area > 2 * max(part.width, part.height)]
    return np.concatenate(parts) if parts else np.empty((0, 2))


def _distances(points: Floats, hull: cv2.typing.MatLike) -> Floats:
    return np.array([-cv2.pointPolygonTest(hull, point, True) for point in points.tolist()])


def _measure(sides: Floats, top: Floats) -> Solid:
    (left, high), (right, low) = sides.min(axis=0) - INSET, sides.max(axis=0) + INSET
    middle, radius = (left + right) / 2, (right - left) / 2
    if len(top):
        centre = (top.min(axis=0) + top.max(axis=0)) / 2
        # The lower edge of the sides repeats the near edge of the top, one height further down.
        slants = np.array([(-0.5, 1), (0.5, 1)]).T
        drop = float(((sides @ slants).max(axis=0) - (top @ slants).max(axis=0)).mean())
        base = ((top - centre) @ ON_FLOOR).max(axis=0) + INSET * _PIXEL
        return Solid(
            "cube" if np.ptp(base) > 0.2 * radius else "cylinder", centre + np.array([0, drop]), drop / COS, base
        )
    if low - high < 2.15 * radius and np.ptp(sides[sides[:, 1] < high + radius / 2, 0]) > 1.3 * radius:
        return Solid("sphere", np.array([middle, (high + low) / 2 + radius * COS]), 2 * radius, np.zeros(len(FAN)))
    foot = low - radius * SIN
    # The outline swallows the tip of a cone, so find where its two slopes meet.
    slopes = sides[(sides[:, 1] > high + 4) & (sides[:, 1] < foot - radius * SIN)]
    spread, offset = np.polyfit(slopes[:, 1], abs(slopes[:, 0] - middle), 1)
    upper = slopes[abs(slopes[:, 0] - middle) > spread * slopes[:, 1] + offset - 1]
    spread, offset = np.polyfit(upper[:, 1], abs(upper[:, 0] - middle) + INSET, 1)
    return Solid("cone", np.array([middle, foot]), (foot + offset / spread) / COS, np.full(len(FAN), radius))


def _fit_behind(solid: Solid, rim: Floats, hull: cv2.typing.MatLike) -> Standing:
    """Where a filled solid covers the shadow's farthest point, the picture does not show the true reach."""
    reaches = (rim - solid.foot) @ ON_FLOOR
    free = _distances(rim[reaches.argmax(axis=0)], hull) > 10
    expect(free.sum() >= 4, "a shadow is hidden")
    return _fit(solid, reaches.max(axis=0) + _PIXEL, free.astype(float))


def _fit(solid: Solid, seen: Floats, trust: Floats) -> Standing:
    """The light whose shadow is nearest to the reaches seen, each weighted by its trust."""
    falls, elevation, weights = 180.0, 45.0, trust / trust.sum()
    for step in (1, 0.25, 0.06, 0.015):  # each round searches a finer grid round the best light so far
        bearings, elevations = falls + step * 180 * _ACROSS, elevation + step * 30 * _ACROSS[::2]
        runs = np.cos(np.radians(bearings[:, None] - _BEARINGS)) / np.tan(np.radians(elevations))[:, None, None]
        errors = abs(_shadow_reach(solid, runs, solid.base) - seen) @ weights
        row, column = divmod(int(errors.argmin()), len(bearings))
        falls, elevation = float(bearings[column]), float(elevations[row])
    expect(errors.min() < 4, "no light explains a shadow")
    base = solid.base[(FAN @ around((0, 0), 1, falls)).argmax()]
    length = float(_shadow_reach(solid, 1 / np.tan(np.radians(elevation)), base))
    height, base, length = (round(float(size), 1) for size in (solid.height, base, length))
    return Standing(solid.kind, height, base, round(falls % 360, 1), length)


def _shadow_reach(solid: Solid, run: Floats, base: Floats) -> Floats:
    """The reach of the shadow in a direction along which a point one unit high is carried `run`."""
    if solid.kind == "sphere":
        return np.asarray(solid.height / 2 * (run + np.sqrt(1 + run * run)))
    if solid.kind == "cone":
        return np.asarray(np.maximum(base, solid.height * run))
    return np.asarray(base + solid.height * np.maximum(run, 0))


def answer(floor: Floor, question_type: str, given: Parameters) -> Value:
    shadows = floor.solids

    def allies(shadow: Standing) -> int:
        return sum(
            angle_between(shadow.shadow_direction, other.shadow_direction) < ODD_BEYOND for other in shadows.values()
        )

    odd = [name for name, shadow in shadows.items() if 2 * allies(shadow) <= len(shadows)]
    sound = [shadow for name, shadow in shadows.items() if name not in odd]
    expect(sound, "no two shadows agree")
    falls = math.degrees(
        cmath.phase(sum(cmath.rect(shadow.shadow_length, math.radians(shadow.shadow_direction)) for shadow in sound))
    )
    elevation = sum(shadow.elevation for shadow in sound) / len(sound)
    height = "high" if elevation > 45 else "low"
    match question_type:
        case "object_count":
            return len(shadows)
        case "solid_kind":
            return shadows[given["colour"]].kind
        case "light_side":
            return _side(falls + 180)
        case "longest_shadow":
            return max(shadows, key=lambda name: shadows[name].shadow_length)
        case "light_height":
            return height
        case "odd_shadow":
            return odd[0] if odd else "none"
        case "light_elevation":
            return elevation
        case "shadow_side_after_move":
            degrees = int(given["move"].split()[0])
            return _side(falls + (-degrees if "anticlockwise" in given["move"] else degrees))
        case "shadow_length_after_move":
            growth = math.tan(math.radians(elevation)) / math.tan(math.radians(given["elevation"]))
            return "longer" if growth > 1.25 else "shorter" if growth < 0.8 else "same"
        case "open_light":
            return {"light_side": _side(falls + 180), "light_height": height}
    raise KeyError(question_type)


def _side(floor_bearing: float) -> str:
    return ("back", "right", "front", "left")[round(floor_bearing / 90) % 4]
