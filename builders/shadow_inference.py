"""Solids on a gridded floor, with the shadows that one distant light casts."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.palette import INK, NAMED, WHITE, mix
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Rejected, Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.geometry import angle_apart
from .shared.projection import Camera, Floats

COLOURS = ("red", "orange", "green", "blue", "purple")
SIDES = ("front", "right", "back", "left")  # at azimuths 0, 90, 180 and 270
HEIGHTS = {"cube": (60, 92), "sphere": (70, 114), "cone": (96, 152), "cylinder": (76, 142)}
MOVES = {"90 degrees anticlockwise": 90, "90 degrees clockwise": -90, "180 degrees": 180}
SKY, FLOOR, FLOOR_LINE, SHADOW = (22, 27, 44), (214, 214, 208), (180, 181, 178), (92, 92, 96)
TILT, HORIZON, GRID_STEP = 35, 62, 50
LEAST_REACH, CLEARANCE, MARGIN = 18, 12, 14
CAMERA = Camera(0, TILT)


@dataclass(frozen=True)
class Settings:
    objects: tuple[int, ...] = (1, 2, 3)
    odd_turn: tuple[float, float] = (75, 145)
    least_from_diagonal: float = 10
    least_from_45: float = 5
    least_length_ratio: float = 1.25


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

    @property
    def odd_colour(self) -> str:
        return next((solid.colour for solid in self.solids if solid.azimuth != self.azimuth), "none")


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(650, 700), rng.randint(370, 400)
    colours = rng.sample(COLOURS, rng.choice(settings.objects))
    # A fifth of all scenes are odd, and a third as many sound ones get the same question, so "none" is right 1 in 4.
    odd_share, draw = 0.2 * len(settings.objects), rng.random()
    is_odd, asks_odd = (len(colours) == 3 and draw < share for share in (odd_share, odd_share * 4 / 3))
    side, is_high = rng.randrange(4), rng.chance()

    def attempt() -> Scene:
        swing = rng.uniform(0 if side % 2 else 15, 45 - settings.least_from_diagonal)
        azimuth = (90 * side + rng.sign() * swing) % 360
        elevation = 45 + (1 if is_high else -1) * rng.uniform(settings.least_from_45, 25)
        azimuths = [azimuth] * len(colours)
        if is_odd:
            azimuths[0] = (azimuth + rng.sign() * rng.uniform(*settings.odd_turn)) % 360
            require(angle_apart(azimuths[0], 0, 180) >= 15, "odd_shadow_on_axis")
        solids = [_choose_solid(rng, *pair, elevation) for pair in zip(colours, azimuths, strict=True)]
        _require_clear_longest(solids, elevation, settings.least_length_ratio)
        return Scene(width, height, azimuth, elevation, _place(rng, solids, elevation, width, height), asks_odd)

    return rng.retry(attempt, 600)


def _choose_solid(rng: Stream, colour: str, azimuth: float, elevation: float) -> Solid:
    for kind in rng.shuffled(HEIGHTS):
        height = rng.uniform(*HEIGHTS[kind])
        radius = {"cube": height / math.sqrt(2), "sphere": height / 2}.get(kind) or rng.uniform(26, 34)
        solid = Solid(colour, kind, height, radius, rng.sign() * rng.uniform(8, 22), azimuth)
        if _shadow_shows(solid, elevation):
            return solid
    raise Rejected("shadow_hidden")


def _shadow_shows(solid: Solid, elevation: float) -> bool:
    """It must stand out sideways from its solid, and its far end must be in view."""
    body, cast = outline_of(solid), _cast(solid, elevation)
    if abs(cast[:, 0]).max() < abs(body[:, 0]).max() + LEAST_REACH:
        return False
    far_end = CAMERA.project(cast[(cast @ _away_from(solid.azimuth)).argmax()])
    return cv2.pointPolygonTest(body.astype(np.float32), far_end.tolist(), True) < -8


def _require_clear_longest(solids: list[Solid], elevation: float, ratio: float) -> None:
    """The longest shadow on the floor must also be the longest in the picture, which foreshortens it."""
    if len(solids) > 1:
        require(abs(np.diff(sorted(solid.height for solid in solids))).min() >= 4, "equal_heights")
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
    edges = np.concatenate([first - np.roll(first, 1, axis=0), second - np.roll(second, 1, axis=0)])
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
    return float((_cast(solid, elevation) @ _away_from(solid.azimuth)).max())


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
    """No side is lit more than another, so only the shadows tell where the light is."""
    colour, camera = NAMED[solid.colour], replace(CAMERA, origin=solid.foot)
    canvas.polygon(outline_of(solid), colour)
    if solid.kind in ("cube", "cylinder"):
        top = _ring(solid.radius, solid.height, 4 if solid.kind == "cube" else 48, solid.turn)
        canvas.polygon(camera.project(top), mix(colour, WHITE, 0.45), INK)
        if solid.kind == "cube":
            canvas.line(camera.project(top[top[:, 1].argmin()] * np.array([(1, 1, 1), (1, 1, 0)])))
    else:
        # The near half of a ring round the middle makes a ball of a disc, and a cone of a triangle.
        waist = _ring(solid.radius / (2 if solid.kind == "cone" else 1), solid.height / 2, turn=180)[:25]
        canvas.line(camera.project(waist), mix(colour, INK, 0.45), 1.25)
    canvas.polygon(outline_of(solid), None, INK)


_LIGHT = "One distant light casts the shadows; if one shadow disagrees with the others, go by the others. "
_SIDES = "The front of the scene is the side nearest you, and left and right are yours. "
_VIEW = f"The floor is ruled in squares, and you look down on it at {TILT} degrees, without perspective. "
OBJECT_COUNT = Template("object_count", 1, "How many solid objects stand on the floor? Shadows do not count.")
LIGHT_SIDE = Template("light_side", 2, _VIEW + _LIGHT + _SIDES + "From which side does the light mainly come?")
LONGEST = Template(
    "longest_shadow",
    3,
    "Which object has the longest shadow, measured along the floor from under the object's middle to the far end?",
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
    move = rng.choice(list(MOVES))
    return [
        OBJECT_COUNT.ask(facts.integer(len(colours))),
        LIGHT_SIDE.ask(_side(scene.azimuth)),
        LONGEST.ask(facts.label(longest.colour, colours)) if len(colours) > 1 else LIGHT_HEIGHT.ask(height),
        ODD_SHADOW.ask(facts.label(scene.odd_colour, [*colours, "none"]))
        if scene.asks_odd_shadow
        else ELEVATION.ask(facts.number(scene.elevation, 5)),
        MOVED_LIGHT.ask(_side(scene.azimuth + MOVES[move] + 180), move=move),
        OPEN_LIGHT.ask({"light_side": _side(scene.azimuth), "light_height": height}),
    ]


DOMAIN = Domain(
    family="projective_geometry",
    standard=Settings(),
    hard=Settings(objects=(2, 3), odd_turn=(45, 75), least_from_diagonal=7, least_from_45=4, least_length_ratio=1.15),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(OBJECT_COUNT, LIGHT_SIDE, LONGEST, LIGHT_HEIGHT, ODD_SHADOW, ELEVATION, MOVED_LIGHT, OPEN_LIGHT),
    conditions=lambda scene: {
        "objects": len(scene.solids),
        "shadows": "all agree" if scene.odd_colour == "none" else "one turned",
    },
)
