"""Samples and draws marked angles."""

import math
from dataclasses import dataclass
from itertools import combinations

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
    start: int
    size: int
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


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(740, 790), rng.randint(500, 530)
    box = (MARGIN, MARGIN, width - MARGIN, height - MARGIN)
    count, gap = rng.randint(1, settings.most_angles), settings.least_gap
    if count == 1:
        size = rng.randint(*rng.choice(((16, 90 - gap), (90 + gap, 180 - 3 * gap // 2), (180 + 3 * gap // 2, 335))))
        return Scene(width, height, (_place_angle(rng, "", size, settings.rays, 1.4, box),))
    letters, sizes = rng.sample(LETTERS, count), rng.shuffled(_compared_sizes(rng, settings, count))
    if count == 3:
        return Scene(width, height, rng.retry(lambda: _place_triangle(rng, letters, sizes, box)))
    halves = ((MARGIN, MARGIN, width / 2 - 24, box[3]), (width / 2 + 24, MARGIN, box[2], box[3]))
    return Scene(
        width, height, tuple(_place_angle(rng, letters[i], sizes[i], settings.rays, 1, halves[i]) for i in (0, 1))
    )


def _compared_sizes(rng: Stream, settings: Settings, count: int) -> list[int]:
    """The open question's answer comes first: a pair's difference, or a triangle's largest angle."""
    gap = settings.least_gap
    if count == 2:
        difference = rng.randint(gap, settings.most_difference)
        small = rng.randrange(18, 163 - difference)
        return [small, small + difference]
    largest = rng.randint(60 + max(12, gap), 132)
    smallest = range(max(16, 180 - 2 * largest + gap), (180 - largest - gap) // 2 + 1)
    require(smallest, "angles_alike")
    small = rng.choice(smallest)
    return [small, 180 - largest - small, largest]


def _start_for(rng: Stream, size: int) -> int:
    """The middle of the arc lies plainly on one side of the vertex."""
    return round(90 * rng.randrange(4) + rng.uniform(-30, 30) - size / 2) % 360


def _place_angle(rng: Stream, letter: str, size: int, rays: tuple[int, int], scale: float, box: Box) -> Angle:
    lengths = (scale * rng.uniform(*rays), scale * rng.uniform(*rays))
    start, arc = _start_for(rng, size), rng.uniform(36, 50)
    outline = [*Angle(letter, (0, 0), start, size, lengths, arc).path]
    outline += [towards((0, 0), start + size * step / 8, arc) for step in range(9)]
    return Angle(letter, shift_into(rng, outline, box), start, size, lengths, arc)


def _place_triangle(rng: Stream, letters: list[str], sizes: list[int], box: Box) -> tuple[Angle, ...]:
    sines = [math.sin(math.radians(size)) for size in sizes]
    longest = rng.uniform(340, 480)
    opposite = [longest * sine / max(sines) for sine in sines]
    starts, corners = [_start_for(rng, sizes[0])], [(0.0, 0.0)]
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
