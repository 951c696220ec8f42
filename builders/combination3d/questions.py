"""The questions about a solid and the sets of pieces that might build it."""

import math
from collections import Counter

from grip_datasets.generation import OPEN, Options, Question, Stream, Template, facts

from ..shared.cells import extent, surface, turns, turns_and_flips
from ..shared.panels import OPTION_LETTERS
from .scenes import (
    ENDS,
    FITS,
    HEIGHT_ODDS,
    NEEDS_TIPPING,
    Scene,
    columns_of,
    count_touching,
    ends_differ,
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


def ask(rng: Stream, scene: Scene) -> list[Question]:
    verdicts = dict(zip(OPTION_LETTERS, scene.verdicts, strict=True))
    sets = dict(zip(OPTION_LETTERS, scene.sets, strict=True))
    heights = {(letter, end): extent(sets[letter][-place])[2] for letter in sets for place, end in enumerate(ENDS)}
    measured, end = rng.choices(
        list(heights), [HEIGHT_ODDS[h] / list(heights.values()).count(h) for h in heights.values()]
    )[0]
    tipped = rng.by_answer(
        (letter for letter in sets if verdicts[letter] != FITS), lambda letter: verdicts[letter] == NEEDS_TIPPING
    )
    # Pieces stand in a random order, so neither the sets' totals nor the letter says which end is the larger.
    named, pieces = rng.choice([pair for pair in sets.items() if ends_differ(pair[1])])
    fitting = facts.label(OPTION_LETTERS[scene.verdicts.index(FITS)], OPTION_LETTERS)
    needs_tipping = facts.label(OPTION_LETTERS[scene.verdicts.index(NEEDS_TIPPING)], OPTION_LETTERS)
    return [
        PIECE_HEIGHT.ask(facts.integer(heights[measured, end]), letter=measured, end=end),
        LARGER_PIECE.ask(facts.label(ENDS[len(pieces[-1]) > len(pieces[0])], ENDS), letter=named),
        TOUCHING.ask(facts.integer(count_touching(scene.target, scene.marked or columns_of(scene.target)[0]))),
        FITTING_SET.ask(fitting),
        FITS_TIPPED.ask(facts.yes_no(verdicts[tipped] == NEEDS_TIPPING), letter=tipped),
        OPEN_FIT.ask({"fitting_set": fitting, "needs_tipping": needs_tipping}),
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
