"""Finds the vertex dots, tests each pair of them for a line, and takes the faces from the resulting graph."""

import math
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Floats, Mask, Parameters, Pixels, blobs, expect, near, sample, yes_no

Graph = dict[int, set[int]]

HIDDEN_VERTEX = (128, 176, 250)
SHAPES = ("triangle", "quadrilateral", "pentagon", "hexagon", "heptagon", "octagon")
LONGEST_GAP = 7  # between dashes, in pixels


@dataclass(frozen=True)
class Solid:
    graph: Graph  # vertex 0 is the marked one
    faces: list[frozenset[int]]
    visible_faces: int
    dent: float


def read(pixels: Pixels) -> Solid:
    red, blue, pale = (near(pixels, colour, 25) for colour in (NAMED["red"], NAMED["blue"], HIDDEN_VERTEX))
    marked = blobs(red, 100)
    expect(len(marked) == 1, "not one marked corner")
    dots = np.array([dot.centre for dot in (*marked, *blobs(blue | pale, 35))])
    graph = _trace_edges(pixels, dots)
    faces = _find_faces(graph)
    expect(sum(map(len, faces)) == sum(map(len, graph.values())), "some edge does not lie between two faces")

    body = ~near(pixels, PAPER, 8)
    lines: Mask = near(pixels, INK, 40) | red | blue
    walls: Mask = cv2.dilate(lines, np.ones((3, 3), np.uint8))
    outline = max(blobs(body), key=lambda blob: blob.area).outline().astype(np.float32)
    hull = cv2.convexHull(outline)
    dent = max(cv2.pointPolygonTest(hull, point, True) for point in outline[::4].tolist())
    return Solid(graph, faces, len(blobs(body & ~walls, 150, 4)), dent)


def _trace_edges(pixels: Pixels, dots: Floats) -> Graph:
    graph: Graph = {vertex: set() for vertex in range(len(dots))}
    reds = np.ascontiguousarray(pixels[..., 0])  # lines are dark in red, and every face is bright
    for a, b in combinations(graph, 2):
        length = math.dist(dots[a], dots[b])
        direction = (dots[b] - dots[a]) / length
        inked = sample(reds, dots[a] + np.arange(5 if a else 8, length - 5)[:, None] * direction) < 180
        gaps = np.diff(np.flatnonzero(np.concatenate([[True], inked, [True]]))) - 1
        if inked.mean() > 0.45 and gaps.max() <= LONGEST_GAP:
            offsets = dots - dots[a]
            between = (offsets @ direction > 5) & (offsets @ direction < length - 5)
            if not (abs(offsets[between] @ (direction[1], -direction[0])) < 6).any():
                graph[a].add(b)
                graph[b].add(a)
    return graph


def _find_faces(graph: Graph) -> list[frozenset[int]]:
    """The faces of a polyhedral graph are its cycles that have no chord and do not cut it in two (Tutte)."""
    cycles = []

    def extend(path: list[int]) -> None:
        for step in graph[path[-1]]:
            if step > path[0] and step not in path and graph[step].isdisjoint(path[1:-1]):
                if len(path) > 1 and path[0] in graph[step]:
                    if path[1] < step:
                        cycles.append(frozenset([*path, step]))
                elif len(path) <= len(SHAPES):
                    extend([*path, step])

    for start in graph:
        extend([start])
    return [cycle for cycle in cycles if _is_connected(graph, set(graph) - cycle)]


def _is_connected(graph: Graph, vertices: set[int]) -> bool:
    frontier = set(sorted(vertices)[:1])
    while frontier:
        vertices = vertices - frontier
        frontier = {other for vertex in frontier for other in graph[vertex] & vertices}
    return not vertices


def answer(solid: Solid, question_type: str, given: Parameters) -> Value:
    shapes, convex = {SHAPES[len(face) - 3] for face in solid.faces}, yes_no(solid.dent < 10)
    # The cut is a new face, with a side on each face that met at the corner.
    cut_sides = sum(0 in face for face in solid.faces)
    sliced_edges = (sum(len(face) + (0 in face) for face in solid.faces) + cut_sides) // 2
    match question_type:
        case "visible_faces":
            return solid.visible_faces
        case "is_convex":
            return convex
        case "face_shapes":
            return shapes
        case "total_faces":
            return len(solid.faces)
        case "total_edges":
            return sum(map(len, solid.graph.values())) // 2
        case "edges_after_slice":
            return sliced_edges
        case "vertices_after_slice":
            return 2 + sliced_edges - (len(solid.faces) + 1)
        case "open_shapes_and_convexity":
            return {"face_shapes": shapes, "convex": convex}
    raise KeyError(question_type)
