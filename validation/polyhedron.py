"""Finds the vertex dots, tests each pair of them for a line, and takes the faces from the resulting graph."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Blob, Floats, Mask, Parameters, Pixels, blobs, crop, expect, near, sample, yes_no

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
    body = ~near(pixels, PAPER, 8)
    x, y, width, height = cv2.boundingRect(body)
    expect(width, "nothing is drawn")
    pixels, body = (crop(whole, (x, y, x + width, y + height), 2) for whole in (pixels, body))
    red, blue, pale = (near(pixels, colour, 25) for colour in (NAMED["red"], NAMED["blue"], HIDDEN_VERTEX))
    marked = blobs(red, 100)
    expect(len(marked) == 1, "not one marked corner")
    dots = np.array([dot.centre for dot in (*marked, *blobs(blue | pale, 35))])
    graph = _trace_edges(pixels, dots)
    faces = _find_faces(graph)
    expect(sum(map(len, faces)) == sum(map(len, graph.values())), "some edge does not lie between two faces")

    lines: Mask = near(pixels, INK, 40) | red | blue
    walls: Mask = cv2.dilate(lines, np.ones((3, 3), np.uint8))
    outline = max(blobs(body), key=lambda part: part.area)
    return Solid(graph, faces, len(blobs(body & ~walls, 150, 4)), _deepest_dent(outline))


def _deepest_dent(outline: Blob) -> float:
    """How far the outline gets from the nearest side of its convex hull."""
    points, hull = outline.contour[::4, 0] @ (1, 1j), cv2.convexHull(outline.contour) @ (1, 1j)
    sides = np.concatenate([hull[1:], hull[:1]]) - hull
    return float(abs(((points - hull) * (abs(sides) / sides)).imag).min(axis=0).max())


def _trace_edges(pixels: Pixels, dots: Floats) -> Graph:
    """Dots are taken as complex numbers, and each row of an array is one pair of them."""
    pairs, places = np.array(list(combinations(range(len(dots)), 2))), dots @ (1, 1j)
    starts, spans = places[pairs[:, :1]], places[pairs[:, 1:]] - places[pairs[:, :1]]
    lengths = abs(spans)
    directions = spans / lengths
    offsets = (places - starts) / directions
    passes_a_dot = ((offsets.real > 5) & (offsets.real < lengths - 5) & (abs(offsets.imag) < 6)).any(axis=1)

    steps = np.arange(5, lengths.max() - 5, dtype=np.float32)
    on_path = (steps >= np.where(pairs[:, :1], 5, 8)) & (steps < lengths - 5)
    paths = starts.astype(np.complex64) + steps * directions.astype(np.complex64)
    reds = cv2.extractChannel(pixels, 0)  # lines are dark in red, and every face is bright
    blank = on_path & (sample(reds, paths[..., None].view(np.float32)) >= 180)
    too_long = np.ones((1, LONGEST_GAP + 1), np.uint8)
    broken = cv2.erode(blank.view(np.uint8), too_long, borderType=cv2.BORDER_CONSTANT, borderValue=0).any(axis=1)
    inked = (on_path & ~blank).sum(axis=1) > 0.45 * on_path.sum(axis=1)

    graph: Graph = {vertex: set() for vertex in range(len(dots))}
    for a, b in pairs[inked & ~broken & ~passes_a_dot].tolist():
        graph[a].add(b)
        graph[b].add(a)
    return graph


def _find_faces(graph: Graph) -> list[frozenset[int]]:
    """The faces of a polyhedral graph are its cycles that have no chord and do not cut it in two (Tutte)."""
    cycles = []

    def extend(path: list[int], free: set[int]) -> None:
        """`free` holds the later vertices that are neither on the path nor beside one of its inner vertices."""
        for step in graph[path[-1]] & free:
            if path[0] in graph[step]:
                if path[1] < step:
                    cycles.append(frozenset([*path, step]))
            elif len(path) <= len(SHAPES):
                extend([*path, step], free - graph[path[-1]])

    for start in graph:
        later = {vertex for vertex in graph if vertex > start}
        for second in graph[start] & later:
            extend([start, second], later - {second})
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
