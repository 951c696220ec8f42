"""The questions about a solid and the sets of pieces that might build it."""

import math
from collections import Counter

from grip_datasets.generation import OPEN, Options, Question, Spot, Step, Stream, Template, counted, facts, listed

from ..shared.cells import Cell, extent, neighbours, surface, turns, turns_and_flips
from ..shared.fitting import Fitting
from ..shared.panels import OPTION_LETTERS
from ..shared.voxels import Structure, spots_on_tops
from .scenes import (
    ENDS,
    FITS,
    HEIGHT_ODDS,
    NEEDS_TIPPING,
    VERDICTS,
    Scene,
    columns_of,
    ends_differ,
    lay_out,
    width_in_edges,
)

_CUBES = (
    "In the target and in each piece, every cube rests on its grid or on another cube. Every cube is at least partly "
    "in sight, or lies under one that is. "
)
PIECE_HEIGHT = Template(
    "piece_height", 1, _CUBES + "In set {letter}, how many cubes high is the {end} piece at its highest?"
)
LARGER_PIECE = Template(
    "larger_piece", 2, _CUBES + "In set {letter}, which piece has more cubes, the leftmost or the rightmost?"
)
TOUCHING = Template(
    "cubes_touching_mark",
    3,
    _CUBES + "How many cubes of the target share a whole face with the cube that has a red dot, hidden ones included?",
)
FITTING_SET = Template(
    "fitting_set",
    4,
    _CUBES + "Pieces may be slid, lifted onto one another and turned about an upright axis, but not tipped over or "
    "mirrored. Which set builds the target exactly, using all its pieces?",
)
FITS_TIPPED = Template(
    "fits_if_tipped",
    5,
    _CUBES + "Suppose that pieces may be tipped over and mirrored, as well as slid, lifted and turned. Could set "
    "{letter} then build the target exactly, using all its pieces?",
)
OPEN_FIT = Template(
    "open_fitting_and_tipped",
    OPEN,
    "Look at the target and the four sets of pieces, in which every cube rests on its grid or on another and is hidden "
    "only if it holds up one in sight: try to build the target from all the pieces of each set, sliding them, lifting "
    "them and turning them about an upright axis only, and conclude with the set that fits and the set that would "
    "fit only if pieces were tipped over or mirrored. Justify both by describing where each piece goes and which would "
    "have to be tipped, and give your confidence from 0 to 1.",
)
TEMPLATES = (PIECE_HEIGHT, LARGER_PIECE, TOUCHING, FITTING_SET, FITS_TIPPED, OPEN_FIT)


_NAMING = Step(
    "Name a cube of the target by (place from the left along the grid's near left edge, row back from that edge, level "
    "from the ground)."
)


def _name(cube: Cell) -> str:
    return str(tuple(coordinate + 1 for coordinate in cube))


def _on_tallest(piece: Structure) -> Spot:
    return spots_on_tops(piece)[max(piece.columns, key=lambda column: column[2])]


def _ask_height(rng: Stream, sets: dict[str, list[Structure]]) -> Question:
    ends = {(letter, end): sets[letter][-place] for letter in sets for place, end in enumerate(ENDS)}
    heights = {named: max(height for _, _, height in piece.columns) for named, piece in ends.items()}
    odds = [HEIGHT_ODDS[height] / list(heights.values()).count(height) for height in heights.values()]
    ((letter, end),) = rng.choices(list(heights), odds)
    text = f"In set {letter}, the tallest column of the {end} piece has {counted(heights[letter, end], 'cube')}."
    steps = [Step(text, [_on_tallest(ends[letter, end])])]
    return PIECE_HEIGHT.ask(facts.integer(heights[letter, end]), steps, letter=letter, end=end)


def _ask_larger(letter: str, pieces: list[Structure]) -> Question:
    sizes, steps = [], []
    for end, piece in zip(ENDS, (pieces[0], pieces[-1]), strict=True):
        heights = [height for _, _, height in piece.columns]
        sizes.append(sum(heights))
        adding = f"{' + '.join(map(str, heights))} = " if len(heights) > 1 else ""
        text = f"Column by column, the {end} piece of set {letter} has {adding}{sizes[-1]} cubes."
        steps.append(Step(text, list(spots_on_tops(piece).values())))
    larger = ENDS[sizes[1] > sizes[0]]
    return LARGER_PIECE.ask(facts.label(larger, ENDS), [*steps, Step(f"So the {larger} has more.")], letter=letter)


def _ask_touching(scene: Scene, tops: dict[Cell, Spot]) -> Question:
    x, y, height = scene.marked or columns_of(scene.target)[0]
    dotted = x, y, height - 1
    touching = [cube for cube in neighbours(dotted) if cube in scene.target]
    beside = [cube for cube in touching if cube[2] == dotted[2]]
    level = f"At its level it touches {listed(map(_name, beside))}." if beside else "No column beside it is so high."
    steps = [
        _NAMING,
        Step(f"The dot is on top of {_name(dotted)}, so nothing is above it.", [tops[dotted]]),
        Step("It rests on a cube." if height > 1 else "It rests on the ground, with no cube below."),
        Step(level, [tops[cube] for cube in beside if cube in tops]),
        Step(f"That makes {int(height > 1)} + {len(beside)} = {counted(len(touching), 'cube')}."),
    ]
    return TOUCHING.ask(facts.integer(len(touching)), steps)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    (target,), *laid = lay_out(scene)
    shown, sets = dict(zip(OPTION_LETTERS, laid, strict=True)), dict(zip(OPTION_LETTERS, scene.sets, strict=True))
    tops: dict[Cell, Spot] = {(x, y, height - 1): spot for (x, y, height), spot in spots_on_tops(target).items()}
    fitting = Fitting(scene.target, VERDICTS, "cube", "tipped or mirrored", _name, tops)
    trials = {letter: fitting.attempt(letter, sets[letter], list(map(_on_tallest, shown[letter]))) for letter in sets}
    having = {trial.verdict: letter for letter, trial in trials.items()}
    fits, needs_tipping = (facts.label(having[verdict], OPTION_LETTERS) for verdict in (FITS, NEEDS_TIPPING))
    columns = f"The target's columns are topped by {listed(map(_name, tops))}"
    adding = f"{' + '.join(str(z + 1) for _, _, z in tops)} = {len(scene.target)}"
    start = [_NAMING, Step(f"{columns}, which makes {adding} cubes.", list(tops.values()))]
    # Any set may be named, the one that fits too, so that the letter says nothing of the other answers.
    freed = rng.choice(OPTION_LETTERS)
    # Pieces stand in a random order, so neither the sets' totals nor the letter says which end is the larger.
    compared = rng.choice([letter for letter in sets if ends_differ(sets[letter])])
    return [
        _ask_height(rng, shown),
        _ask_larger(compared, shown[compared]),
        _ask_touching(scene, tops),
        FITTING_SET.ask(fits, [*start, *(step for trial in trials.values() for step in trial.steps)]),
        FITS_TIPPED.ask(
            facts.yes_no(trials[freed].verdict in (FITS, NEEDS_TIPPING)),
            [*start, *trials[freed].steps, *trials[freed].freed],
            letter=freed,
        ),
        OPEN_FIT.ask(
            {"fitting_set": fits, "needs_tipping": needs_tipping},
            [*start, *(step for trial in trials.values() for step in trial.steps + trial.freed)],
        ),
    ]


def options(scene: Scene) -> list[Options]:
    upright = Counter(turns(piece)[0] for pieces in scene.sets for piece in pieces)
    any_way = Counter(turns_and_flips(piece)[0] for pieces in scene.sets for piece in pieces)
    attributes = [
        {
            "cubes": sum(map(len, pieces)),
            "pieces": len(pieces),
            "largest piece": max(map(len, pieces)),
            "tallest piece": max(extent(piece)[2] for piece in pieces),
            "total height": sum(extent(piece)[2] for piece in pieces),
            "footprint": sum(len(columns_of(piece)) for piece in pieces),
            "surface": sum(map(surface, pieces)),
            "box volume": sum(math.prod(extent(piece)) for piece in pieces),
            "drawn width": round(sum(map(width_in_edges, pieces)), 2),
            "shared pieces": sum(upright[turns(piece)[0]] for piece in pieces),
            "shared when tipped": sum(any_way[turns_and_flips(piece)[0]] for piece in pieces),
        }
        for pieces in scene.sets
    ]
    return [Options(FITTING_SET.name, attributes, scene.verdicts.index(FITS), (PIECE_HEIGHT.name, LARGER_PIECE.name))]
