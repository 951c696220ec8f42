"""The questions about a network."""

from itertools import permutations

from grip_datasets.generation import (
    OPEN,
    Question,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
)

from ..shared.weighting import by_weighted_answer
from .links import distances, ends_alike, ends_left, least_telling_cuts, neighbours
from .network import Scene, count_crossings, links_of
from .network_solutions import far_end, on_end, on_station, routes_at, spread, trace, walk_crossings

_ROUTES = "Each coloured line is one route between two lettered stations, and several routes may share a colour. "
_TRAVEL = _ROUTES + "Routes run both ways, and you can change route only at a station, never where lines cross. "
BETWEEN = Template("routes_between", 2, _ROUTES + "How many routes run directly between {first} and {second}?")
AT_STATION = Template("routes_at_station", 1, _ROUTES + "How many routes have an end at {letter}?")
CROSSED = Template(
    "crossings_on_route",
    3,
    _ROUTES + "Follow the {colour} route from station {letter} to its other end. How many times does it cross another "
    "route on the way?",
)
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
TEMPLATES = (AT_STATION, BETWEEN, CROSSED, FEWEST, REACHABLE, OPEN_TRACE)
# Weights for the answers from 0 up, which offset how seldom a network offers each.
_ODDS_BY_STATIONS: dict[int, dict[Template, tuple[float, ...]]] = {
    5: {AT_STATION: (0, 1, 1.1, 1.4, 25), FEWEST: (6.2, 1, 1, 1.4, 23), REACHABLE: (1, 1.8, 6.3, 1.7)},
    6: {AT_STATION: (0, 1, 1, 1.4, 6.3), FEWEST: (23, 1, 1, 1.7, 16), REACHABLE: (0, 1, 1.2, 1.8, 1.7)},
    7: {AT_STATION: (0, 1, 1, 1.1, 2.2), FEWEST: (15, 1, 1, 1.3, 6, 22), REACHABLE: (0, 1, 1.2, 1.3)},
}
_CROSSING_ODDS = (1, 1, 1.2, 2, 3)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    letters, pairs = [station.letter for station in scene.stations], [route.ends for route in scene.routes]
    ends = {letter: neighbours(pairs, letter) for letter in letters}
    steps = {letter: distances(pairs, letter) for letter in letters}
    links, (a, b) = links_of(scene), scene.compared
    repeats, reach = len(dict(links)) < len(links), least_telling_cuts(links)
    odds = _ODDS_BY_STATIONS[min(max(len(letters), 5), 7)]
    # Where colours repeat, the two stations share one, and so look as if one route might join them.
    journeys = [pair for pair in permutations(letters, 2) if not repeats or ends_alike(links, *pair)]
    start, goal = by_weighted_answer(rng, journeys, lambda pair: steps[pair[0]].get(pair[1], 0), odds[FEWEST])
    origin, colour = by_weighted_answer(rng, reach, reach.__getitem__, odds[REACHABLE])
    traced = rng.choice([station for station in scene.stations if len(ends[station.letter]) in (2, 3)])
    others = [letter for letter in letters if letter != traced.letter]
    busy = by_weighted_answer(rng, others, lambda letter: len(ends[letter]), odds[AT_STATION])
    return [
        _ask_ends(scene, busy),
        _ask_between(scene, a, b),
        _ask_crossings(rng, scene),
        _ask_fewest(scene, start, goal),
        _ask_reachable(scene, origin, colour),
        _ask_far_ends(scene, traced.letter, traced.side),
    ]


def _ask_ends(scene: Scene, letter: str) -> Question:
    routes = routes_at(scene, letter)
    text = f"Station {letter} has the {'end' if len(routes) == 1 else 'ends'} of {counted(len(routes), 'route')}"
    spots = [spot for route in routes for spot in on_end(scene, route, letter)]
    step = Step(f"{text}: {listed(route.colour for route in routes)}.", spots)
    return AT_STATION.ask(facts.integer(len(routes)), [step], letter=letter)


def _ask_between(scene: Scene, first: str, second: str) -> Question:
    routes = routes_at(scene, first)
    direct = sum(second in route.ends for route in routes)
    found = Step(f"So {first} is joined directly to {second} by {counted(direct, 'route')}.", on_station(scene, second))
    steps = [*(trace(scene, route, first) for route in routes), found]
    return BETWEEN.ask(facts.integer(direct), steps, first=first, second=second)


def _ask_crossings(rng: Stream, scene: Scene) -> Question:
    crossings = count_crossings(scene)
    named = [
        (route, letter)
        for route in scene.routes
        for letter in route.ends
        if sum(other.colour == route.colour for other in routes_at(scene, letter)) == 1
    ]
    route, letter = by_weighted_answer(rng, named, lambda start: crossings[start[0]], _CROSSING_ODDS)
    total, steps = walk_crossings(scene, route, letter)
    return CROSSED.ask(facts.integer(total), steps, colour=route.colour, letter=letter)


def _ask_fewest(scene: Scene, start: str, goal: str) -> Question:
    found, steps = spread(scene, scene.routes, start, goal)
    fewest = found.get(goal, 0)
    outcome = f"takes {counted(fewest, 'route')} at the fewest" if fewest else "cannot be made, and the answer is 0"
    steps.append(Step(f"So the journey from {start} to {goal} {outcome}.", on_station(scene, start, goal)))
    return FEWEST.ask(facts.integer(fewest), steps, first=start, second=goal)


def _ask_reachable(scene: Scene, letter: str, colour: str) -> Question:
    found, steps = spread(scene, (route for route in scene.routes if route.colour != colour), letter)
    others = sorted(found.keys() - {letter})
    begin = Step(f"Start at {letter}, and leave out every {colour} route.", on_station(scene, letter))
    reached = Step(
        f"So {letter} reaches {counted(len(others), 'other station')}{f': {listed(others)}' * bool(others)}."
    )
    return REACHABLE.ask(facts.integer(len(others)), [begin, *steps, reached], colour=colour, letter=letter)


def _ask_far_ends(scene: Scene, letter: str, side: str) -> Question:
    routes, letters = routes_at(scene, letter), [station.letter for station in scene.stations]
    ends = sorted({far_end(route, letter) for route in routes})
    missed = [other for other in letters if other not in (letter, *ends)]
    none_at = f", and none at {listed(missed, 'or')}" if missed else ""
    found = f"So its routes end at {listed(ends)}{none_at}."
    steps = [*(trace(scene, route, letter) for route in routes), Step(found, on_station(scene, *ends))]
    return OPEN_TRACE.ask(facts.subset(ends, letters), steps, letter=letter, side=side)


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    links, given = links_of(scene), question.parameters
    if question.template is CROSSED:  # all that the ends tell without tracing
        of_colour = sum(colour == given["colour"] for colour, _ in links)
        return {"ends at the station": len(routes_at(scene, str(given["letter"]))), "routes of its colour": of_colour}
    # Matching colours is the intended way on the lowest rungs, where each route has its own.
    if len(dict(links)) == len(links):
        return {}
    if question.template is REACHABLE:
        return {"ends left": ends_left(links, str(given["letter"]), str(given["colour"]))}
    if question.template not in (BETWEEN, FEWEST):
        return {}
    alike = ends_alike(links, str(given["first"]), str(given["second"]))
    return {"matching colours": alike if question.template is BETWEEN else min(alike, 1)}
