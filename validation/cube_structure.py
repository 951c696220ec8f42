"""Rebuilds the columns from their top faces, and counts."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import cv2
import numpy as np

from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from .shared.vision import Parameters, Pixels, expect
from .shared.voxels import Cube, Pile, Redrawn, find_plates, measure_axes, pile_in, plan_of, plan_of_heights, read_pile


@dataclass(frozen=True)
class Columns:
    NOTATION = (
        "Columns of cubes on a ground grid, mapped from above with the corner nearest the viewer at the lower left; "
        ". is an empty cell. `top_face_height` is how many cube edges above the ground each column's top face lies, "
        "with * where that face has a red dot. `cubes_in_sight` is how many cubes of each column show any part of a "
        "face."
    )

    top_face_height: Grid
    cubes_in_sight: Grid

    @cached_property
    def pile(self) -> Pile:
        return pile_in(self.top_face_height)

    @property
    def hidden(self) -> int:
        return len(self.pile.cubes) - sum(pile_in(self.cubes_in_sight).heights.values())


def read(pixels: Pixels) -> Columns:
    plates = find_plates(pixels)
    expect(len(plates) == 1, "not one structure")
    redrawn = read_pile(pixels, plates[0], measure_axes(pixels, plates[0]))
    return Columns(plan_of_heights(redrawn.pile), plan_of(Counter(cube[:2] for cube in _in_sight(redrawn))))


def _in_sight(redrawn: Redrawn) -> list[Cube]:
    cubes = list(redrawn.outlines)
    owners = np.zeros(redrawn.confirmed.shape, np.min_scalar_type(len(cubes)))
    for number, outline in enumerate(redrawn.outlines.values(), 1):
        cv2.fillConvexPoly(owners, outline, number, cv2.LINE_8, 4)
    seen = np.bincount(owners[redrawn.confirmed], minlength=len(cubes) + 1)[1:]
    return [cube for cube, area in zip(cubes, seen.tolist(), strict=True) if area >= 0.04 * redrawn.face_area]


def answer(columns: Columns, question_type: str, given: Parameters) -> Value:
    pile, cubes = columns.pile, columns.pile.cubes
    match question_type:
        case "tallest_column":
            return max(pile.heights.values())
        case "marked_column":
            expect(pile.marked, "no column has a dot")
            return pile.marked and pile.marked[2] + 1
        case "columns_of_height":
            return list(pile.heights.values()).count(given["height"])
        case "cubes_to_level":
            tallest = max(pile.heights.values())
            return sum(tallest - height for height in pile.heights.values())
        case "ground_cubes":
            return sum(z == 0 for _, _, z in cubes)
        case "total_cubes":
            return len(cubes)
        case "hidden_cubes":
            return columns.hidden
        case "cubes_between":
            return sum(0 < z < pile.heights[a, b] - 1 for a, b, z in cubes)
        case "open_tops_and_total":
            return {"visible_tops": len(pile.heights), "total_cubes": len(cubes)}
        case "cubes_to_fill_box":
            box = product(*(range(min(axis), max(axis) + 1) for axis in zip(*cubes, strict=True)))
            return len(set(box) - set(cubes))
        case "open_tops_and_hidden":
            return {"visible_tops": len(pile.heights), "hidden_cubes": columns.hidden}
    raise KeyError(question_type)
