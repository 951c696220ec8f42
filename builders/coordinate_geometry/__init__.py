"""Points on a numbered grid: a few with letters, and then many whose colours move a point from one to the next."""

from grip_datasets.generation import Design, Domain

from . import hop_questions, hops, lettered

LETTERED = Design(
    rungs={
        1: lettered.Settings(points=(3, 3), numbered_every=1, longest_move=2, reach=8, pitch=(37, 41)),
        2: lettered.Settings(points=(3, 4), numbered_every=1, longest_move=3, reach=9, pitch=(33, 36)),
        3: lettered.Settings(),
        4: lettered.Settings(points=(5, 7), numbered_every=5, longest_move=9, least_span=11),
    },
    sample=lettered.sample,
    draw=lettered.draw,
    ask=lettered.ask,
    templates=lettered.TEMPLATES,
    load=lambda scene: len(scene.points),
    conditions=lettered.conditions,
)
HOPS = Design(
    rungs={
        5: hops.Settings(reach=10, pitch=30, dots=45, moves=(8, 16)),
        6: hops.Settings(reach=10, pitch=30, dots=90, moves=(18, 30)),
        7: hops.Settings(reach=15, pitch=26, dots=180, moves=(38, 58)),
        8: hops.Settings(reach=15, pitch=26, dots=360, moves=(80, 112)),
        9: hops.Settings(reach=20, pitch=24, dots=720, moves=(165, 215)),
        10: hops.Settings(reach=25, pitch=19, dots=1300, moves=(340, 420)),
    },
    sample=hops.sample,
    draw=hops.draw,
    ask=hop_questions.ask,
    templates=hop_questions.TEMPLATES,
    load=lambda scene: scene.to_make,
    conditions=hops.conditions,
    glances=hop_questions.glances,
)
DOMAIN = Domain(family="coordinates_and_navigation", designs=(LETTERED, HOPS), unit="points", version=3)
