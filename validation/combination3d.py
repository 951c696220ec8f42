"""Rebuilds the target and every piece from their top faces, then tries every placement of every piece."""

import math
from dataclasses import dataclass
from functools import cached_property

from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from .shared.panels import OPTION_LETTERS, captioned_panels
from .shared.tiling import Occupancy, judge_fit, occupancy
from .shared.vision import Parameters, Pixels, expect, yes_no
from .shared.voxels import find_plates, measure_axes, pile_in, plan_of_heights, read_pile


@dataclass(frozen=True)
class Reading:
    NOTATION = (
        "A target and four lettered sets of pieces, all made of columns of equal cubes that stand on the ground. Each "
        "is mapped from above, the same way round: a number is the height in cubes of that column's top face, * marks "
        "a top face with a red dot, and . is an empty cell. Each set's pieces are listed from left to right."
    )

    target: Grid
    sets: dict[str, list[Grid]]

    @cached_property
    def solid(self) -> Occupancy:
        return occupancy(pile_in(self.target).cubes)

    @cached_property
    def pieces(self) -> dict[str, list[Occupancy]]:
        return {letter: [occupancy(pile_in(plan).cubes) for plan in plans] for letter, plans in self.sets.items()}

    @cached_property
    def verdicts(self) -> dict[str, str]:
        verdicts = {
            letter: judge_fit(self.solid, pieces, "wrong count", "needs tipping")
            for letter, pieces in self.pieces.items()
        }
        expect(list(verdicts.values()).count("fits") == 1, "not exactly one set fits")
        return verdicts


def read(pixels: Pixels) -> Reading:
    panels = {name: panel.pixels for name, panel in captioned_panels(pixels, ("Target", *OPTION_LETTERS)).items()}
    plates = {name: sorted(find_plates(panel), key=lambda plate: plate.centre[0]) for name, panel in panels.items()}
    expect(len(plates["Target"]) == 1, "not one target")
    # Everything is drawn in one view and at one scale, which the widest plate shows best.
    name, widest = max(((name, plate) for name in plates for plate in plates[name]), key=lambda pair: pair[1].width)
    axes = measure_axes(panels[name], widest)
    plans = {
        name: [plan_of_heights(read_pile(panel, plate, axes).pile) for plate in plates[name]]
        for name, panel in panels.items()
    }
    return Reading(plans["Target"][0], {letter: plans[letter] for letter in OPTION_LETTERS})


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    fitting = next(letter for letter, verdict in reading.verdicts.items() if verdict == "fits")
    match question_type:
        case "piece_height":
            return reading.pieces[given["letter"]][0 if given["end"] == "leftmost" else -1].shape[2]
        case "cubes_touching_mark":
            pile = pile_in(reading.target)
            expect(pile.marked, "no cube has a dot")
            return pile.marked and sum(math.dist(cube, pile.marked) == 1 for cube in pile.cubes)
        case "fits_if_tipped":
            return yes_no(reading.verdicts[given["letter"]] in ("fits", "needs tipping"))
        case "target_height":
            return reading.solid.shape[2]
        case "larger_piece":
            left, *_, right = (piece.sum() for piece in reading.pieces[given["letter"]])
            expect(left != right, "the end pieces are equally large")
            return "leftmost" if left > right else "rightmost"
        case "target_cubes":
            return int(reading.solid.sum())
        case "fitting_set":
            return fitting
        case "cubes_without_top_layer":
            return int(reading.solid[..., :-1].sum())
        case "open_fitting_and_tipped":
            tipped = [letter for letter, verdict in reading.verdicts.items() if verdict == "needs tipping"]
            expect(len(tipped) == 1, "not exactly one set needs tipping")
            return {"fitting_set": fitting, "needs_tipping": tipped[0]}
        case "open_fitting_set":
            rejected = max(set(OPTION_LETTERS) - {fitting})
            return {"fitting_set": fitting, "rejected_set": f"{rejected} {reading.verdicts[rejected]}"}
    raise KeyError(question_type)
