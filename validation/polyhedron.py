"""Finds the vertex dots, tests each pair of them for a line, and takes the faces from the resulting graph."""

from cmath import phase, tau
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Floats, Parameters, Pixels, blobs, crop, expect, near, sample, yes_no

Graph = dict[int, set[int]]
Edge = tuple[int, int]

HIDDEN_VERTEX = (128, 176, 250)
SHAPES = ("triangle", "quadrilateral", "pentagon", "hexagon", "heptagon", "octagon")
LONGEST_GAP = 7  # between dashes, in pixels


@dataclass(frozen=True)
class Solid:
    NOTATION = (
        "A drawing of a polyhedron. `dots` numbers its vertices from the top down, each with its [x, y] in pixels, y "
        "running downward. Each edge is the pair of dots that it joins: solid edges are in sight, and dashed ones are "
        "hidden."
    )

    dots: dict[int, tuple[int, int]]
    red_dot: int
    solid_edges: list[Edge]
    dashed_edges: list[Edge]

    @cached_property
    def faces(self) -> list[frozenset[int]]:
        edges = self.solid_edges + self.dashed_edges
        faces = _find_faces(_graph(edges))
        expect(sum(map(len, faces)) == 2 * len(edges), "some edge does not lie between two faces")
        return faces

    @cached_property
    def dent(self) -> float:
        """How far the outline gets from its convex hull. It is walked by always taking the outermost solid edge."""
        graph, places = _graph(self.solid_edges), {dot: complex(*place) for dot, place in self.dots.items()}
        rim, back = [min(graph, key=lambda dot: places[dot].real)], -1 + 0j
        while len(rim) < 2 or rim[-1] != rim[0]:
            turns = {dot: phase((places[dot] - places[rim[-1]]) / back) % tau for dot in graph[rim[-1]] - {*rim[-2:]}}
            expect(turns and len(rim) <= len(graph), "the outline does not close")
            rim.append(min(turns, key=turns.__getitem__))
            back = places[rim[-2]] - places[rim[-1]]
        hull = cv2.convexHull(np.array([self.dots[dot] for dot in rim], np.float32))
        return max(cv2.pointPolygonTest(hull, self.dots[dot], True) for dot in rim)


def _graph(edges: list[Edge]) -> Graph:
    graph: Graph = {}
    for a, b in edges:
        graph.setdefault(a, set()).add(b)
        graph.setdefault(b, set()).add(a)
    return graph


def read(pixels: Pixels) -> Solid:
    body = ~near(pixels, PAPER, 8)
    x, y, width, height = cv2.boundingRect(body)
    expect(width, "nothing is drawn")
    pixels = crop(pixels, (x, y, x + width, y + height), 2)
    red, blue, pale = (near(pixels, colour, 25) for colour in (NAMED["red"], NAMED["blue"], HIDDEN_VERTEX))
    marked = blobs(red, 100)
    expect(len(marked) == 1, "not one marked corner")
    dots = np.array([dot.centre for dot in (*marked, *blobs(blue | pale, 35))])
    order = dots[:, 1].argsort(kind="stable").tolist()
    solid, dashed = (
        sorted((min(ends), max(ends)) for ends in ((order.index(a) + 1, order.index(b) + 1) for a, b in edges))
        for edges in _trace_edges(pixels, dots)
    )
    places = np.rint(dots[order] + (x - 2, y - 2)).astype(int).tolist()
    return Solid({dot: (x, y) for dot, (x, y) in enumerate(places, 1)}, order.index(0) + 1, solid, dashed)


def _trace_edges(pixels: Pixels, dots: Floats) -> tuple[list[Edge], list[Edge]]:
    """Solid and dashed. Dots are complex numbers, the red one first, and each row of an array is one pair of them."""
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
    tones = sample(reds, paths[..., None].view(np.float32))
    blank = on_path & (tones >= 180)
    too_long = np.ones((1, LONGEST_GAP + 1), np.uint8)
    broken = cv2.erode(blank.view(np.uint8), too_long, borderType=cv2.BORDER_CONSTANT, borderValue=0).any(axis=1)
    inked = (on_path & ~blank).sum(axis=1) > 0.45 * on_path.sum(axis=1)

    is_edge, is_solid = (
        inked & ~broken & ~passes_a_dot,
        (on_path & (tones < 70)).sum(axis=1) > 0.7 * on_path.sum(axis=1),
    )
    return pairs[is_edge & is_solid].tolist(), pairs[is_edge & ~is_solid].tolist()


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
    cut_sides = sum(solid.red_dot in face for face in solid.faces)
    sliced_edges = (sum(len(face) + (solid.red_dot in face) for face in solid.faces) + cut_sides) // 2
    match question_type:
        case "visible_faces":
            # Solid edges never cross, so Euler's formula counts the regions between them.
            return len(solid.solid_edges) - len(_graph(solid.solid_edges)) + 1
        case "is_convex":
            return convex
        case "face_shapes":
            return shapes
        case "total_faces":
            return len(solid.faces)
        case "total_edges":
            return len(solid.solid_edges) + len(solid.dashed_edges)
        case "edges_after_slice":
            return sliced_edges
        case "vertices_after_slice":
            return 2 + sliced_edges - (len(solid.faces) + 1)
        case "open_shapes_and_convexity":
            return {"face_shapes": shapes, "convex": convex}
    raise KeyError(question_type)
