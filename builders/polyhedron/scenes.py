"""Samples and draws a view of a polyhedron."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import INK, NAMED, Canvas, Colour, Point, Stream, mix, require

from ..shared.projection import Camera, Floats
from .solids import Polyhedron, catalogue

SHAPES = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon", 7: "heptagon", 8: "octagon"}
LIT, UNLIT, HIDDEN_EDGE, HIDDEN_VERTEX = (255, 244, 208), (226, 172, 88), (100, 104, 114), (128, 176, 250)
LAMP = np.array([-0.45, -0.7, 0.55])
LEAST_FACING, LEAST_VERTEX_GAP, LEAST_EDGE_GAP, LEAST_ANGLE, LEAST_DENT = 0.14, 30, 11, 12, 20


@dataclass(frozen=True)
class Settings:
    faces: tuple[int, int] = (4, 20)  # fewest and most faces
    most_sides: int = 8  # of a face
    in_sight: tuple[int, int] | None = None  # if given, the faces in sight are drawn first, as small solids vary little


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    solid: str
    camera: Camera
    marked: int


@cache
def _names(convex: bool, settings: Settings) -> list[str]:
    fewest, most = settings.faces
    simple = ((name, s) for name, s in catalogue().items() if max(map(len, s.faces)) <= settings.most_sides)
    return [name for name, s in simple if s.is_convex == convex and fewest <= len(s.faces) <= most]


def sample(rng: Stream, settings: Settings) -> Scene:
    names, shown = _names(rng.chance(), settings), rng.randint(*settings.in_sight) if settings.in_sight else None
    width, height = rng.randint(540, 600), rng.randint(540, 600)
    size, centre = rng.uniform(400, 460), (width / 2 + rng.uniform(-14, 14), height / 2 + rng.uniform(-14, 14))

    def attempt() -> tuple[str, Camera]:
        name = rng.by_answer(names, lambda name: len(catalogue()[name].edges))
        return name, rng.retry(lambda: _find_view(rng, catalogue()[name], size, centre, shown), 30 if shown else 1500)

    name, camera = rng.retry(attempt)
    solid = catalogue()[name]
    # Only a corner that juts out can be sliced off by a flat cut.
    in_sight = set(solid.edges[edges_in_sight(solid, camera), :2].ravel().tolist())
    corners = sorted(in_sight - set(solid.edges[solid.valleys, :2].ravel().tolist()))
    return Scene(width, height, name, camera, rng.by_answer(corners, solid.degree))


def edges_in_sight(solid: Polyhedron, camera: Camera) -> NDArray[np.bool_]:
    return np.asarray((camera.turn(solid.normals)[solid.edges[:, 2:], 2] > 0).any(axis=1))


def _find_view(rng: Stream, solid: Polyhedron, size: float, centre: Point, shown: int | None = None) -> Camera:
    """A view in which every face and edge is wholly in sight or wholly hidden, and nothing crowds anything else."""
    camera = Camera(rng.uniform(0, 360), rng.uniform(10, 62), rng.uniform(-28, 28))
    facing = camera.turn(solid.normals)[:, 2]
    require(abs(facing).min() >= LEAST_FACING, "face_edge_on")
    require((facing > 0).sum() > 1, "one_face_in_sight")
    require(shown in (None, (facing > 0).sum()), "other_answer")
    sides_in_sight = (facing[solid.edges[:, 2:]] > 0).sum(axis=1)
    require(not solid.valleys[sides_in_sight == 1].any(), "solid_hides_itself")
    scale = size / float(np.ptp(camera.project(solid.vertices), axis=0).max())
    camera = Camera(camera.yaw, camera.pitch, camera.roll, scale).centred(solid.vertices, centre)
    points = camera.project(solid.vertices)
    _require_clear_lines(np.asarray(points @ (1, 1j), complex), solid.edges[:, :2], sides_in_sight > 0)
    if not solid.is_convex:
        hull = cv2.convexHull(points.astype(np.float32))
        rim = points[solid.edges[sides_in_sight == 1, :2].ravel()].tolist()
        require(max(cv2.pointPolygonTest(hull, point, True) for point in rim) >= LEAST_DENT, "dent_not_in_outline")
    return camera


def _require_clear_lines(points: NDArray[np.complex128], edges: NDArray[np.intp], in_sight: NDArray[np.bool_]) -> None:
    """`points` are complex numbers, so dividing by an edge gives a position along it and across it."""
    require((abs(points[:, None] - points) < LEAST_VERTEX_GAP).sum() == len(points), "vertices_close")
    starts, spans = points[edges[:, :1]], points[edges[:, 1:]] - points[edges[:, :1]]
    relative = (points - starts) / spans
    gaps = abs((relative - relative.real.clip(0, 1)) * spans)
    require((gaps < LEAST_EDGE_GAP).sum() == 2 * len(edges), "vertex_near_edge")
    straddles = relative.imag[:, edges].prod(axis=2) < -1e-9
    crosses = straddles & straddles.T
    require(not crosses[in_sight][:, in_sight].any(), "solid_hides_itself")
    sines = abs(np.sin(np.angle(spans / spans.T)))
    parallel = sines < math.sin(math.radians(LEAST_ANGLE))
    require(not (crosses & parallel).any(), "shallow_crossing")
    # Two edges that leave a corner in nearly one line, together or apart, read as one edge.
    touches = (gaps < LEAST_EDGE_GAP)[:, edges].sum(axis=2) == 1
    in_line = sines < math.sin(math.radians(LEAST_ANGLE / 2))
    require(not (touches & in_line).any(), "edges_in_line")


def _shade(normal: Floats) -> Colour:
    return mix(UNLIT, LIT, min(1, max(0, (float(normal @ LAMP) + 0.4) / 1.4)))


def dot_colours(scene: Scene) -> list[Colour]:
    solid = catalogue()[scene.solid]
    shown = solid.edges[edges_in_sight(solid, scene.camera), :2].ravel().tolist()
    colours = dict.fromkeys(shown, NAMED["blue"]) | {scene.marked: NAMED["red"]}
    return [colours.get(vertex, HIDDEN_VERTEX) for vertex in range(len(solid.vertices))]


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    solid = catalogue()[scene.solid]
    points, in_sight = scene.camera.project(solid.vertices), edges_in_sight(solid, scene.camera)
    for face, normal in zip(solid.faces, scene.camera.turn(solid.normals), strict=True):
        if normal[2] > 0:
            canvas.polygon(points[list(face)], _shade(normal))
    radii = np.where(np.arange(len(points)) == scene.marked, 8, 5)
    for a, b in solid.edges[~in_sight, :2]:  # from rim to rim, so that a dash always touches each dot
        along = (points[b] - points[a]) / math.dist(points[a], points[b])
        canvas.dashed([points[a] + radii[a] * along, points[b] - radii[b] * along], HIDDEN_EDGE, 2, dash=7, gap=6)
    canvas.segments(points[solid.edges[in_sight, :2]], INK, 2.75)
    for (x, y), radius, colour in zip(points.tolist(), radii, dot_colours(scene), strict=True):
        canvas.circle((x, y), radius, colour)
    return canvas


def load(scene: Scene) -> int:
    return len(catalogue()[scene.solid].faces)
