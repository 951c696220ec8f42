"""Samples and draws marked angles."""

import math
from dataclasses import dataclass
from itertools import combinations, permutations

from grip_datasets.generation import INK, NAMED, PAPER, Box, Canvas, Point, Stream, arc_points, mix, require

from ..shared.geometry import towards
from ..shared.labels import Labeller, fanning_from
from ..shared.placing import shift_into, shifted

LETTERS = "ABCDEFGH"
CLASSES = ("acute", "obtuse", "reflex")
TOLERANCE = 10
MARGIN = 44
ARC_COLOUR = NAMED["blue"]


@dataclass(frozen=True)
class Settings:
    least_gap: int = 12  # degrees between two angles that are compared, and from a class boundary
    most_difference: int = 95  # degrees between the two angles of a pair
    rays: tuple[int, int] = (100, 150)  # px, the shortest and longest ray
    most_angles: int = 3  # in one picture; three make a triangle


@dataclass(frozen=True)
class Angle:
    """It opens clockwise from the ray at the bearing `start`."""

    letter: str
    vertex: Point
    start: float
    size: float
    rays: tuple[float, float]
    arc: float

    @property
    def path(self) -> list[Point]:
        first, second = self.rays
        return [
            towards(self.vertex, self.start, first),
            self.vertex,
            towards(self.vertex, self.start + self.size, second),
        ]


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    angles: tuple[Angle, ...]  # three angles are the corners of one triangle
    change: str  # "doubled" or "halved"
    overtakes: bool = False  # whether the change reverses a comparison
    bound: int = 90  # the degrees that a lone angle is compared with after the change


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(740, 790), rng.randint(500, 530)
    box = (MARGIN, MARGIN, width - MARGIN, height - MARGIN)
    count, change, overtakes = rng.randint(1, settings.most_angles), rng.choice(("doubled", "halved")), rng.chance()
    if count == 1:
        size, change, bound = _single_size(rng, settings.least_gap)
        return Scene(width, height, (_place_angle(rng, "", size, settings.rays, 1.4, box),), change, bound=bound)
    letters = rng.sample(LETTERS, count)
    # The open question's answer comes first: a pair's difference, or a triangle's largest angle. Only in the upper half
    # of its range are two angles so unequal that a doubling or halving leaves them in order.
    least, most = ((settings.least_gap, settings.most_difference), (60 + max(12, settings.least_gap), 132))[count - 2]
    middle = (least + most) // 2
    span = (least, middle) if overtakes else (middle + 1, most)
    sizes = rng.retry(lambda: _compared_sizes(rng, settings.least_gap, count, span, change, overtakes))
    if count == 3:
        return Scene(width, height, rng.retry(lambda: _place_triangle(rng, letters, sizes, box)), change, overtakes)
    halves = ((MARGIN, MARGIN, width / 2 - 24, box[3]), (width / 2 + 24, MARGIN, box[2], box[3]))
    angles = (_place_angle(rng, letters[i], sizes[i], settings.rays, 1, halves[i]) for i in (0, 1))
    return Scene(width, height, tuple(angles), change, overtakes)


def _single_size(rng: Stream, gap: int) -> tuple[int, str, int]:
    """A size, a change and a bound. The bound comes first, and the size lies a plain step to either side of it."""
    spans = (16, 90 - gap), (90 + gap, 180 - 3 * gap // 2), (180 + 3 * gap // 2, 335)
    level, side = 10 * rng.randint(*rng.choice(((4, 8), (10, 17), (20, 31)))), rng.sign()
    change = "doubled" if level < 180 and rng.chance(0.75) else "halved"
    sizes = [size for low, high in spans for size in range(low, high + 1) if side * (size - level) >= 16]
    return rng.choice(sorted(sizes, key=lambda size: abs(size - level))[:22]), change, round(size_after(level, change))


def _compared_sizes(
    rng: Stream, gap: int, count: int, span: tuple[int, int], change: str, overtakes: bool
) -> list[int]:
    drawn = rng.randint(*span)
    if count == 2:
        fitting = [[small, small + drawn] for small in range(18, 163 - drawn)]
    else:
        smallest = range(max(16, 180 - 2 * drawn + gap), (180 - drawn - gap) // 2 + 1)
        fitting = [[small, 180 - drawn - small, drawn] for small in smallest]
    fair = [s for s in fitting if any(is_fair_change(a, b, change, overtakes) for a, b in permutations(s, 2))]
    require(fair, "no_plain_counterfactual")
    return rng.shuffled(rng.choice(fair))


def is_fair_change(size: float, other: float, change: str, overtakes: bool) -> bool:
    """The change moves the angle toward the other one, and ends plainly on the wanted side of it."""
    after = size_after(size, change)
    moves_toward = (size < other) == (change == "doubled")
    return moves_toward and abs(after - other) >= 12 and ((after > other) != (size > other)) == overtakes


def size_after(size: float, change: str) -> float:
    return size * 2 if change == "doubled" else size / 2


def _place_angle(rng: Stream, letter: str, size: int, rays: tuple[int, int], scale: float, box: Box) -> Angle:
    lengths = (scale * rng.uniform(*rays), scale * rng.uniform(*rays))
    start, arc = rng.uniform(0, 360), rng.uniform(36, 50)
    outline = [*Angle(letter, (0, 0), start, size, lengths, arc).path]
    outline += [towards((0, 0), start + size * step / 8, arc) for step in range(9)]
    return Angle(letter, shift_into(rng, outline, box), start, size, lengths, arc)


def _place_triangle(rng: Stream, letters: list[str], sizes: list[int], box: Box) -> tuple[Angle, ...]:
    sines = [math.sin(math.radians(size)) for size in sizes]
    longest = rng.uniform(340, 480)
    opposite = [longest * sine / max(sines) for sine in sines]
    starts, corners = [rng.uniform(0, 360)], [(0.0, 0.0)]
    for i in (1, 2):
        corners.append(towards(corners[-1], starts[-1], opposite[(i + 1) % 3]))
        starts.append(starts[-1] + 180 - sizes[i])
    placed = shifted(corners, shift_into(rng, corners, box))
    return tuple(
        Angle(letters[i], placed[i], starts[i] % 360, sizes[i], (opposite[i - 1], opposite[i - 2]), rng.uniform(36, 50))
        for i in range(3)
    )


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    labeller = Labeller(canvas)
    for angle in scene.angles:
        arc = arc_points(angle.vertex, angle.arc, angle.start - 90, angle.start + angle.size - 90)
        canvas.polygon([angle.vertex, *arc], mix(ARC_COLOUR, PAPER, 0.8))
        canvas.line(arc, ARC_COLOUR, 2.5)
    for angle in scene.angles:
        canvas.line(angle.path, INK, 3)
        labeller.avoid_line(angle.path, 3)
    for angle in scene.angles:
        if angle.letter:
            labeller.write(angle.vertex, angle.letter, fanning_from(angle.start + angle.size / 2 + 180), size=22)
    return canvas


def load(scene: Scene) -> int:
    """How many times the finest difference to be judged goes into a half turn."""
    sizes = [angle.size for angle in scene.angles]
    pairs = combinations(sizes, 2) if len(sizes) > 1 else ((sizes[0], 90), (sizes[0], 180))
    return round(180 / min(abs(a - b) for a, b in pairs))
