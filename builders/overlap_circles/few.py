"""A few circles of varied size, either clustered or spread over the frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from grip_datasets.generation import Point, Stream, require

from ..shared.geometry import bearing_of, towards
from ..shared.placing import shift_into
from .circles import FRAME, MOST_DEEP, Circle, Scene, span

CLUSTERED, SPREAD = 0.44, 0.66  # the greatest distance between centres, in frame widths, is under one or over the other
LEAST_FROM_MEAN = 0.1
LARGEST_LEAD = 1.12


@dataclass(frozen=True)
class Settings:
    circles: tuple[int, int] = (4, 10)  # fewest and most circles
    mean_radius: tuple[int, int] = (42, 52)  # px
    least_gap: float = 11  # px from tangency, inside or outside
    easy: bool = False  # evens out the answers of levels 4 and 5, which few circles would skew


def sample(rng: Stream, settings: Settings) -> Scene:
    size, count = rng.randint(680, 740), rng.randint(*settings.circles)
    clustered, has_loner = rng.chance(), rng.chance()
    above = rng.randint(1, 3) if settings.easy else rng.randint(round(count / 4), round(count * 0.64))

    def attempt() -> Scene:
        radii = rng.retry(lambda: _radii(rng, count, above, rng.uniform(*settings.mean_radius)))
        loners = rng.randint(1, 1 if clustered else count // 3) if has_loner else 0
        circles = _arrange(rng, radii, loners, clustered, size, settings.least_gap)
        require(not settings.easy or not _three_outlines_meet(circles), "crowded_crossing")
        if settings.easy:
            pairs = sum(a.overlaps(b) for a, b in combinations(circles[1:], 2))
            require(rng.chance({1: 0.14, 2: 0.55}.get(pairs, 1)), "other_answer")
        return Scene(size, circles)

    return rng.retry(attempt)


def _radii(rng: Stream, count: int, above: int, mean: float) -> list[float]:
    """The largest first. The larger circles' excess over the mean equals the smaller ones' shortfall."""
    below = count - above
    spread = min(0.35, 0.2 * below / above)
    larger = [1 + LEAST_FROM_MEAN + spread * rng.random() ** 2 for _ in range(above)]
    larger[0] = max(larger) * rng.uniform(LARGEST_LEAD, 1 + 0.2 * max(1, below / above))
    spare = sum(larger) - above - LEAST_FROM_MEAN * below
    weights = [rng.uniform(0.3, 1) for _ in range(below)]
    smaller = [1 - LEAST_FROM_MEAN - spare * weight / sum(weights) for weight in weights]
    require(spare >= 0 and min(smaller) * mean >= 22 and larger[0] <= 2, "radius_out_of_range")
    return [mean * share for share in (larger[0], *rng.shuffled(larger[1:] + smaller))]


def _arrange(
    rng: Stream, radii: list[float], loners: int, clustered: bool, size: int, gap: float
) -> tuple[Circle, ...]:
    """Grow groups of overlapping circles one circle at a time, then add the circles that touch nothing."""
    width, joined = size - 2 * FRAME, len(radii) - loners
    groups = 1 if clustered else rng.randint(min(2, joined // 2), joined // 2)
    circles: list[Circle] = []

    def place(radius: float, partner: Circle | None) -> Circle:
        reach = CLUSTERED * width * 0.6 if clustered else width / 2 - radius - 16
        if partner:
            apart = rng.uniform(
                max(abs(partner.radius - radius) + gap, 0.5 * (partner.radius + radius)), partner.radius + radius - gap
            )
            centre = towards(partner.centre, rng.uniform(0, 360), apart)
        else:
            centre = (rng.uniform(-reach, reach), rng.uniform(-reach, reach))
        circle = Circle(centre, radius)
        require(max(map(abs, centre)) <= reach, "outside_frame")
        require(not clustered or all(math.dist(centre, c.centre) <= CLUSTERED * width for c in circles), "too_spread")
        require(all(_is_plain(circle, other, gap) for other in circles), "near_tangent_or_nested")
        touched = [other for other in circles if circle.overlaps(other)]
        require(partner or not touched, "touches_a_group")
        require(len(touched) < MOST_DEEP or depth([circle, *touched]) <= MOST_DEEP, "too_deep")
        return circle

    def add(index: int) -> Circle:
        if index >= joined or (index < 2 * groups and index % 2 == 0):
            return place(radii[index], None)
        return place(radii[index], circles[-1] if index < 2 * groups else rng.choice(circles))

    for _ in radii:
        circles.append(rng.retry(lambda: add(len(circles)), 60))
    require(clustered or span(circles) >= SPREAD * width, "too_clustered")
    extremes = [(c.centre[0] + side * c.radius, c.centre[1] + side * c.radius) for c in circles for side in (-1, 1)]
    x, y = shift_into(rng, extremes, (FRAME + 15, FRAME + 15, size - FRAME - 15, size - FRAME - 15), 80)
    return tuple(Circle((c.centre[0] + x, c.centre[1] + y), c.radius) for c in circles)


def _is_plain(a: Circle, b: Circle, gap: float) -> bool:
    apart = math.dist(a.centre, b.centre)
    return apart >= abs(a.radius - b.radius) + gap and abs(apart - a.radius - b.radius) >= gap


def depth(circles: Sequence[Circle]) -> int:
    """The most circles over one point. With none nested, that is reached where two outlines cross."""
    crossings = _crossings(circles)
    return max((sum(math.dist(at, c.centre) <= c.radius + 1 for c in circles) for at in crossings), default=1)


def _three_outlines_meet(circles: Sequence[Circle]) -> bool:
    return any(sum(abs(math.dist(at, c.centre) - c.radius) < 10 for c in circles) > 2 for at in _crossings(circles))


def _crossings(circles: Sequence[Circle]) -> Iterator[Point]:
    for a, b in combinations(circles, 2):
        if a.overlaps(b):
            apart = math.dist(a.centre, b.centre)
            turn = math.degrees(math.acos((a.radius**2 + apart**2 - b.radius**2) / (2 * a.radius * apart)))
            yield from (towards(a.centre, bearing_of(a.centre, b.centre) + side * turn, a.radius) for side in (-1, 1))
