"""A tangle of lines on a lattice, and four polygons of which exactly one is hidden in it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from grip_datasets.drawing.canvas import Canvas, Point
from grip_datasets.drawing.palette import INK, NAMED, PAPER, WHITE, mix
from grip_datasets.generation.domain import Domain, Options
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.panels import OPTION_LETTERS, Panel, Row, draw_panels, sample_margins

POINT_LETTERS = ("P", "Q", "R", "S", "T")
FIGURE_SPAN = 3
STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
FILL = mix(NAMED["yellow"], WHITE, 0.7)

Node = tuple[int, int]
Link = tuple[Node, Node]  # one step of a line, with the lesser node first
Figure = tuple[Node, ...]  # every node on the outline, in order


@dataclass(frozen=True)
class Settings:
    lattice: tuple[int, int] = (8, 5)  # squares across and down
    sides: tuple[int, int] = (4, 8)
    links: tuple[int, int] = (62, 76)


@dataclass(frozen=True)
class Scene:
    lattice: tuple[int, int]
    links: tuple[Link, ...]
    candidates: tuple[Figure, ...]
    hidden: int
    offset: Node
    points: tuple[Node, ...]  # in the order of their letters
    erased: tuple[int, int]  # the two points whose line is erased
    pitch: int = 48
    margins: tuple[int, int] = (24, 20)


def sample(rng: Stream, settings: Settings) -> Scene:
    figures = rng.retry(lambda: _sample_figures(rng, settings))
    # All four are drawn alike and stay fixed from here on, so no property of a figure makes it the hidden one.
    hidden, stays_whole = rng.randrange(len(figures)), rng.chance()
    return rng.retry(lambda: _hide(rng, settings, figures, hidden, stays_whole))


def _sample_figures(rng: Stream, settings: Settings) -> tuple[Figure, ...]:
    figures = tuple(rng.retry(lambda: _sample_figure(rng, settings)) for _ in OPTION_LETTERS)
    require(len(set(figures)) == len(figures), "figures_alike")
    require(len(set(map(_size, figures))) > 1, "figures_one_size")
    return figures


def _sample_figure(rng: Stream, settings: Settings) -> Figure:
    """Join half squares edge to edge, and follow their boundary."""
    triangles = []
    for x, y in product(range(FIGURE_SPAN), repeat=2):
        ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] * 2
        first = rng.randrange(2)
        triangles += [_links(ring[first : first + 3]), _links(ring[first + 2 : first + 5])]
    boundary = set(triangles.pop(rng.randrange(len(triangles))))
    for _ in range(rng.randint(4, 11)):
        joined = rng.choice([triangle for triangle in triangles if not boundary.isdisjoint(triangle)])
        triangles.remove(joined)
        boundary.symmetric_difference_update(joined)
    onward: dict[Node, list[Node]] = {}
    for a, b in sorted(boundary):
        onward.setdefault(a, []).append(b)
        onward.setdefault(b, []).append(a)
    require(len(onward) == len(boundary), "outline_touches_itself")
    outline = [min(onward)]
    while fresh := [node for node in onward[outline[-1]] if node not in outline]:
        outline.append(fresh[0])
    require(len(outline) == len(onward), "hole_in_figure")
    # An outline of diagonals alone could also lie between the dots, where the search does not look.
    require(any(a[0] == b[0] or a[1] == b[1] for a, b in boundary), "only_diagonals")
    figure = _moved(outline, (-min(x for x, _ in outline), -min(y for _, y in outline)))
    require(settings.sides[0] <= count_sides(figure) <= settings.sides[1], "side_count")
    return figure


def _hide(rng: Stream, settings: Settings, figures: tuple[Figure, ...], hidden: int, stays_whole: bool) -> Scene:
    offsets = [rng.choice(_offsets(figure, settings.lattice)) for figure in figures]
    outline = _moved(figures[hidden], offsets[hidden])
    links = set(_links(outline))
    # The others are drawn too, each but for one step, so that no glance at a corner settles the question.
    gaps = set()
    for place, figure in enumerate(figures):
        if place != hidden:
            decoy = _links(_moved(figure, offsets[place]))
            spare = [link for link in decoy if link not in _links(outline)]
            require(spare, "decoy_on_figure")
            gaps.add(rng.choice(spare))
            links.update(decoy)
    nodes = list(product(range(settings.lattice[0] + 1), range(settings.lattice[1] + 1)))
    wanted = rng.randint(*settings.links)
    while len(links) < wanted:
        (x, y), (dx, dy) = rng.choice(nodes), rng.choice(STEPS)
        run = [(x + step * dx, y + step * dy) for step in range(-rng.randint(1, 2), rng.randint(1, 3))]
        links.update(link for link in _links(run)[1:] if link[0] in nodes and link[1] in nodes)
    links -= gaps
    found = [(place, at) for place, figure in enumerate(figures) for at in find(figure, links, settings.lattice)]
    require(found == [(hidden, offsets[hidden])], "second_figure_in_tangle")
    points, erased = _letter_points(rng, links, outline, stays_whole)
    require(not set(points) <= set(outline), "every_point_on_figure")
    drawn, pitch = tuple(sorted(links)), rng.randint(46, 50)
    return Scene(settings.lattice, drawn, figures, hidden, offsets[hidden], points, erased, pitch, sample_margins(rng))


def _letter_points(
    rng: Stream, links: Collection[Link], outline: Figure, stays_whole: bool
) -> tuple[tuple[Node, ...], tuple[int, int]]:
    own = _links(outline)
    lines = [link for link in sorted(links) if (link not in own) == stays_whole and not set(link).isdisjoint(outline)]
    points = list(rng.by_answer(lines, lambda link: set(link) <= set(outline)))
    ends = list(points)
    while len(points) < len(POINT_LETTERS):
        on_outline = rng.chance(0.3)
        free = sorted({node for link in links for node in link if (node in outline) == on_outline} - set(points))
        require(free, "no_point_left")
        points.append(rng.choice(free))
    rng.shuffle(points)
    first, second = sorted(map(points.index, ends))
    return tuple(points), (first, second)


def _links(nodes: Sequence[Node]) -> list[Link]:
    """The steps around a closed outline, starting with the one that closes it."""
    return [(min(node, nodes[place - 1]), max(node, nodes[place - 1])) for place, node in enumerate(nodes)]


def _moved(nodes: Iterable[Node], offset: Node) -> Figure:
    return tuple((x + offset[0], y + offset[1]) for x, y in nodes)


def _size(figure: Figure) -> tuple[int, int]:
    return max(x for x, _ in figure), max(y for _, y in figure)


def _offsets(figure: Figure, lattice: tuple[int, int]) -> list[Node]:
    width, height = _size(figure)
    return list(product(range(lattice[0] - width + 1), range(lattice[1] - height + 1)))


def find(figure: Figure, links: Collection[Link], lattice: tuple[int, int]) -> list[Node]:
    """Every offset at which the whole outline is drawn."""
    own = _links(figure)
    return [at for at in _offsets(figure, lattice) if all(_moved(link, at) in links for link in own)]


def count_sides(figure: Figure) -> int:
    steps = [(x - figure[place - 1][0], y - figure[place - 1][1]) for place, (x, y) in enumerate(figure)]
    return sum(step != steps[place - 1] for place, step in enumerate(steps))


def draw(scene: Scene) -> Canvas:
    pitch, (across, down) = scene.pitch, scene.lattice
    side = FIGURE_SPAN * pitch + 32
    rows = [Row(["Tangle"], across * pitch + 52, down * pitch + 52), Row(OPTION_LETTERS, side, side)]
    canvas, (top, *panels) = draw_panels(rows, scene.margins)
    at = _lattice(top, scene.lattice, pitch)
    canvas.segments([(at[a], at[b]) for a, b in scene.links], INK, 2.5)
    for node, centre in at.items():
        if node in scene.points:
            canvas.circle(centre, 12.5, PAPER, NAMED["red"], 2)
            canvas.text(centre, POINT_LETTERS[scene.points.index(node)], 16, bold=True)
        else:
            canvas.circle(centre, 3, NAMED["blue"])
    for panel, figure in zip(panels, scene.candidates, strict=True):
        at = _lattice(panel, (FIGURE_SPAN, FIGURE_SPAN), pitch)
        canvas.polygon([at[node] for node in figure], FILL, INK, 2.5)
        for centre in at.values():
            canvas.circle(centre, 3, NAMED["blue"])
    return canvas


def _lattice(panel: Panel, squares: tuple[int, int], pitch: int) -> dict[Node, Point]:
    left, top = panel.centre[0] - squares[0] * pitch // 2, panel.centre[1] - squares[1] * pitch // 2
    return {(x, y): (left + x * pitch, top + y * pitch) for x in range(squares[0] + 1) for y in range(squares[1] + 1)}


_HIDDEN = (
    "The whole outline of exactly one candidate is drawn in the tangle, at the same size and in the same orientation; "
    "other lines may cross it. "
)
SIDES = Template("candidate_sides", 1, "How many straight sides does candidate {letter} have?")
LARGER = Template("larger_candidate", 2, "Which candidate is {measure} overall, {first} or {second}?")
HIDDEN = Template("hidden_candidate", 3, _HIDDEN + "Which candidate is it?")
POINTS_ON = Template(
    "points_on_figure", 4, _HIDDEN + "Which lettered points lie on that outline, at a corner or along a side?"
)
STAYS_WHOLE = Template(
    "whole_after_erasing",
    5,
    _HIDDEN + "Suppose the straight line between points {first} and {second} is erased. Is that outline still whole?",
)
OPEN_HIDDEN = Template(
    "open_hidden_candidate",
    OPEN,
    "Search the tangle of lines for each of the four candidates: keep its size and orientation, trace its outline "
    "from dot to dot while ignoring the lines that cross it, and conclude with the one candidate whose whole outline "
    "is drawn. Justify the choice by describing where in the tangle its corners lie and which lines form its sides, "
    "and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    figures = dict(zip(OPTION_LETTERS, scene.candidates, strict=True))
    counted = rng.by_answer(figures, lambda letter: count_sides(figures[letter]))
    sizes = {letter: _size(figure) for letter, figure in figures.items()}
    pairs = [(a, b, axis) for a, b in product(sizes, repeat=2) for axis in (0, 1) if sizes[a][axis] > sizes[b][axis]]
    larger, smaller, axis = rng.choice(pairs)
    first, second = sorted((larger, smaller))
    hidden = facts.label(OPTION_LETTERS[scene.hidden], OPTION_LETTERS)
    outline = _moved(scene.candidates[scene.hidden], scene.offset)
    on_outline = [letter for letter, node in zip(POINT_LETTERS, scene.points, strict=True) if node in outline]
    start, end = scene.erased
    erased = tuple(sorted((scene.points[start], scene.points[end])))
    return [
        SIDES.ask(facts.integer(count_sides(figures[counted])), letter=counted),
        LARGER.ask(facts.label(larger, (first, second)), measure=("wider", "taller")[axis], first=first, second=second),
        HIDDEN.ask(hidden),
        POINTS_ON.ask(facts.subset(on_outline, POINT_LETTERS)),
        STAYS_WHOLE.ask(
            facts.yes_no(erased not in _links(outline)), first=POINT_LETTERS[start], second=POINT_LETTERS[end]
        ),
        OPEN_HIDDEN.ask(hidden),
    ]


def options(scene: Scene) -> list[Options]:
    attributes = [
        {
            "sides": count_sides(figure),
            "width": _size(figure)[0],
            "height": _size(figure)[1],
            "steps": len(figure),
            "diagonal steps": sum(a[0] != b[0] and a[1] != b[1] for a, b in _links(figure)),
            "area": abs(sum(x * figure[i - 1][1] - y * figure[i - 1][0] for i, (x, y) in enumerate(figure))) / 2,
        }
        for figure in scene.candidates
    ]
    return [Options(HIDDEN.name, attributes, scene.hidden)]


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(lattice=(11, 6), sides=(6, 10), links=(125, 145)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(SIDES, LARGER, HIDDEN, POINTS_ON, STAYS_WHOLE, OPEN_HIDDEN),
    conditions=lambda scene: {"hidden_sides": count_sides(scene.candidates[scene.hidden])},
    options=options,
)
