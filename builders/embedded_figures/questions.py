"""The questions about a hidden figure. The designs differ at levels 4 and 5."""

from collections import Counter
from dataclasses import replace
from itertools import product

from grip_datasets.generation import OPEN, Options, Question, Stream, Template, facts

from ..shared.panels import OPTION_LETTERS
from .figures import Figure, count_sides, links_of, mirror, moved, size_of
from .scenes import POINT_LETTERS, Scene

_HIDDEN = (
    "The whole outline of exactly one candidate is drawn in the tangle, at the same size and in the same orientation; "
    "other lines may cross it. "
)
SIDES = Template("candidate_sides", 1, "How many straight sides does candidate {letter} have?")
LARGER = Template("larger_candidate", 2, "Which candidate is {measure} overall, {first} or {second}?")
HIDDEN = Template("hidden_candidate", 3, _HIDDEN + "Which candidate is it?")
POINTS_ON = Template(
    "points_on_figure", 4, _HIDDEN + "Which lettered points lie on that outline, at a corner or along a side?"
)
_MIRRORED = (
    "Suppose each candidate were replaced by its mirror image, with left and right exchanged. The whole outline of "
    "exactly one of these is drawn in the tangle, at the same size and not turned; other lines may cross it. "
)
_WHERE = (
    "Find that outline's topmost dot in the tangle, or the leftmost of them if several share that row. Where is it, "
    "with x as its column number and y as its row number?"
)
HIDDEN_PLACE = Template("hidden_place", 4, _HIDDEN + _WHERE)
MIRRORED = Template("mirrored_candidate", 5, _MIRRORED + "Which candidate's mirror image is it?")
MIRRORED_PLACE = Template("mirrored_place", 5, _MIRRORED + _WHERE)
OPEN_HIDDEN = Template(
    "open_hidden_candidate",
    OPEN,
    "Search the tangle of lines for each of the four candidates: keep its size and orientation, trace its outline "
    "from dot to dot while ignoring the lines that cross it, and conclude with the one candidate whose whole outline "
    "is drawn. Justify the choice by describing where in the tangle its corners lie and which lines form its sides, "
    "and give your confidence from 0 to 1.",
)
LETTERED_TEMPLATES = (SIDES, LARGER, HIDDEN, POINTS_ON, MIRRORED, OPEN_HIDDEN)
NUMBERED_TEMPLATES = (SIDES, LARGER, HIDDEN, HIDDEN_PLACE, MIRRORED_PLACE, OPEN_HIDDEN)


def ask_lettered(rng: Stream, scene: Scene) -> list[Question]:
    outline, lettered = (
        moved(scene.candidates[scene.hidden], scene.offset),
        dict(zip(POINT_LETTERS, scene.points, strict=False)),
    )
    on_outline = facts.subset((name for name, node in lettered.items() if node in outline), lettered)
    mirrored = facts.label(OPTION_LETTERS[scene.mirrored], OPTION_LETTERS)
    return _ask(rng, scene, POINTS_ON.ask(on_outline), MIRRORED.ask(mirrored))


def ask_numbered(rng: Stream, scene: Scene) -> list[Question]:
    outline = moved(scene.candidates[scene.hidden], scene.offset)
    mirrored = moved(mirror(scene.candidates[scene.mirrored]), scene.mirrored_offset)
    return _ask(rng, scene, HIDDEN_PLACE.ask(_highest_dot(outline)), MIRRORED_PLACE.ask(_highest_dot(mirrored)))


def _ask(rng: Stream, scene: Scene, fourth: Question, fifth: Question) -> list[Question]:
    figures = dict(zip(OPTION_LETTERS, scene.candidates, strict=True))
    counted = rng.by_answer(figures, lambda letter: count_sides(figures[letter]))
    sizes = {letter: size_of(figure) for letter, figure in figures.items()}
    pairs = [(a, b, axis) for a, b in product(sizes, repeat=2) for axis in (0, 1) if sizes[a][axis] > sizes[b][axis]]
    larger, smaller, axis = rng.choice(pairs)
    first, second = sorted((larger, smaller))
    hidden = facts.label(OPTION_LETTERS[scene.hidden], OPTION_LETTERS)
    return [
        SIDES.ask(facts.integer(count_sides(figures[counted])), letter=counted),
        LARGER.ask(facts.label(larger, (first, second)), measure=("wider", "taller")[axis], first=first, second=second),
        HIDDEN.ask(hidden),
        fourth,
        fifth,
        OPEN_HIDDEN.ask(hidden),
    ]


def _highest_dot(outline: Figure) -> facts.Fact:
    y, x = min((y, x) for x, y in outline)
    return facts.point(x + 1, y + 1)


def lettered_glances(scene: Scene, question: Question) -> dict[str, str]:
    """The candidate that can be laid on the most lettered points, whatever lines are drawn."""
    if question.template is not HIDDEN:
        return {}

    def most_points(figure: Figure) -> int:
        return max(Counter((x - a, y - b) for x, y in scene.points for a, b in figure).values())

    return {"fits the points": OPTION_LETTERS[scene.candidates.index(max(scene.candidates, key=most_points))]}


def hidden_options(scene: Scene) -> list[Options]:
    attributes = [
        {
            "sides": count_sides(figure),
            "width": size_of(figure)[0],
            "height": size_of(figure)[1],
            "steps": len(figure),
            "diagonal steps": sum(a[0] != b[0] and a[1] != b[1] for a, b in links_of(figure)),
            "area": abs(sum(x * figure[i - 1][1] - y * figure[i - 1][0] for i, (x, y) in enumerate(figure))) / 2,
        }
        for figure in scene.candidates
    ]
    return [Options(HIDDEN.name, attributes, scene.hidden, (SIDES.name, LARGER.name))]


def lettered_options(scene: Scene) -> list[Options]:
    (hidden,) = hidden_options(scene)
    return [hidden, replace(hidden, question_type=MIRRORED.name, right=scene.mirrored)]
