"""The steps of tracing a polyhedron from dot to dot."""

from collections.abc import Iterable

import cv2
import numpy as np

from grip_datasets.generation import Spot, Step, listed

from .scenes import SHAPES, Scene, dot_colours, edges_in_sight
from .solids import catalogue


class Tracing:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.solid = scene, catalogue()[scene.solid]
        self.points = scene.camera.project(self.solid.vertices)
        self.facing = scene.camera.turn(self.solid.normals)[:, 2] > 0
        self.dots = [
            Spot(x, y, colour) for (x, y), colour in zip(self.points.tolist(), dot_colours(scene), strict=True)
        ]
        self.numbers = {vertex: n for n, vertex in enumerate(self.points[:, 1].argsort(kind="stable").tolist(), 1)}
        rough = (np.rint(self.points / 10).astype(int) * 10).tolist()
        places = listed(f"{number} at {tuple(rough[vertex])}" for vertex, number in self.numbers.items())
        text = f"Number the {len(self.dots)} dots from the top down. In pixels they are about here: {places}."
        self.naming = Step(text, self.at(self.numbers))

    def at(self, vertices: Iterable[int]) -> list[Spot]:
        return [self.dots[vertex] for vertex in vertices]

    def _round(self, ring: list[int]) -> str:
        numbers = [self.numbers[vertex] for vertex in ring]
        first = numbers.index(min(numbers))
        return "-".join(map(str, numbers[first:] + numbers[:first]))

    def faces(self, *, in_sight: bool) -> tuple[list[int], list[Step]]:
        """The sides of each such face."""
        faces = [list(face) for face, shows in zip(self.solid.faces, self.facing, strict=True) if shows == in_sight]
        faces.sort(key=lambda face: sorted(map(self.numbers.__getitem__, face)))
        where = "In sight" if in_sight else "Hidden"
        steps = [Step(f"{where} is the {SHAPES[len(face)]} {self._round(face)}.", self.at(face)) for face in faces]
        return list(map(len, faces)), steps

    def count_edges(self) -> tuple[int, list[Step]]:
        shows, counts, steps = edges_in_sight(self.solid, self.scene.camera), [], []
        for kind, edges in (("solid", self.solid.edges[shows, :2]), ("dashed", self.solid.edges[~shows, :2])):
            ends = sorted(sorted(map(self.numbers.__getitem__, edge)) for edge in edges.tolist())
            counts.append(len(ends))
            steps.append(Step(f"The {kind} edges number {len(ends)}: {listed(f'{a}-{b}' for a, b in ends)}."))
        return sum(counts), [*steps, Step(f"That makes {counts[0]} + {counts[1]} = {sum(counts)} edges.")]

    def cut_corner(self) -> tuple[int, list[Step]]:
        """The sides of the new face."""
        red = self.scene.marked
        ends = [a + b - red for a, b in self.solid.edges[:, :2].tolist() if red in (a, b)]
        joined = listed(sorted(self.numbers[end] for end in ends))
        return len(ends), [
            Step(f"The red dot, {self.numbers[red]}, has {len(ends)} edges, to {joined}.", self.at([red, *ends])),
            Step(f"The cut crosses each, and makes a new face with {len(ends)} vertices and {len(ends)} edges."),
        ]

    def judge_outline(self) -> tuple[bool, list[Step]]:
        """Whether the solid is convex. Each view of a dented one has a dent in its outline."""
        edges, facing = self.solid.edges.tolist(), self.facing.tolist()
        runs = (run for a, b, left, right in edges for run in ((a, b, left, right), (b, a, right, left)))
        onward = {a: b for a, b, left, right in runs if facing[left] and not facing[right]}
        rim = [min(onward)]
        while onward[rim[-1]] != rim[0]:
            rim.append(onward[rim[-1]])
        steps = [Step(f"The outline runs round {self._round(rim)}.", self.at(rim))]
        if self.solid.is_convex:
            return True, [*steps, Step("It has no dent, and no edge folds inward, so the solid is convex.")]
        hull = cv2.convexHull(self.points.astype(np.float32))
        dent = max(rim, key=lambda vertex: cv2.pointPolygonTest(hull, self.points[vertex].tolist(), True))
        text = f"It turns inward at dot {self.numbers[dent]}, so the solid is not convex."
        return False, [*steps, Step(text, self.at([dent]))]
