"""Rebuilds the target and every piece from their top faces, then tries every placement of every piece."""

import math
from dataclasses import dataclass, field

from grip_datasets.records.facts import Value

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.tiling import Occupancy, judge_fit, occupancy
from .shared.vision import Parameters, Pixels, expect, yes_no
from .shared.voxels import find_plates, measure_axes, read_pile


@dataclass(frozen=True)
class Reading:
    target: Occupancy
    verdicts: dict[str, str]
    piece_cubes: dict[str, list[int]]  # from left to right
    piece_heights: dict[str, list[int]] = field(default_factory=dict)
    touching: int | None = None  # the cubes against the one with a dot


def read(pixels: Pixels) -> Reading:
    panels = {name: panel.pixels for name, panel in captioned_panels(pixels, ("Target", *OPTION_LETTERS)).items()}
    plates = {name: sorted(find_plates(panel), key=lambda plate: plate.centre[0]) for name, panel in panels.items()}
    expect(len(plates["Target"]) == 1, "not one target")
    # Everything is drawn in one view and at one scale, which the widest plate shows best.
    name, widest = max(((name, plate) for name in plates for plate in plates[name]), key=lambda pair: pair[1].width)
    axes = measure_axes(panels[name], widest)
    piles = {name: [read_pile(panels[name], plate, axes) for plate in plates[name]] for name in panels}
    shapes = {name: [occupancy(pile.cubes) for pile in piles[name]] for name in panels}
    cubes, marked = piles["Target"][0].cubes, piles["Target"][0].marked
    touching = sum(math.dist(cube, marked) == 1 for cube in cubes) if marked else None
    target = shapes["Target"][0]
    verdicts = {letter: judge_fit(target, shapes[letter], "wrong count", "needs tipping") for letter in OPTION_LETTERS}
    expect(list(verdicts.values()).count("fits") == 1, "not exactly one set fits")
    sizes = {letter: [int(piece.sum()) for piece in shapes[letter]] for letter in OPTION_LETTERS}
    heights = {letter: [piece.shape[2] for piece in shapes[letter]] for letter in OPTION_LETTERS}
    return Reading(target, verdicts, sizes, heights, touching)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    fitting = next(letter for letter, verdict in reading.verdicts.items() if verdict == "fits")
    match question_type:
        case "piece_height":
            return reading.piece_heights[given["letter"]][0 if given["end"] == "leftmost" else -1]
        case "cubes_touching_mark":
            expect(reading.touching, "no cube has a dot")
            return reading.touching
        case "fits_if_tipped":
            return yes_no(reading.verdicts[given["letter"]] in ("fits", "needs tipping"))
        case "target_height":
            return reading.target.shape[2]
        case "larger_piece":
            left, *_, right = reading.piece_cubes[given["letter"]]
            expect(left != right, "the end pieces are equally large")
            return "leftmost" if left > right else "rightmost"
        case "target_cubes":
            return int(reading.target.sum())
        case "fitting_set":
            return fitting
        case "cubes_without_top_layer":
            return int(reading.target[..., :-1].sum())
        case "open_fitting_and_tipped":
            tipped = [letter for letter, verdict in reading.verdicts.items() if verdict == "needs tipping"]
            expect(len(tipped) == 1, "not exactly one set needs tipping")
            return {"fitting_set": fitting, "needs_tipping": tipped[0]}
        case "open_fitting_set":
            rejected = max(set(OPTION_LETTERS) - {fitting})
            return {"fitting_set": fitting, "rejected_set": f"{rejected} {reading.verdicts[rejected]}"}
    raise KeyError(question_type)
