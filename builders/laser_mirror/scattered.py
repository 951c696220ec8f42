"""A small grid whose mirrors lie at random."""

from dataclasses import dataclass

from grip_datasets.generation import INK, MUTED, NAMED, Canvas, Point, Stream, require

from .beams import FALLING, INWARD, RISING, Cell, Port, Scene, cells_of, first_cell, flip, trace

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
    least = min(rng.randint(*settings.least_reflections), count if settings.exact else count // 2)
    allowed = range(least, least + 1 if settings.exact else 2 * count + 1)
    end, leaves = rng.choice((0, -1)), Port(rng.choice(list(INWARD)), rng.randint(1, size))

    def attempt() -> tuple[dict[Cell, str], Port, Cell]:
        """Beams are reversible, so the entry is found by tracing back from the wanted exit."""
        mirrors = {cell: rng.choice((RISING, FALLING)) for cell in rng.sample(cells_of(size), count)}
        back = trace(size, mirrors, leaves)
        require(len(back.struck) in allowed, "other_reflections")
        flipped = back.struck[end]
        require(trace(size, flip(mirrors, flipped), back.exit).exit != leaves, "change_keeps_exit")
        return mirrors, back.exit, flipped

    mirrors, entry, flipped = rng.retry(attempt, 2000)
    listed = tuple((*cell, slant) for cell, slant in sorted(mirrors.items()))
    side, margins = rng.randint(440, 480), (rng.randint(0, 12), rng.randint(0, 12))
    return Scene(size, listed, entry, flipped, side, margins)


def middle(scene: Scene, cell: tuple[float, float]) -> Point:
    pitch = scene.side / scene.size
    return BORDER + scene.margins[0] + (cell[1] - 0.5) * pitch, BORDER + scene.margins[1] + (cell[0] - 0.5) * pitch


def arrow(scene: Scene) -> tuple[Point, Point]:
    (row, column), (down, across) = first_cell(scene.size, scene.entry), INWARD[scene.entry.edge]
    x, y = middle(scene, (row - down / 2, column - across / 2))
    return (x - 80 * across, y - 80 * down), (x - 34 * across, y - 34 * down)


def draw(scene: Scene) -> Canvas:
    left, top = BORDER + scene.margins[0], BORDER + scene.margins[1]
    canvas = Canvas(scene.side + 2 * left, scene.side + 2 * top)
    pitch, right, bottom = scene.side / scene.size, left + scene.side, top + scene.side
    lines = [(left + round(step * pitch), top + round(step * pitch)) for step in range(1, scene.size)]
    canvas.segments([((x, top), (x, bottom)) for x, _ in lines], MUTED, 1.2)
    canvas.segments([((left, y), (right, y)) for _, y in lines], MUTED, 1.2)
    canvas.rectangle((left, top, right, bottom), outline=INK, width=3)
    for number in range(1, scene.size + 1):
        x, y = middle(scene, (number, number))
        for at in ((x, top - 20), (x, bottom + 20), (left - 20, y), (right + 20, y)):
            canvas.text(at, str(number), 18)
    for row, column, slant in scene.mirrors:
        (x, y), reach = middle(scene, (row, column)), 0.34 * pitch
        rise = reach if slant == RISING else -reach
        canvas.line([(x - reach, y + rise), (x + reach, y - rise)], NAMED["blue"], 5)
    canvas.arrow(*arrow(scene), NAMED["red"], 5, 20)
    return canvas
