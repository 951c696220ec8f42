"""The questions about a sheet that is folded and punched."""

import math
from collections.abc import Sequence
from itertools import combinations

from grip_datasets.generation import INK, OPEN, Options, Question, Step, Stream, Template, facts, listed, on

from ..shared.panels import OPTION_LETTERS
from .scenes import DIRECTIONS, LINES, Fold, Scene, Spot, unfold
from .unfolding import Unfolding

_STEPS = (
    "The top row shows a square sheet folded along each dashed line as the arrows show, then punched through every "
    "layer at the black circle. The green cross is not a hole. "
)
_NUMBERED = _STEPS + "The numbers label the flat sheet's rows and columns of dots. "
LAST_FOLD = Template(
    "last_fold_direction",
    1,
    "The top row of panels shows a sheet being folded, from left to right. Which way does the red arrow of the last "
    "fold point?",
)
LAID_ON_CROSS = Template(
    "dot_laid_on_cross",
    2,
    _NUMBERED + "The last fold carries one dot onto the cross. In which row and column was it just before that fold?",
)
PATTERN = Template("unfolded_pattern", 3, _STEPS + "Which pattern shows the sheet unfolded, without being turned?")
UNDER_CROSS = Template(
    "lines_under_cross",
    4,
    _NUMBERED + "Each layer has one dot at the cross. Which {line}s of the flat sheet do those dots come from?",
)
SECOND_PUNCH = Template(
    "lines_after_second_punch",
    5,
    _NUMBERED + "If it were also punched at the cross, which {line}s of the flat sheet would have any hole?",
)
OPEN_PATTERN = Template(
    "open_unfolded_pattern",
    OPEN,
    "Follow the sheet along the top row, where it is folded and then punched at the black circle only: undo the folds "
    "without turning it, and conclude with the letter of the resulting pattern. Justify it by describing where each "
    "crease mirrors the holes, and give your confidence from 0 to 1.",
)
TEMPLATES = (LAST_FOLD, LAID_ON_CROSS, PATTERN, UNDER_CROSS, SECOND_PUNCH, OPEN_PATTERN)


def _match_patterns(scene: Scene, unfolding: Unfolding, holes: Sequence[Spot]) -> tuple[facts.Fact, list[Step]]:
    steps = []
    for letter, pattern, frame in zip(
        OPTION_LETTERS, scene.patterns, unfolding.frames[-len(OPTION_LETTERS) :], strict=True
    ):
        stray = [hole for hole in pattern if hole not in holes][:1]
        verdict = f"a hole at {unfolding.names(stray)}, so it is wrong" if stray else "exactly those holes"
        verdict = verdict if stray or len(pattern) == len(holes) else "too few holes"
        steps.append(Step(f"Pattern {letter} has {verdict}.", on(INK, *map(frame.at, stray or pattern))))
    return facts.label(OPTION_LETTERS[scene.patterns.index(tuple(sorted(holes)))], OPTION_LETTERS), steps


def ask(rng: Stream, scene: Scene) -> list[Question]:
    unfolding, last, axis = Unfolding(scene), scene.folds[-1], rng.randrange(2)
    (holes, to_holes), (under, to_under) = unfolding.follow(scene.punch), unfolding.follow(scene.marked)
    pattern, matching = _match_patterns(scene, unfolding, holes)
    column, row = map(unfolding.number, last.reflect(scene.marked))
    last_fold, direction = unfolding.fold_step(len(scene.folds) - 1), DIRECTIONS[last.a, last.b]
    arrow = Step(
        f"The last red arrow is in panel {len(scene.folds)}. It crosses the crease pointing {direction}.",
        last_fold.spots,
    )
    image = Step(f"The dot came from the cross's mirror image in that crease: row {row}, column {column}.")

    def ask_lines(template: Template, spots: Sequence[Spot], steps: list[Step], axis: int) -> Question:
        numbers = [str(number) for number in sorted({unfolding.number(spot[axis]) for spot in spots})]
        lines = f"{LINES[axis]}{'s' * (len(numbers) > 1)} {listed(numbers)}"
        fact = facts.subset(numbers, map(str, range(1, scene.dots + 1)))
        return template.ask(fact, [*steps, Step(f"Together, these lie in {lines}.")], line=LINES[axis])

    return [
        LAST_FOLD.ask(facts.label(direction, dict.fromkeys(DIRECTIONS.values())), [arrow]),
        LAID_ON_CROSS.ask(
            {"row": facts.integer(row), "column": facts.integer(column)}, [to_under[0], last_fold, image]
        ),
        PATTERN.ask(pattern, to_holes + matching),
        ask_lines(UNDER_CROSS, under, to_under, axis),
        ask_lines(SECOND_PUNCH, holes + under, to_holes + to_under, 1 - axis),
        OPEN_PATTERN.ask(pattern, to_holes + matching),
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
