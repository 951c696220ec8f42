"""A catalogue of polyhedra, convex and dented, each standing on the z axis."""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import ConvexHull

from ..shared.projection import Floats

Face = tuple[int, ...]  # anticlockwise from outside

_ADJECTIVES = {3: "triangular", 4: "square", 5: "pentagonal", 6: "hexagonal", 7: "heptagonal", 8: "octagonal"}
_GOLDEN = (1 + math.sqrt(5)) / 2
# A family is a stack of copies of its base, each with a scale and a height. A copy of scale 0 is an apex.
_LAYERS = {
    "prism": ((1, -0.55), (1, 0.55)),
    "pyramid": ((1, 0), (0, 1.5)),
    "frustum": ((1, 0), (0.58, 1)),
    "bipyramid": ((0, -1.15), (1, 0), (0, 1.15)),
    "elongated pyramid": ((1, -0.9), (1, 0), (0, 0.9)),
    "elongated bipyramid": ((0, -1.4), (1, -0.5), (1, 0.5), (0, 1.4)),
    "bifrustum": ((0.55, -0.8), (1, 0), (0.55, 0.8)),
    "spindle": ((0, -1.4), (1, -0.6), (0.45, 0), (0, 1.6)),
    "vase": ((1, -1.1), (0.5, -0.4), (1, 0.4), (0.55, 1.1)),
    "hourglass": ((1, -1), (0.55, 0), (1, 1)),
    "spire": ((1, -0.7), (0.45, 0), (0, 1.7)),
}


@dataclass(frozen=True, eq=False)
class Polyhedron:
    vertices: Floats
    faces: tuple[Face, ...]

    @cached_property
    def edges(self) -> NDArray[np.intp]:
        """One row an edge: its two ends, then the faces to its left and right."""
        left = {edge: number for number, face in enumerate(self.faces) for edge in pairwise((*face, face[0]))}
        return np.array([(a, b, number, left[b, a]) for (a, b), number in left.items() if a < b])

    @cached_property
    def normals(self) -> Floats:
        rims = (self.vertices[list(face)] for face in self.faces)
        areas = np.array([np.cross(rim, np.roll(rim, -1, axis=0)).sum(axis=0) for rim in rims])
        return np.asarray(areas / np.linalg.norm(areas, axis=1, keepdims=True))

    @cached_property
    def valleys(self) -> NDArray[np.bool_]:
        """The edges at which the surface folds inward."""
        start, end, left, right = self.edges.T
        along = self.vertices[end] - self.vertices[start]
        return np.asarray((np.cross(self.normals[left], self.normals[right]) * along).sum(axis=1) < 0)

    @property
    def is_convex(self) -> bool:
        return not self.valleys.any()

    def degree(self, vertex: int) -> int:
        return sum(vertex in face for face in self.faces)


def _base(radii: ArrayLike, turn: float = 0) -> Floats:
    reach = np.asarray(radii, float)
    angles = math.tau * (np.arange(len(reach)) + turn) / len(reach)
    return np.column_stack([reach * np.cos(angles), reach * np.sin(angles)])


def _stack(base: Floats, family: str) -> Polyhedron:
    vertices: list[tuple[float, float, float]] = []
    rings = []
    for scale, z in _LAYERS[family]:
        rings.append([len(vertices) + (corner if scale else 0) for corner in range(len(base))])
        vertices += [(x * scale, y * scale, z) for x, y in (base if scale else base[:1])]
    walls = [(a[i - 1], a[i], b[i], b[i - 1]) for a, b in pairwise(rings) for i in range(len(base))]
    faces = (tuple(dict.fromkeys(face)) for face in (rings[0][::-1], *walls, rings[-1]))
    return Polyhedron(np.array(vertices), tuple(face for face in faces if len(face) > 2))


def _hull(points: ArrayLike) -> Polyhedron:
    vertices = np.asarray(points, float)
    planes = {tuple(np.flatnonzero(abs(vertices @ p[:3] + p[3]) < 1e-6)): p[:3] for p in ConvexHull(vertices).equations}
    faces = []
    for corners, normal in sorted(planes.items()):
        spokes = vertices[list(corners)] - vertices[list(corners)].mean(axis=0)
        angles = np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0])
        faces.append(tuple(int(corners[place]) for place in np.argsort((angles + 1e-6) % math.tau)))
    return Polyhedron(vertices, tuple(faces))


def _signed_cycles(x: float, y: float, z: float) -> list[tuple[float, ...]]:
    signed = product((x, -x), (y, -y), (z, -z))
    return sorted({(*point[shift:], *point[:shift]) for point in signed for shift in range(3)})


def _antiprism(sides: int) -> Polyhedron:
    return _hull([(x, y, turn * 2) for turn in (0, 0.5) for x, y in _base([1] * sides, turn)])


@cache
def catalogue() -> dict[str, Polyhedron]:
    cube = _signed_cycles(1, 1, 1)
    solids = {
        "tetrahedron": _hull([point for point in cube if math.prod(point) > 0]),
        "cube": _hull(cube),
        "octahedron": _hull(_signed_cycles(1, 0, 0)),
        "dodecahedron": _hull(cube + _signed_cycles(0, 1 / _GOLDEN, _GOLDEN)),
        "icosahedron": _hull(_signed_cycles(0, 1, _GOLDEN)),
        "cuboctahedron": _hull(_signed_cycles(1, 1, 0)),
        "rhombic dodecahedron": _hull(cube + _signed_cycles(2, 0, 0)),
    }
    solids |= {f"{_ADJECTIVES[sides]} antiprism": _antiprism(sides) for sides in (4, 5, 6)}
    for family, side_counts in {
        "prism": (3, 5, 6, 7, 8),
        "pyramid": (4, 5, 6, 7, 8),
        "frustum": (3, 4, 5, 6, 7),
        "bipyramid": (3, 5, 6),
        "elongated pyramid": (3, 4, 5),
        "elongated bipyramid": (3, 4),
        "bifrustum": (3, 4),
        "hourglass": (3, 4, 6),
        "spire": (3, 4, 5),
        "spindle": (3, 4),
        "vase": (3, 4),
    }.items():
        solids |= {f"{_ADJECTIVES[sides]} {family}": _stack(_base([1] * sides), family) for sides in side_counts}
    dented = {
        "dart": np.array([(0.35, 0), (0.85, 1), (-1, 0), (0.85, -1)]),
        "notched pentagon": np.array([(0.35, 0), (0.85, 0.8), (-0.85, 0.8), (-0.85, -0.8), (0.85, -0.8)]),
        "L": np.array([(0.15, 0.15), (0.15, 0.8), (-0.8, 0.8), (-0.8, -0.8), (0.8, -0.8), (0.8, 0.15)]),
        "bow tie": np.array([(0.42, 0), (0.8, 0.9), (-0.8, 0.9), (-0.42, 0), (-0.8, -0.9), (0.8, -0.9)]),
        "notched heptagon": _base([0.2, 1, 1, 1, 1, 1, 1]),
        "notched octagon": _base([0.3, 1, 1, 1, 1, 1, 1, 1]),
    }
    for name, base in dented.items():
        solids |= {f"{name} {family}": _stack(base, family) for family in ("prism", "frustum", "pyramid")}
    del solids["notched octagon pyramid"]  # its edges crowd together from nearly every side
    return solids
