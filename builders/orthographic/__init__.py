"""Top, front and side silhouettes of columns of cubes: on a 4 x 4 base, and then on large plans."""

from grip_datasets.generation import Design, Domain

from . import plans, plans_questions, questions, scenes

SMALL = Design(
    rungs={
        1: scenes.Settings(footprint=(2, 5), tallest=3, top_odds=4),
        2: scenes.Settings(footprint=(3, 6)),
        3: scenes.Settings(),
        4: scenes.Settings(footprint=(7, 9)),
    },
    sample=scenes.sample,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.views.top),
    conditions=lambda scene: {
        "footprint": len(scene.views.top),
        "unique": "no" if scenes.has_spare_cube(scene.views) else "yes",
    },
)
PLANS = Design(
    rungs={
        5: plans.Settings(span=6, columns=18, tallest=6, cell=38, spread=0.35),
        6: plans.Settings(span=9, columns=41, tallest=7, cell=34),
        7: plans.Settings(span=14, columns=98, tallest=8, cell=29),
        8: plans.Settings(span=21, columns=220, tallest=9, cell=25),
        9: plans.Settings(span=33, columns=540, tallest=9, cell=17),
    },
    sample=plans.sample,
    draw=plans.draw,
    ask=plans_questions.ask,
    templates=plans_questions.TEMPLATES,
    load=lambda scene: len(scene.views.top),
    conditions=lambda scene: {"footprint": len(scene.views.top)},
    glances=plans_questions.glances,
)
DOMAIN = Domain(
    family="solids_and_surfaces", designs=(SMALL, PLANS), unit="columns", version=3, retired=("views_changed",)
)
