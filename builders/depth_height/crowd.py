"""A crowd of equal discs in rows and columns, where only their overlaps tell which is nearer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from grip_datasets.generation import INK, NAMED, WHITE, Canvas, Stream, mix, require

from ..shared.numbered_grid import NumberedGrid

# Pale enough for the outlines to stand out.
COLOURS = {name: mix(NAMED[name], WHITE, 0.3) for name in ("teal", "magenta", "orange", "blue", "yellow")}
SIDES = {"above": (-1, 0), "right": (0, 1), "below": (1, 0), "left": (0, -1)}
_RADIUS = 0.64  # of the pitch: a disc overlaps the four beside it, and no three discs share a point

Cell = tuple[int, int]  # row and column, from 1


@dataclass(frozen=True)
class Settings:
    size: int  # discs along a side
    pitch: int  # px between the middles of two discs
    chain: tuple[int, int]  # fewest and most steps from a disc that level 3 names to an uncovered one
    counted: tuple[int, int]  # fewest and most discs that levels 4 and 5 count


@dataclass(frozen=True)
class Scene:
    size: int
    order: tuple[Cell, ...]  # nearest first
    colours: tuple[tuple[str, ...], ...]
    chain: tuple[int, int]
    counted: tuple[int, int]
    pitch: int = 64
    margins: tuple[int, int] = (2, 2)

    @cached_property
    def grid(self) -> NumberedGrid:
        return NumberedGrid(self.size, self.pitch, self.margins, padding=round((_RADIUS - 0.5) * self.pitch) + 7)

    def colour(self, cell: Cell) -> str:
        return self.colours[cell[0] - 1][cell[1] - 1]


def beside(cell: Cell, size: int) -> list[Cell]:
    around = ((cell[0] + down, cell[1] + across) for down, across in SIDES.values())
    return [(row, column) for row, column in around if 0 < row <= size and 0 < column <= size]


def sample(rng: Stream, settings: Settings) -> Scene:
    size, colours = settings.size, dict[Cell, str]()
    lines = range(1, size + 1)
    for cell in product(lines, lines):
        taken = [colours.get(other) for other in beside(cell, size)]
        colours[cell] = rng.choice([colour for colour in COLOURS if colour not in taken])

    def order_discs() -> tuple[Cell, ...]:
        chained = list(_grow_chains(rng, size, settings.chain[1]))
        order = (*chained, *rng.shuffled(sorted(colours.keys() - set(chained))))
        rank = {cell: place for place, cell in enumerate(order)}
        inner = product(lines[1:-1], lines[1:-1])
        covers = {sum(rank[other] < rank[cell] for other in beside(cell, size)) for cell in inner}
        require(len(covers) > len(SIDES), "level_2_lacks_an_answer")
        return order

    order = rng.retry(order_discs)
    rows = tuple(tuple(colours[row, column] for column in lines) for row in lines)
    margins = rng.randint(0, 4), rng.randint(0, 4)
    return Scene(size, order, rows, settings.chain, settings.counted, settings.pitch, margins)


def _grow_chains(rng: Stream, size: int, longest: int) -> Iterator[Cell]:
    """Discs from the nearest back, each behind just one neighbour or none, so that chains wind and branch."""
    placed: set[Cell] = set()
    lines = range(1, size + 1)
    covers = dict.fromkeys(product(lines, lines), 0)
    for front in rng.shuffled(covers):
        waiting = [(front, 0)]
        while waiting:
            cell, steps = waiting.pop()
            if cell not in placed and covers[cell] == (steps > 0) and steps <= longest:
                placed.add(cell)
                yield cell
                for other in rng.shuffled(beside(cell, size)):
                    covers[other] += 1
                    waiting.append((other, steps + 1))


def draw(scene: Scene) -> Canvas:
    canvas = scene.grid.draw(heavy=())
    for cell in reversed(scene.order):
        canvas.circle(scene.grid.at(*cell), _RADIUS * scene.pitch, COLOURS[scene.colour(cell)], INK, 2)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"scene_type": "crowd", "objects": scene.size**2}
