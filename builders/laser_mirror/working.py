"""The steps of following a beam."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from grip_datasets.generation import NAMED, Point, Spot, Step, counted, listed, on

from .beams import INWARD, Beam, Cell, Scene, flip, mirrors_of

_HEADINGS = {(1, 0): "down", (-1, 0): "up", (0, 1): "right", (0, -1): "left"}
_MOST_SINGLY, _IN_A_STEP = 40, 10  # reflections


def name_cell(cell: Cell) -> str:
    return f"row {cell[0]}, column {cell[1]}"


@dataclass(frozen=True)
class Working:
    scene: Scene
    middle: Callable[[Scene, Cell], Point]
    arrow: tuple[Point, Point]

    def at(self, cells: Iterable[Cell]) -> list[Spot]:
        return on(NAMED["blue"], *(self.middle(self.scene, cell) for cell in cells))

    def row(self, row: int) -> tuple[int, Step]:
        cells = [(r, column) for r, column, _ in self.scene.mirrors if r == row]
        where = f", in column{'s' * (len(cells) > 1)} {listed(column for _, column in cells)}" if cells else ""
        return len(cells), Step(f"Row {row} has {counted(len(cells), 'mirror')}{where}.", self.at(cells))

    def follow(self, beam: Beam, mirrors: Mapping[Cell, str], until: Cell | None = None) -> list[Step]:
        """To the exit, or to the mirror `until` if the beam strikes it."""
        edge, position = self.scene.entry
        line = "column" if edge in ("top", "bottom") else "row"
        entering = f"The beam enters {line} {position} from the {edge}, heading {_HEADINGS[INWARD[edge]]}."
        steps = [Step(entering, on(NAMED["red"], self.arrow[0]))]
        turns = [(cell, _HEADINGS[way]) for cell, way in zip(beam.struck, beam.headings, strict=True)]
        if until in beam.struck:
            turns = turns[: beam.struck.index(until) + 1]
        if len(turns) <= _MOST_SINGLY:
            for number, (cell, way) in enumerate(turns, 1):
                text = f"Reflection {number}: at {name_cell(cell)} a {mirrors[cell]} mirror turns it {way}."
                steps.append(Step(text, self.at([cell])))
        else:
            steps.append(Step("Each mirror that it strikes is given as (row, column), with the beam's new heading."))
            for done in range(0, len(turns), _IN_A_STEP):
                some = turns[done : done + _IN_A_STEP]
                numbers = f"s {done + 1} to {done + len(some)}" if len(some) > 1 else f" {done + 1}"
                text = f"Reflection{numbers}: {', '.join(f'{cell} {way}' for cell, way in some)}."
                steps.append(Step(text, self.at(cell for cell, _ in some)))
        if until in beam.struck:
            return steps
        leaving = f"No other mirror is in its way, so it leaves by the {beam.exit.edge} edge at {beam.exit.position}."
        return [*steps, Step(leaving)]

    def follow_flipped(self, beam: Beam) -> list[Step]:
        before, cell = mirrors_of(self.scene), self.scene.flipped
        after = flip(before, cell)
        flipping = f"Flipped, the mirror in {name_cell(cell)} changes from {before[cell]} to {after[cell]}."
        return [Step(flipping, self.at([cell])), *self.follow(beam, after)]
