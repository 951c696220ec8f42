"""A sheet that is folded and punched: once, with four patterns to choose from, and then in more and more places."""

from grip_datasets.generation import Design, Domain

from . import creases, creases_questions, drawing, punch_questions, punches, questions, scenes

PATTERNS = Design(
    rungs={
        1: scenes.Settings(folds=(1, 1)),
        2: scenes.Settings(folds=(1, 2)),
        3: scenes.Settings(),
        4: scenes.Settings(folds=(3, 3), dots=8),
    },
    sample=scenes.sample,
    draw=drawing.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.patterns[0]),
    conditions=questions.conditions,
    options=questions.options,
)
PUNCHES = Design(
    rungs={
        5: punches.Settings(dots=10, pitch=28, folds=3, holes=(8, 16)),
        6: punches.Settings(dots=12, pitch=26, folds=4, holes=(20, 36)),
        7: punches.Settings(dots=16, pitch=22, folds=5, holes=(50, 84)),
    },
    sample=punches.sample,
    draw=punches.draw,
    ask=punch_questions.ask,
    templates=punch_questions.TEMPLATES,
    load=lambda scene: len(scene.holes()),
    conditions=punches.conditions,
    glances=punch_questions.glances,
)
CREASES = Design(
    rungs={
        8: creases.Settings(dots=22, pitch=30, holes=(140, 200)),
        9: creases.Settings(dots=32, pitch=24, holes=(390, 500)),
        10: creases.Settings(dots=44, pitch=19, holes=(1080, 1280)),
    },
    sample=creases.sample,
    draw=creases.draw,
    ask=creases_questions.ask,
    templates=creases_questions.TEMPLATES,
    load=lambda scene: scene.holes,
    conditions=lambda scene: {"folds": len(scene.folds), "diagonal_fold": "no", "punches": len(scene.punches)},
    glances=creases_questions.glances,
)
DOMAIN = Domain(
    family="transformations_and_induction",
    designs=(PATTERNS, PUNCHES, CREASES),
    unit="holes",
    version=3,
    retired=("fold_count", "hole_count", "holes_in_half", "holes_after_second_punch"),
)
