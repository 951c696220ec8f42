"""A tangle of lines on a lattice, and four polygons of which exactly one is hidden in it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, pairwise, product
from operator import ne

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    PAPER,
    WHITE,
    Canvas,
    Domain,
    Ladder,
    Options,
    Point,
    Question,
    Stream,
    Template,
    facts,
    mix,
    require,
)

from .shared.panels import OPTION_LETTERS, Panel, Row, draw_panels, sample_margins

POINT_LETTERS = ("P", "Q", "R", "S", "T", "U", "V", "X")
FIGURE_SPAN = 3
STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
FILL = mix(NAMED["yellow"], WHITE, 0.7)
NUMBERS = (84, 104, 128)

Node = tuple[int, int]
Link = tuple[Node, Node]  # one step of a line, with the lesser node first
Figure = tuple[Node, ...]  # every node on the outline, in order


@dataclass(frozen=True)
class Settings:
    lattice: tuple[int, int] = (8, 5)  # squares across and down
    sides: tuple[int, int] = (4, 8)
    links: tuple[int, int] = (62, 76)
    points: int = 7  # with none, the columns and rows are numbered
    pitch: tuple[int, int] = (46, 50)
    halves: tuple[int, int] = (5, 12)  # half squares in a figure


@dataclass(frozen=True)
class Scene:
    lattice: tuple[int, int]
    links: tuple[Link, ...]
    candidates: tuple[Figure, ...]
    hidden: int
    offset: Node
    points: tuple[Node, ...]  # in the order of their letters
    erased: tuple[int, int] = (0, 0)  # unused; released code passes it
    pitch: int = 48
    margins: tuple[int, int] = (24, 20)
    mirrored: int = 0  # the candidate whose mirror image is hidden too
    mirrored_offset: Node = (0, 0)


def sample(rng: Stream, settings: Settings) -> Scene:
    figures = rng.retry(lambda: _sample_figures(rng, settings))
    # All four are drawn alike and stay fixed from here on, so no property of a figure makes it the hidden one.
    hidden, mirrored = rng.randrange(len(figures)), rng.randrange(len(figures))
    forms = (*figures, *map(mirror, figures))
    links, (offset, mirrored_offset) = rng.retry(lambda: _hide(rng, settings, forms, (hidden, len(figures) + mirrored)))
    # The points know nothing of the lines, so they do not lead to the outline.
    nodes = list(product(range(settings.lattice[0] + 1), range(settings.lattice[1] + 1)))
    points, pitch = tuple(rng.sample(nodes, settings.points)), rng.randint(*settings.pitch)
    return Scene(
        settings.lattice,
        links,
        figures,
        hidden,
        offset,
        points,
        pitch=pitch,
        margins=sample_margins(rng),
        mirrored=mirrored,
        mirrored_offset=mirrored_offset,
    )


def _sample_figures(rng: Stream, settings: Settings) -> tuple[Figure, ...]:
    # Drawn first, since some side counts are far commoner than others among random figures.
    sides = rng.sample(range(settings.sides[0], settings.sides[1] + 1), len(OPTION_LETTERS))
    figures = _figures_with(rng, settings, sides)
    forms = {frozenset(_links(form)) for figure in figures for form in (figure, mirror(figure))}
    require(len(forms) == 2 * len(figures), "figures_alike")
    require(len(set(map(_size, figures))) > 1, "figures_one_size")
    return figures


def _figures_with(rng: Stream, settings: Settings, sides: Sequence[int]) -> tuple[Figure, ...]:
    found: dict[int, Figure] = {}
    while not all(count in found for count in sides):
        figure = rng.retry(lambda: _sample_figure(rng, settings))
        found[count_sides(figure)] = figure
    return tuple(found[count] for count in sides)


@cache
def _halved_squares() -> tuple[dict[int, Link], list[list[list[int]]]]:
    """A bit for each link, in order. Then for each square, and each of its two diagonals, the two halves as bits."""
    corners = product(range(FIGURE_SPAN), repeat=2)
    rings = ([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] * 2 for x, y in corners)
    squares = [[[_links(ring[at : at + 3]) for at in (first, first + 2)] for first in (0, 1)] for ring in rings]
    links = sorted({link for ways in squares for halves in ways for half in halves for link in half})
    bits = [[[sum(1 << links.index(link) for link in half) for half in halves] for halves in ways] for ways in squares]
    return {1 << place: link for place, link in enumerate(links)}, bits


def _sample_figure(rng: Stream, settings: Settings) -> Figure:
    """Join half squares edge to edge, and follow their boundary."""
    links, squares = _halved_squares()
    triangles = [half for ways in squares for half in rng.choice(ways)]
    rim = triangles.pop(rng.randrange(len(triangles)))
    for _ in range(rng.randint(*settings.halves) - 1):
        joined = rng.choice([triangle for triangle in triangles if triangle & rim])
        triangles.remove(joined)
        rim ^= joined
    boundary = [link for bit, link in links.items() if bit & rim]
    onward: dict[Node, list[Node]] = {}
    for a, b in boundary:
        onward.setdefault(a, []).append(b)
        onward.setdefault(b, []).append(a)
    require(len(onward) == len(boundary), "outline_touches_itself")
    outline = [boundary[0][0]]
    node = boundary[0][1]
    while node != outline[0]:
        first, second = onward[node]
        outline.append(node)
        node = second if first == outline[-2] else first
    require(len(outline) == len(onward), "hole_in_figure")
    # An outline of diagonals alone could also lie between the dots, where the search does not look.
    require(any(a[0] == b[0] or a[1] == b[1] for a, b in boundary), "only_diagonals")
    figure = _moved(outline, (-outline[0][0], -min(y for _, y in outline)))
    require(settings.sides[0] <= count_sides(figure) <= settings.sides[1], "side_count")
    require(set(_links(figure)) != set(_links(mirror(figure))), "own_mirror_image")
    return figure


def _hide(
    rng: Stream, settings: Settings, forms: Sequence[Figure], whole: Sequence[int]
) -> tuple[tuple[Link, ...], list[Node]]:
    """A tangle of copies of the forms, each broken but for one copy of those in `whole`, and where those lie."""
    lattice, wanted = settings.lattice, rng.randint(*settings.links)

    def anywhere(form: Figure) -> Node:
        width, height = _size(form)
        return rng.randint(0, lattice[0] - width), rng.randint(0, lattice[1] - height)

    offsets = [anywhere(forms[place]) for place in whole]
    kept = {link for place, at in zip(whole, offsets, strict=True) for link in _links(_moved(forms[place], at))}
    # The tangle is made of the candidates themselves, so that no glance at a corner settles the question.
    uses, others = Counter(kept), [place for place in range(len(forms)) if place not in whole]
    decoys = []
    for place in cycle([*others, *whole]):
        if len(uses) >= wanted * 1.12:  # breaking the copies takes back the excess
            break
        decoys.append(place)
        uses.update(_links(_moved(forms[place], anywhere(forms[place]))))
    links, grid = set(uses), _as_grid(uses, lattice)
    for place, form in enumerate(forms):
        for x, y in _whole_at(form, grid):
            own = _links(_moved(form, (x, y)))
            if links.issuperset(own) and (place, (x, y)) not in zip(whole, offsets, strict=True):
                spare = rng.shuffled(link for link in own if link not in kept)
                require(spare, "decoy_on_figure")
                links.remove(min(spare, key=uses.__getitem__))
    grid = _as_grid(links, lattice)
    wrong = (forms[place] for place in others[: len(decoys)] if place < len(OPTION_LETTERS))
    require(all(_missing_steps(form, grid).min() == 1 for form in wrong), "decoy_too_broken")
    return tuple(sorted(links)), offsets


def _as_grid(links: Iterable[Link], lattice: tuple[int, int]) -> NDArray[np.uint8]:
    """1 where a step is missing, by the step's kind and its lesser node."""
    grid = np.ones((len(STEPS), lattice[0] + 1, lattice[1] + 1), np.uint8)
    for (x, y), (a, b) in links:
        grid[STEPS.index((a - x, b - y)), x, y] = 0
    return grid


def _missing_steps(figure: Figure, grid: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """How many steps of the outline are not drawn, at each offset."""
    width, height = _size(figure)
    across, down = grid.shape[1] - width, grid.shape[2] - height
    missing = np.zeros((across, down), np.uint8)
    for (x, y), (a, b) in _links(figure):
        missing += grid[STEPS.index((a - x, b - y)), x : x + across, y : y + down]
    return missing


def _whole_at(figure: Figure, grid: NDArray[np.uint8]) -> list[Node]:
    xs, ys = (_missing_steps(figure, grid) == 0).nonzero()
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def mirror(figure: Figure) -> Figure:
    width, _ = _size(figure)
    return tuple((width - x, y) for x, y in figure)


def _links(nodes: Sequence[Node]) -> list[Link]:
    """The steps around a closed outline, starting with the one that closes it."""
    return [(a, b) if a < b else (b, a) for a, b in pairwise((nodes[-1], *nodes))]


def _moved(nodes: Iterable[Node], offset: Node) -> Figure:
    return tuple([(x + offset[0], y + offset[1]) for x, y in nodes])


def _size(figure: Figure) -> tuple[int, int]:
    xs, ys = zip(*figure, strict=True)
    return max(xs), max(ys)


def find(figure: Figure, links: Collection[Link], lattice: tuple[int, int]) -> list[Node]:
    """Every offset at which the whole outline is drawn."""
    return _whole_at(figure, _as_grid(links, lattice))


def count_sides(figure: Figure) -> int:
    steps = [(x - a, y - b) for (a, b), (x, y) in pairwise((*figure[-2:], *figure))]
    return sum(map(ne, steps, steps[1:]))


def draw(scene: Scene) -> Canvas:
    pitch, (across, down) = scene.pitch, scene.lattice
    side = FIGURE_SPAN * pitch + 32
    border = 52 if scene.points else 68
    rows = [Row(["Tangle"], across * pitch + border, down * pitch + border), Row(OPTION_LETTERS, side, side)]
    canvas, (top, *panels) = draw_panels(rows, scene.margins)
    at = _lattice(top, scene.lattice, pitch)
    canvas.segments([(at[a], at[b]) for a, b in scene.links], INK, 2.5)
    for node, centre in at.items():
        if node in scene.points:
            canvas.circle(centre, 12.5, PAPER, NAMED["red"], 2)
            canvas.text(centre, POINT_LETTERS[scene.points.index(node)], 16, bold=True)
        else:
            canvas.circle(centre, 3, NAMED["blue"])
    if not scene.points:
        _draw_numbers(canvas, at, scene.lattice)
    for panel, figure in zip(panels, scene.candidates, strict=True):
        at = _lattice(panel, (FIGURE_SPAN, FIGURE_SPAN), pitch)
        canvas.polygon([at[node] for node in figure], FILL, INK, 2.5)
        for centre in at.values():
            canvas.circle(centre, 3, NAMED["blue"])
    return canvas


def _draw_numbers(canvas: Canvas, at: dict[Node, Point], squares: tuple[int, int]) -> None:
    for (column, row), (x, y) in at.items():
        if row in (0, squares[1]):
            canvas.text((x, y + (18 if row else -18)), str(column + 1), 14, NUMBERS)
        if column in (0, squares[0]):
            canvas.text((x + (19 if column else -19), y), str(row + 1), 14, NUMBERS)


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
_MIRRORED = (
    "Suppose each candidate were replaced by its mirror image, with left and right exchanged. The whole outline of "
    "exactly one of these is drawn in the tangle, at the same size and not turned; other lines may cross it. "
)
_WHERE = (
    "Find that outline's topmost dot in the tangle, or the leftmost of them if several share that row. Where is it, "
    "with x as its column number and y as its row number?"
)
HIDDEN_PLACE = Template("hidden_place", 4, _HIDDEN + _WHERE)
MIRRORED = Template("mirrored_candidate", 5, _MIRRORED + "Which candidate's mirror image is it?")
MIRRORED_PLACE = Template("mirrored_place", 5, _MIRRORED + _WHERE)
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
    if scene.points:
        lettered = dict(zip(POINT_LETTERS, scene.points, strict=False))
        fourth = POINTS_ON.ask(facts.subset((name for name, node in lettered.items() if node in outline), lettered))
        fifth = MIRRORED.ask(facts.label(OPTION_LETTERS[scene.mirrored], OPTION_LETTERS))
    else:
        fourth = HIDDEN_PLACE.ask(_highest_dot(outline))
        fifth = MIRRORED_PLACE.ask(
            _highest_dot(_moved(mirror(scene.candidates[scene.mirrored]), scene.mirrored_offset))
        )
    return [
        SIDES.ask(facts.integer(count_sides(figures[counted])), letter=counted),
        LARGER.ask(facts.label(larger, (first, second)), measure=("wider", "taller")[axis], first=first, second=second),
        HIDDEN.ask(hidden),
        fourth,
        fifth,
        OPEN_HIDDEN.ask(hidden),
    ]


def _highest_dot(outline: Figure) -> facts.Fact:
    y, x = min((y, x) for x, y in outline)
    return facts.point(x + 1, y + 1)


def glances(scene: Scene, question: Question) -> dict[str, str]:
    """The candidate that can be laid on the most lettered points, whatever lines are drawn."""
    if question.template is not HIDDEN or not scene.points:
        return {}

    def most_points(figure: Figure) -> int:
        return max(Counter((x - a, y - b) for x, y in scene.points for a, b in figure).values())

    return {"fits the points": OPTION_LETTERS[scene.candidates.index(max(scene.candidates, key=most_points))]}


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
    about = (SIDES.name, LARGER.name)
    mirrored = [Options(MIRRORED.name, attributes, scene.mirrored, about)] if scene.points else []
    return [Options(HIDDEN.name, attributes, scene.hidden, about), *mirrored]


def _numbered(lattice: tuple[int, int], links: int, pitch: int) -> Settings:
    return Settings(lattice, (6, 9), (links * 19 // 20, links * 21 // 20), 0, (pitch - 1, pitch))


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(lattice=(11, 6), sides=(6, 9), links=(125, 145), points=8),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(SIDES, LARGER, HIDDEN, POINTS_ON, HIDDEN_PLACE, MIRRORED, MIRRORED_PLACE, OPEN_HIDDEN),
    conditions=lambda scene: {
        "hidden_sides": count_sides(scene.candidates[scene.hidden]),
        "marks": "lettered points" if scene.points else "numbered lines",
    },
    options=options,
    ladder=Ladder(
        "lines",
        lambda scene: len(scene.links),
        below=(
            Settings((5, 3), (3, 6), (10, 16), 4, halves=(2, 7)),
            Settings((6, 4), (4, 7), (28, 36), 5, halves=(4, 9)),
        ),
        above=(_numbered((16, 9), 275, 42), _numbered((23, 13), 550, 37), _numbered((33, 19), 1100, 31)),
    ),
    version=2,
    retired=("whole_after_erasing",),
    glances=glances,
)
