"""Coloured dots on a numbered grid. A dot's colour is a translation or reflection, which leads to the next dot."""

from dataclasses import dataclass
from functools import cached_property

from grip_datasets.generation import NAMED, Canvas, Point, Stream, require

from ..shared.graph_paper import GraphPaper
from .axes import draw_axes
from .lettered import Cell

TRANSLATIONS = {"red": (3, 1), "yellow": (-1, 4), "green": (-4, -2), "blue": (2, -3)}
REFLECTIONS = {"magenta": "the x axis", "brown": "the y axis", "grey": "the line y = x"}
COLOURS = (*TRANSLATIONS, *REFLECTIONS)
_DOT_RADIUS = 8
_OVERHANG = 33  # px


@dataclass(frozen=True)
class Settings:
    reach: int  # of each axis from 0, a multiple of 5
    pitch: int  # px a square
    dots: int  # all of which lie on one chain
    moves: tuple[int, int]  # fewest and most that a question follows


@dataclass(frozen=True)
class Scene:
    paper: GraphPaper
    chain: tuple[tuple[Cell, str], ...]  # each dot with its colour, which moves it onto the next
    moves: tuple[int, int]
    to_make: int  # moves at level 3

    @cached_property
    def colours(self) -> dict[Cell, str]:
        return dict(self.chain)

    def at(self, cell: Cell) -> Point:
        return self.paper.at(cell[0] + self.paper.columns // 2, cell[1] + self.paper.rows // 2)


def move(cell: Cell, colour: str) -> Cell:
    x, y = cell
    if colour in TRANSLATIONS:
        return x + TRANSLATIONS[colour][0], y + TRANSLATIONS[colour][1]
    return {"magenta": (x, -y), "brown": (-x, y), "grey": (y, x)}[colour]


def sample(rng: Stream, settings: Settings) -> Scene:
    reach = settings.reach
    paper = GraphPaper(rng.randint(56, 62), rng.randint(52, 58), settings.pitch, 2 * reach, 2 * reach)
    return Scene(paper, rng.retry(lambda: _wander(rng, settings)), settings.moves, rng.randint(*settings.moves))


def _wander(rng: Stream, settings: Settings) -> tuple[tuple[Cell, str], ...]:
    """A chain that meets no dot twice, and backs out of dead ends. It keeps off the border, where the numbers are."""
    inner = settings.reach - 1
    here, chain = (rng.randint(-inner, inner), rng.randint(-inner, inner)), list[tuple[Cell, str]]()
    tried = {here}
    while len(chain) < settings.dots:
        onward = {colour: move(here, colour) for colour in COLOURS}
        if free := [colour for colour, to in onward.items() if to not in tried and max(map(abs, to)) <= inner]:
            chain.append((here, rng.choice(free)))
            tried.add(here := onward[chain[-1][1]])
        else:
            require(chain, "chain_is_stuck")
            here, _ = chain.pop()
    require({colour for _, colour in chain} == set(COLOURS), "a_move_is_unused")
    return tuple(chain)


def draw(scene: Scene) -> Canvas:
    canvas = draw_axes(scene.paper, 5, _OVERHANG / scene.paper.pitch, darken_numbered=True)
    for cell, colour in scene.chain:
        canvas.circle(scene.at(cell), _DOT_RADIUS, NAMED[colour])
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"points": len(scene.chain), "open_variant": "point_after_moves"}
