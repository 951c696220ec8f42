"""The high rungs of `route`: one route at each station, all of one colour, woven through a lattice."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from grip_datasets.generation import (
    GRID,
    INK,
    NAMED,
    OPEN,
    WHITE,
    Canvas,
    Point,
    Question,
    Stream,
    Template,
    facts,
    require,
)

from .bends import rounded
from .tangles import Node, corners, nodes_along, rim, weave

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_TOWARD = {(0, -1): "top", (0, 1): "bottom", (-1, 0): "left", (1, 0): "right"}
_DISORDER = 0.15
_STATION = 30  # px a side
_LONG = 0.75  # of the load: every route that a question follows has this many crossings or more


@dataclass(frozen=True)
class TangleSettings:
    size: int
    pitch: int
    routes: tuple[int, int]
    crossings: int  # along the route of level 3


class Line(NamedTuple):
    ends: tuple[str, str]
    bends: tuple[Node, ...]


class Turn(NamedTuple):
    letter: str
    spot: Node
    hand: str


@dataclass(frozen=True)
class Tangle:
    size: int
    lines: tuple[Line, ...]
    traced: str  # the station that level 3 starts from
    turn: Turn
    pitch: int = 40
    margins: tuple[int, int] = (40, 40)


class _Walks:
    """Every route node by node, from each of its ends."""

    def __init__(self, lines: tuple[Line, ...]) -> None:
        self.nodes: dict[str, list[Node]] = {}
        self.far: dict[str, str] = {}
        for (a, b), bends in lines:
            nodes = nodes_along(bends)
            self.nodes |= {a: nodes, b: nodes[::-1]}
            self.far |= {a: b, b: a}
        visits = Counter(node for line in lines for node in self.nodes[line.ends[0]])
        # For each station, the steps along its route at which it comes to a crossing.
        self.crossings = {
            letter: [step for step, node in enumerate(nodes) if visits[node] > 1]
            for letter, nodes in self.nodes.items()
        }

    def load(self, letter: str) -> int:
        return len(self.crossings[letter])

    def after(self, turn: Turn) -> tuple[str, int]:
        """The station whose route, as walked from it, the turn joins, and the crossings that are still to come."""
        own = self.nodes[turn.letter]
        (x, y), (from_x, from_y), hand = turn.spot, own[own.index(turn.spot) - 1], 1 if turn.hand == "left" else -1
        onto = (x + hand * (y - from_y), y - hand * (x - from_x))
        return next(
            (letter, len(steps) - passed - 1)
            for letter, steps in self.crossings.items()
            for passed, step in enumerate(steps)
            if self.nodes[letter][step] == turn.spot and self.nodes[letter][step + 1] == onto
        )


def sample_tangle(rng: Stream, settings: TangleSettings) -> Tangle:
    count, hand = rng.randint(*settings.routes), rng.choice(("left", "right"))
    return rng.retry(lambda: _sample(rng, settings, count, hand))


def _sample(rng: Stream, settings: TangleSettings, count: int, hand: str) -> Tangle:
    # Stations stand evenly round the frame, give or take, and never touch.
    places, load = rim(settings.size), settings.crossings
    share, first = len(places) / (2 * count), rng.randrange(len(places))
    play = max(0, share - (_STATION + 8) / settings.pitch - 1)
    ends = [places[int(first + place * share + rng.uniform(0, play)) % len(places)] for place in range(2 * count)]
    letters = dict(zip(ends, rng.shuffled(_LETTERS[: 2 * count]), strict=True))
    woven = weave(rng, settings.size, set(ends), _DISORDER)
    lines = tuple(Line((letters[line[0]], letters[line[-1]]), corners(line)) for line in woven)
    walks = _Walks(lines)
    fitting = [letter for letter in walks.far if 0.8 <= walks.load(letter) / load <= 1.25]
    require(fitting and sum(walks.load(line.ends[0]) >= _LONG * load for line in lines) >= 2, "other_crossings")

    def turn_early() -> Turn:
        letter = rng.choice([letter for letter in walks.far if walks.load(letter)])
        turn = Turn(letter, walks.nodes[letter][rng.choice(walks.crossings[letter][: 3 + load // 20])], hand)
        joined, to_come = walks.after(turn)
        require(joined not in (letter, walks.far[letter]), "turn_onto_same_route")
        require(_LONG * load <= to_come <= 2 * load, "turn_ends_soon")
        return turn

    margins = (rng.randint(38, 42), rng.randint(38, 42))
    return Tangle(settings.size, lines, rng.choice(fitting), rng.retry(turn_early, 40), settings.pitch, margins)


def load_of(scene: Tangle) -> int:
    return _Walks(scene.lines).load(scene.traced)


def draw_tangle(scene: Tangle) -> Canvas:
    (left, top), pitch, side = scene.margins, scene.pitch, scene.size * scene.pitch

    def at(node: Node) -> Point:
        return left + node[0] * pitch, top + node[1] * pitch

    canvas = Canvas(side + 2 * left, side + 2 * top)
    canvas.rectangle((left, top, left + side, top + side), outline=GRID, width=2.5, radius=10)
    canvas.circle(at(scene.turn.spot), min(14, 0.62 * pitch), NAMED["orange"])
    for line in scene.lines:
        canvas.line(rounded([at(node) for node in line.bends], min(10, pitch / 3)), NAMED["blue"], 3 + (pitch > 28))
    half = _STATION / 2
    for line in scene.lines:
        for letter, node in zip(line.ends, (line.bends[0], line.bends[-1]), strict=True):
            x, y = (px + half * ((track == scene.size) - (not track)) for px, track in zip(at(node), node, strict=True))
            canvas.rectangle((x - half, y - half, x + half, y + half), INK, radius=6)
            canvas.text((x, y), letter, 18, WHITE, bold=True)
    return canvas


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
TANGLE_TEMPLATES = (FIRST_BEND, FAR_END, MEETINGS, AFTER_TURN, OPEN_FAR_END)


def ask_tangle(rng: Stream, scene: Tangle) -> list[Question]:
    """Level 2 and up."""
    walks = _Walks(scene.lines)
    letters, turn = sorted(walks.far), scene.turn
    headings = {}
    for letter in letters:
        if len(bends := corners(walks.nodes[letter])) > 2:
            (x, y), (to_x, to_y) = bends[1:3]
            headings[letter] = _TOWARD[(to_x > x) - (to_x < x), (to_y > y) - (to_y < y)]
    bent = rng.by_answer(headings, headings.__getitem__)
    ranked = sorted((line.ends for line in scene.lines), key=lambda ends: -walks.load(ends[0]))
    long = ranked[:2] + [ends for ends in ranked[2:] if walks.load(ends[0]) >= _LONG * walks.load(scene.traced)]
    met = {(a, b): len(set(walks.nodes[a[0]]) & set(walks.nodes[b[0]])) for a, b in combinations(long, 2)}
    pair = rng.by_answer(met, met.__getitem__)
    first, second = sorted(rng.choice(ends) for ends in pair)
    followed = rng.choice(rng.choice([ends for ends in long if scene.traced not in ends]))

    def far_end(letter: str) -> facts.Fact:
        return facts.label(walks.far[letter], letters)

    return [
        FIRST_BEND.ask(facts.label(headings[bent], _TOWARD.values()), letter=bent),
        FAR_END.ask(far_end(scene.traced), letter=scene.traced),
        MEETINGS.ask(facts.integer(met[pair]), first=first, second=second),
        AFTER_TURN.ask(far_end(walks.after(turn)[0]), letter=turn.letter, hand=turn.hand),
        OPEN_FAR_END.ask(far_end(followed), letter=followed),
    ]


def tangle_glances(scene: Tangle, question: Question) -> dict[str, str | float]:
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
