"""Which of two arrays has more items, when neither their total area nor their spread tells."""

import math
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from grip_datasets.generation import Domain, Ladder, Question, Stream, require

from .shared.arrays import (
    COLOURS,
    LEAST_GAP,
    SHAPES,
    Arrays,
    Mark,
    draw_arrays,
    outline,
    reach,
    scatter,
    unit_pairs,
    unplaced,
)
from .shared.tallying import ask_which_has_more
from .shared.trials import (
    EASY_RATIOS,
    HARD_RATIOS,
    MORE,
    RATIOS,
    Ratio,
    balanced_trial,
    count_conditions,
    counts_for,
)

RIM_MARKS = 6


@dataclass(frozen=True)
class Settings:
    anchors: tuple[int, ...] = (10, 16, 22, 28)  # the smaller count lies near one of these
    ratios: tuple[Ratio, ...] = RATIOS  # between the two counts
    surface_area: float = 5500  # square px that the marks of a side cover, about
    field_area: float = 60000  # square px that the marks of a side spread over, about
    log_ratio: tuple[float, float] = (0.12, 0.6)  # the size of each area's left-to-right log ratio


@dataclass(frozen=True)
class Scene:
    arrays: Arrays
    counts: tuple[int, int]
    surface_areas: tuple[float, float]
    field_areas: tuple[float, float]


def sample(rng: Stream, settings: Settings) -> Scene:
    (shape, colour, ratio), left_has_more = balanced_trial(rng, list(product(SHAPES, COLOURS, settings.ratios)))
    counts, side = counts_for(rng.choice(settings.anchors), ratio, left_has_more), rng.randint(420, 450)

    def left_and_right(area: float) -> tuple[float, float]:
        half = rng.sign() * rng.uniform(*settings.log_ratio) / 2
        return area * math.exp(half), area * math.exp(-half)

    def panel(count: int, surface: float, field: float) -> tuple[Mark, ...]:
        return rng.retry(lambda: _fit_panel(rng, shape, count, surface, field, side))

    surfaces, fields = left_and_right(settings.surface_area), left_and_right(settings.field_area)
    return Scene(
        Arrays(side, side, shape, colour, tuple(map(panel, counts, surfaces, fields))), counts, surfaces, fields
    )


def _fit_panel(rng: Stream, shape: str, count: int, surface: float, field: float, side: int) -> tuple[Mark, ...]:
    """Scatter the marks in a disc that is a little too small, then spread them until their hull has the area."""
    weights = [rng.uniform(0.6, 1.4) for _ in range(count)]
    total = sum(weights)
    marks = unplaced(rng, shape, [surface * weight / total for weight in weights])
    distance, turn = unit_pairs(rng, 30 * count)
    # A few marks near the rim keep the hull of a sparse array from being a sliver.
    distance[:RIM_MARKS] = 0.75 + distance[:RIM_MARKS] / 4
    turn[:RIM_MARKS] = turn[-1] + (np.arange(RIM_MARKS) + 0.7 * turn[:RIM_MARKS]) / RIM_MARKS
    radius = math.sqrt(field / math.pi) - reach(shape, marks[0]) / 2
    marks = scatter(shape, rng.shuffled(marks), radius * np.sqrt(distance) * np.exp(2j * math.pi * turn), LEAST_GAP + 1)

    centres = np.array([(mark.x, mark.y) for mark in marks])[:, None]
    edges = np.array([outline(shape, mark) for mark in marks]) - centres
    scale = 1.0
    for _ in range(3):
        hull = cv2.convexHull((centres * scale + edges).reshape(-1, 2).astype(np.float32))
        scale *= math.sqrt(field / cv2.contourArea(hull))
    require(scale > 0.98, "marks_too_close")
    points = (centres * scale + edges).reshape(-1, 2)
    low, high = 8 - points.min(axis=0), side - 8 - points.max(axis=0)
    require((low < high).all(), "field_too_wide")
    dx, dy = (float(a + (b - a) * rng.uniform(0.3, 0.7)) for a, b in zip(low, high, strict=True))
    return tuple(Mark(m.x * scale + dx, m.y * scale + dy, m.area, m.aspect, m.turn) for m in marks)


def conditions(scene: Scene) -> dict[str, str | float]:
    found = count_conditions(*scene.counts) | {"shape": scene.arrays.shape, "colour": scene.arrays.colour}
    for name, (left, right) in (("surface_area", scene.surface_areas), ("field_area", scene.field_areas)):
        agrees = (left > right) == (scene.counts[0] > scene.counts[1])
        found |= {
            name: "congruent" if agrees else "incongruent",
            f"left_{name}": round(left),
            f"right_{name}": round(right),
        }
    return found


def glances(scene: Scene, question: Question) -> dict[str, str]:
    areas = {"more surface": scene.surface_areas, "wider field": scene.field_areas}
    return {name: "left" if left > right else "right" for name, (left, right) in areas.items()}


DOMAIN = Domain(
    family="number_sense",
    standard=Settings(),
    hard=Settings(anchors=(22, 30, 40, 50), ratios=HARD_RATIOS),
    sample=sample,
    draw=lambda scene: draw_arrays(scene.arrays),
    ask=lambda rng, scene: ask_which_has_more(scene.arrays),
    templates=(MORE,),
    images=2500,
    conditions=conditions,
    ladder=Ladder(
        "marks",
        lambda scene: sum(scene.counts),
        below=(
            Settings(anchors=(4, 5), ratios=EASY_RATIOS, field_area=36000),
            Settings(anchors=(8, 12, 15), ratios=RATIOS[:3]),
        ),
    ),
    glances=glances,
)
