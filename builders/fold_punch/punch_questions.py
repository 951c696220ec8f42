"""The questions about a sheet with several punches."""

from collections import Counter
from collections.abc import Iterable

from grip_datasets.generation import INK, OPEN, Fact, Question, Step, Stream, Template, counted, facts, listed, on

from .punches import Scene, frames_of
from .scenes import DIRECTIONS, LINES, Spot, folded_outline, inside
from .unfolding import Folding

_STEPS = (
    "A square sheet is folded along each dashed line in turn, as the arrows show, then punched through every layer at "
    "each black circle, and unfolded. The numbers label the flat sheet's rows and columns of dots. "
)
DIRECTION = Template("fold_direction", 1, "A sheet is being folded. Which way does the red arrow of fold {fold} point?")
PUNCHED = Template("punched_lines", 2, "In the last panel, which numbered {line}s hold a black circle?")
HOLES = Template("holes_when_unfolded", 3, _STEPS + "How many holes does it have?")
WITH_HOLES = Template("lines_with_holes", 4, _STEPS + "Which {line}s have exactly {count} holes?")
WITHOUT_LAST = Template(
    "lines_without_last_fold",
    5,
    _STEPS + "Suppose the last fold were left out, with the punches in the same places. Which {line}s would have "
    "exactly {count} holes?",
)
OPEN_ROW = Template(
    "open_holes_in_row",
    OPEN,
    "Follow the sheet as it is folded and then punched through every layer at each black circle: undo the folds, and "
    "conclude with the columns in which row {row} of the flat sheet has a hole. Justify them by describing where each "
    "crease mirrors the holes, and give your confidence from 0 to 1.",
)
TEMPLATES = (DIRECTION, PUNCHED, HOLES, WITH_HOLES, WITHOUT_LAST, OPEN_ROW)


def _locate(scene: Scene, folding: Folding) -> Step:
    text = f"As (row, column), the punches are at {folding.names(scene.punches)}."
    return Step(text, on(INK, *map(folding.frames[-1].at, scene.punches)))


def _unfold(scene: Scene, folding: Folding, made: int) -> tuple[list[Spot], list[Step]]:
    """The holes, if only so many of the folds are made."""
    holes, steps = list(scene.punches), [_locate(scene, folding)]
    for done in reversed(range(made)):
        added = inside(folded_outline(scene.dots, scene.folds[:done]), map(scene.folds[done].reflect, holes))
        holes += added
        effect = (
            f"Undoing it mirrors the holes that its flap covers to {folding.names(added)}, which makes {len(holes)}."
        )
        steps.append(folding.fold_step(done, effect if added else "Its flap covers no hole."))
    return holes, steps


def _numbers(scene: Scene, numbers: Iterable[int]) -> Fact:
    return facts.subset(map(str, numbers), map(str, range(1, scene.dots + 1)))


def _lines_by_count(folding: Folding, holes: Iterable[Spot], line: str) -> dict[int, list[int]]:
    lines: dict[int, list[int]] = {}
    for number, count in sorted(Counter(folding.number(hole[LINES.index(line)]) for hole in holes).items()):
        lines.setdefault(count, []).append(number)
    return lines


def _ask_lines(template: Template, rng: Stream, scene: Scene, folding: Folding, made: int) -> Question:
    holes, steps = _unfold(scene, folding, made)
    tallies = {line: _lines_by_count(folding, holes, line) for line in LINES}
    cases = [(line, count) for line in LINES for count in tallies[line] if count > 1]
    if made < len(scene.folds):
        as_drawn = {line: _lines_by_count(folding, scene.holes(), line) for line in LINES}
        cases = [(line, count) for line, count in cases if tallies[line][count] != as_drawn[line].get(count)]
        steps.insert(1, Step(f"Fold {made + 1} is not made, so start by undoing fold {made}."))
    line, count = rng.by_answer(cases, lambda case: case[0])
    found = (
        f"{counted(n, 'hole')} in {line}{'s' * (len(of) > 1)} {listed(of)}" for n, of in sorted(tallies[line].items())
    )
    steps.append(Step(f"Counting along each {line} gives {'; '.join(found)}."))
    return template.ask(_numbers(scene, tallies[line][count]), steps, line=line, count=count)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    folding, made = Folding(scene.dots, scene.folds, frames_of(scene)), len(scene.folds)
    ways = [DIRECTIONS[fold.a, fold.b] for fold in scene.folds]
    done, line = rng.randrange(made), rng.choice(LINES)
    punched = sorted({folding.number(punch[LINES.index(line)]) for punch in scene.punches})
    lying = Step(f"They lie in {line}{'s' * (len(punched) > 1)} {listed(punched)}.")
    holes, steps = _unfold(scene, folding, made)
    y = rng.choice(holes)[1]
    row, columns = folding.number(y), sorted(folding.number(hole[0]) for hole in holes if hole[1] == y)
    in_row = Step(f"Of all these, row {row} has {'columns' if len(columns) > 1 else 'column'} {listed(columns)}.")
    return [
        DIRECTION.ask(
            facts.label(ways[done], dict.fromkeys(DIRECTIONS.values())), [folding.fold_step(done)], fold=done + 1
        ),
        PUNCHED.ask(_numbers(scene, punched), [_locate(scene, folding), lying], line=line),
        HOLES.ask(facts.integer(len(holes)), [*steps, Step(f"So the flat sheet has {len(holes)} holes.")]),
        _ask_lines(WITH_HOLES, rng, scene, folding, made),
        _ask_lines(WITHOUT_LAST, rng, scene, folding, made - 1),
        OPEN_ROW.ask(_numbers(scene, columns), [*steps, in_row], row=row),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """The number of punches must not tell the holes, nor may the last fold's absence be overlooked."""
    if question.template in (DIRECTION, PUNCHED):
        return {}
    seen: dict[str, str | float] = {"punches": len(scene.punches), "first fold": str(tuple(scene.folds[0]))}
    if question.template is WITHOUT_LAST:
        lines = _lines_by_count(Folding(scene.dots, scene.folds, ()), scene.holes(), str(question.parameters["line"]))
        seen["lines with every fold"] = str(lines.get(int(str(question.parameters["count"]))))
    return seen
