"""The questions about a sheet that is folded and punched."""

import math
from collections.abc import Sequence
from itertools import combinations

from grip_datasets.generation import OPEN, Options, Question, Stream, Template, facts

from ..shared.panels import OPTION_LETTERS
from .scenes import DIRECTIONS, LINES, Fold, Scene, Spot, unfold

_STEPS = (
    "From left to right, the top row of panels shows a square sheet being folded along each dashed line in the "
    "direction of the arrow, and then punched through every layer at the black circle. The small dots are only a "
    "guide, and the green cross is not a hole. "
)
_NUMBERED = _STEPS + "The rows and columns of dots on the flat sheet are numbered round the last panel of that row. "
LAST_FOLD = Template(
    "last_fold_direction",
    1,
    "The top row of panels shows a sheet being folded, from left to right. Which way does the red arrow of the last "
    "fold point?",
)
LAID_ON_CROSS = Template(
    "dot_laid_on_cross",
    2,
    _NUMBERED + "The last fold carries one dot over to where the green cross is. In which row and column was that dot "
    "just before that fold?",
)
PATTERN = Template("unfolded_pattern", 3, _STEPS + "Which pattern shows the sheet unfolded, without being turned?")
UNDER_CROSS = Template(
    "lines_under_cross",
    4,
    _NUMBERED + "At the green cross, each layer of the folded sheet has one dot. Which {line}s of the flat sheet do "
    "the dots in all those layers come from?",
)
SECOND_PUNCH = Template(
    "lines_after_second_punch",
    5,
    _NUMBERED + "Suppose the folded sheet were also punched at the green cross, and then unfolded without being "
    "turned. Which {line}s would have a hole from either punch?",
)
OPEN_PATTERN = Template(
    "open_unfolded_pattern",
    OPEN,
    "Follow the square sheet along the top row, where it is folded along each dashed line and punched through every "
    "layer at the black circle, but not at the green cross: undo the folds from last to first without turning the "
    "sheet, track the holes, and conclude with the letter of the pattern that results. Justify the choice by "
    "describing which holes each crease mirrors and where they land, and give your confidence from 0 to 1.",
)
TEMPLATES = (LAST_FOLD, LAID_ON_CROSS, PATTERN, UNDER_CROSS, SECOND_PUNCH, OPEN_PATTERN)


def _number(dots: int, coordinate: int) -> int:
    return (coordinate + dots + 1) // 2


def ask(rng: Stream, scene: Scene) -> list[Question]:
    dots, last, axis = scene.dots, scene.folds[-1], rng.randrange(2)
    holes, under = (unfold(dots, scene.folds, spot) for spot in (scene.punch, scene.marked))
    pattern = facts.label(OPTION_LETTERS[scene.patterns.index(holes)], OPTION_LETTERS)
    column, row = (facts.integer(_number(dots, coordinate)) for coordinate in last.reflect(scene.marked))

    def lines(spots: Sequence[Spot], axis: int) -> facts.Fact:
        return facts.subset((str(_number(dots, spot[axis])) for spot in spots), map(str, range(1, dots + 1)))

    return [
        LAST_FOLD.ask(facts.label(DIRECTIONS[last.a, last.b], dict.fromkeys(DIRECTIONS.values()))),
        LAID_ON_CROSS.ask({"row": row, "column": column}),
        PATTERN.ask(pattern),
        UNDER_CROSS.ask(lines(under, axis), line=LINES[axis]),
        SECOND_PUNCH.ask(lines(holes + under, 1 - axis), line=LINES[1 - axis]),
        OPEN_PATTERN.ask(pattern),
    ]


def options(scene: Scene) -> list[Options]:
    mirrors = (Fold(1, 0, 0), Fold(0, 1, 0), Fold(1, 1, 0), Fold(1, -1, 0))
    attributes = [
        {
            "holes": len(holes),
            "mirror lines": sum(set(map(mirror.reflect, holes)) == set(holes) for mirror in mirrors),
            "spread": round(max((math.dist(*pair) for pair in combinations(holes, 2)), default=0), 2),
            "shared holes": sum(hole in other for other in scene.patterns for hole in holes) - len(holes),
        }
        for holes in scene.patterns
    ]
    return [Options(PATTERN.name, attributes, scene.patterns.index(unfold(scene.dots, scene.folds, scene.punch)))]


def conditions(scene: Scene) -> dict[str, str | float]:
    holes = len(unfold(scene.dots, scene.folds, scene.punch))
    return {
        "folds": len(scene.folds),
        "diagonal_fold": "yes" if any(fold.a and fold.b for fold in scene.folds) else "no",
        "every_fold_doubles": "yes" if holes == 2 ** len(scene.folds) else "no",
    }
