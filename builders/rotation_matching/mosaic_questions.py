"""The questions about a square of coloured cells and its changed copies."""

from collections import Counter

from grip_datasets.generation import NAMED, OPEN, Question, Spot, Step, Stream, Template, counted, facts, listed, on

from .mosaic import COLOURS, REFERENCE, Cell, Copy, Scene, misfits

_CORNERS = {(True, True): "top left", (True, False): "top right"}
_CORNERS |= {(False, True): "bottom left", (False, False): "bottom right"}
_QUOTED = 6  # cells of an edge that a step reads out

_RULE = "Each candidate is the reference with a few cells recoloured, and then turned, flipped or both. "
COLOUR = Template("cell_colour", 1, "What colour is the reference's cell in row {row}, column {column}?")
CORNER = Template(
    "corner_in_copy", 2, _RULE + "Which corner of candidate {letter} was the reference's top left corner?"
)
CHANGED_CELL = Template(
    "recoloured_cell",
    3,
    _RULE + "In candidate {letter} just one cell was recoloured. In which row and column of the reference is it?",
)
CHANGED_COUNT = Template("recoloured_count", 4, _RULE + "How many cells were recoloured in candidate {letter}?")
OVERLAID = Template(
    "differences_when_overlaid",
    5,
    _RULE + "Suppose candidates {first} and {second} were both put back as the reference lies, with their new colours, "
    "and laid one on the other. In how many cells would they differ?",
)
OPEN_ROWS = Template(
    "open_recoloured_rows",
    OPEN,
    "Look at candidate {letter}, which is the reference with a few cells recoloured and then turned, flipped or both: "
    "find how it lies, compare the two cell by cell, and conclude with the rows of the reference that hold a "
    "recoloured cell. Justify them by describing how it lies and each cell that differs, and give your confidence "
    "from 0 to 1.",
)
TEMPLATES = (COLOUR, CORNER, CHANGED_CELL, CHANGED_COUNT, OVERLAID, OPEN_ROWS)


def _spots(scene: Scene, caption: str, *cells: Cell) -> list[Spot]:
    return [spot for cell in cells for spot in on(NAMED[scene.shown[caption][cell]], scene.at(caption, cell))]


def _corner(scene: Scene, copy: Copy, cell: Cell = (1, 1)) -> str:
    row, column = copy.pose.place(cell, scene.size)
    return _CORNERS[row == 1, column == 1]


def _align(scene: Scene, copy: Copy) -> list[Step]:
    letter, pose, _ = copy
    edge = [(1, column) for column in range(1, min(scene.size, _QUOTED) + 1)]
    there = [pose.place(cell, scene.size) for cell in edge]
    ours, theirs = [scene.reference[cell] for cell in edge], [scene.shown[letter][cell] for cell in there]
    run = f"from its {_corner(scene, copy)} corner toward its {_corner(scene, copy, (1, scene.size))}"
    done = ["flipped left to right"] * pose.flipped + [f"turned {pose.turn} degrees clockwise"] * bool(pose.turn)
    return [
        Step(f"The reference's top row starts {', '.join(ours)}.", _spots(scene, REFERENCE, *edge)),
        Step(
            f"Of the eight ways that {letter} can lie, the best fit runs {run}: {', '.join(theirs)}, and the next rows "
            f"bear it out. So it was {' and then '.join(done)}.",
            _spots(scene, letter, *there),
        ),
    ]


def _compare(scene: Scene, copy: Copy) -> tuple[list[Cell], list[Step]]:
    letter, pose, _ = copy
    cells, size, shown = misfits(scene, letter, pose), scene.size, scene.shown[letter]
    # Two cells' images show which of r and c each coordinate follows, and which way.
    start, down = pose.place((1, 1), size), pose.place((2, 1), size)
    terms = [
        f"{'' if at == 1 else f'{size + 1} - '}{'c' if at == to else 'r'}" for at, to in zip(start, down, strict=True)
    ]
    steps = [
        *_align(scene, copy),
        Step(f"Row r, column c of the reference, or (r, c), is ({', '.join(terms)}) of {letter}."),
    ]
    for cell in cells:
        there = pose.place(cell, size)
        text = f"The reference's {cell} is {scene.reference[cell]}, but {letter}'s {there} is {shown[there]}."
        steps.append(Step(text, _spots(scene, REFERENCE, cell) + _spots(scene, letter, there)))
    return cells, [*steps, Step(f"Every other cell agrees, so {letter} has {counted(len(cells), 'recoloured cell')}.")]


def _ask_overlaid(scene: Scene, first: Copy, second: Copy) -> Question:
    (ours, our_steps), (theirs, their_steps) = _compare(scene, first), _compare(scene, second)
    shared = [cell for cell, _ in first.changes if cell in theirs]
    count = len(ours) + len(theirs) - 2 * len(shared)
    alike = f"Both have the same new colour at {listed(shared)}." if shared else "No cell was recoloured in both."
    total = f"They differ in {len(ours)} + {len(theirs)}{f' - 2 × {len(shared)}' if shared else ''} = {count} cells."
    steps = [*our_steps, *their_steps[1:], Step(alike, _spots(scene, REFERENCE, *shared)), Step(total)]
    return OVERLAID.ask(facts.integer(count), steps, first=first.letter, second=second.letter)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    single, several, other = scene.copies
    named, turned = rng.choice(list(scene.reference)), rng.choice(scene.copies)
    colour, corner = scene.reference[named], _corner(scene, turned)
    seen = Step(f"In the reference, row {named[0]}, column {named[1]} is {colour}.", _spots(scene, REFERENCE, named))
    found = Step(f"That takes the top left corner to the {corner}.")
    ((row, column),), finding = _compare(scene, single)
    (changed, counting), (scattered, listing) = _compare(scene, several), _compare(scene, other)
    rows = [str(row) for row in sorted({row for row, _ in scattered})]
    listing.append(Step(f"In the reference they lie in {'rows' if len(rows) > 1 else 'row'} {listed(rows)}."))
    return [
        COLOUR.ask(facts.label(colour, COLOURS), [seen], row=named[0], column=named[1]),
        CORNER.ask(facts.label(corner, _CORNERS.values()), [*_align(scene, turned), found], letter=turned.letter),
        CHANGED_CELL.ask({"row": facts.integer(row), "column": facts.integer(column)}, finding, letter=single.letter),
        CHANGED_COUNT.ask(facts.integer(len(changed)), counting, letter=several.letter),
        _ask_overlaid(scene, *sorted((several, other))),
        OPEN_ROWS.ask(facts.subset(rows, map(str, range(1, scene.size + 1))), listing, letter=other.letter),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Neither a tally of colours nor a comparison with no turning may find or count the changes."""
    if question.template in (COLOUR, CORNER):
        return {}
    captions = [*map(str, question.parameters.values()), REFERENCE]
    ours, theirs = (scene.shown[caption] for caption in captions[:2])
    return {
        "gap between tallies of colours": (Counter(ours.values()) - Counter(theirs.values())).total(),
        "cells that differ as drawn": sum(theirs[cell] != colour for cell, colour in ours.items()),
    }
