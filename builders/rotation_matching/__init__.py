"""A reference and its turned candidates: a handed polygon, and then a mosaic whose copies differ in a few cells."""

from grip_datasets.generation import Design, Domain

from . import mosaic, mosaic_questions, questions, scenes

POLYGONS = Design(
    rungs={
        1: scenes.Settings(corners=(5, 6), distortion=(48, 62), least_mismatch=28),
        2: scenes.Settings(corners=(5, 7), distortion=(42, 56), least_mismatch=26),
        3: scenes.Settings(),
        4: scenes.Settings(corners=(7, 10), distortion=(24, 32), least_mismatch=18),
    },
    sample=scenes.sample,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.reference) * (1 + len(scene.candidates)),
    conditions=questions.conditions,
    options=questions.options,
)
MOSAIC = Design(
    rungs={
        5: mosaic.Settings(size=5, pitch=44, changed=(2, 6)),
        6: mosaic.Settings(size=7, pitch=38, changed=(2, 7)),
        7: mosaic.Settings(size=10, pitch=32, changed=(2, 8)),
        8: mosaic.Settings(size=14, pitch=28, changed=(2, 9)),
        9: mosaic.Settings(size=20, pitch=23, changed=(3, 11)),
        10: mosaic.Settings(size=29, pitch=16, changed=(4, 14)),
    },
    sample=mosaic.sample,
    draw=mosaic.draw,
    ask=mosaic_questions.ask,
    templates=mosaic_questions.TEMPLATES,
    load=lambda scene: scene.size**2 * (1 + len(scene.copies)),
    conditions=mosaic.conditions,
    glances=mosaic_questions.glances,
)
DOMAIN = Domain(family="transformations_and_induction", designs=(POLYGONS, MOSAIC), unit="corners or cells", version=2)
