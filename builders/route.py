"""Lettered stations around a frame, joined by coloured routes that cross but never run together."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, permutations, product

from grip_datasets.drawing.canvas import Canvas, Point
from grip_datasets.drawing.palette import GRID, INK, NAMED, WHITE
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

LETTERS = "ABCDEFG"
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "magenta", "brown", "teal")
SIDES = ("top", "bottom", "left", "right")
PORTS, BEND_RADIUS, STATION_DEPTH = 4, 9, 32

# Routes run along numbered tracks, and no two legs share one. That keeps parallel legs and all bends apart.
TRACKS = (32, 27)  # the frame lies on track 0 and on these
Node = tuple[int, int]


@dataclass(frozen=True)
class Settings:
    letters: tuple[int, int] = (4, 6)
    routes: tuple[int, int] = (4, 8)
    detours: float = 0.4  # the share of routes with two more bends than they need


@dataclass(frozen=True)
class Station:
    letter: str
    side: str
    first_track: int


@dataclass(frozen=True)
class Route:
    colour: str
    ends: tuple[str, str]
    nodes: tuple[Node, ...]


@dataclass(frozen=True)
class Scene:
    stations: tuple[Station, ...]
    routes: tuple[Route, ...]
    pitch: float = 18
    margins: tuple[int, int] = (50, 50)


def sample(rng: Stream, settings: Settings) -> Scene:
    letters = LETTERS[: rng.randint(*settings.letters)]
    count = rng.randint(max(settings.routes[0], len(letters) - 1), min(settings.routes[1], len(letters) + 2))
    connected = rng.chance(0.65)
    pairs = rng.retry(lambda: _sample_pairs(rng, letters, count, connected), 60)
    stations, routes = rng.retry(lambda: _lay_out(rng, settings, letters, pairs))
    return Scene(stations, routes, rng.uniform(17.5, 19.5), (rng.randint(44, 58), rng.randint(44, 58)))


def _sample_pairs(rng: Stream, letters: str, count: int, connected: bool) -> list[tuple[str, str]]:
    apart = [] if connected else rng.sample(letters, 2)
    possible = [(a, b) for a, b in combinations(letters, 2) if (a in apart) == (b in apart)]
    pairs = rng.sample(possible * 2, min(count, 2 * len(possible)))
    degrees = Counter(letter for pair in pairs for letter in pair)
    require(len(degrees) == len(letters) and max(degrees.values()) <= PORTS, "station_unused_or_full")
    require({2, 3} & set(degrees.values()), "no_station_to_trace")
    require(not connected or len(distances(pairs, letters[0])) == len(letters), "other_answer")
    return pairs


def distances(pairs: Sequence[tuple[str, str]], start: str) -> dict[str, int]:
    """The fewest routes to each letter that can be reached."""
    found, queue = {start: 0}, [start]
    for here in queue:
        for there in _far_ends(pairs, here):
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


def _far_ends(pairs: Sequence[tuple[str, str]], letter: str) -> list[str]:
    return [b if a == letter else a for a, b in pairs if letter in (a, b)]


def _axis(side: str) -> int:
    """The coordinate that changes along a side."""
    return int(side in ("left", "right"))


def _lay_out(
    rng: Stream, settings: Settings, letters: str, pairs: list[tuple[str, str]]
) -> tuple[tuple[Station, ...], tuple[Route, ...]]:
    sides = rng.shuffled([*SIDES, *rng.sample(SIDES, len(letters) - len(SIDES))])
    stations = {}
    for axis in (0, 1):
        placed = [(letter, side) for letter, side in zip(letters, sides, strict=True) if _axis(side) == axis]
        cuts = sorted(rng.randint(0, TRACKS[axis] - 4 - (PORTS + 1) * len(placed)) for _ in placed)
        for rank, ((letter, side), cut) in enumerate(zip(rng.shuffled(placed), cuts, strict=True)):
            stations[letter] = Station(letter, side, 3 + cut + rank * (PORTS + 1))
    ports = {
        letter: rng.sample(range(station.first_track, station.first_track + PORTS), len(_far_ends(pairs, letter)))
        for letter, station in stations.items()
    }
    used = {(_axis(stations[letter].side), track) for letter, tracks in ports.items() for track in tracks}
    free = [rng.shuffled(t for t in range(3, TRACKS[axis] - 2) if (axis, t) not in used) for axis in (0, 1)]
    routes = []
    for colour, (a, b) in zip(rng.shuffled(COLOURS[: max(8, len(pairs))]), pairs, strict=False):
        start, end = (stations[a].side, ports[a].pop()), (stations[b].side, ports[b].pop())
        routes.append(Route(colour, (a, b), _join(rng, start, end, free, rng.chance(settings.detours))))
    return tuple(stations[letter] for letter in letters), tuple(routes)


def _join(
    rng: Stream, start: tuple[str, int], end: tuple[str, int], free: list[list[int]], detour: bool
) -> tuple[Node, ...]:
    """A path between two ports, each a side and a track. The tracks that it takes are removed from `free`."""
    first_axis = _axis(start[0])
    between = (first_axis == _axis(end[0])) + 2 * detour
    axes = [(first_axis + step) % 2 for step in range(1, between + 1)]
    require(all(len(free[axis]) >= axes.count(axis) for axis in axes), "no_track_left")

    def edge(side: str) -> int:
        return 0 if side in ("top", "left") else TRACKS[1 - _axis(side)]

    def attempt() -> tuple[Node, ...]:
        spare = [rng.sample(free[axis], axes.count(axis)) for axis in (0, 1)]
        middle = [spare[axis].pop() for axis in axes]
        tracks = [edge(start[0]), start[1], *middle, end[1], edge(end[0])]
        nodes = tuple((a, b) if (step + first_axis) % 2 else (b, a) for step, (a, b) in enumerate(pairwise(tracks)))
        legs = list(pairwise(nodes))
        require(all(math.dist(*leg) >= 2 for leg in legs), "short_leg")
        require(not any(_cross(a, b) for a, b in combinations(legs, 2)), "route_crosses_itself")
        for axis, track in zip(axes, middle, strict=True):
            free[axis].remove(track)
        return nodes

    return rng.retry(attempt, 12)


def _cross(first: tuple[Node, Node], second: tuple[Node, Node]) -> bool:
    (x1, x2), (y1, y2) = map(sorted, zip(*first, strict=True))
    (x3, x4), (y3, y4) = map(sorted, zip(*second, strict=True))
    return x1 < x4 and x3 < x2 and y1 < y4 and y3 < y2


def draw(scene: Scene) -> Canvas:
    (left, top), pitch = scene.margins, scene.pitch
    right, bottom = left + round(TRACKS[0] * pitch), top + round(TRACKS[1] * pitch)
    canvas = Canvas(right + left, bottom + top)
    canvas.rectangle((left, top, right, bottom), outline=GRID, width=2.5, radius=10)
    for route in scene.routes:
        canvas.line(_rounded([(left + x * pitch, top + y * pitch) for x, y in route.nodes]), NAMED[route.colour], 5)
    for station in scene.stations:
        along, length = (station.first_track + (PORTS - 1) / 2) * pitch, (PORTS / 2 + 0.15) * pitch
        x = {"left": left, "right": right}.get(station.side, left + along)
        y = {"top": top, "bottom": bottom}.get(station.side, top + along)
        dx, dy = (STATION_DEPTH / 2, length) if _axis(station.side) else (length, STATION_DEPTH / 2)
        canvas.rectangle((x - dx, y - dy, x + dx, y + dy), INK, radius=7)
        canvas.text((x, y), station.letter, 21, WHITE, bold=True)
    return canvas


def _rounded(corners: list[Point]) -> list[Point]:
    points = [complex(*corner) for corner in corners]
    path = points[:1]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        back, on = ((other - corner) / abs(other - corner) * BEND_RADIUS for other in (before, after))
        turns = (math.pi / 2 * step / 5 for step in range(6))
        path += [corner + back * (1 - math.sin(turn)) + on * (1 - math.cos(turn)) for turn in turns]
    return [(point.real, point.imag) for point in [*path, points[-1]]]


_ROUTES = "Each coloured line is one route between two lettered stations. "
_TRAVEL = _ROUTES + "Routes run both ways, and you can change route only at a station, never where lines cross. "
STATIONS = Template("station_count", 1, "How many lettered stations are around the frame?")
BETWEEN = Template("routes_between", 2, _ROUTES + "How many routes run directly between {first} and {second}?")
AT_STATION = Template("routes_at_station", 3, _ROUTES + "How many routes have an end at {letter}?")
FEWEST = Template(
    "fewest_routes",
    4,
    _TRAVEL + "What is the fewest routes needed to travel from {first} to {second}? Answer 0 if it cannot be done.",
)
REACHABLE = Template(
    "reachable_without_route",
    5,
    _TRAVEL + "Suppose the {colour} route is removed. How many other stations can then be reached from {letter}, using "
    "any number of routes?",
)
OPEN_TRACE = Template(
    "open_far_ends",
    OPEN,
    "Find station {letter} on the {side} side of the frame: follow each coloured route that leaves it through every "
    "bend and crossing to its other end, note which stations none of them reaches, and conclude with the letters at "
    "the far ends of those routes. Justify the letters by describing the colour and course of each route that you "
    "followed, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    letters, pairs = [station.letter for station in scene.stations], [route.ends for route in scene.routes]
    ends = {letter: _far_ends(pairs, letter) for letter in letters}
    steps = {letter: distances(pairs, letter) for letter in letters}
    a, b = rng.by_answer(combinations(letters, 2), lambda pair: ends[pair[0]].count(pair[1]))
    counted = rng.by_answer(letters, lambda letter: len(ends[letter]))
    start, goal = rng.by_answer(permutations(letters, 2), lambda pair: steps[pair[0]].get(pair[1], 0))
    reach = {
        (letter, route.colour): len(distances([r.ends for r in scene.routes if r is not route], letter)) - 1
        for letter, route in product(letters, scene.routes)
    }
    # Where it can, the removal mostly cuts something off, so that overlooking it gives a wrong answer.
    cutting = [(letter, colour) for (letter, colour), left in reach.items() if left < len(steps[letter]) - 1]
    origin, colour = rng.by_answer(cutting if cutting and rng.chance() else list(reach), reach.__getitem__)
    traced = rng.choice([station for station in scene.stations if len(ends[station.letter]) in (2, 3)])
    far_ends = facts.subset(ends[traced.letter], letters)
    return [
        STATIONS.ask(facts.integer(len(letters))),
        BETWEEN.ask(facts.integer(ends[a].count(b)), first=a, second=b),
        AT_STATION.ask(facts.integer(len(ends[counted])), letter=counted),
        FEWEST.ask(facts.integer(steps[start].get(goal, 0)), first=start, second=goal),
        REACHABLE.ask(facts.integer(reach[origin, colour]), colour=colour, letter=origin),
        OPEN_TRACE.ask(far_ends, letter=traced.letter, side=traced.side),
    ]


DOMAIN = Domain(
    family="paths_and_graphs",
    standard=Settings(),
    hard=Settings(letters=(5, 7), routes=(7, 9), detours=0.85),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(STATIONS, BETWEEN, AT_STATION, FEWEST, REACHABLE, OPEN_TRACE),
    conditions=lambda scene: {"stations": len(scene.stations), "routes": len(scene.routes)},
)
