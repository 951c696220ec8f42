"""Symmetric patterns with faults: coloured shapes round a centre, and then a grid of L shapes."""

from grip_datasets.generation import Design, Domain

from . import lattice, lattice_questions, rosette, rosette_questions

ROSETTE = Design(
    rungs={
        1: rosette.Settings(
            shapes=(4, 8), displacement=(70, 100), slack=32, symmetries=tuple(rosette.ORDERS)[:3], to_add=(1, 3)
        ),
        2: rosette.Settings(shapes=(4, 10), displacement=(50, 75), slack=32, to_add=(1, 4)),
        3: rosette.Settings(),
        4: rosette.Settings(shapes=(12, 24), displacement=(20, 30), slack=18),
    },
    sample=rosette.sample,
    draw=rosette.draw,
    ask=rosette_questions.ask,
    templates=rosette_questions.TEMPLATES,
    load=lambda scene: len(scene.shapes),
    conditions=rosette.conditions,
)
LATTICE = Design(
    rungs={
        5: lattice.Settings(size=10, pitch=52, shapes=38, faults=(1, 6)),
        6: lattice.Settings(size=12, pitch=48, shapes=70, faults=(2, 7)),
        7: lattice.Settings(size=18, pitch=38, shapes=140, faults=(2, 9)),
        8: lattice.Settings(size=24, pitch=33, shapes=280, faults=(3, 10)),
        9: lattice.Settings(size=34, pitch=27, shapes=550, faults=(3, 11)),
        10: lattice.Settings(size=48, pitch=21, shapes=1100, faults=(3, 12)),
    },
    sample=lattice.sample,
    draw=lattice.draw,
    ask=lattice_questions.ask,
    templates=lattice_questions.TEMPLATES,
    load=lambda scene: len(scene.shapes),
    conditions=lattice.conditions,
    glances=lattice_questions.glances,
)
DOMAIN = Domain(
    family="transformations_and_induction",
    designs=(ROSETTE, LATTICE),
    unit="shapes",
    version=3,
    retired=("shapes_in_complete_sets", "shapes_to_add", "lattice_symmetry", "open_symmetry_and_turned"),
)
