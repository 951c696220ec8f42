"""One of the eleven nets of a cube, with lettered faces: to fold, and then to fold and roll along a path."""

from grip_datasets.generation import Design, Domain

from . import questions, rolling, rolling_questions, scenes

NET = Design(
    rungs={
        1: scenes.Settings(strips=(3, 4), prefers_lines=True, folds=(6, 7)),
        2: scenes.Settings(strips=(3, 4), folds=(6, 8)),
        3: scenes.Settings(),
        4: scenes.Settings(prefers_bends=True, folds=(8, 12)),
    },
    sample=scenes.sample,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: scenes.folds_between_opposites(scene.cells),
    conditions=lambda scene: {"net": scene.net, "longest_strip": scenes.longest_strip(scene.cells)},
)
ROLLING = Design(
    rungs={
        5: rolling.Settings(size=7, pitch=52, rolls=21, spots=3, spread=0.35),
        6: rolling.Settings(size=9, pitch=48, rolls=50, spots=4),
        7: rolling.Settings(size=14, pitch=40, rolls=120, spots=7),
        8: rolling.Settings(size=21, pitch=32, rolls=290, spots=11),
        9: rolling.Settings(size=32, pitch=24, rolls=700, spots=18),
        10: rolling.Settings(size=50, pitch=17, rolls=1650, spots=30),
    },
    sample=rolling.sample,
    draw=rolling.draw,
    ask=rolling_questions.ask,
    templates=rolling_questions.TEMPLATES,
    load=lambda scene: len(scene.path) - 1,
    conditions=lambda scene: {"net": scene.net.net, "longest_strip": scenes.longest_strip(scene.net.cells)},
    glances=rolling_questions.glances,
)
DOMAIN = Domain(family="solids_and_surfaces", designs=(NET, ROLLING), unit="folds or rolls", version=3)
