"""A tangle of lines on a lattice, and four polygons of which exactly one is hidden in it."""

from grip_datasets.generation import Design, Domain

from . import drawing, questions, scenes

LETTERED = Design(
    rungs={
        1: scenes.LetteredSettings(lattice=(5, 3), sides=(3, 6), links=(10, 16), points=4, halves=(2, 7)),
        2: scenes.LetteredSettings(lattice=(6, 4), sides=(4, 7), links=(28, 36), points=5, halves=(4, 9)),
        3: scenes.LetteredSettings(),
        4: scenes.LetteredSettings(lattice=(11, 6), sides=(6, 9), links=(125, 145), points=8),
    },
    sample=scenes.sample_lettered,
    draw=drawing.draw_lettered,
    ask=questions.ask_lettered,
    templates=questions.LETTERED_TEMPLATES,
    load=scenes.load,
    conditions=lambda scene: scenes.conditions(scene, "lettered points"),
    options=questions.lettered_options,
    glances=questions.lettered_glances,
)
NUMBERED = Design(
    rungs={
        5: scenes.Settings(lattice=(16, 9), sides=(6, 9), links=(261, 288), pitch=(41, 42)),
        6: scenes.Settings(lattice=(23, 13), sides=(6, 9), links=(522, 577), pitch=(36, 37)),
        7: scenes.Settings(lattice=(33, 19), sides=(6, 9), links=(1045, 1155), pitch=(30, 31)),
    },
    sample=scenes.sample,
    draw=drawing.draw_numbered,
    ask=questions.ask_numbered,
    templates=questions.NUMBERED_TEMPLATES,
    load=scenes.load,
    conditions=lambda scene: scenes.conditions(scene, "numbered lines"),
    options=questions.hidden_options,
)
DOMAIN = Domain(
    family="plane_geometry",
    designs=(LETTERED, NUMBERED),
    unit="lines",
    version=2,
    retired=("whole_after_erasing",),
)
