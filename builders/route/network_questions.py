"""The questions about a network."""

from itertools import permutations

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from ..shared.weighting import by_weighted_answer
from .links import distances, ends_alike, ends_left, least_telling_cuts, neighbours
from .network import Scene, links_of
from .questions import STATIONS

_ROUTES = "Each coloured line is one route between two lettered stations, and several routes may share a colour. "
_TRAVEL = _ROUTES + "Routes run both ways, and you can change route only at a station, never where lines cross. "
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
TEMPLATES = (STATIONS, BETWEEN, AT_STATION, FEWEST, REACHABLE, OPEN_TRACE)
# Weights for the answers from 0 up, which offset how seldom a network offers each.
_ODDS = {AT_STATION: (0, 1.5, 1, 1.2, 1.7), FEWEST: (8, 1, 1, 2, 40), REACHABLE: (0, 1, 1, 1.1, 6, 30)}
_SMALL_ODDS = {AT_STATION: (0, 1, 1.1, 1.5, 0), FEWEST: (3.2, 1.05, 1, 3.3), REACHABLE: (1, 2.1, 1.6, 0)}


def ask(rng: Stream, scene: Scene) -> list[Question]:
    letters, pairs = [station.letter for station in scene.stations], [route.ends for route in scene.routes]
    ends = {letter: neighbours(pairs, letter) for letter in letters}
    steps = {letter: distances(pairs, letter) for letter in letters}
    links, (a, b) = links_of(scene), scene.compared
    repeats, reach = len(dict(links)) < len(links), least_telling_cuts(links)
    odds = _ODDS if repeats else _SMALL_ODDS
    counted = by_weighted_answer(rng, letters, lambda letter: len(ends[letter]), odds[AT_STATION])
    # Where colours repeat, the two stations share one, and so look as if one route might join them.
    journeys = [pair for pair in permutations(letters, 2) if not repeats or ends_alike(links, *pair)]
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


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    links, given = links_of(scene), question.parameters
    # Matching colours is the intended way on the lowest rungs, where each route has its own.
    if len(dict(links)) == len(links):
        return {}
    if question.template is REACHABLE:
        return {"ends left": ends_left(links, str(given["letter"]), str(given["colour"]))}
    if question.template not in (BETWEEN, FEWEST):
        return {}
    alike = ends_alike(links, str(given["first"]), str(given["second"]))
    return {"matching colours": alike if question.template is BETWEEN else min(alike, 1)}
