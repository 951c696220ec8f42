"""The questions about a tangle."""

from itertools import combinations

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .questions import STATIONS
from .tangle import LONG, Scene, Walks
from .weaving import corners

_TOWARD = {(0, -1): "top", (0, 1): "bottom", (-1, 0): "left", (1, 0): "right"}


_RULE = "One blue route leaves each lettered station and ends at another. Where lines cross, each goes straight on. "
FIRST_BEND = Template(
    "heading_after_first_bend",
    2,
    _RULE + "Follow the route out of station {letter}. Toward which side of the picture does it head just after its "
    "first bend?",
)
FAR_END = Template("far_end", 3, _RULE + "At which station does the route from station {letter} end?")
MEETINGS = Template(
    "crossings_of_two_routes",
    4,
    _RULE + "How many times does the route from station {first} cross the route from station {second}?",
)
AFTER_TURN = Template(
    "far_end_after_turn",
    5,
    _RULE + "Suppose you drive along the route from station {letter} until you reach the crossing on the orange spot, "
    "turn to your {hand} there onto the other line, and follow that line to its end. At which station do you arrive?",
)
OPEN_FAR_END = Template(
    "open_far_end",
    OPEN,
    "Find station {letter}: follow the blue route that leaves it round every bend, go straight on where lines cross, "
    "and conclude with the letter of the station at its other end. Justify the letter by describing the parts of the "
    "frame that the route passes through, and give your confidence from 0 to 1.",
)
TEMPLATES = (STATIONS, FIRST_BEND, FAR_END, MEETINGS, AFTER_TURN, OPEN_FAR_END)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    walks = Walks(scene.lines)
    letters, turn = sorted(walks.far), scene.turn
    headings = {}
    for letter in letters:
        if len(bends := corners(walks.nodes[letter])) > 2:
            (x, y), (to_x, to_y) = bends[1:3]
            headings[letter] = _TOWARD[(to_x > x) - (to_x < x), (to_y > y) - (to_y < y)]
    bent = rng.by_answer(headings, headings.__getitem__)
    ranked = sorted((line.ends for line in scene.lines), key=lambda ends: -walks.load(ends[0]))
    long = ranked[:2] + [ends for ends in ranked[2:] if walks.load(ends[0]) >= LONG * walks.load(scene.traced)]
    met = {(a, b): len(set(walks.nodes[a[0]]) & set(walks.nodes[b[0]])) for a, b in combinations(long, 2)}
    pair = rng.by_answer(met, met.__getitem__)
    first, second = sorted(rng.choice(ends) for ends in pair)
    followed = rng.choice(rng.choice([ends for ends in long if scene.traced not in ends]))

    def far_end(letter: str) -> facts.Fact:
        return facts.label(walks.far[letter], letters)

    return [
        STATIONS.ask(facts.integer(len(letters))),
        FIRST_BEND.ask(facts.label(headings[bent], _TOWARD.values()), letter=bent),
        FAR_END.ask(far_end(scene.traced), letter=scene.traced),
        MEETINGS.ask(facts.integer(met[pair]), first=first, second=second),
        AFTER_TURN.ask(far_end(walks.after(turn)[0]), letter=turn.letter, hand=turn.hand),
        OPEN_FAR_END.ask(far_end(followed), letter=followed),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Where a station stands must not tell where its route ends, nor may the turn be overlooked."""
    if question.template not in (FAR_END, AFTER_TURN, OPEN_FAR_END):
        return {}
    places = {letter: complex(*line.bends[end]) for line in scene.lines for end in (0, -1) for letter in line.ends[end]}
    start = str(question.parameters["letter"])
    by_distance = sorted(places, key=lambda letter: abs(places[letter] - places[start]))
    seen: dict[str, str | float] = {"nearest station": by_distance[1], "farthest station": by_distance[-1]}
    if question.template is AFTER_TURN:
        seen["end without the turn"] = next(b if a == start else a for (a, b), _ in scene.lines if start in (a, b))
    return seen
