"""A large grid whose mirrors are laid so that the beam runs long."""

import math
from dataclasses import dataclass

from grip_datasets.generation import NAMED, Canvas, Point, Stream, require

from ..shared.numbered_grid import NumberedGrid
from .beams import EMPTY, FALLING, INWARD, RISING, Cell, Port, Scene, cells_of, first_cell, flip, trace

_PULL = 0.55  # how strongly a steered beam prefers the way toward its next waypoint


@dataclass(frozen=True)
class Settings:
    size: tuple[int, int]  # cells along a side
    pitch: int  # px a cell
    reflections: int  # about how many the beam has, before the flip and after it
    mirror_share: tuple[float, float] = (0.42, 0.48)  # of the cells


def sample(rng: Stream, settings: Settings) -> Scene:
    size, share = rng.randint(*settings.size), rng.uniform(*settings.mirror_share)
    entry = Port(rng.choice(list(INWARD)), rng.randint(2, size - 1))
    wanted = round(settings.reflections * rng.uniform(0.85, 1.15))
    settled, changed = rng.retry(lambda: _steer_both(rng, size, entry, wanted, share))
    for cell in cells_of(size):
        if cell not in settled:
            settled[cell] = rng.choice((RISING, FALLING)) if rng.chance(share) else EMPTY
    listed = tuple((*cell, slant) for cell, slant in sorted(settled.items()) if slant)
    margins = (rng.randint(0, 5), rng.randint(0, 5))
    return Scene(size, listed, entry, changed, size * settings.pitch, margins)


def _steer_both(rng: Stream, size: int, entry: Port, wanted: int, share: float) -> tuple[dict[Cell, str], Cell]:
    """Lay the beam, flip one of its first mirrors, and lay the new beam through the cells that are still open."""
    settled: dict[Cell, str] = {}
    steer(rng, size, settled, entry, wanted, share)
    beam = trace(size, settled, entry)
    require(len(beam.struck) <= 1.25 * wanted, "other_reflections")
    # Flipping a mirror that is struck twice only reverses or skips a loop.
    early = [cell for cell in beam.struck[1 : 3 + wanted // 10] if beam.struck.count(cell) == 1]
    require(early, "change_keeps_exit")

    def divert() -> tuple[dict[Cell, str], Cell]:
        changed = rng.choice(early)
        after = flip(settled, changed)
        steer(rng, size, after, entry, wanted, share)
        diverted = trace(size, after, entry)
        require(diverted.exit != beam.exit, "change_keeps_exit")
        require(len(diverted.struck) >= 0.8 * wanted, "other_reflections")
        return flip(after, changed), changed

    return rng.retry(divert, 4)


def steer(rng: Stream, size: int, settled: dict[Cell, str], entry: Port, reflections: int, share: float) -> None:
    """Settle each open cell as the beam comes to it, so that it tours the grid and leaves after about `reflections`.

    `share` of the cells get a mirror. The beam makes for each quarter of the grid in turn, and last for a random edge.
    """

    def run(cell: Cell, way: Cell, slant: str) -> tuple[Cell, Cell, int]:
        """Where the beam next meets an open cell or the outside, its heading there, and the reflections between."""
        (row, column), (down, right), turns, held = cell, way, 0, slant
        while True:
            if held:
                down, right = (right, down) if held == FALLING else (-right, -down)
                turns += 1
            row, column = row + down, column + right
            if (row, column) != cell and (row, column) not in settled:
                return (row, column), (down, right), turns
            held = settled.get((row, column), slant)

    def inside(cell: Cell) -> bool:
        return 1 <= cell[0] <= size and 1 <= cell[1] <= size

    quarters = rng.shuffled((row, column) for row in (0.25, 0.75) for column in (0.25, 0.75))
    tour = [(0.5 + row * size, 0.5 + column * size) for row, column in quarters]
    goal = first_cell(size, Port(rng.choice(list(INWARD)), rng.randint(1, size)))
    here, way, made = first_cell(size, entry), INWARD[entry.edge], 0
    if here in settled:
        here, way, made = run(here, way, settled[here])
    odds = {EMPTY: 1 - share, RISING: share / 2, FALLING: share / 2}
    while inside(here):
        leaving = reflections - made <= 1.2 * share * math.dist(here, goal)
        target = goal if leaving else tour[len(tour) * made // reflections]
        runs = {slant: run(here, way, slant) for slant in odds}
        allowed = [slant for slant, (cell, _, _) in runs.items() if inside(cell) or made >= 0.9 * reflections]
        require(allowed, "beam_forced_out")
        pull = _PULL * (3 if leaving else 1)
        weights = [odds[slant] * math.exp(-pull * math.dist(runs[slant][0], target)) for slant in allowed]
        (settled[here],) = rng.choices(allowed, weights)
        here, way, turns = runs[settled[here]]
        made += turns


def _grid(scene: Scene) -> NumberedGrid:
    return NumberedGrid(scene.size, scene.side // scene.size, scene.margins)


def middle(scene: Scene, cell: Cell) -> Point:
    return _grid(scene).at(*cell)


def arrow(scene: Scene) -> tuple[Point, Point]:
    (row, column), (down, across) = first_cell(scene.size, scene.entry), INWARD[scene.entry.edge]
    x, y = _grid(scene).at(row - down / 2, column - across / 2)
    return (x - 38 * across, y - 38 * down), (x - 3 * across, y - 3 * down)


def draw(scene: Scene) -> Canvas:
    grid = _grid(scene)
    canvas = grid.draw(range(5, scene.size, 5), unnumbered=scene.entry)
    reach = {RISING: 0.31, FALLING: -0.31}
    ends = [(grid.at(r + reach[slant], c - 0.31), grid.at(r - reach[slant], c + 0.31)) for r, c, slant in scene.mirrors]
    canvas.segments(ends, NAMED["blue"], max(2.75, grid.pitch / 11))
    canvas.arrow(*arrow(scene), NAMED["red"], 4, 16)
    return canvas
