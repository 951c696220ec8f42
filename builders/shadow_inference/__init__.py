"""Wireframe solids on a dark gridded floor, with the shadows that one distant light casts."""

from grip_datasets.generation import Domain, Ladder

from .drawing import draw
from .questions import TEMPLATES, ask, glances
from .scenes import EDGES, Settings, conditions, sample

DOMAIN = Domain(
    family="projective_geometry",
    standard=Settings(),
    hard=Settings(objects=(2, 3), odd_turn=(45, 75), least_from_diagonal=10),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=conditions,
    ladder=Ladder(
        unit="edges",
        load=lambda scene: sum(EDGES[solid.kind] for solid in scene.solids),
        below=(
            Settings(objects=(1, 2), least_from_diagonal=40, kinds=("cone", "cylinder")),
            Settings(objects=(1, 2), least_from_diagonal=28),
        ),
    ),
    version=3,
    retired=("object_count", "longest_shadow"),
    glances=glances,
)
