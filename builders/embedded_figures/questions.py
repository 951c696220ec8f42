"""The questions about a hidden figure. The designs differ at levels 4 and 5."""

from collections import Counter
from dataclasses import replace
from itertools import product

from grip_datasets.generation import OPEN, Options, Question, Step, Stream, Template, counted, facts, listed

from ..shared.panels import OPTION_LETTERS
from .drawing import LETTERED_BORDER, NUMBERED_BORDER
from .figures import Figure, corners_of, count_sides, links_of, size_of
from .scenes import Scene
from .working import NAMING, Search, name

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
    search = Search(scene, LETTERED_BORDER)
    (hidden, outline, finding), (mirrored, _, mirroring) = (search.try_each(mirrored=flag) for flag in (False, True))
    passed = [node for node in scene.points if node in outline]
    places = listed(f"{letter} at {name(node)}" for node, letter in search.lettered.items())
    letters = [search.lettered[node] for node in passed]
    checking = [
        Step(f"The lettered points are {places}.", search.in_tangle(scene.points)),
        Step(f"Of these, the outline passes through {listed(letters)}.", search.in_tangle(passed)),
    ]
    fourth = POINTS_ON.ask(facts.subset(letters, search.lettered.values()), [*finding, *checking])
    return _ask(rng, search, hidden, finding, fourth, MIRRORED.ask(facts.label(mirrored, OPTION_LETTERS), mirroring))


def ask_numbered(rng: Stream, scene: Scene) -> list[Question]:
    search = Search(scene, NUMBERED_BORDER)
    (hidden, outline, finding), (_, image, mirroring) = (search.try_each(mirrored=flag) for flag in (False, True))
    fourth = HIDDEN_PLACE.ask(*_highest_dot(search, outline, finding))
    return _ask(rng, search, hidden, finding, fourth, MIRRORED_PLACE.ask(*_highest_dot(search, image, mirroring)))


def _ask(
    rng: Stream, search: Search, hidden: str, finding: list[Step], fourth: Question, fifth: Question
) -> list[Question]:
    figures = dict(zip(OPTION_LETTERS, search.scene.candidates, strict=True))
    letter = rng.by_answer(figures, lambda letter: count_sides(figures[letter]))
    corners = corners_of(figures[letter])
    turning = [
        NAMING,
        Step(f"Candidate {letter} turns at {listed(map(name, corners))}.", search.in_panel(letter, corners)),
        Step(f"With {len(corners)} corners, it has {len(corners)} sides."),
    ]
    return [
        SIDES.ask(facts.integer(len(corners)), turning, letter=letter),
        _ask_larger(rng, search, figures),
        HIDDEN.ask(facts.label(hidden, OPTION_LETTERS), finding),
        fourth,
        fifth,
        OPEN_HIDDEN.ask(facts.label(hidden, OPTION_LETTERS), finding),
    ]


def _ask_larger(rng: Stream, search: Search, figures: dict[str, Figure]) -> Question:
    sizes = {letter: size_of(figure) for letter, figure in figures.items()}
    pairs = [(a, b, axis) for a, b in product(sizes, repeat=2) for axis in (0, 1) if sizes[a][axis] > sizes[b][axis]]
    larger, smaller, axis = rng.choice(pairs)
    (first, second), measure, steps = sorted((larger, smaller)), ("wider", "taller")[axis], []
    for letter in (first, second):
        ends = (end(figures[letter], key=lambda node: node[axis]) for end in (min, max))
        text = f"Candidate {letter} is {counted(sizes[letter][axis], 'dot spacing')} {('wide', 'tall')[axis]}."
        steps.append(Step(text, search.in_panel(letter, ends)))
    steps.append(Step(f"So {larger} is {measure}."))
    return LARGER.ask(facts.label(larger, (first, second)), steps, measure=measure, first=first, second=second)


def _highest_dot(search: Search, outline: Figure, finding: list[Step]) -> tuple[facts.Fact, list[Step]]:
    y, x = min((y, x) for x, y in outline)
    text = f"The top row of that outline is {y + 1}, and its leftmost dot there is in column {x + 1}."
    return facts.point(x + 1, y + 1), [*finding, Step(text, search.in_tangle([(x, y)]))]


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
