"""A target made of cubes and four sets of pieces, of which exactly one builds it without tipping or mirroring."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask, options
from .scenes import WRONG_COUNT, Settings, draw, sample

DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(cubes=(12, 15), edge=(33, 35)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {"pieces": len(scene.sets[0]), "wrong_count_sets": scene.verdicts.count(WRONG_COUNT)},
    options=options,
    ladder=Ladder(
        "cubes",
        lambda scene: len(scene.target),
        below=(
            Settings(cubes=(6, 7), edge=(41, 44), height_weights=(1, 1, 0)),
            Settings(cubes=(6, 9), edge=(40, 44), height_weights=(9, 8, 0)),
        ),
    ),
    version=3,
    retired=("target_height", "target_cubes", "cubes_without_top_layer", "open_fitting_set"),
)
