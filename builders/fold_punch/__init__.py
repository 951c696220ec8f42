"""A square sheet that is folded and punched, and four patterns of holes that it might show when unfolded."""

from grip_datasets.generation import Domain, Ladder

from .drawing import draw
from .questions import TEMPLATES, ask, conditions, options
from .scenes import Settings, sample

DOMAIN = Domain(
    family="transformations_and_induction",
    standard=Settings(),
    hard=Settings(folds=(3, 3), dots=8),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=conditions,
    options=options,
    ladder=Ladder(
        unit="folds",
        load=lambda scene: len(scene.folds),
        below=(Settings(folds=(1, 1)), Settings(folds=(1, 2))),
    ),
    version=3,
    retired=("fold_count", "hole_count", "holes_in_half", "holes_after_second_punch"),
)
