"""Trains of meshing gears, compound ones in the long trains, with tooth counts and the driver's speed printed."""

from grip_datasets.generation import Design, Domain

from . import compound, compound_questions, simple, simple_questions

SIMPLE = Design(
    rungs={
        1: simple.Settings(gears=(3, 4), teeth=(16, 32)),
        2: simple.Settings(gears=(3, 5), teeth=(14, 32)),
        3: simple.Settings(),
        4: simple.Settings(gears=(6, 8), teeth=(12, 26), width=(790, 830), height=(620, 660)),
    },
    sample=simple.sample,
    draw=simple.draw,
    ask=simple_questions.ask,
    templates=simple_questions.TEMPLATES,
    load=lambda scene: len(scene.gears),
    conditions=simple.conditions,
)
COMPOUND = Design(
    rungs={
        5: compound.Settings(gears=(13, 15), lettered=4, width=(640, 680), height=(520, 560)),
        6: compound.Settings(gears=(26, 30), lettered=6, width=(860, 900), height=(680, 720)),
        7: compound.Settings(gears=(52, 60), lettered=8, width=(1140, 1180), height=(860, 900)),
    },
    sample=compound.sample,
    draw=compound.draw,
    ask=compound_questions.ask,
    templates=compound_questions.TEMPLATES,
    load=lambda scene: len(scene.gears),
    conditions=compound.conditions,
    glances=compound_questions.glances,
)
DOMAIN = Domain(
    family="instruments_and_mechanics", designs=(SIMPLE, COMPOUND), unit="gears", version=2, retired=("gear_count",)
)
