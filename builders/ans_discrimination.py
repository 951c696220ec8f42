"""Which of two arrays has more items, when the items' sizes are random."""

import math
from dataclasses import dataclass
from itertools import product

from grip_datasets.generation import Domain, Ladder, Stream

from .shared.arrays import COLOURS, SHAPES, Arrays, draw_arrays, fill_panel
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


@dataclass(frozen=True)
class Settings:
    anchors: tuple[int, ...] = (6, 12, 20, 30)  # the smaller count lies near one of these
    ratios: tuple[Ratio, ...] = RATIOS  # between the two counts
    radius: tuple[float, float] = (5, 13)  # px, of a dot as large as a mark


@dataclass(frozen=True)
class Scene:
    anchor: int
    arrays: Arrays


def sample(rng: Stream, settings: Settings) -> Scene:
    (shape, anchor, ratio), left_has_more = balanced_trial(
        rng, list(product(SHAPES, settings.anchors, settings.ratios))
    )
    side = rng.randint(380, 420)
    panels = tuple(
        fill_panel(rng, shape, [math.pi * rng.uniform(*settings.radius) ** 2 for _ in range(count)], side)
        for count in counts_for(anchor, ratio, left_has_more)
    )
    return Scene(anchor, Arrays(side, side, shape, rng.choice(COLOURS), panels))


def _counts(scene: Scene) -> tuple[int, int]:
    return len(scene.arrays.panels[0]), len(scene.arrays.panels[1])


DOMAIN = Domain(
    family="number_sense",
    standard=Settings(),
    hard=Settings(anchors=(20, 30, 40, 55), ratios=HARD_RATIOS),
    sample=sample,
    draw=lambda scene: draw_arrays(scene.arrays),
    ask=lambda rng, scene: ask_which_has_more(scene.arrays),
    templates=(MORE,),
    images=480,
    conditions=lambda scene: count_conditions(*_counts(scene)) | {"shape": scene.arrays.shape, "anchor": scene.anchor},
    ladder=Ladder(
        "marks",
        lambda scene: sum(_counts(scene)),
        below=(
            Settings(anchors=(2, 3, 4), ratios=EASY_RATIOS, radius=(12, 22)),
            Settings(anchors=(4, 6, 9, 12), ratios=RATIOS[:3], radius=(9, 17)),
        ),
    ),
)
