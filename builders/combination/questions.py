"""The questions about a target and its sets of pieces, with their working."""

from grip_datasets.generation import (
    INK,
    OPEN,
    Options,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
    on,
)

from ..shared.cells import (
    Cell,
    Shape,
    extent,
    mirrored,
    neighbours,
    surface,
    turns,
)
from ..shared.fitting import Fitting
from ..shared.panels import OPTION_LETTERS
from .scenes import (
    FITS,
    NEEDS_FLIP,
    PIECE_FILL,
    TARGET_FILL,
    VERDICTS,
    WRONG_AREA,
    WRONG_SHAPES,
    Pieces,
    Scene,
    along,
    is_handed,
    lay_out,
)

_FITTING = (
    "A set fits if all its pieces together cover the target exactly, with no gap or overlap, when they are slid and "
    "turned but never flipped over. "
)
_REASONS = (
    "wrong area (its number of squares differs from the target's), needs a flip (it would fit only if one or more "
    "pieces were flipped over) or wrong shapes (the area is right, but it cannot fit even with flips)"
)
EDGE_CELLS = Template("edge_cells", 1, "How many squares does the target have in its {edge}, with or without a dot?")
SET_CELLS = Template("set_cells", 2, "How many squares do the pieces of set {letter} have in total?")
FITTING_SET = Template("fitting_set", 3, _FITTING + "Which set fits?")
SET_VERDICT = Template(
    "set_verdict", 4, _FITTING + "Any other set fails for one reason: " + _REASONS + ". Which holds for set {letter}?"
)
STAYS_WHOLE = Template(
    "connected_without_cell",
    5,
    "Suppose the square with the dot is removed from the target. Would the remaining squares still form one piece? "
    "Squares that touch only at a corner are not joined.",
)
OPEN_FIT = Template(
    "open_fitting_and_flipped",
    OPEN,
    "Look at the target and the four sets of pieces: try to cover the target exactly with all the pieces of each set, "
    "sliding and turning them but never flipping them over, and conclude with the set that fits and the set, if there "
    "is one, that would fit only if one or more pieces were flipped over. Justify both by describing where each piece "
    "goes and which would have to be flipped, and give your confidence from 0 to 1.",
)


_NAMING = Step("Name a square of the target by (row from the top, column from the left).")
_REASON_FOUND = {
    FITS: "No flip is needed.",
    WRONG_AREA: "The reason is its wrong area.",
    NEEDS_FLIP: "It needs a flip.",
    WRONG_SHAPES: "Its area is right, so it has the wrong shapes.",
}


def _name(cell: Cell) -> str:
    return f"({cell[1] + 1}, {cell[0] + 1})"


def _ask_stays_whole(scene: Scene, spots: dict[Cell, Spot]) -> Question:
    rest = sorted(set(scene.target) - {scene.marked}, key=_name)
    reached = rest[:1]
    for cell in reached:
        reached += [other for other in neighbours(cell) if other in rest and other not in reached]
    apart = [cell for cell in rest if cell not in reached]
    joined = (
        f"shared sides lead to {listed(map(_name, reached[1:]))}" if reached[1:] else "no other square can be reached"
    )
    verdict = (
        f"No shared side leads on to {listed(map(_name, apart))}."
        if apart
        else "That is every square left, in one piece."
    )
    steps = [
        _NAMING,
        Step(f"The dot is on {_name(scene.marked)}, so take that square away.", [spots[scene.marked]]),
        Step(f"From {_name(rest[0])}, {joined}.", [spots[cell] for cell in reached]),
        Step(verdict, [spots[cell] for cell in apart]),
    ]
    return STAYS_WHOLE.ask(facts.yes_no(not apart), steps)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    (target,), *laid = lay_out(scene)
    spots = {cell: Spot(*at, INK if cell == scene.marked else TARGET_FILL) for cell, at in target.items()}
    fitting = Fitting(scene.target, VERDICTS, "square", "flipped over", _name, spots)
    sets = {
        letter: (pieces, on(PIECE_FILL, *(shape[min(shape)] for shape in shapes)))
        for letter, pieces, shapes in zip(OPTION_LETTERS, scene.sets, laid, strict=True)
    }
    areas = {letter: fitting.count(letter, *shown) for letter, shown in sets.items()}
    trials = {letter: fitting.attempt(letter, *shown) for letter, shown in sets.items()}
    counted_set, examined = rng.by_answer(areas, lambda letter: areas[letter][0]), OPTION_LETTERS[scene.examined]
    having = {trial.verdict: letter for letter, trial in trials.items()}
    fits, flipped = facts.label(having[FITS], OPTION_LETTERS), having.get(NEEDS_FLIP, "none")
    rows = " + ".join(str(sum(y == row for _, y in target)) for row in range(extent(scene.target)[1]))
    start = [_NAMING, Step(f"Row by row, the target has {rows} = {len(target)} squares.", list(spots.values()))]
    edge, (verdict, trying, freed) = along(scene.target, scene.edge), trials[examined]
    looking = Step(f"The target's {scene.edge} has {counted(len(edge), 'square')}.", [spots[cell] for cell in edge])
    only = f"So set {having[FITS]} fits, and {'no set' if flipped == 'none' else f'set {flipped}'} needs a flip."
    return [
        EDGE_CELLS.ask(facts.integer(len(edge)), [looking], edge=scene.edge),
        SET_CELLS.ask(facts.integer(areas[counted_set][0]), [areas[counted_set][1]], letter=counted_set),
        FITTING_SET.ask(fits, [*start, *(step for trial in trials.values() for step in trial.steps)]),
        SET_VERDICT.ask(
            facts.label(verdict, VERDICTS), [*start, *trying, *freed, Step(_REASON_FOUND[verdict])], letter=examined
        ),
        _ask_stays_whole(scene, spots),
        OPEN_FIT.ask(
            {"fitting_set": fits, "needs_a_flip": facts.label(flipped, (*OPTION_LETTERS, "none"))},
            [*start, *(step for trial in trials.values() for step in trial.steps + trial.freed), Step(only)],
        ),
    ]


def options(scene: Scene) -> list[Options]:
    def shared(pieces: Pieces, forms: list[Shape]) -> int:
        return sum(forms.count(turns(piece)[0]) for piece in pieces)

    every = [piece for pieces in scene.sets for piece in pieces]
    attributes = [
        {
            "area": sum(map(len, pieces)),
            "largest piece": max(map(len, pieces)),
            "perimeter": sum(map(surface, pieces)),
            "longest side": max(max(extent(piece)) for piece in pieces),
            "box area": sum(width * height for width, height in map(extent, pieces)),
            "handed pieces": sum(map(is_handed, pieces)),
            "shared pieces": shared(pieces, [turns(piece)[0] for piece in every]),
            "mirrored pieces": shared(pieces, [turns(mirrored(piece))[0] for piece in every]),
        }
        for pieces in scene.sets
    ]
    return [Options(FITTING_SET.name, attributes, scene.verdicts.index(FITS), (SET_CELLS.name,))]
