"""One route at each station, all of one colour, woven through a lattice."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from grip_datasets.generation import GRID, INK, NAMED, WHITE, Canvas, Point, Stream, require

from .bends import rounded
from .weaving import Node, corners, nodes_along, rim, weave

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_DISORDER = 0.15
_STATION = 30  # px a side
LONG = 0.75  # of the load: every route that a question follows has this many crossings or more


@dataclass(frozen=True)
class Settings:
    size: int  # tracks along a side of the frame
    pitch: int  # px between tracks
    routes: tuple[int, int]  # fewest and most routes
    crossings: int  # along the route of level 3


class Line(NamedTuple):
    ends: tuple[str, str]
    bends: tuple[Node, ...]


class Turn(NamedTuple):
    letter: str
    spot: Node
    hand: str


@dataclass(frozen=True)
class Scene:
    size: int
    lines: tuple[Line, ...]
    traced: str  # the station that level 3 starts from
    turn: Turn
    pitch: int = 40
    margins: tuple[int, int] = (40, 40)

    def at(self, node: Point) -> Point:
        return self.margins[0] + node[0] * self.pitch, self.margins[1] + node[1] * self.pitch

    def station_at(self, node: Node) -> Point:
        """It stands outside the frame, at the end of its route."""
        x, y = (
            px + _STATION / 2 * ((track == self.size) - (not track))
            for px, track in zip(self.at(node), node, strict=True)
        )
        return x, y


class Walks:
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


def sample(rng: Stream, settings: Settings) -> Scene:
    count, hand = rng.randint(*settings.routes), rng.choice(("left", "right"))
    return rng.retry(lambda: _sample(rng, settings, count, hand))


def _sample(rng: Stream, settings: Settings, count: int, hand: str) -> Scene:
    # Stations stand evenly round the frame, give or take, and never touch.
    places, load = rim(settings.size), settings.crossings
    share, first = len(places) / (2 * count), rng.randrange(len(places))
    play = max(0, share - (_STATION + 8) / settings.pitch - 1)
    ends = [places[int(first + place * share + rng.uniform(0, play)) % len(places)] for place in range(2 * count)]
    letters = dict(zip(ends, rng.shuffled(_LETTERS[: 2 * count]), strict=True))
    woven = weave(rng, settings.size, set(ends), _DISORDER)
    lines = tuple(Line((letters[line[0]], letters[line[-1]]), corners(line)) for line in woven)
    walks = Walks(lines)
    fitting = [letter for letter in walks.far if 0.8 <= walks.load(letter) / load <= 1.25]
    require(fitting and sum(walks.load(line.ends[0]) >= LONG * load for line in lines) >= 2, "other_crossings")

    def turn_early() -> Turn:
        letter = rng.choice([letter for letter in walks.far if walks.load(letter)])
        turn = Turn(letter, walks.nodes[letter][rng.choice(walks.crossings[letter][: 3 + load // 20])], hand)
        joined, to_come = walks.after(turn)
        require(joined not in (letter, walks.far[letter]), "turn_onto_same_route")
        require(LONG * load <= to_come <= 2 * load, "turn_ends_soon")
        return turn

    margins = (rng.randint(38, 42), rng.randint(38, 42))
    return Scene(settings.size, lines, rng.choice(fitting), rng.retry(turn_early, 40), settings.pitch, margins)


def load(scene: Scene) -> int:
    """Crossings along the route that level 3 follows."""
    return Walks(scene.lines).load(scene.traced)


def draw(scene: Scene) -> Canvas:
    (left, top), pitch, side = scene.margins, scene.pitch, scene.size * scene.pitch
    canvas = Canvas(side + 2 * left, side + 2 * top)
    canvas.rectangle((left, top, left + side, top + side), outline=GRID, width=2.5, radius=10)
    canvas.circle(scene.at(scene.turn.spot), min(14, 0.62 * pitch), NAMED["orange"])
    for line in scene.lines:
        canvas.line(
            rounded([scene.at(node) for node in line.bends], min(10, pitch / 3)), NAMED["blue"], 3 + (pitch > 28)
        )
    half = _STATION / 2
    for line in scene.lines:
        for letter, node in zip(line.ends, (line.bends[0], line.bends[-1]), strict=True):
            x, y = scene.station_at(node)
            canvas.rectangle((x - half, y - half, x + half, y + half), INK, radius=6)
            canvas.text((x, y), letter, 18, WHITE, bold=True)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"stations": 2 * len(scene.lines), "routes": len(scene.lines), "colours": 1}
