"""Lettered points with whole-number coordinates on a numbered grid."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from grip_datasets.generation import (
    NAMED,
    OPEN,
    Canvas,
    Question,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
    on,
    require,
)

from ..shared.graph_paper import GraphPaper
from ..shared.labels import Labeller
from .axes import draw_axes

LETTERS = "ABCDEFG"
REACH = 10
DOT_RADIUS = 6
LEAST_AREA = 4
LEAST_LEAD = 1  # the farthest pair is asked for only when it leads the runner-up by this distance

Cell = tuple[int, int]


@dataclass(frozen=True)
class Settings:
    points: tuple[int, int] = (3, 5)  # fewest and most lettered points
    numbered_every: int = 2  # squares between the numbers on an axis
    longest_move: int = 5  # squares that a supposed move goes along each axis
    reach: int = REACH  # of each axis from 0
    pitch: tuple[int, int] = (29, 32)  # px a square
    least_span: int = 0  # if set, the points lie in a square of this side or more, which spreads the distances


@dataclass(frozen=True)
class Scene:
    paper: GraphPaper
    numbered_every: int
    points: Mapping[str, Cell]
    move: Cell


def sample(rng: Stream, settings: Settings) -> Scene:
    reach = settings.reach
    paper = GraphPaper(rng.randint(56, 66), rng.randint(50, 60), rng.randint(*settings.pitch), 2 * reach, 2 * reach)
    count = rng.randint(*settings.points)
    across, up = (rng.sign() * rng.randint(1, settings.longest_move) for _ in "xy")
    span = rng.randint(settings.least_span, 2 * reach - 2) if settings.least_span else 2 * reach - 2
    x, y = (rng.randint(1 - reach, reach - 1 - span) if settings.least_span else 1 - reach for _ in "xy")

    def attempt() -> Scene:
        cells = [(rng.randint(x, x + span), rng.randint(y, y + span)) for _ in range(count)]
        require(all(math.dist(a, b) > 2 for a, b in combinations(cells, 2)), "points_too_close")
        scene = Scene(paper, settings.numbered_every, dict(zip(LETTERS, cells, strict=False)), (across, up))
        require(_triangles(scene), "points_in_line")
        return scene

    return rng.retry(attempt)


def area(a: Cell, b: Cell, c: Cell) -> float:
    return abs((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2


def _triangles(scene: Scene) -> dict[str, float]:
    areas = {"".join(names): area(*(scene.points[n] for n in names)) for names in combinations(scene.points, 3)}
    return {name: size for name, size in areas.items() if size >= LEAST_AREA}


def _farthest(scene: Scene) -> tuple[float, tuple[str, str]] | None:
    pairs = combinations(scene.points, 2)
    *_, runner_up, best = sorted((math.dist(scene.points[a], scene.points[b]), (a, b)) for a, b in pairs)
    return best if best[0] - runner_up[0] >= LEAST_LEAD else None


def draw(scene: Scene) -> Canvas:
    paper, reach = scene.paper, scene.paper.columns // 2
    canvas = draw_axes(paper, scene.numbered_every, reach / REACH)
    labeller = Labeller(canvas, clearance=3)
    dots = {name: paper.at(x + reach, y + reach) for name, (x, y) in scene.points.items()}
    labeller.avoid_discs(list(dots.values()), DOT_RADIUS)
    for name, dot in dots.items():
        canvas.circle(dot, DOT_RADIUS, NAMED["red"])
        # A diagonal step puts the letter inside one square, clear of the lines.
        labeller.write(dot, name, (45, 315, 135, 225), gaps=(11,), rivals=dots.values(), size=18)
    return canvas


COORDINATES = Template("coordinates", 1, "What are the coordinates of point {point}?")
DISTANCE = Template("distance", 2, "What is the straight-line distance, in grid units, from {first} to {second}?")
MIDPOINT = Template("midpoint", 3, "What are the exact coordinates of the midpoint of {first} and {second}?")
AREA = Template("triangle_area", 4, "What is the area of triangle {triangle}, in square grid units?")
MOVED = Template(
    "distance_after_move",
    5,
    "Suppose point {moved} is translated by ({across}, {up}), so that those numbers are added to its x and y. What "
    "is its straight-line distance from point {other} then, in grid units?",
)
OPEN_FARTHEST = Template(
    "open_farthest_pair",
    OPEN,
    "Look at the lettered points on the grid: read their coordinates, compare the straight-line distances between "
    "them, and conclude with the pair that lies farthest apart and its distance in grid units. Justify both by "
    "describing the coordinates and the distances that you compared, and give your confidence from 0 to 1.",
)
OPEN_COORDINATES = {
    count: Template(
        f"open_coordinates_of_{count}",
        OPEN,
        "Look at the lettered points on the grid: take them in alphabetical order, follow the grid lines from each to "
        "the numbers on both scales, and conclude with the coordinates of every point. Justify them by describing "
        "where each point lies from the two axes, and give your confidence from 0 to 1.",
    )
    for count in range(3, len(LETTERS) + 1)
}
TEMPLATES = (COORDINATES, DISTANCE, MIDPOINT, AREA, MOVED, OPEN_FARTHEST, *OPEN_COORDINATES.values())


def _term(value: float) -> str:
    return f"({value:g})" if value < 0 else f"{value:g}"


def _locate(scene: Scene, name: str) -> Step:
    (x, y), reach = scene.points[name], scene.paper.columns // 2
    across = f"{counted(abs(x), 'unit')} {'right' if x > 0 else 'left'} of the y axis" if x else "on the y axis"
    up = f"{counted(abs(y), 'unit')} {'above' if y > 0 else 'below'} the x axis" if y else "on the x axis"
    dot = on(NAMED["red"], scene.paper.at(x + reach, y + reach))
    return Step(f"{name} is {across} and {up}, at ({x}, {y}).", dot)


def _root(square: int) -> str:
    root = math.sqrt(square)
    return f"√{square} = {root:g}" if root.is_integer() else f"√{square} ≈ {root:.3f}"


def _measure(start: Cell, end: Cell) -> tuple[float, list[Step]]:
    across, up = (abs(b - a) for a, b in zip(start, end, strict=True))
    x, y = (f"{max(pair)} - {_term(min(pair))}" for pair in zip(start, end, strict=True))
    return math.dist(start, end), [
        Step(f"They differ by {x} = {across} in x, and by {y} = {up} in y."),
        Step(f"By Pythagoras, the distance is √({across}² + {up}²) = {_root(across**2 + up**2)}."),
    ]


def _ask_distance(scene: Scene, first: str, second: str) -> Question:
    distance, steps = _measure(scene.points[first], scene.points[second])
    seen = [_locate(scene, first), _locate(scene, second)]
    return DISTANCE.ask(facts.number(distance, 0.5), seen + steps, first=first, second=second)


def _ask_midpoint(scene: Scene, first: str, second: str) -> Question:
    steps, middle = [_locate(scene, first), _locate(scene, second)], []
    for axis, a, b in zip("xy", scene.points[first], scene.points[second], strict=True):
        middle.append((a + b) / 2)
        steps.append(Step(f"The midpoint's {axis} is the mean of theirs: ({a} + {_term(b)}) / 2 = {middle[-1]:g}."))
    return MIDPOINT.ask(facts.point(*middle), steps, first=first, second=second)


def _ask_area(scene: Scene, triangle: str) -> Question:
    first, second, third = tuple(triangle)
    (x, y), *others = (scene.points[name] for name in triangle)
    (a, b), (c, d) = ((other[0] - x, other[1] - y) for other in others)
    size, cross = abs(a * d - b * c) / 2, f"|{a} × {_term(d)} - {_term(b)} × {_term(c)}|"
    steps = [
        *(_locate(scene, name) for name in triangle),
        Step(f"The side from {first} to {second} is ({a}, {b}), and the side from {first} to {third} is ({c}, {d})."),
        Step(f"The area is half the size of their cross product: {cross} / 2 = {2 * size:g} / 2 = {size:g}."),
    ]
    return AREA.ask(facts.number(size, 1), steps, triangle=triangle)


def _ask_moved(scene: Scene, moved: str, other: str) -> Question:
    (x, y), (across, up) = scene.points[moved], scene.move
    landed = x + across, y + up
    distance, steps = _measure(landed, scene.points[other])
    move = Step(f"It moves to ({x} + {_term(across)}, {y} + {_term(up)}) = {landed}.")
    steps = [_locate(scene, moved), move, _locate(scene, other), *steps]
    return MOVED.ask(facts.number(distance, 0.5), steps, moved=moved, across=across, up=up, other=other)


def _ask_open(scene: Scene) -> Question:
    points, names = scene.points, list(scene.points)
    steps = [_locate(scene, name) for name in names]
    if not (farthest := _farthest(scene)):
        return OPEN_COORDINATES[len(names)].ask({f"point_{n.lower()}": facts.point(*points[n]) for n in names}, steps)
    for place, name in enumerate(names[:-1], 1):
        gaps = {end: [abs(b - a) for a, b in zip(points[name], points[end], strict=True)] for end in names[place:]}
        squares = listed(f"{name}{end}² = {x}² + {y}² = {x * x + y * y}" for end, (x, y) in gaps.items())
        steps.append(Step(f"By Pythagoras, {squares}."))
    distance, pair = farthest
    steps.append(Step(f"The longest is {''.join(pair)}, at {_root(round(distance**2))}."))
    return OPEN_FARTHEST.ask({"pair": facts.subset(pair, names), "distance": facts.number(distance, 1)}, steps)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    names = list(scene.points)
    named = rng.choice(names)
    measured, halved = rng.sample(list(combinations(names, 2)), 2)
    return [
        COORDINATES.ask(facts.point(*scene.points[named]), [_locate(scene, named)], point=named),
        _ask_distance(scene, *measured),
        _ask_midpoint(scene, *halved),
        _ask_area(scene, rng.choice(list(_triangles(scene)))),
        _ask_moved(scene, *rng.sample(names, 2)),
        _ask_open(scene),
    ]


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"points": len(scene.points), "open_variant": "farthest_pair" if _farthest(scene) else "all_coordinates"}
