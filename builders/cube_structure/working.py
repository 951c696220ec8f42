"""The steps of going through a structure's columns, row by row."""

from grip_datasets.generation import Step, counted, listed

from ..shared.voxels import Column, Structure, cubes_of, spots_on_tops
from .measures import shown_shares


class Survey:
    def __init__(self, structure: Structure) -> None:
        self.structure, self.tops = structure, spots_on_tops(structure)
        side = "right" if structure.mirrored else "left"
        self.naming = Step(
            f"Take the grid in rows along its near {side} edge, with row 1 at that edge, and count the places in a "
            f"row from its {side} end."
        )
        self._rows: dict[int, list[Column]] = {}
        for column in sorted(structure.columns, key=lambda column: column[1::-1]):
            self._rows.setdefault(column[1] + 1, []).append(column)
        self.rows = [self.naming, *(self._describe(number, row) for number, row in self._rows.items())]
        parts = [sum(height for _, _, height in row) for row in self._rows.values()]
        self.total = sum(parts), [*self.rows, Step(f"In all that is {_adding(parts)} cubes.")]

    def name(self, column: Column) -> str:
        return f"row {column[1] + 1}, place {column[0] + 1}"

    def _describe(self, number: int, row: list[Column]) -> Step:
        heights, places = [height for _, _, height in row], listed(x + 1 for x, _, _ in row)
        columns = f"columns at places {places}, with" if len(row) > 1 else f"a column at place {places}, with"
        text = f"Row {number} has {columns} {_adding(heights)} cube{'s' * (sum(heights) > 1)}."
        return Step(text, [self.tops[column] for column in row])

    def count_tops(self) -> tuple[int, Step]:
        parts = list(map(len, self._rows.values()))
        return sum(parts), Step(f"Row by row there are {_adding(parts)} columns, and each shows its top.")

    def count_of_height(self, height: int) -> tuple[int, Step]:
        rows = [[column for column in row if column[2] == height] for row in self._rows.values()]
        parts = list(map(len, rows))
        text = f"Row by row, the columns of height {height} number {_adding(parts)}."
        return sum(parts), Step(text, [self.tops[column] for row in rows for column in row])

    def count_hidden(self) -> tuple[int, list[Step]]:
        shares, parts, steps = shown_shares(cubes_of(self.structure.columns)), [], []
        for column in (column for row in self._rows.values() for column in row):
            x, y, height = column
            if levels := [z + 1 for z in range(height) if not shares[x, y, z][1]]:
                parts.append(len(levels))
                hidden = f"level{'s' * (len(levels) > 1)} {listed(levels)} of {height}"
                text = f"At {self.name(column)}, the columns in front wholly hide {hidden}, counted from the ground."
                steps.append(Step(text, [self.tops[column]]))
        if not parts:
            return 0, [Step("Down every column, each cube shows part of a face, so none is hidden.")]
        adding = f"{' + '.join(map(str, parts))} = " if len(parts) > 1 else ""
        verdict = f"Every other cube shows part of a face, which leaves {adding}{counted(sum(parts), 'hidden cube')}."
        return sum(parts), [*steps, Step(verdict)]


def _adding(parts: list[int]) -> str:
    return f"{' + '.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(parts[0])
