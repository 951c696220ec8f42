"""Columns of unit cubes on a ground plate: what shows of each cube, and how to draw them.

Every structure is seen along one direction of whole numbers. What one cube hides of another is then one of a few
coarse shapes, and up to a height of 4 no two cubes, and no two top edges, fall on the same place in the picture.
"""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import product

import cv2
import numpy as np

from grip_datasets.generation import INK, NAMED, Canvas, Point, Spot

from .projection import Camera, Floats

Cube = tuple[int, int, int]
Column = tuple[int, int, int]  # x, y and the number of cubes

TOWARD_VIEWER = (3, -5, 4)
TOP, LEFT, RIGHT = (255, 226, 158), (240, 172, 72), (192, 118, 40)
PLATE, PLATE_LINE = (220, 226, 234), (138, 148, 164)
PLATE_MARGIN = 0.3
LEAST_TOP, LEAST_CUBE = 0.3, 0.12

_CAMERA = Camera(math.degrees(math.atan2(3, 5)), math.degrees(math.atan2(4, math.hypot(3, 5))))
_FACES = np.array(  # top, front and right, each from one corner round to the last
    [
        [(0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)],
        [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)],
        [(1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1)],
    ]
)
SAMPLES = 40  # along each edge of a face, which puts one in the smallest shape that this view can leave in sight
FACE_BITS = [((1 << SAMPLES**2) - 1) << (face * SAMPLES**2) for face in range(3)]
_FACE_SHARES = (4 / 12, 5 / 12, 3 / 12)  # of a cube's area in the picture


@dataclass(frozen=True)
class Structure:
    columns: tuple[Column, ...]
    plate: tuple[int, int]  # cells across and deep
    centre: Point
    edge: float  # of a cube, in pixels
    mirrored: bool = False  # seen from the left
    marked: Column | None = None  # has a red dot on its top


def cubes_of(columns: Iterable[Column]) -> list[Cube]:
    return [(x, y, z) for x, y, height in columns for z in range(height)]


@cache
def _blockers() -> dict[Cube, int]:
    """For each offset at which a cube hides part of the one at the origin, a bit for each sample that it hides."""
    steps = np.arange(SAMPLES)
    shares = np.array(list(product(steps + 0.37, steps + 0.61))) / SAMPLES  # off centre, so no ray grazes an edge
    samples = np.concatenate([face[0] + shares @ (face[[1, 3]] - face[0]) for face in _FACES])
    blockers = {}
    for offset in product(range(5), range(-5, 1), range(5)):
        walls = (np.add(offset, [[[0]], [[1]]]) - samples) / TOWARD_VIEWER
        struck = np.maximum(walls.min(axis=0).max(axis=1), 0) < walls.max(axis=0).min(axis=1)
        if struck.any():
            blockers[offset] = int.from_bytes(np.packbits(struck, bitorder="little").tobytes(), "little")
    return blockers


def hidden_samples(cube: Cube, cubes: Container[Cube]) -> int:
    x, y, z = cube
    hidden = 0
    for (a, b, c), bits in _blockers().items():
        if (x + a, y + b, z + c) in cubes:
            hidden |= bits
    return hidden


@lru_cache(maxsize=4096)
def shares_in_sight(hidden: int) -> tuple[float, float]:
    faces = [1 - (hidden & bits).bit_count() / SAMPLES**2 for bits in FACE_BITS]
    return faces[0], sum(share * weight for share, weight in zip(faces, _FACE_SHARES, strict=True))


@lru_cache(maxsize=4096)
def markable(columns: tuple[Column, ...]) -> Sequence[Column]:
    """The columns whose whole top is in sight, so that a dot can go on it."""
    cubes = set(cubes_of(columns))
    return [(x, y, h) for x, y, h in columns if not hidden_samples((x, y, h - 1), cubes) & FACE_BITS[0]]


@lru_cache(maxsize=4096)
def is_legible(columns: tuple[Column, ...]) -> bool:
    """Whether every column's top is in plain sight, and no cube shows only as a sliver.

    What hides part of a top stands in front of it, so the part in sight reaches the top's own far edge, and that edge
    fixes its place. One structure alone therefore explains a legible picture.
    """
    cubes = set(cubes_of(columns))
    tops_show = all(shares_in_sight(hidden_samples((x, y, h - 1), cubes))[0] >= LEAST_TOP for x, y, h in columns)
    return tops_show and not any(0 < shares_in_sight(hidden_samples(cube, cubes))[1] < LEAST_CUBE for cube in cubes)


def _plate_corners(plate: tuple[int, int]) -> list[tuple[float, float, float]]:
    low, right, back = -PLATE_MARGIN, plate[0] + PLATE_MARGIN, plate[1] + PLATE_MARGIN
    return [(low, low, 0), (right, low, 0), (right, back, 0), (low, back, 0)]


@dataclass(frozen=True)
class _Sketch:
    """A structure as the camera sees it, with edges 1 long."""

    box: Floats  # the least and the greatest coordinates
    plate: Floats
    rules: Floats
    faces: Floats  # those with no cube against them, from the back
    sides: list[int]  # which of a cube's three faces each is


@lru_cache(maxsize=1024)
def _sketch(columns: tuple[Column, ...], plate: tuple[int, int]) -> _Sketch:
    corners = _plate_corners(plate)
    (low, _, _), _, (right, back, _), _ = corners
    across = [[(x, low, 0), (x, back, 0)] for x in range(plate[0] + 1)]
    deep = [[(low, y, 0), (right, y, 0)] for y in range(plate[1] + 1)]
    present = set(cubes_of(columns))
    bare = [
        (x, y, z, side)
        for x, y, z in sorted(present, key=lambda cube: (-cube[1], cube[0], cube[2]))
        for side, cover in enumerate(((x, y, z + 1), (x, y - 1, z), (x + 1, y, z)))
        if cover not in present
    ]
    sides = [face[3] for face in bare]
    ground, faces = _CAMERA.project(corners), _CAMERA.project(_FACES[sides] + np.array(bare)[:, None, :3])
    points = np.concatenate([ground, faces.reshape(-1, 2)])
    box = np.array([points.min(axis=0), points.max(axis=0)])
    return _Sketch(box, ground, _CAMERA.project(across + deep), faces, sides)


def size_in_edges(columns: tuple[Column, ...], plate: tuple[int, int]) -> Point:
    """The width and height of the drawing, plate included."""
    (left, top), (right, bottom) = _sketch(columns, plate).box.tolist()
    return right - left, bottom - top


def _on_screen(structure: Structure, points: Floats) -> Floats:
    least, greatest = _sketch(structure.columns, structure.plate).box * structure.edge
    from_middle = points * structure.edge - (least + greatest) / 2
    if structure.mirrored:
        from_middle[..., 0] *= -1
    return np.asarray(from_middle + structure.centre)


@lru_cache(maxsize=1024)
def _amid_top(hidden: int) -> tuple[float, float]:
    """The place on a top that lies deepest within its part in sight."""
    bits = np.unpackbits(np.frombuffer(hidden.to_bytes(SAMPLES**2 // 8, "little"), np.uint8), bitorder="little")
    depths = cv2.distanceTransform(np.pad(1 - bits.reshape(SAMPLES, SAMPLES), 1), cv2.DIST_L1, 3)
    x, y = divmod(int(depths[1:-1, 1:-1].argmax()), SAMPLES)
    return (x + 0.5) / SAMPLES, (y + 0.5) / SAMPLES


@lru_cache(maxsize=1024)
def _amid_tops(columns: tuple[Column, ...]) -> Floats:
    cubes, places = set(cubes_of(columns)), []
    for x, y, height in columns:
        across, deep = _amid_top(hidden_samples((x, y, height - 1), cubes) & FACE_BITS[0])
        places.append((x + across, y + deep, height))
    return _CAMERA.project(places)


def spots_on_tops(structure: Structure) -> dict[Column, Spot]:
    points = zip(structure.columns, _on_screen(structure, _amid_tops(structure.columns)).tolist(), strict=True)
    return {column: Spot(x, y, NAMED["red"] if column == structure.marked else TOP) for column, (x, y) in points}


def draw_structure(canvas: Canvas, structure: Structure) -> None:
    sketch = _sketch(structure.columns, structure.plate)
    place = partial(_on_screen, structure)
    canvas.polygon(place(sketch.plate), PLATE)
    canvas.segments(place(sketch.rules), PLATE_LINE, 1)
    tones = (TOP, RIGHT, LEFT) if structure.mirrored else (TOP, LEFT, RIGHT)
    canvas.polygons(place(sketch.faces), [tones[side] for side in sketch.sides], INK, 2 if structure.edge > 45 else 1.5)
    if structure.marked:
        x, y, height = structure.marked
        across_dot, down_dot = place(_CAMERA.project([(x + 0.5, y + 0.5, height)]))[0].tolist()
        canvas.circle((across_dot, down_dot), structure.edge * 0.16, NAMED["red"])
