"""Traces a network's routes in words, and reasons over what they join."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from grip_datasets.generation import (
    NAMED,
    Spot,
    Step,
    counted,
    listed,
    on,
)

from .bends import heading
from .links import distances, neighbours
from .network import Node, Route, Scene, crossings_on


def on_station(scene: Scene, *letters: str) -> list[Spot]:
    return [spot for s in scene.stations if s.letter in letters for spot in on(s.letter, scene.middle_of(s))]


def routes_at(scene: Scene, letter: str) -> list[Route]:
    return [route for route in scene.routes if letter in route.ends]


def far_end(route: Route, letter: str) -> str:
    return route.ends[route.ends[0] == letter]


def _nodes_from(route: Route, letter: str) -> Sequence[Node]:
    return route.nodes if route.ends[0] == letter else route.nodes[::-1]


def on_end(scene: Scene, route: Route, letter: str) -> list[Spot]:
    """Just outside the station, where nothing crosses."""
    (x, y), (to_x, to_y), *_ = _nodes_from(route, letter)
    share = 1.6 / (abs(to_x - x) + abs(to_y - y))
    return on(NAMED[route.colour], scene.at((x + share * (to_x - x), y + share * (to_y - y))))


def _a(colour: str) -> str:
    return f"{'an' if colour[0] in 'aeiou' else 'a'} {colour}"


def trace(scene: Scene, route: Route, letter: str) -> Step:
    course, end = listed(heading(*leg) for leg in pairwise(_nodes_from(route, letter))), far_end(route, letter)
    text = f"From {letter}, {_a(route.colour)} route runs {course}, and ends at {end}."
    return Step(text, on_end(scene, route, letter) + on_end(scene, route, end))


def walk_crossings(scene: Scene, route: Route, letter: str) -> tuple[int, list[Step]]:
    steps, total = [Step(f"Start on the {route.colour} route at {letter}.", on_end(scene, route, letter))], 0
    for start, end in pairwise(_nodes_from(route, letter)):
        met = crossings_on(scene, start, end)
        total += len(met)
        # Either route may be on top, so each spot lies on this one, just past the crossing.
        dx, dy = (0.35 * ((b > a) - (b < a)) for a, b in zip(start, end, strict=True))
        spots = on(NAMED[route.colour], *(scene.at((x + dx, y + dy)) for (x, y), _ in met))
        crossed = listed(colour for _, colour in met) if met else "nothing"
        steps.append(Step(f"It {'then ' * (len(steps) > 1)}runs {heading(start, end)}, crossing {crossed}.", spots))
    end_at = far_end(route, letter)
    return total, [*steps, Step(f"It ends at {end_at}, after {counted(total, 'crossing')}.", on_station(scene, end_at))]


def spread(scene: Scene, routes: Iterable[Route], start: str, goal: str = "") -> tuple[dict[str, int], list[Step]]:
    """The fewest routes to each station, told outward from the start as far as the goal."""
    left = list(routes)
    pairs = [route.ends for route in left]
    found, steps = distances(pairs, start), []
    for depth in range(found.get(goal, max(found.values()) + 1)):
        ring = sorted(letter for letter in found if found[letter] == depth)
        for letter in ring:
            steps += [trace(scene, route, letter) for route in left if letter in route.ends]
            left = [route for route in left if letter not in route.ends]
        new = sorted({there for letter in ring for there in neighbours(pairs, letter) if found[there] > depth})
        reached = f"With {counted(depth + 1, 'route')} you first reach {listed(new)}."
        steps.append(Step(reached if new else "No route leads on to any further station.", on_station(scene, *new)))
    return found, steps
