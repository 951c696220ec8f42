"""The questions about a grid of Ls."""

from grip_datasets.generation import NAMED, OPEN, Question, Spot, Step, Stream, Template, counted, facts, listed, on

from .lattice import SYMMETRIES, Pair, Scene, images, offset_images

_AXES = ("row", "column")
_BENDS = {(-1, -1): "top left", (-1, 1): "top right", (1, -1): "bottom left", (1, 1): "bottom right"}


_SETS = (
    "L shapes were laid out in sets of four with one symmetry about the centre of the grid, which carries each L, and "
    "the way it faces, onto the others of its set"
)
_LAYOUT = (
    f"{_SETS}. It is a 4-fold rotation, mirrors along the vertical and horizontal centre lines, or mirrors along both "
    "diagonals. In a few sets, one L was then turned within its cell, so that it no longer fits the other three. "
)
_NUMBERS = " Rows are numbered at the sides, and columns above and below."
IN_ROW = Template("shapes_in_row", 1, "How many L shapes are in row {row}? Rows are numbered at the sides.")
SYMMETRY = Template("grid_symmetry", 2, _LAYOUT + "With which symmetry were the shapes laid out?")
FAULTS = Template("turned_count", 3, _LAYOUT + "How many Ls were turned?")
FAULT_SUM = Template(
    "turned_sum", 4, _LAYOUT + "What is the sum of the {axis} numbers of all the turned Ls?" + _NUMBERS
)
REPAIR_SUM = Template(
    "repair_sum",
    5,
    _LAYOUT + "Suppose each turned L stays as it is, and the other three of its set are redrawn to fit it. What is the "
    "sum of the {axis} numbers of all the redrawn Ls?" + _NUMBERS,
)
OPEN_FAULTS = Template(
    "open_grid_symmetry_and_turned",
    OPEN,
    f"Look at the grid, whose {_SETS}, before one L in each of a few sets was turned within its cell: find the "
    "rotation or the pair of mirrors that carries the pattern onto itself, check each L against the others of its "
    "set, and conclude with the symmetry and the number of turned Ls. Justify both by describing which parts map onto "
    "each other and the row and column of each turned L, and give your confidence from 0 to 1.",
)
TEMPLATES = (IN_ROW, SYMMETRY, FAULTS, FAULT_SUM, REPAIR_SUM, OPEN_FAULTS)


class _Working:
    """The steps that several questions share."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._corners = scene, dict(scene.shapes)

    def on_shapes(self, *cells: Pair) -> list[Spot]:
        return on(NAMED[self._scene.colour], *(self._scene.arms(cell, self._corners[cell])[0][0] for cell in cells))

    def _bends(self, *cells: Pair) -> str:
        return listed(f"{_BENDS[self._corners[cell]]} at {cell}" for cell in cells)

    def _rule_out(self, rival: str, sound: list[Pair]) -> Step:
        """By an image that is missing, which no turn could explain, or else by one that faces another way."""
        misfits = (
            (cell, image)
            for is_filled in (False, True)
            for cell in sound
            for image, way in zip(
                images(self._scene.size, rival, cell), offset_images(rival, *self._corners[cell]), strict=True
            )
            if (image in self._corners) == is_filled and self._corners.get(image) != way
        )
        cell, image = next(misfits)
        found = (
            "the L there faces another way, as most such partners do"
            if image in self._corners
            else "that cell is empty"
        )
        return Step(
            f"With {rival}, the L at {cell} would have a partner at {image}, but {found}.", self.on_shapes(cell)
        )

    def find_symmetry(self) -> list[Step]:
        scene = self._scene
        spoilt = {cell for fault in scene.faults for cell in (fault, *images(scene.size, scene.symmetry, fault))}
        sound = [cell for cell in self._corners if cell not in spoilt]
        whole = sound[0], *images(scene.size, scene.symmetry, sound[0])
        fits = f"With {scene.symmetry}, the Ls fall into sets of four that fit, such as bends {self._bends(*whole)}."
        return [
            Step("Write a cell as (row, column), and tell the way an L faces by the corner where it bends."),
            *(self._rule_out(rival, sound) for rival in SYMMETRIES if rival != scene.symmetry),
            Step(fits, self.on_shapes(*whole)),
        ]

    def find_faults(self) -> list[Step]:
        scene, steps = self._scene, [Step("Now check each L against its three partners, row by row.")]
        for cell in scene.faults:
            partners = images(scene.size, scene.symmetry, cell)
            back = images(scene.size, scene.symmetry, partners[-1]).index(cell)
            due = _BENDS[offset_images(scene.symmetry, *self._corners[partners[-1]])[back]]
            odd = f"The L at {cell} is turned: it bends {_BENDS[self._corners[cell]]}"
            steps.append(
                Step(f"{odd}, but its partners, {self._bends(*partners)}, call for {due}.", self.on_shapes(cell))
            )
        return [*steps, Step(f"Every other set fits, which leaves {counted(len(scene.faults), 'turned L')}.")]


def _adding(numbers: list[int]) -> str:
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}" if len(numbers) > 1 else str(numbers[0])


def _ask_repair(scene: Scene, working: _Working, axis: int, to_faults: list[Step]) -> Question:
    steps, sums = [], []
    for fault in scene.faults:
        partners = images(scene.size, scene.symmetry, fault)
        numbers = [cell[axis] for cell in partners]
        sums.append(sum(numbers))
        text = f"The three redrawn to fit {fault} have {_AXES[axis]} numbers {_adding(numbers)}."
        steps.append(Step(text, working.on_shapes(*partners)))
    total = Step(f"In all, that is {_adding(sums)}.")
    return REPAIR_SUM.ask(facts.integer(sum(sums)), [*to_faults, *steps, total], axis=_AXES[axis])


def ask(rng: Stream, scene: Scene) -> list[Question]:
    rows, working = [row for (row, _), _ in scene.shapes], _Working(scene)
    row = rng.by_answer(range(1, scene.size + 1), rows.count)
    in_row = [cell for cell, _ in scene.shapes if cell[0] == row]
    columns = f"column{'s' * (len(in_row) > 1)} {listed(column for _, column in in_row)}: {counted(len(in_row), 'L')}"
    along = Step(f"Row {row} is filled in {columns}." if in_row else f"Row {row} is empty.", working.on_shapes(*in_row))
    number = Step(
        f"Find row {row} by its number at the side.",
        on(str(row), (scene.grid.at(row, 0.5)[0] - 18, scene.grid.at(row, 0.5)[1])),
    )
    symmetry, count = facts.label(scene.symmetry, SYMMETRIES), facts.integer(len(scene.faults))
    to_symmetry = working.find_symmetry()
    to_faults = to_symmetry + working.find_faults()
    # The two sums run along different axes, or the second would follow from the first and the count.
    first, second = rng.shuffled((0, 1))
    numbers = [cell[first] for cell in scene.faults]
    added = Step(f"The sum of the {_AXES[first]} numbers is {_adding(numbers)}.")
    return [
        IN_ROW.ask(facts.integer(len(in_row)), [number, along], row=row),
        SYMMETRY.ask(symmetry, to_symmetry),
        FAULTS.ask(count, to_faults),
        FAULT_SUM.ask(facts.integer(sum(numbers)), [*to_faults, added], axis=_AXES[first]),
        _ask_repair(scene, working, second, to_faults),
        OPEN_FAULTS.ask({"symmetry": symmetry, "turned": count}, to_faults),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """How full the grid looks must not tell how many shapes are turned."""
    if question.template not in (FAULTS, FAULT_SUM, REPAIR_SUM):
        return {}
    return {"tenths filled": round(10 * len(scene.shapes) / scene.size**2)}
