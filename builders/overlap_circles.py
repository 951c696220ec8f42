"""Circle outlines of varied size that overlap, either clustered or spread over a frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from statistics import fmean

import numpy as np

from grip_datasets.generation import (
    MUTED,
    NAMED,
    OPEN,
    PAPER,
    Canvas,
    Domain,
    Ladder,
    Point,
    Question,
    Stream,
    Template,
    facts,
    mix,
    require,
)

from .shared.geometry import bearing_of, towards
from .shared.placing import shift_into

FRAME = 12
CLUSTERED, SPREAD = 0.44, 0.66  # the greatest distance between centres, in frame widths, is under one or over the other
MOST_DEEP = 4
LEAST_FROM_MEAN = 0.1
LARGEST_LEAD = 1.12
MOST_FEW = 13  # more circles than this are a crowd, with questions of its own


@dataclass(frozen=True)
class Settings:
    circles: tuple[int, int] = (4, 10)
    mean_radius: tuple[int, int] = (42, 52)
    least_gap: float = 11  # px from tangency, inside or outside
    crowd_size: int = 0  # px a side; if set, the circles are a crowd that fills the frame
    easy: bool = False  # evens out the answers of levels 4 and 5, which few circles would skew


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float

    def overlaps(self, other: "Circle") -> bool:
        return math.dist(self.centre, other.centre) < self.radius + other.radius


@dataclass(frozen=True)
class Scene:
    size: int
    circles: tuple[Circle, ...]


def sample(rng: Stream, settings: Settings) -> Scene:
    if settings.crowd_size:
        return _sample_crowd(rng, settings)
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


def _sample_crowd(rng: Stream, settings: Settings) -> Scene:
    """Place the circles that will touch nothing and the seeds of groups, and then let the groups grow."""
    size, count = settings.crowd_size - rng.randrange(20), rng.randint(*settings.circles)
    mean, gap = rng.uniform(*settings.mean_radius), settings.least_gap
    loners, seeds = rng.randint(1, 3) if rng.chance() else 0, count // 6
    radii = np.array([mean * rng.uniform(0.72, 1.28) for _ in range(count)])
    radii[loners + rng.randrange(2 * seeds)] = 1.75 * mean
    centres = np.zeros(count, complex)

    def place(index: int) -> complex:
        radius, before = radii[index], radii[:index]
        draws = np.frombuffer(rng.randbytes(4 * 200), "<u2").reshape(-1, 2) / 65535
        edge = FRAME + 12 + radius
        tried = (edge + draws * (size - 2 * edge)) @ (1, 1j)
        apart = np.abs(tried[:, None] - centres[:index])
        clear = apart - before - radius
        touched = clear < 0
        fits = ((np.abs(clear) >= gap) & (apart >= np.maximum(abs(before - radius) + gap, mean))).all(axis=1)
        fits &= ~touched[:, :loners].any(axis=1) & (touched.sum(axis=1) < MOST_DEEP)
        if index < loners + seeds:
            fits &= (clear >= mean / 2).all(axis=1)
        else:
            fits &= touched[:, index - seeds] if index < loners + 2 * seeds else touched.any(axis=1)
        require(fits.any(), "no_room")
        return complex(tried[fits.argmax()])

    def attempt() -> Scene:
        for index in range(count):
            centres[index] = rng.retry(partial(place, index), 30)
        return Scene(
            size, tuple(Circle((at.real, at.imag), r) for at, r in zip(centres.tolist(), radii.tolist(), strict=True))
        )

    return rng.retry(attempt, 20)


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
    require(clustered or _span(circles) >= SPREAD * width, "too_clustered")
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


def _span(circles: Sequence[Circle]) -> float:
    return max(math.dist(a.centre, b.centre) for a, b in combinations(circles, 2))


def _layout(scene: Scene) -> str:
    return "clustered" if _span(scene.circles) < (scene.size - 2 * FRAME) / 2 else "spread"


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.size, scene.size)
    canvas.rectangle((FRAME, FRAME, scene.size - FRAME, scene.size - FRAME), outline=mix(MUTED, PAPER, 0.3))
    for circle in scene.circles:
        canvas.circle(circle.centre, circle.radius, outline=NAMED["blue"], width=2.5)
    return canvas


COUNT = Template("circle_count", 1, "How many circles are in the picture?")
LONER = Template("any_circle_clear", 2, "Is there a circle that overlaps no other circle?")
LAYOUT = Template(
    "clustered_or_spread",
    3,
    "Call the circles clustered if every two of their centres are less than half the frame's width apart, and spread "
    "otherwise. Are they clustered or spread?",
)
ABOVE_MEAN = Template(
    "above_mean_radius", 4, "How many circles have a radius larger than the mean radius of all of them?"
)
PAIRS_AFTER = Template(
    "pairs_without_largest", 5, "If the largest circle were removed, how many pairs of circles would still overlap?"
)
OPEN_SIZES = Template(
    "open_circle_sizes",
    OPEN,
    "Trace the circle outlines one at a time: count them, judge their mean radius, compare each with it, and conclude "
    "with the number of circles and how many have a radius above the mean. Justify both by describing where the "
    "larger and the smaller circles lie, and give your confidence from 0 to 1.",
)
PAIRS = Template("overlapping_pairs", 3, "How many pairs of circles overlap?")
WITH_PARTNERS = Template("circles_with_partners", 4, "How many circles overlap exactly {partners} of the others?")
OPEN_PAIRS = Template(
    "open_circles_and_pairs",
    OPEN,
    "Trace the circle outlines one at a time: count them, note which others each one crosses, and conclude with the "
    "number of circles and the number of pairs that overlap. Justify both by describing the groups of circles and the "
    "overlaps within each, and give your confidence from 0 to 1.",
)


def _ask_crowd(rng: Stream, circles: Sequence[Circle]) -> list[Question]:
    """The largest circle comes last."""
    partners = [sum(map(circle.overlaps, circles)) - 1 for circle in circles]
    count, pairs, asked = facts.integer(len(circles)), sum(partners) // 2, rng.randint(2, 3)
    return [
        COUNT.ask(count),
        LONER.ask(facts.yes_no(0 in partners)),
        PAIRS.ask(facts.integer(pairs)),
        WITH_PARTNERS.ask(facts.integer(partners.count(asked)), partners=asked),
        PAIRS_AFTER.ask(facts.integer(pairs - partners[-1])),
        OPEN_PAIRS.ask({"circles": count, "overlapping_pairs": facts.integer(pairs)}),
    ]


def ask(rng: Stream, scene: Scene) -> list[Question]:
    circles = sorted(scene.circles, key=lambda circle: circle.radius)
    if len(circles) > MOST_FEW:
        return _ask_crowd(rng, circles)
    mean = fmean(circle.radius for circle in circles)
    count, above = facts.integer(len(circles)), facts.integer(sum(circle.radius > mean for circle in circles))
    return [
        COUNT.ask(count),
        LONER.ask(facts.yes_no(any(not any(a.overlaps(b) for b in circles if b is not a) for a in circles))),
        LAYOUT.ask(facts.label(_layout(scene), ("clustered", "spread"))),
        ABOVE_MEAN.ask(above),
        PAIRS_AFTER.ask(facts.integer(sum(a.overlaps(b) for a, b in combinations(circles[:-1], 2)))),
        OPEN_SIZES.ask({"circles": count, "above_mean_radius": above}),
    ]


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(circles=(9, 13), mean_radius=(38, 46), least_gap=8),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(COUNT, LONER, LAYOUT, ABOVE_MEAN, PAIRS_AFTER, OPEN_SIZES, PAIRS, WITH_PARTNERS, OPEN_PAIRS),
    conditions=lambda scene: {"layout": _layout(scene), "circles": len(scene.circles)},
    ladder=Ladder(
        unit="circles",
        load=lambda scene: len(scene.circles),
        below=(Settings((4, 6), (52, 60), 18, easy=True), Settings((5, 7), (48, 56), 14, easy=True)),
        above=(
            Settings((18, 26), (42, 48), 11, 760),
            Settings((38, 50), (38, 42), 11, 900),
            Settings((78, 98), (32, 35), 11, 1090),
        ),
    ),
)
