"""The questions about a grid of Ls."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .lattice import SYMMETRIES, Scene, images

_AXES = ("row", "column")


_SETS = (
    "L shapes were laid out in sets of four with one symmetry about the centre of the grid, which carries each L, and "
    "the way it faces, onto the others of its set"
)
_LAYOUT = (
    f"{_SETS}. It is a 4-fold rotation, a pair of upright and level mirrors, or a pair of diagonal mirrors. In a few "
    "sets, one L was then turned within its cell, so that it no longer fits the other three. "
)
_NUMBERS = " Rows are numbered at the sides, and columns above and below."
IN_ROW = Template("shapes_in_row", 1, "How many L shapes are in row {row}? Rows are numbered at the sides.")
SYMMETRY = Template("lattice_symmetry", 2, _LAYOUT + "With which symmetry were the shapes laid out?")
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
    "open_symmetry_and_turned",
    OPEN,
    f"Look at the grid, whose {_SETS}, before one L in each of a few sets was turned within its cell: find the "
    "rotation or the pair of mirrors that carries the pattern onto itself, check each L against the others of its "
    "set, and conclude with the symmetry and the number of turned Ls. Justify both by describing which parts map onto "
    "each other and the row and column of each turned L, and give your confidence from 0 to 1.",
)
TEMPLATES = (IN_ROW, SYMMETRY, FAULTS, FAULT_SUM, REPAIR_SUM, OPEN_FAULTS)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    rows = [row for (row, _), _ in scene.shapes]
    row = rng.by_answer(range(1, scene.size + 1), rows.count)
    symmetry, count = facts.label(scene.symmetry, SYMMETRIES), facts.integer(len(scene.faults))
    # The two sums run along different axes, or the second would follow from the first and the count.
    first, second = rng.shuffled((0, 1))
    redrawn = [image for cell in scene.faults for image in images(scene.size, scene.symmetry, cell)]
    return [
        IN_ROW.ask(facts.integer(rows.count(row)), row=row),
        SYMMETRY.ask(symmetry),
        FAULTS.ask(count),
        FAULT_SUM.ask(facts.integer(sum(cell[first] for cell in scene.faults)), axis=_AXES[first]),
        REPAIR_SUM.ask(facts.integer(sum(cell[second] for cell in redrawn)), axis=_AXES[second]),
        OPEN_FAULTS.ask({"symmetry": symmetry, "turned": count}),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """How full the grid looks must not tell how many shapes are turned."""
    if question.template not in (FAULTS, FAULT_SUM, REPAIR_SUM):
        return {}
    return {"tenths filled": round(10 * len(scene.shapes) / scene.size**2)}
