"""A target polyomino and four sets of pieces, of which exactly one fills it by sliding and turning."""

from grip_datasets.generation import (
    Domain,
    Ladder,
)

from .questions import EDGE_CELLS, FITTING_SET, OPEN_FIT, SET_CELLS, SET_VERDICT, STAYS_WHOLE, ask, options
from .scenes import WRONG_AREA, Settings, draw, sample

DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(cells=(12, 16)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(EDGE_CELLS, SET_CELLS, FITTING_SET, SET_VERDICT, STAYS_WHOLE, OPEN_FIT),
    conditions=lambda scene: {"pieces": len(scene.sets[0]), "wrong_area_sets": scene.verdicts.count(WRONG_AREA)},
    options=options,
    ladder=Ladder(
        "squares",
        lambda scene: len(scene.target),
        below=(Settings(cells=(6, 8), other_area=1), Settings(cells=(6, 10), other_area=0.9)),
    ),
    version=2,
    retired=("target_cells", "open_fitting_set"),
)
