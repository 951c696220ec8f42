"""The questions about a tangle."""

from itertools import combinations, pairwise

from grip_datasets.generation import (
    NAMED,
    OPEN,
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

from .bends import heading
from .tangle import LONG, Scene, Walks
from .weaving import Node, corners

_TOWARD = {"up": "top", "down": "bottom", "left": "left", "right": "right"}
_FROM = {"down": "top", "up": "bottom", "right": "left", "left": "right"}
_LEGS_A_STEP = 6

_RULE = "One blue route leaves each lettered station and ends at another. Where lines cross, each goes straight on. "
STATION_SIDE = Template("station_side", 1, "On which side of the frame is station {letter}?")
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
TEMPLATES = (STATION_SIDE, FIRST_BEND, FAR_END, MEETINGS, AFTER_TURN, OPEN_FAR_END)


def _on_station(scene: Scene, walks: Walks, letter: str) -> list[Spot]:
    return on(letter, scene.station_at(walks.nodes[letter][0]))


def _follow(scene: Scene, nodes: list[Node]) -> list[Step]:
    """A few legs a step, with a spot halfway along the last of them."""
    legs, steps = list(pairwise(corners(nodes))), []
    for first in range(0, len(legs), _LEGS_A_STEP):
        some = legs[first : first + _LEGS_A_STEP]
        (x, y), (to_x, to_y) = some[-1]
        course = ", ".join(f"{heading(a, b)} {abs(a[0] - b[0]) + abs(a[1] - b[1])}" for a, b in some)
        spot = on(NAMED["blue"], scene.at(((x + to_x) / 2, (y + to_y) / 2)))
        steps.append(Step(f"{'Then' if first else 'Go'} {course}.", spot))
    return steps


def _set_out(scene: Scene, walks: Walks, letter: str) -> Step:
    text = f"Start at {letter}. Count lengths in tracks, the spacing of lines that run side by side."
    return Step(text, _on_station(scene, walks, letter))


def _arrive(scene: Scene, walks: Walks, letter: str) -> Step:
    return Step(f"That is station {letter}, on the {_side_of(walks, letter)} side.", _on_station(scene, walks, letter))


def _side_of(walks: Walks, letter: str) -> str:
    return _FROM[heading(*walks.nodes[letter][:2])]


def _trace(scene: Scene, walks: Walks, letter: str) -> list[Step]:
    return [
        _set_out(scene, walks, letter),
        *_follow(scene, walks.nodes[letter]),
        _arrive(scene, walks, walks.far[letter]),
    ]


def _ask_meetings(scene: Scene, walks: Walks, first: str, second: str) -> Question:
    others = set(walks.nodes[second])
    met = [node for node in walks.nodes[first] if node in others]
    places = f", at these tracks across and down from the frame's top left: {listed(met)}" if met else ""
    found = Step(f"The two cross {counted(len(met), 'time')}{places}.", on(NAMED["blue"], *map(scene.at, met)))
    steps = [*_trace(scene, walks, first), *_trace(scene, walks, second), found]
    return MEETINGS.ask(facts.integer(len(met)), steps, first=first, second=second)


def _ask_after_turn(scene: Scene, walks: Walks) -> Question:
    letter, spot, hand = scene.turn
    joined, _ = walks.after(scene.turn)
    before, after = walks.nodes[letter], walks.nodes[joined]
    before, after = before[: before.index(spot) + 1], after[after.index(spot) :]
    ways = heading(*before[-2:]), heading(*after[:2])
    text = f"Here is the orange spot. You are heading {ways[0]}, so a turn to your {hand} heads {ways[1]}."
    turned = Step(text, on(NAMED["blue"], scene.at(spot)))
    steps = [_set_out(scene, walks, letter), *_follow(scene, before), turned, *_follow(scene, after)]
    end = facts.label(walks.far[joined], sorted(walks.far))
    return AFTER_TURN.ask(end, [*steps, _arrive(scene, walks, end.value)], letter=letter, hand=hand)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    walks = Walks(scene.lines)
    letters = sorted(walks.far)
    placed = rng.by_answer(letters, lambda letter: _side_of(walks, letter))
    side = _side_of(walks, placed)
    seen = Step(f"Station {placed} is on the {side} side of the frame.", _on_station(scene, walks, placed))
    bends = {letter: found for letter in letters if len(found := corners(walks.nodes[letter])) > 2}
    bent = rng.by_answer(bends, lambda letter: heading(*bends[letter][1:3]))
    out, onward = heading(*bends[bent][:2]), heading(*bends[bent][1:3])
    text = f"The route leaves {bent} going {out}. Its first bend turns it {onward}, toward the {_TOWARD[onward]} side."
    turned = Step(text, _on_station(scene, walks, bent) + on(NAMED["blue"], scene.at(bends[bent][1])))
    ranked = sorted((line.ends for line in scene.lines), key=lambda ends: -walks.load(ends[0]))
    long = ranked[:2] + [ends for ends in ranked[2:] if walks.load(ends[0]) >= LONG * walks.load(scene.traced)]
    met = {(a, b): len(set(walks.nodes[a[0]]) & set(walks.nodes[b[0]])) for a, b in combinations(long, 2)}
    first, second = sorted(rng.choice(ends) for ends in rng.by_answer(met, met.__getitem__))
    followed = rng.choice(rng.choice([ends for ends in long if scene.traced not in ends]))

    def far_end(template: Template, letter: str) -> Question:
        return template.ask(facts.label(walks.far[letter], letters), _trace(scene, walks, letter), letter=letter)

    return [
        STATION_SIDE.ask(facts.label(side, _TOWARD.values()), [seen], letter=placed),
        FIRST_BEND.ask(facts.label(_TOWARD[onward], _TOWARD.values()), [turned], letter=bent),
        far_end(FAR_END, scene.traced),
        _ask_meetings(scene, walks, first, second),
        _ask_after_turn(scene, walks),
        far_end(OPEN_FAR_END, followed),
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
