"""The questions about triangular holes, which each crease mirrors in place and in direction."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from grip_datasets.generation import INK, OPEN, Fact, Question, Step, Stream, Template, facts, listed, on

from .creases import OPPOSITE, WAYS, Scene, frame_of
from .punch_questions import DIRECTION
from .scenes import DIRECTIONS, LINES, Spot, folded_outline, inside
from .unfolding import Folding

Holes = Mapping[str, list[Spot]]  # by the way that they point

_STEPS = (
    "A square sheet is folded along each dashed line in turn, as the arrows show. Each black triangle is then punched "
    "through every layer, and the sheet is unfolded. The numbers count its rows and columns of dots. "
)
POINTING = Template("triangle_direction", 2, "Which way does the black triangle in row {row}, column {column} point?")
HOLES = Template("holes_by_direction", 3, _STEPS + "How many of its holes point each way?")
LINES_POINTING = Template(
    "lines_with_more_pointing", 4, _STEPS + "In which {line}s do more holes point {way} than point {other}?"
)
WITHOUT_LAST = Template(
    "holes_by_direction_without_last_fold",
    5,
    _STEPS + "Suppose the last fold were left out, with the same punches. How many holes would point each way?",
)
OPEN_ROW = Template(
    "open_holes_pointing_in_row",
    OPEN,
    "Follow the sheet as it is folded and each black triangle is punched through every layer: undo the folds, and "
    "conclude with the columns in which row {row} of the flat sheet has a hole that points {way}. Justify them by "
    "describing how each crease mirrors the holes, and give your confidence from 0 to 1.",
)
TEMPLATES = (DIRECTION, POINTING, HOLES, LINES_POINTING, WITHOUT_LAST, OPEN_ROW)


def _unfold(scene: Scene, made: int) -> list[Holes]:
    """The punches, and then what undoing each of so many folds adds, the last first."""
    stages: list[Holes] = [{way: [spot for spot, own in scene.punches if own == way] for way in WAYS}]
    for done, fold in reversed(list(enumerate(scene.folds[:made]))):
        paper, goes = folded_outline(scene.dots, scene.folds[:done]), DIRECTIONS[fold.a, fold.b]
        holes, source = _merged(stages), {goes: OPPOSITE[goes], OPPOSITE[goes]: goes}
        stages.append({way: inside(paper, map(fold.reflect, holes[source.get(way, way)])) for way in WAYS})
    return stages


def _merged(stages: Sequence[Holes]) -> Holes:
    return {way: [spot for stage in stages for spot in stage[way]] for way in WAYS}


def _work_out(scene: Scene, folding: Folding, made: int) -> tuple[Holes, list[Step]]:
    punched, *added = stages = _unfold(scene, made)
    steps = [Step("Places are (row, column). A crease reverses the holes that point at it or away from it.")]
    for way, spots in punched.items():
        text = f"The triangles that point {way} are at {folding.names(spots)}: {len(spots)} in all."
        steps.append(Step(text, on(INK, *map(folding.frames[-1].at, spots))))
    for undone, stage in enumerate(added, 1):
        new = "; ".join(f"pointing {way} at {folding.names(spots)}" for way, spots in stage.items())
        totals = listed(f"{len(spots)} point {way}" for way, spots in _merged(stages[: undone + 1]).items())
        steps.append(folding.fold_step(made - undone, f"Undoing it adds holes {new}. Now {totals}."))
    return _merged(stages), steps


def _numbers(scene: Scene, numbers: Iterable[int]) -> Fact:
    return facts.subset(map(str, numbers), map(str, range(1, scene.dots + 1)))


def _counts(holes: Holes) -> dict[str, Fact]:
    return {f"pointing_{way}": facts.integer(len(spots)) for way, spots in holes.items()}


def _ask_lines(rng: Stream, scene: Scene, folding: Folding, holes: Holes, steps: list[Step]) -> Question:
    line, (way, other) = rng.choice(LINES), rng.shuffled([rng.choice(("left", "right")), rng.choice(("up", "down"))])
    own, rival = (Counter(folding.number(hole[LINES.index(line)]) for hole in holes[of]) for of in (way, other))
    tallies = "; ".join(f"{number} has {own[number]} and {rival[number]}" for number in range(1, scene.dots + 1))
    counted = Step(f"Counting those that point {way} and those that point {other}, {line} {tallies}.")
    return LINES_POINTING.ask(_numbers(scene, own - rival), [*steps, counted], line=line, way=way, other=other)


def _ask_row(rng: Stream, scene: Scene, folding: Folding, holes: Holes, steps: list[Step]) -> Question:
    way = rng.choice(list(WAYS))
    y = rng.choice(holes[way])[1]
    row, columns = folding.number(y), sorted(folding.number(hole[0]) for hole in holes[way] if hole[1] == y)
    found = Step(f"Of those that point {way}, row {row} has column{'s' * (len(columns) > 1)} {listed(columns)}.")
    return OPEN_ROW.ask(_numbers(scene, columns), [*steps, found], row=row, way=way)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    made, frame = len(scene.folds), frame_of(scene)
    folding, done = Folding(scene.dots, scene.folds, [frame] * (made + 1)), rng.randrange(made)
    spot, own = rng.choice(scene.punches)
    column, row = map(folding.number, spot)
    seen = Step(f"The triangle at {folding.name(spot)} has its tip pointing {own}.", on(INK, frame.at(spot)))
    (holes, steps), (fewer, fewer_steps) = (_work_out(scene, folding, folds) for folds in (made, made - 1))
    left_out = Step(f"Fold {made} is not made, so fold {made - 1} is the first to undo.")
    return [
        DIRECTION.ask(facts.label(DIRECTIONS[scene.folds[done][:2]], WAYS), [folding.fold_step(done)], fold=done + 1),
        POINTING.ask(facts.label(own, WAYS), [seen], row=row, column=column),
        HOLES.ask(_counts(holes), steps),
        _ask_lines(rng, scene, folding, holes, steps),
        WITHOUT_LAST.ask(_counts(fewer), [left_out, *fewer_steps]),
        _ask_row(rng, scene, folding, holes, steps),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Neither the number of triangles nor the first fold may tell the holes."""
    if question.template in (DIRECTION, POINTING):
        return {}
    return {"triangles": len(scene.punches), "first fold": str(tuple(scene.folds[0]))}
