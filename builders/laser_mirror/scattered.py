"""A small grid whose mirrors lie at random."""

from dataclasses import dataclass

from grip_datasets.generation import INK, MUTED, NAMED, Canvas, Stream, require

from .beams import FALLING, INWARD, RISING, Cell, Port, Scene, cells_of, first_cell, flip, trace

NO_REFLECTION_SHARE = 0.1
ADDED_SHARE = 0.25  # of the reflected beams, those asked about a new mirror in place of a flipped one
BORDER = 92


@dataclass(frozen=True)
class Settings:
    size: tuple[int, int] = (5, 8)  # cells along a side
    mirror_share: tuple[float, float] = (0.16, 0.3)  # of the cells
    least_reflections: tuple[int, int] = (1, 4)  # each scene draws its least from this range
    exact: bool = False  # whether the beam has just the least reflections drawn


def sample(rng: Stream, settings: Settings) -> Scene:
    size = rng.randint(*settings.size)
    count = round(rng.uniform(*settings.mirror_share) * size**2)
    least = 0 if rng.chance(NO_REFLECTION_SHARE) else rng.randint(*settings.least_reflections)
    least = min(least, count if settings.exact else count // 2)  # a few mirrors seldom give many reflections
    allowed = range(least, least + 1 if settings.exact or not least else 2 * count + 1)
    # No flip could move a straight beam, so it gets a new mirror. So do some others, or the question would tell.
    adds = not least or rng.chance(ADDED_SHARE)
    # The changed cell and the exit that follows are drawn apart: left alone, the beam would often leave in line with
    # the cell that the prompt names.
    changed, leaves = rng.choice(cells_of(size)), Port(rng.choice(list(INWARD)), rng.randint(1, size))
    mirrors, entry, slant = rng.retry(lambda: _sample_mirrors(rng, size, count, changed, leaves, allowed, adds), 2000)
    listed = tuple((*cell, slant) for cell, slant in sorted(mirrors.items()))
    side, margins = rng.randint(440, 480), (rng.randint(0, 12), rng.randint(0, 12))
    return Scene(size, listed, entry, (*changed, slant), side, margins)


def _sample_mirrors(
    rng: Stream, size: int, count: int, changed: Cell, leaves: Port, allowed: range, adds: bool
) -> tuple[dict[Cell, str], Port, str]:
    """Beams are reversible, so the entry is found by tracing back from the wanted exit."""
    free = cells_of(size)
    if 0 in allowed:
        axis = rng.randrange(2)
        free = [cell for cell in free if cell[axis] != changed[axis]]
    cells = rng.sample(free, count + 1)
    if rng.chance(0.25):  # chance alone seldom joins some cells to some exits
        turn = (changed[0], leaves.position) if leaves.edge in ("top", "bottom") else (leaves.position, changed[1])
        cells.insert(0, turn)
    after = {cell: RISING if rng.chance() else FALLING for cell in [*dict.fromkeys([changed, *cells])][: count + adds]}
    back = trace(size, after, leaves)
    require(changed in back.struck, "beam_misses_mirror")
    mirrors = {cell: slant for cell, slant in after.items() if cell != changed} if adds else flip(after, changed)
    beam = trace(size, mirrors, back.exit)
    require(len(beam.struck) in allowed, "other_reflections")
    require(beam.exit != leaves, "change_keeps_exit")
    return mirrors, back.exit, after[changed]


def draw(scene: Scene) -> Canvas:
    left, top = BORDER + scene.margins[0], BORDER + scene.margins[1]
    canvas = Canvas(scene.side + 2 * left, scene.side + 2 * top)
    pitch, right, bottom = scene.side / scene.size, left + scene.side, top + scene.side
    lines = [(left + round(step * pitch), top + round(step * pitch)) for step in range(1, scene.size)]
    canvas.segments([((x, top), (x, bottom)) for x, _ in lines], MUTED, 1.2)
    canvas.segments([((left, y), (right, y)) for _, y in lines], MUTED, 1.2)
    canvas.rectangle((left, top, right, bottom), outline=INK, width=3)
    for number in range(1, scene.size + 1):
        x, y = left + (number - 0.5) * pitch, top + (number - 0.5) * pitch
        for at in ((x, top - 20), (x, bottom + 20), (left - 20, y), (right + 20, y)):
            canvas.text(at, str(number), 18)
    for row, column, slant in scene.mirrors:
        x, y, reach = left + (column - 0.5) * pitch, top + (row - 0.5) * pitch, 0.34 * pitch
        rise = reach if slant == RISING else -reach
        canvas.line([(x - reach, y + rise), (x + reach, y - rise)], NAMED["blue"], 5)
    (row, column), (down, across) = first_cell(scene.size, scene.entry), INWARD[scene.entry.edge]
    x, y = left + (column - 0.5 - across / 2) * pitch, top + (row - 0.5 - down / 2) * pitch
    canvas.arrow((x - 80 * across, y - 80 * down), (x - 34 * across, y - 34 * down), NAMED["red"], 5, 20)
    return canvas
