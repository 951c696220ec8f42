"""Samples four figures, and a tangle that hides one of them and one mirror image."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, product

from grip_datasets.generation import Stream, require

from ..shared.panels import OPTION_LETTERS, sample_margins
from .figures import (
    FIGURE_SPAN,
    Figure,
    Link,
    Node,
    as_grid,
    count_sides,
    links_of,
    mirror,
    missing_steps,
    moved,
    size_of,
    whole_at,
)

POINT_LETTERS = ("P", "Q", "R", "S", "T", "U", "V", "X")


@dataclass(frozen=True)
class Settings:
    lattice: tuple[int, int] = (8, 5)  # squares across and down
    sides: tuple[int, int] = (4, 8)  # fewest and most sides of a figure
    links: tuple[int, int] = (62, 76)  # fewest and most steps of line in the tangle
    pitch: tuple[int, int] = (46, 50)  # px a square
    halves: tuple[int, int] = (5, 12)  # half squares in a figure


@dataclass(frozen=True)
class LetteredSettings(Settings):
    points: int = 7  # how many dots of the tangle have a letter


@dataclass(frozen=True)
class Scene:
    lattice: tuple[int, int]
    links: tuple[Link, ...]
    candidates: tuple[Figure, ...]
    hidden: int
    offset: Node
    points: tuple[Node, ...]  # in the order of their letters
    pitch: int = 48
    margins: tuple[int, int] = (24, 20)
    mirrored: int = 0  # the candidate whose mirror image is hidden too
    mirrored_offset: Node = (0, 0)


def sample_lettered(rng: Stream, settings: LetteredSettings) -> Scene:
    return sample(rng, settings, settings.points)


def sample(rng: Stream, settings: Settings, lettered: int = 0) -> Scene:
    figures = rng.retry(lambda: _sample_figures(rng, settings))
    # All four are drawn alike and stay fixed from here on, so no property of a figure makes it the hidden one.
    hidden, mirrored = rng.randrange(len(figures)), rng.randrange(len(figures))
    forms = (*figures, *map(mirror, figures))
    links, (offset, mirrored_offset) = rng.retry(lambda: _hide(rng, settings, forms, (hidden, len(figures) + mirrored)))
    # The points know nothing of the lines, so they do not lead to the outline.
    nodes = list(product(range(settings.lattice[0] + 1), range(settings.lattice[1] + 1)))
    points, pitch = tuple(rng.sample(nodes, lettered)), rng.randint(*settings.pitch)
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
    forms = {frozenset(links_of(form)) for figure in figures for form in (figure, mirror(figure))}
    require(len(forms) == 2 * len(figures), "figures_alike")
    require(len(set(map(size_of, figures))) > 1, "figures_one_size")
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
    squares = [[[links_of(ring[at : at + 3]) for at in (first, first + 2)] for first in (0, 1)] for ring in rings]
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
    figure = moved(outline, (-outline[0][0], -min(y for _, y in outline)))
    require(settings.sides[0] <= count_sides(figure) <= settings.sides[1], "side_count")
    require(set(links_of(figure)) != set(links_of(mirror(figure))), "own_mirror_image")
    return figure


def _hide(
    rng: Stream, settings: Settings, forms: Sequence[Figure], whole: Sequence[int]
) -> tuple[tuple[Link, ...], list[Node]]:
    """A tangle of copies of the forms, each broken but for one copy of those in `whole`, and where those lie."""
    lattice, wanted = settings.lattice, rng.randint(*settings.links)

    def anywhere(form: Figure) -> Node:
        width, height = size_of(form)
        return rng.randint(0, lattice[0] - width), rng.randint(0, lattice[1] - height)

    offsets = [anywhere(forms[place]) for place in whole]
    kept = {link for place, at in zip(whole, offsets, strict=True) for link in links_of(moved(forms[place], at))}
    # The tangle is made of the candidates themselves, so that no glance at a corner settles the question.
    uses, others = Counter(kept), [place for place in range(len(forms)) if place not in whole]
    decoys = []
    for place in cycle([*others, *whole]):
        if len(uses) >= wanted * 1.12:  # breaking the copies takes back the excess
            break
        decoys.append(place)
        uses.update(links_of(moved(forms[place], anywhere(forms[place]))))
    links, grid = set(uses), as_grid(uses, lattice)
    for place, form in enumerate(forms):
        for x, y in whole_at(form, grid):
            own = links_of(moved(form, (x, y)))
            if links.issuperset(own) and (place, (x, y)) not in zip(whole, offsets, strict=True):
                spare = rng.shuffled(link for link in own if link not in kept)
                require(spare, "decoy_on_figure")
                links.remove(min(spare, key=uses.__getitem__))
    grid = as_grid(links, lattice)
    wrong = (forms[place] for place in others[: len(decoys)] if place < len(OPTION_LETTERS))
    require(all(missing_steps(form, grid).min() == 1 for form in wrong), "decoy_too_broken")
    return tuple(sorted(links)), offsets


def load(scene: Scene) -> int:
    return len(scene.links)


def conditions(scene: Scene, marks: str) -> dict[str, str | float]:
    return {"hidden_sides": count_sides(scene.candidates[scene.hidden]), "marks": marks}
