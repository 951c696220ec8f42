"""Loose blocks of one density that may tip at their joints: one stack, and then piles that branch."""

from grip_datasets.generation import Design, Domain

from . import piles, piles_questions, questions, scenes

STACK = Design(
    rungs={
        1: scenes.Settings(blocks=(3, 4), least_margin=20, counterweights=False),
        2: scenes.Settings(blocks=(3, 5), least_margin=17, counterweights=False),
        3: scenes.Settings(),
        4: scenes.Settings(blocks=(5, 8)),
    },
    sample=scenes.sample,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.blocks),
    conditions=scenes.conditions,
    glances=questions.glances,
)
PILES = Design(
    rungs={
        5: piles.Settings(shelves=1, piles=2, blocks=8, drafts=6),
        6: piles.Settings(shelves=2, piles=2, blocks=10),
        7: piles.Settings(shelves=3, piles=3, blocks=10),
    },
    sample=piles.sample,
    draw=piles.draw,
    ask=piles_questions.ask,
    templates=piles_questions.TEMPLATES,
    load=lambda scene: len(scene.blocks),
    conditions=lambda scene: {"blocks": len(scene.blocks), "piles": len(scene.bases)},
    glances=piles_questions.glances,
)
DOMAIN = Domain(
    family="instruments_and_mechanics", designs=(STACK, PILES), unit="blocks", version=3, retired=("block_count",)
)
