"""Rebuilds the columns from their top faces, and counts."""

from itertools import product

from grip_datasets.records.facts import Value

from .shared.vision import Parameters, Pixels, expect
from .shared.voxels import Pile, find_plates, measure_axes, read_pile


def read(pixels: Pixels) -> Pile:
    plates = find_plates(pixels)
    expect(len(plates) == 1, "not one structure")
    return read_pile(pixels, plates[0], measure_axes(pixels, plates[0]))


def answer(pile: Pile, question_type: str, given: Parameters) -> Value:
    cubes = pile.cubes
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
            return pile.hidden
        case "cubes_to_fill_box":
            box = product(*(range(min(axis), max(axis) + 1) for axis in zip(*cubes, strict=True)))
            return len(set(box) - set(cubes))
        case "open_tops_and_hidden":
            return {"visible_tops": len(pile.heights), "hidden_cubes": pile.hidden}
    raise KeyError(question_type)
