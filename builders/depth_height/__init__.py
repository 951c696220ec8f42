"""Coloured shapes at different depths, or stacks of blocks of different heights."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, conditions, draw, sample

DOMAIN = Domain(
    family="projective_geometry",
    standard=Settings(),
    hard=Settings(shapes=(4, 5), least_depth_gap=0.08, blocks=(2, 10), moved_blocks=(4, 5)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=conditions,
    ladder=Ladder(
        unit="shapes or blocks",
        load=lambda scene: len(scene.shapes) + sum(stack.blocks for stack in scene.stacks),
        below=(
            Settings(shapes=(3, 4), stacks=(3, 4), least_depth_gap=0.3, blocks=(1, 5), moved_blocks=(2, 3)),
            Settings(shapes=(3, 4), stacks=(3, 4), least_depth_gap=0.2, blocks=(1, 7), moved_blocks=(2, 3)),
        ),
    ),
    version=3,
    retired=("farther_on_side",),
)
