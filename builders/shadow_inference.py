"""Wireframe solids on a dark gridded floor, with the shadows that one distant light casts."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.generation import (
    NAMED,
    NIGHT,
    OPEN,
    WHITE,
    Canvas,
    Domain,
    Ladder,
    Question,
    Rejected,
    Stream,
    Template,
    facts,
    mix,
    require,
)

from .shared.geometry import angle_apart
from .shared.projection import Camera, Floats

COLOURS = ("red", "yellow", "green", "blue", "magenta")
SIDES = ("front", "right", "back", "left")  # at azimuths 0, 90, 180 and 270
HEIGHTS = {"cube": (60, 92), "sphere": (70, 114), "cone": (96, 152), "cylinder": (76, 142)}
MOVES = {"90 degrees anticlockwise": 90, "90 degrees clockwise": -90, "180 degrees": 180}
EDGES = {"cube": 12, "sphere": 2, "cone": 3, "cylinder": 4}
SKY, FLOOR, FLOOR_LINE, SHADOW = NIGHT, (72, 72, 72), (96, 96, 96), (10, 10, 10)
TILT, HORIZON, GRID_STEP = 35, 62, 50
LEAST_REACH, CLEARANCE, MARGIN = 18, 12, 14
LEAST_BEYOND_BASE, LEAST_FROM_OUTLINE = 14, 8  # px on screen
# Foreshortening widens a swing of 22 degrees from the front-back axis to 35 on screen, still plainly not sideways.
AXIS_SWING = (15, 22)
LEAST_CHANGE, MOST_CHANGE = 12, 26  # degrees of elevation, where level 5 changes the shadows' length
LENGTH_SHARE = 0.35
CAMERA = Camera(0, TILT)


@dataclass(frozen=True)
class Settings:
    objects: tuple[int, ...] = (1, 2, 3)
    odd_turn: tuple[float, float] = (75, 145)
    least_from_diagonal: float = 15
    least_from_45: float = 5
    least_length_ratio: float = 1.25
    kinds: tuple[str, ...] = tuple(HEIGHTS)


@dataclass(frozen=True)
class Solid:
    colour: str
    kind: str
    height: float
    radius: float  # for a cube, from its axis to an upright edge
    turn: float
    azimuth: float  # of the light that its shadow implies
    foot: tuple[float, float] = (0, 0)  # on screen


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    azimuth: float
    elevation: float
    solids: tuple[Solid, ...]
    asks_odd_shadow: bool = False
    new_elevation: int | None = None  # stated by level 5, where that asks about length

    @property
    def odd_colour(self) -> str:
        return next((solid.colour for solid in self.solids if solid.azimuth != self.azimuth), "none")


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(650, 700), rng.randint(370, 400)
    colours = rng.sample(COLOURS, rng.choice(settings.objects))
    # A fifth of all scenes are odd, and a third as many sound ones get the same question, so "none" is right 1 in 4.
    odd_share, draw = 0.2 * len(settings.objects), rng.random()
    is_odd, asks_odd = (len(colours) == 3 and draw < share for share in (odd_share, odd_share * 4 / 3))
    side = rng.randrange(4)
    elevation, new_elevation = _sample_elevations(rng, settings)

    def attempt() -> Scene:
        swing = rng.uniform(0, 45 - settings.least_from_diagonal) if side % 2 else rng.uniform(*AXIS_SWING)
        azimuth = (90 * side + rng.sign() * swing) % 360
        azimuths = [azimuth] * len(colours)
        if is_odd:
            azimuths[0] = (azimuth + rng.sign() * rng.uniform(*settings.odd_turn)) % 360
            require(angle_apart(azimuths[0], 0, 180) >= 15, "odd_shadow_on_axis")
        solids = [_choose_solid(rng, settings, *pair, elevation) for pair in zip(colours, azimuths, strict=True)]
        _require_clear_longest(solids, elevation, settings.least_length_ratio)
        placed = _place(rng, solids, elevation, width, height)
        return Scene(width, height, azimuth, elevation, placed, asks_odd, new_elevation)

    return rng.retry(attempt, 600)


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


def _choose_solid(rng: Stream, settings: Settings, colour: str, azimuth: float, elevation: float) -> Solid:
    for kind in rng.shuffled(settings.kinds):
        height = rng.uniform(*HEIGHTS[kind])
        radius = {"cube": height / math.sqrt(2), "sphere": height / 2}.get(kind) or rng.uniform(24, 32)
        solid = Solid(colour, kind, height, radius, rng.sign() * rng.uniform(14, 28), azimuth)
        if _shadow_shows(solid, elevation):
            return solid
    raise Rejected("shadow_hidden")


def _shadow_shows(solid: Solid, elevation: float) -> bool:
    """Its far end must lie to one side of the solid's axis, well outside its base, and clear of its outline."""
    length, (across, down) = shadow_length(solid, elevation), CAMERA.project(_away_from(solid.azimuth)).tolist()
    beyond = (length - _base_reach(solid)) * math.hypot(across, down)
    if length * abs(across) < LEAST_REACH or beyond < LEAST_BEYOND_BASE:
        return False
    tip = (length * across, length * down)
    return abs(cv2.pointPolygonTest(outline_of(solid).astype(np.float32), tip, measureDist=True)) >= LEAST_FROM_OUTLINE


def _require_clear_longest(solids: list[Solid], elevation: float, ratio: float) -> None:
    """The longest shadow on the floor must also be the longest in the picture, which foreshortens it."""
    if len(solids) > 1:
        require(all(abs(a.height - b.height) >= 4 for a, b in combinations(solids, 2)), "equal_heights")
        lengths = {solid: shadow_length(solid, elevation) for solid in solids}
        longest, *others = sorted(solids, key=lambda solid: -lengths[solid])
        require(lengths[longest] >= ratio * lengths[others[0]], "lengths_close")
        shown = [np.hypot(*shadow_of(solid, elevation).T).max() for solid in (longest, *others)]
        require(shown[0] >= 1.12 * max(shown[1:]), "foreshortening_misleads")


def _place(rng: Stream, solids: list[Solid], elevation: float, width: int, height: int) -> tuple[Solid, ...]:
    placed, taken = [], list[Floats]()
    padding = _ring(CLEARANCE / 2, 0, 8)[:, :2]
    for solid in solids:
        body, shadow = outline_of(solid), shadow_of(solid, elevation)
        both = _hull(np.concatenate([body, shadow]))
        on_floor = min(shadow[:, 1].min(), -solid.radius)
        low = MARGIN - both[:, 0].min(), max(MARGIN - both[:, 1].min(), HORIZON + MARGIN - on_floor)
        high = np.subtract((width - MARGIN, height - MARGIN), both.max(axis=0))
        require((high > low).all(), "shadow_clipped")
        padded = _hull((both[:, None] + padding).reshape(-1, 2))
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


def _ring(radius: float, z: float, corners: int = 48, turn: float = 0) -> Floats:
    angles = math.radians(turn) + math.tau / corners * np.arange(corners)
    ring = np.empty((corners, 3))
    ring[:, 0], ring[:, 1], ring[:, 2] = radius * np.cos(angles), radius * np.sin(angles), z
    return ring


def _extreme_points(solid: Solid, azimuth: float, elevation: float) -> Floats:
    """Points of the solid whose hull is its outline, seen from this direction."""
    if solid.kind == "sphere":
        across = Camera(azimuth, elevation).turn(np.eye(3)).T
        return np.asarray(_ring(solid.radius, 0, 64) @ across + (0, 0, solid.radius))
    base = _ring(solid.radius, 0, 4 if solid.kind == "cube" else 48, solid.turn)
    return np.concatenate(
        [base, [(0, 0, solid.height)] if solid.kind == "cone" else np.add(base, (0, 0, solid.height))]
    )


def _hull(points: Floats) -> Floats:
    return np.asarray(cv2.convexHull(points.astype(np.float32))[:, 0], float)


def _away_from(azimuth: float) -> Floats:
    return np.array([-math.sin(math.radians(azimuth)), math.cos(math.radians(azimuth)), 0])


def _cast(solid: Solid, elevation: float) -> Floats:
    points = _extreme_points(solid, solid.azimuth, elevation)
    ray = _away_from(solid.azimuth) / math.tan(math.radians(elevation)) - (0, 0, 1)
    return np.asarray(points + points[:, 2:] * ray)


def outline_of(solid: Solid) -> Floats:
    return _hull(CAMERA.project(_extreme_points(solid, 0, TILT)) + solid.foot)


def shadow_of(solid: Solid, elevation: float) -> Floats:
    return _hull(CAMERA.project(_cast(solid, elevation)) + solid.foot)


def shadow_length(solid: Solid, elevation: float) -> float:
    """Along the floor, from under the solid's middle to the far end."""
    slope = math.radians(elevation)
    if solid.kind == "sphere":
        return solid.radius / math.tan(slope / 2)
    run = solid.height / math.tan(slope)
    return max(run, solid.radius) if solid.kind == "cone" else run + _base_reach(solid)


def _base_reach(solid: Solid) -> float:
    """How far the solid itself extends in the direction of its shadow."""
    off_corner = angle_apart(solid.azimuth, solid.turn, 90) if solid.kind == "cube" else 0
    return solid.radius * math.cos(math.radians(off_corner))


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height, FLOOR)
    columns = np.arange(scene.width / 2 % GRID_STEP, scene.width, GRID_STEP).tolist()
    rows = np.arange(HORIZON, scene.height, GRID_STEP * math.sin(math.radians(TILT))).tolist()
    canvas.segments([((x, HORIZON), (x, scene.height)) for x in columns], FLOOR_LINE, 1)
    canvas.segments([((0, y), (scene.width, y)) for y in rows], FLOOR_LINE, 1)
    canvas.rectangle((0, 0, scene.width, HORIZON), SKY)
    for solid in scene.solids:
        canvas.polygon(shadow_of(solid, scene.elevation), SHADOW)
        _draw_solid(canvas, solid)
    return canvas


def _draw_solid(canvas: Canvas, solid: Solid) -> None:
    """Edges at the back are thin and dim, so that a wireframe cannot be seen inside out."""
    colour, camera = mix(NAMED[solid.colour], WHITE, 0.25), replace(CAMERA, origin=solid.foot)
    if solid.kind == "cube":
        base = _ring(solid.radius, 0, 4, solid.turn)
        base = np.roll(base, -int(base[:, 1].argmin()), axis=0)  # from the nearest corner
        low, high = camera.project(base), camera.project(np.add(base, (0, 0, solid.height)))
        behind, before = [low[1:], np.array([low[2], high[2]])], [high[[1, 0, 3]], np.array([low[0], high[0]])]
    else:
        ring = camera.project(_ring(solid.radius, solid.radius if solid.kind == "sphere" else 0))
        behind, before = [ring[:25]], [ring[[*range(24, 48), 0]]]
        if solid.kind == "cylinder":
            before.append(before[0] + CAMERA.project((0, 0, solid.height)))
    for wire in behind:
        canvas.line(wire, mix(colour, FLOOR, 0.4), 1.25)
    for wire in before:
        canvas.line(wire, colour, 2.5)
    canvas.polygon(outline_of(solid), None, colour, 2.5)


_LIGHT = "One distant light casts the shadows; if one shadow disagrees with the others, go by the others. "
_SIDES = "The front of the scene is the side nearest you, and left and right are yours. "
_VIEW = (
    f"The floor is ruled in squares, and you look down on it at {TILT} degrees, without perspective. The objects are "
    "solid, though only their edges are drawn. "
)
OBJECT_COUNT = Template("object_count", 1, "How many objects stand on the floor? Shadows do not count.")
LIGHT_SIDE = Template("light_side", 2, _VIEW + _LIGHT + _SIDES + "From which side does the light mainly come?")
LONGEST = Template(
    "longest_shadow",
    3,
    _VIEW + "Which object has the longest shadow, measured along the floor from under the object's middle to the far "
    "end?",
)
LIGHT_HEIGHT = Template(
    "light_height", 3, _VIEW + "Is the light high (more than 45 degrees above the horizon) or low (less than 45)?"
)
ODD_SHADOW = Template(
    "odd_shadow",
    4,
    "One distant light should cast all the shadows. Which object's shadow points in a direction that disagrees with "
    "the other two? Answer none if all three agree.",
)
ELEVATION = Template(
    "light_elevation", 4, _VIEW + "How many degrees above the horizon is the distant light that casts the shadows?"
)
MOVED_LIGHT = Template(
    "shadow_side_after_move",
    5,
    _VIEW + _LIGHT + _SIDES + "If the light circled the scene by {move}, as seen from above, toward which side would "
    "the shadows mainly fall?",
)
NEW_LENGTH = Template(
    "shadow_length_after_move",
    5,
    _VIEW + "If the distant light moved to the opposite side of the scene and stood {elevation} degrees above the "
    "horizon, would the shadows get longer, get shorter or stay about the same length? A change of under a tenth "
    "counts as the same.",
)
OPEN_LIGHT = Template(
    "open_light",
    OPEN,
    f"Look at the shadows on the square-ruled floor, which you see from the front, looking down at {TILT} degrees: "
    "follow each shadow back to its object, set aside any that disagrees with the rest, compare shadow length with "
    "object height, and conclude with the side that the light mainly comes from and whether it is high or low, meaning "
    "more or less than 45 degrees above the horizon. Justify both by describing where the shadows point and how long "
    "they are, and give your confidence from 0 to 1.",
)


def _side(azimuth: float) -> facts.Fact:
    return facts.label(SIDES[round(azimuth / 90) % 4], ("left", "right", "front", "back"))


def ask(rng: Stream, scene: Scene) -> list[Question]:
    colours = sorted(solid.colour for solid in scene.solids)
    longest = max(scene.solids, key=lambda solid: shadow_length(solid, scene.elevation))
    height = facts.label("high" if scene.elevation > 45 else "low", ("high", "low"))
    return [
        OBJECT_COUNT.ask(facts.integer(len(colours))),
        LIGHT_SIDE.ask(_side(scene.azimuth)),
        LONGEST.ask(facts.label(longest.colour, colours)) if len(colours) > 1 else LIGHT_HEIGHT.ask(height),
        ODD_SHADOW.ask(facts.label(scene.odd_colour, [*colours, "none"]))
        if scene.asks_odd_shadow
        else ELEVATION.ask(facts.number(scene.elevation, 5)),
        _ask_after_move(rng, scene),
        OPEN_LIGHT.ask({"light_side": _side(scene.azimuth), "light_height": height}),
    ]


def _ask_after_move(rng: Stream, scene: Scene) -> Question:
    if scene.new_elevation is None:
        move = rng.choice(list(MOVES))
        return MOVED_LIGHT.ask(_side(scene.azimuth + MOVES[move] + 180), move=move)
    drop = scene.elevation - scene.new_elevation
    change = "same" if abs(drop) < LEAST_CHANGE / 2 else "longer" if drop > 0 else "shorter"
    return NEW_LENGTH.ask(facts.label(change, ("longer", "shorter", "same")), elevation=scene.new_elevation)


def _conditions(scene: Scene) -> dict[str, str | float]:
    """The score runs from 0 to 1, a quarter each for more objects, foreshortening, short shadows and an odd one."""
    is_odd = scene.odd_colour != "none"
    parts = (len(scene.solids) - 1) / 2, 1 - angle_apart(scene.azimuth, 0, 180) / 90, (scene.elevation - 20) / 50
    return {
        "objects": len(scene.solids),
        "shadows": "one turned" if is_odd else "all agree",
        "light_side": _side(scene.azimuth).value,
        "light_height": "high" if scene.elevation > 45 else "low",
        "difficulty_score": round((sum(parts) + is_odd) / 4, 1),
    }


DOMAIN = Domain(
    family="projective_geometry",
    standard=Settings(),
    hard=Settings(objects=(2, 3), odd_turn=(45, 75), least_from_diagonal=10, least_length_ratio=1.15),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(
        *(OBJECT_COUNT, LIGHT_SIDE, LONGEST, LIGHT_HEIGHT, ODD_SHADOW, ELEVATION),
        *(MOVED_LIGHT, NEW_LENGTH, OPEN_LIGHT),
    ),
    conditions=_conditions,
    ladder=Ladder(
        unit="edges",
        load=lambda scene: sum(EDGES[solid.kind] for solid in scene.solids),
        below=(
            Settings(objects=(1, 2), least_from_diagonal=40, least_length_ratio=1.4, kinds=("cone", "cylinder")),
            Settings(objects=(1, 2), least_from_diagonal=28, least_length_ratio=1.35),
        ),
    ),
    version=2,
)
