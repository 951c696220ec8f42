"""Coloured shapes at different depths or stacks of different heights, and then a crowd of overlapping discs."""

from grip_datasets.generation import Design, Domain

from . import crowd, crowd_questions, questions, scenes

OBJECTS = Design(
    rungs={
        1: scenes.Settings(shapes=(3, 4), stacks=(3, 4), least_depth_gap=0.3, blocks=(1, 5), moved_blocks=(2, 3)),
        2: scenes.Settings(shapes=(3, 4), stacks=(3, 4), least_depth_gap=0.2, blocks=(1, 7), moved_blocks=(2, 3)),
        3: scenes.Settings(),
        4: scenes.Settings(shapes=(4, 5), least_depth_gap=0.08, blocks=(2, 10), moved_blocks=(4, 5)),
    },
    sample=scenes.sample,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.shapes) + sum(stack.blocks for stack in scene.stacks),
    conditions=scenes.conditions,
)
CROWD = Design(
    rungs={
        5: crowd.Settings(size=6, pitch=72, chain=(5, 13), counted=(4, 11)),
        6: crowd.Settings(size=9, pitch=60, chain=(9, 20), counted=(10, 22)),
        7: crowd.Settings(size=14, pitch=52, chain=(20, 42), counted=(22, 46)),
        8: crowd.Settings(size=22, pitch=44, chain=(45, 90), counted=(50, 100)),
    },
    sample=crowd.sample,
    draw=crowd.draw,
    ask=crowd_questions.ask,
    templates=crowd_questions.TEMPLATES,
    load=lambda scene: scene.size**2,
    conditions=crowd.conditions,
    glances=crowd_questions.glances,
)
DOMAIN = Domain(
    family="projective_geometry",
    designs=(OBJECTS, CROWD),
    unit="shapes or blocks",
    version=3,
    retired=("farther_on_side",),
)
