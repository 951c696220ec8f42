"""A Reference cell and lettered cells of the same two icons, which match when the same icon is in front."""

from grip_datasets.generation import Design, Domain

from . import questions, scenes

LETTERED = Design(
    rungs={
        1: scenes.Settings(cells=(3, 4), overlap=(0.22, 0.45), matches=(1, 2)),
        2: scenes.Settings(cells=(4, 5), overlap=(0.2, 0.42), matches=(1, 3)),
        3: scenes.Settings(),
        4: scenes.Settings(cells=(5, 8), overlap=(0.06, 0.2), most_others=8),
    },
    sample=scenes.sample_lettered,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.cells),
    conditions=scenes.conditions,
    glances=questions.glances,
)
BOARD = Design(
    rungs={
        5: scenes.BoardSettings(cells=(11, 15), matches=(2, 8), most_others=15, grid=(4, 4), canvas=(760, 800)),
        6: scenes.BoardSettings(cells=(23, 29), matches=(5, 17), most_others=29, grid=(6, 5), canvas=(1020, 900)),
        7: scenes.BoardSettings(cells=(46, 53), matches=(11, 34), most_others=53, grid=(9, 6), canvas=(1264, 846)),
    },
    sample=scenes.sample_board,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.cells),
    conditions=scenes.conditions,
    glances=questions.glances,
)
DOMAIN = Domain(
    family="grounding",
    designs=(LETTERED, BOARD),
    unit="cells",
    version=3,
    retired=("matches_after_reversal",),
)
