"""A few lettered stations around a frame, joined by coloured routes that cross but never run together."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations, pairwise, product, starmap

from grip_datasets.generation import GRID, INK, NAMED, WHITE, Box, Canvas, Point, Stream, boxes_touch, require

from .bends import rounded
from .links import Link, cuts_of, distances, ends_alike

LETTERS = "ABCDEFG"
COLOURS = ("red", "orange", "yellow", "green", "blue", "purple", "magenta", "brown", "teal")
SIDES = ("top", "bottom", "left", "right")
PORTS, BEND_RADIUS, STATION_DEPTH = 4, 9, 32

# Routes run along numbered tracks, and no two legs share one. That keeps parallel legs and all bends apart.
TRACKS = (32, 27)  # the frame lies on track 0 and on these
Node = tuple[int, int]


@dataclass(frozen=True)
class Settings:
    # One count a rung, since the open question lists the stations and would otherwise hint at level 5.
    letters: int = 6  # how many stations
    routes: tuple[int, int] = (5, 7)  # fewest and most routes
    detours: float = 0.8  # the share of routes with two more bends than they need
    most_crossings: int = 99  # along one route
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

    def at(self, node: Point) -> Point:
        return self.margins[0] + node[0] * self.pitch, self.margins[1] + node[1] * self.pitch

    def middle_of(self, station: Station) -> Point:
        along, edge = station.first_track + (PORTS - 1) / 2, _edge(station.side)
        return self.at((edge, along) if _axis(station.side) else (along, edge))


def sample(rng: Stream, settings: Settings) -> Scene:
    letters, direct = LETTERS[: settings.letters], rng.randrange(3)

    def attempt() -> Scene:
        stations = _place_stations(rng, letters)
        ring = [station.letter for station in sorted(stations, key=_clockwise)]
        links, compared = rng.retry(lambda: _sample_links(rng, settings, ring, direct))
        routes = rng.retry(lambda: _lay_out(rng, settings, stations, ring, links), 4)
        scene = Scene(stations, routes, rng.uniform(17.5, 19.5), (rng.randint(44, 58), rng.randint(44, 58)), compared)
        require(load(scene) <= settings.most_crossings, "too_many_crossings")
        return scene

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
        if pairs.count((a, b)) == direct and (not settings.colours or ends_alike(links, a, b) == 2)
    ]
    require(compared, "other_answer")
    require(len(set(cuts_of(links).values()) - {0}) >= settings.cuts, "removal_cuts_too_little")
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


def _axis(side: str) -> int:
    """The coordinate that changes along a side."""
    return int(side in ("left", "right"))


def _edge(side: str) -> int:
    """The track that a side of the frame lies on."""
    return 0 if side in ("top", "left") else TRACKS[1 - _axis(side)]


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
    first, last = _edge(start[0]), _edge(end[0])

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


def crossings_on(scene: Scene, start: Node, end: Node) -> list[tuple[Node, str]]:
    """Where other routes cross one leg, from its start, with the colour of each."""
    (own,) = _legs((start, end))
    met = [
        ((int(max(own[0], leg[0])), int(max(own[1], leg[1]))), route.colour)
        for route in scene.routes
        for leg in _legs(route.nodes)
        if boxes_touch(own, leg)
    ]
    return sorted(met, key=lambda crossing: math.dist(start, crossing[0]))


def count_crossings(scene: Scene) -> dict[Route, int]:
    legs = [_legs(route.nodes) for route in scene.routes]
    return {
        route: sum(starmap(boxes_touch, product(own, chain(*legs))))
        for route, own in zip(scene.routes, legs, strict=True)
    }


def load(scene: Scene) -> int:
    """Crossings along the most crossed route."""
    return max(count_crossings(scene).values())


def draw(scene: Scene) -> Canvas:
    (left, top), pitch = scene.margins, scene.pitch
    right, bottom = left + round(TRACKS[0] * pitch), top + round(TRACKS[1] * pitch)
    canvas = Canvas(right + left, bottom + top)
    canvas.rectangle((left, top, right, bottom), outline=GRID, width=2.5, radius=10)
    for route in scene.routes:
        canvas.line(rounded([scene.at(node) for node in route.nodes], BEND_RADIUS), NAMED[route.colour], 5)
    for station in scene.stations:
        (x, y), length = scene.middle_of(station), (PORTS / 2 + 0.15) * pitch
        dx, dy = (STATION_DEPTH / 2, length) if _axis(station.side) else (length, STATION_DEPTH / 2)
        canvas.rectangle((x - dx, y - dy, x + dx, y + dy), INK, radius=7)
        canvas.text((x, y), station.letter, 21, WHITE, bold=True)
    return canvas


def links_of(scene: Scene) -> list[Link]:
    return [(route.colour, route.ends) for route in scene.routes]


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"stations": len(scene.stations), "routes": len(scene.routes), "colours": len(dict(links_of(scene)))}
