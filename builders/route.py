"""Lettered stations around a frame, joined by coloured routes that cross but never run together."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations, pairwise, permutations, product, starmap

from grip_datasets.generation import (
    GRID,
    INK,
    NAMED,
    OPEN,
    WHITE,
    Box,
    Canvas,
    Domain,
    Ladder,
    Question,
    Stream,
    Template,
    boxes_touch,
    facts,
    require,
)

from .shared.bends import rounded
from .shared.route_tangle import (
    TANGLE_TEMPLATES,
    Tangle,
    TangleSettings,
    ask_tangle,
    draw_tangle,
    load_of,
    sample_tangle,
    tangle_glances,
)
from .shared.weighting import by_weighted_answer

LETTERS = "ABCDEFG"
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "magenta", "brown", "teal")
SIDES = ("top", "bottom", "left", "right")
PORTS, BEND_RADIUS, STATION_DEPTH = 4, 9, 32

# Routes run along numbered tracks, and no two legs share one. That keeps parallel legs and all bends apart.
TRACKS = (32, 27)  # the frame lies on track 0 and on these
Node = tuple[int, int]
Link = tuple[str, tuple[str, str]]  # a route's colour and ends


@dataclass(frozen=True)
class Settings:
    letters: tuple[int, int] = (5, 6)
    routes: tuple[int, int] = (5, 7)
    detours: float = 0.8  # the share of routes with two more bends than they need
    colours: int = 3  # at most, shared among the routes; with 0, each has its own
    cuts: int = 1  # how many different answers a network offers level 5, so that their weights can even them out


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
    compared: tuple[str, str] = ("A", "B")  # the stations of level 2


def sample(rng: Stream, settings: Settings | TangleSettings) -> Scene | Tangle:
    if isinstance(settings, TangleSettings):
        return sample_tangle(rng, settings)
    letters, direct = LETTERS[: rng.randint(*settings.letters)], rng.randrange(3)

    def attempt() -> Scene:
        stations = _place_stations(rng, letters)
        ring = [station.letter for station in sorted(stations, key=_clockwise)]
        links, compared = rng.retry(lambda: _sample_links(rng, settings, ring, direct))
        routes = rng.retry(lambda: _lay_out(rng, settings, stations, ring, links), 4)
        return Scene(stations, routes, rng.uniform(17.5, 19.5), (rng.randint(44, 58), rng.randint(44, 58)), compared)

    return rng.retry(attempt, 20)


def _sample_links(rng: Stream, settings: Settings, ring: list[str], direct: int) -> tuple[list[Link], tuple[str, str]]:
    """The network, and two stations that `direct` routes join."""
    count = rng.randint(max(settings.routes[0], len(ring) - 1), min(settings.routes[1], len(ring) + 2))
    pairs = _sample_pairs(rng, "".join(sorted(ring)), count, connected=rng.chance(0.55))
    colours = rng.sample(COLOURS[:8], min(settings.colours, count // 2) or count)
    links: list[Link] = []
    for pair in pairs:
        low, high = sorted(map(ring.index, pair))
        crossed = {
            colour
            for colour, (a, b) in links
            if a not in pair and b not in pair and (low < ring.index(a) < high) != (low < ring.index(b) < high)
        }
        free = [colour for colour in colours if colour not in crossed]
        require(free, "same_colours_cross")
        links.append((min(free, key=[colour for colour, _ in links].count), pair))
    # The two stations always have two ends alike in colour, so that only tracing tells how many routes they share.
    compared = [
        (a, b)
        for a, b in combinations(sorted(ring), 2)
        if pairs.count((a, b)) == direct and (not settings.colours or _ends_alike(links, a, b) == 2)
    ]
    require(compared, "other_answer")
    require(len(set(_cuts(links).values()) - {0}) >= settings.cuts, "removal_cuts_too_little")
    return links, rng.choice(compared)


def _sample_pairs(rng: Stream, letters: str, count: int, connected: bool) -> list[tuple[str, str]]:
    apart = [] if connected else rng.sample(letters, 2)
    possible = [(a, b) for a, b in combinations(letters, 2) if (a in apart) == (b in apart)]
    pairs = rng.sample(possible * 2, min(count, 2 * len(possible)))
    degrees = Counter(letter for pair in pairs for letter in pair)
    require(len(degrees) == len(letters) and max(degrees.values()) <= PORTS, "station_unused_or_full")
    require({2, 3} & set(degrees.values()), "no_station_to_trace")
    require(not connected or len(distances(pairs, letters[0])) == len(letters), "other_answer")
    return pairs


def _ends_alike(links: Sequence[Link], a: str, b: str) -> int:
    """How many routes would join two stations if matching colours were proof."""
    at_a, at_b = ([colour for colour, ends in links if letter in ends] for letter in (a, b))
    return sum(min(at_a.count(colour), at_b.count(colour)) for colour in set(at_a))


def _reaches(links: Sequence[Link], without: str = "") -> dict[str, int]:
    """How many other stations each one can reach."""
    groups = {end: end for _, ends in links for end in ends}
    for colour, (a, b) in links:
        if colour != without and b not in groups[a]:
            joined = groups[a] + groups[b]
            groups.update(dict.fromkeys(joined, joined))
    return {letter: len(group) - 1 for letter, group in groups.items()}


def _cuts(links: Sequence[Link]) -> dict[tuple[str, str], int]:
    """For each station and colour whose removal cuts it off from another, the stations that it can still reach."""
    whole = _reaches(links)
    return {
        (letter, colour): left
        for colour in dict(links)
        for letter, left in _reaches(links, colour).items()
        if left < whole[letter]
    }


def _ends_left(links: Sequence[Link], letter: str, removed: str) -> int:
    return sum(letter in ends and colour != removed for colour, ends in links)


def _least_telling_cuts(links: Sequence[Link]) -> dict[tuple[str, str], int]:
    """For each answer, the cuts where counting the station's ends misleads most: many ends for 1, and few for more."""
    cuts = _cuts(links)
    hint = {cut: _ends_left(links, *cut) * (-1 if left == 1 else 1) for cut, left in cuts.items()}
    least = {left: min(hint[cut] for cut in cuts if cuts[cut] == left) for left in set(cuts.values())}
    return {cut: left for cut, left in cuts.items() if hint[cut] == least[left]}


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


def _clockwise(station: Station) -> tuple[int, int]:
    quarter = ("top", "right", "bottom", "left").index(station.side)
    return quarter, station.first_track * (1 if quarter < 2 else -1)


def _place_stations(rng: Stream, letters: str) -> tuple[Station, ...]:
    sides = rng.shuffled([*SIDES, *rng.sample(SIDES, len(letters) - len(SIDES))])
    stations = {}
    for axis in (0, 1):
        placed = [(letter, side) for letter, side in zip(letters, sides, strict=True) if _axis(side) == axis]
        cuts = sorted(rng.randint(0, TRACKS[axis] - 4 - (PORTS + 1) * len(placed)) for _ in placed)
        for rank, ((letter, side), cut) in enumerate(zip(rng.shuffled(placed), cuts, strict=True)):
            stations[letter] = Station(letter, side, 3 + cut + rank * (PORTS + 1))
    return tuple(stations[letter] for letter in letters)


def _choose_ports(rng: Stream, station: Station, ring: list[str], links: list[Link]) -> dict[int, int]:
    """A track for each link at a station, in an order that lets links of one colour nest without crossing."""
    here, own = ring.index(station.letter), [place for place, link in enumerate(links) if station.letter in link[1]]
    tracks = dict(zip(own, rng.sample(range(station.first_track, station.first_track + PORTS), len(own)), strict=True))

    def nesting(place: int) -> tuple[int, int]:
        there = sum(map(ring.index, links[place][1])) - here
        return (here - there) % len(ring), place if here < there else -place

    ports: dict[int, int] = {}
    nested, backwards = sorted(own, key=nesting), _clockwise(station)[0] > 1
    for colour in {links[place][0] for place in own}:
        alike = [place for place in nested if links[place][0] == colour]
        ports.update(zip(alike, sorted(map(tracks.__getitem__, alike), reverse=backwards), strict=True))
    return ports


def _lay_out(
    rng: Stream, settings: Settings, stations: Sequence[Station], ring: list[str], links: list[Link]
) -> tuple[Route, ...]:
    ports = {
        (station.letter, place): (station.side, track)
        for station in stations
        for place, track in _choose_ports(rng, station, ring, links).items()
    }
    used = {(_axis(side), track) for side, track in ports.values()}
    free = [[t for t in range(3, TRACKS[axis] - 2) if (axis, t) not in used] for axis in (0, 1)]
    routes: list[Route] = []
    for place, (colour, (a, b)) in enumerate(links):
        alike = [leg for route in routes if route.colour == colour for leg in _legs(route.nodes)]
        nodes = _join(rng, ports[a, place], ports[b, place], free, settings.detours, alike)
        routes.append(Route(colour, (a, b), nodes))
    return tuple(routes)


def _join(
    rng: Stream, start: tuple[str, int], end: tuple[str, int], free: list[list[int]], detours: float, avoid: list[Box]
) -> tuple[Node, ...]:
    """A path between two ports, each a side and a track. The tracks that it takes are removed from `free`."""
    first_axis, parallel = _axis(start[0]), _axis(start[0]) == _axis(end[0])
    first, last = (0 if side in ("top", "left") else TRACKS[1 - _axis(side)] for side, _ in (start, end))

    def attempt() -> tuple[Node, ...]:
        axes = [1 - first_axis, first_axis, 1 - first_axis][: parallel + 2 * rng.chance(detours)]
        across, down = axes.count(0), axes.count(1)
        require(len(free[0]) >= across and len(free[1]) >= down, "no_track_left")
        spare = rng.sample(free[0], across), rng.sample(free[1], down)
        middle = [spare[axis].pop() for axis in axes]
        tracks = [first, start[1], *middle, end[1], last]
        nodes = tuple([(a, b) if step % 2 else (b, a) for step, (a, b) in enumerate(pairwise(tracks), first_axis)])
        require(min(map(math.dist, nodes, nodes[1:])) >= 2, "short_leg")
        legs = _legs(nodes)
        require(not any(starmap(boxes_touch, combinations(legs, 2))), "route_crosses_itself")
        require(not any(starmap(boxes_touch, product(legs, avoid))), "same_colours_cross")
        for axis, track in zip(axes, middle, strict=True):
            free[axis].remove(track)
        return nodes

    return rng.retry(attempt, 12)


def _legs(nodes: Sequence[Node]) -> list[Box]:
    # A leg is level or upright, so its lesser node is its top left.
    return [a + b if a < b else b + a for a, b in pairwise(nodes)]


def _load(scene: Scene | Tangle) -> int:
    """Crossings along the most crossed route, or in a tangle along the one that level 3 follows."""
    if isinstance(scene, Tangle):
        return load_of(scene)
    legs = [_legs(route.nodes) for route in scene.routes]
    return max(sum(starmap(boxes_touch, product(own, chain(*legs)))) for own in legs)


def draw(scene: Scene | Tangle) -> Canvas:
    if isinstance(scene, Tangle):
        return draw_tangle(scene)
    (left, top), pitch = scene.margins, scene.pitch
    right, bottom = left + round(TRACKS[0] * pitch), top + round(TRACKS[1] * pitch)
    canvas = Canvas(right + left, bottom + top)
    canvas.rectangle((left, top, right, bottom), outline=GRID, width=2.5, radius=10)
    for route in scene.routes:
        bends = [(left + x * pitch, top + y * pitch) for x, y in route.nodes]
        canvas.line(rounded(bends, BEND_RADIUS), NAMED[route.colour], 5)
    for station in scene.stations:
        along, length = (station.first_track + (PORTS - 1) / 2) * pitch, (PORTS / 2 + 0.15) * pitch
        x = {"left": left, "right": right}.get(station.side, left + along)
        y = {"top": top, "bottom": bottom}.get(station.side, top + along)
        dx, dy = (STATION_DEPTH / 2, length) if _axis(station.side) else (length, STATION_DEPTH / 2)
        canvas.rectangle((x - dx, y - dy, x + dx, y + dy), INK, radius=7)
        canvas.text((x, y), station.letter, 21, WHITE, bold=True)
    return canvas


_ROUTES = "Each coloured line is one route between two lettered stations, and several routes may share a colour. "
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
    "reachable_without_colour",
    5,
    _TRAVEL + "Suppose every {colour} route is removed. How many other stations can then be reached from {letter}, "
    "using any number of routes?",
)
OPEN_TRACE = Template(
    "open_far_ends",
    OPEN,
    "Find station {letter} on the {side} side of the frame: follow each coloured route that leaves it through every "
    "bend and crossing to its other end, given that routes which cross differ in colour, note which stations none of "
    "them reaches, and conclude with the letters at the far ends of those routes. Justify the letters by describing "
    "the colour and course of each route that you followed, and give your confidence from 0 to 1.",
)
# Weights for the answers from 0 up, which offset how seldom a network offers each.
_ODDS = {AT_STATION: (0, 1.5, 1, 1.2, 1.7), FEWEST: (8, 1, 1, 2, 40), REACHABLE: (0, 1, 1, 1.1, 6, 30)}
_SMALL_ODDS = {AT_STATION: (0, 1, 1.1, 1.5, 0), FEWEST: (3.2, 1.05, 1, 3.3), REACHABLE: (1, 2.1, 1.6, 0)}


def _links(scene: Scene) -> list[Link]:
    return [(route.colour, route.ends) for route in scene.routes]


def ask(rng: Stream, scene: Scene | Tangle) -> list[Question]:
    if isinstance(scene, Tangle):
        return [STATIONS.ask(facts.integer(2 * len(scene.lines))), *ask_tangle(rng, scene)]
    letters, pairs = [station.letter for station in scene.stations], [route.ends for route in scene.routes]
    ends = {letter: _far_ends(pairs, letter) for letter in letters}
    steps = {letter: distances(pairs, letter) for letter in letters}
    links, (a, b) = _links(scene), scene.compared
    repeats, reach = len(dict(links)) < len(links), _least_telling_cuts(links)
    odds = _ODDS if repeats else _SMALL_ODDS
    counted = by_weighted_answer(rng, letters, lambda letter: len(ends[letter]), odds[AT_STATION])
    # Where colours repeat, the two stations share one, and so look as if one route might join them.
    journeys = [pair for pair in permutations(letters, 2) if not repeats or _ends_alike(links, *pair)]
    start, goal = by_weighted_answer(rng, journeys, lambda pair: steps[pair[0]].get(pair[1], 0), odds[FEWEST])
    origin, colour = by_weighted_answer(rng, reach, reach.__getitem__, odds[REACHABLE])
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


def glances(scene: Scene | Tangle, question: Question) -> dict[str, str | float]:
    if isinstance(scene, Tangle):
        return tangle_glances(scene, question)
    links, given = _links(scene), question.parameters
    # Matching colours is the intended way on the lowest rungs, where each route has its own.
    if len(dict(links)) == len(links):
        return {}
    if question.template is REACHABLE:
        return {"ends left": _ends_left(links, str(given["letter"]), str(given["colour"]))}
    if question.template not in (BETWEEN, FEWEST):
        return {}
    alike = _ends_alike(links, str(given["first"]), str(given["second"]))
    return {"matching colours": alike if question.template is BETWEEN else min(alike, 1)}


def conditions(scene: Scene | Tangle) -> dict[str, str | float]:
    if isinstance(scene, Tangle):
        return {"stations": 2 * len(scene.lines), "routes": len(scene.lines), "colours": 1}
    return {"stations": len(scene.stations), "routes": len(scene.routes), "colours": len(dict(_links(scene)))}


DOMAIN = Domain(
    family="paths_and_graphs",
    standard=Settings(),
    hard=Settings(letters=(5, 7), routes=(7, 9), detours=0.9, cuts=2),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(STATIONS, BETWEEN, AT_STATION, FEWEST, REACHABLE, OPEN_TRACE, *TANGLE_TEMPLATES),
    conditions=conditions,
    glances=glances,
    ladder=Ladder(
        unit="crossings",
        load=_load,
        below=(Settings((4, 5), (4, 4), 0, 0), Settings((4, 6), (4, 5), 0, 0)),
        above=(
            TangleSettings(11, 48, (4, 7), 12),
            TangleSettings(15, 40, (5, 8), 24),
            TangleSettings(22, 32, (6, 9), 48),
            TangleSettings(31, 26, (7, 10), 95),
            TangleSettings(45, 21, (8, 11), 190),
            TangleSettings(63, 16, (9, 12), 380),
        ),
    ),
    version=2,
    retired=("reachable_without_route",),
)
