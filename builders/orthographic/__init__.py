"""Top, front and side silhouettes of columns of cubes."""

from grip_datasets.generation import (
    Domain,
    Ladder,
)

from .questions import BUILT_UP, CEILING, FEWEST, FILLED, FULLEST, OPEN_VIEWS, ask
from .scenes import Settings, draw, has_spare_cube, sample

DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(footprint=(7, 9)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(FILLED, FULLEST, CEILING, FEWEST, BUILT_UP, OPEN_VIEWS),
    conditions=lambda scene: {
        "footprint": len(scene.views.top),
        "unique": "no" if has_spare_cube(scene.views) else "yes",
    },
    ladder=Ladder(
        "columns",
        lambda scene: len(scene.views.top),
        below=(Settings(footprint=(2, 5), tallest=3, top_odds=4), Settings(footprint=(3, 6))),
    ),
    version=3,
    retired=("views_changed",),
)
