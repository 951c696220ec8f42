"""Routes between lettered stations: a small coloured network, and then a tangle of one colour."""

from grip_datasets.generation import Design, Domain

from . import network, network_questions, tangle, tangle_questions

NETWORK = Design(
    rungs={
        1: network.Settings(letters=5, routes=(5, 5), detours=0, most_crossings=4, colours=0),
        2: network.Settings(letters=5, routes=(5, 5), detours=0.4, most_crossings=6, colours=0),
        3: network.Settings(cuts=2),
        4: network.Settings(letters=7, routes=(7, 9), detours=0.9, cuts=2),
    },
    sample=network.sample,
    draw=network.draw,
    ask=network_questions.ask,
    templates=network_questions.TEMPLATES,
    load=network.load,
    conditions=network.conditions,
    glances=network_questions.glances,
)
TANGLE = Design(
    rungs={
        5: tangle.Settings(size=11, pitch=48, routes=(4, 7), crossings=12),
        6: tangle.Settings(size=15, pitch=40, routes=(5, 8), crossings=24),
        7: tangle.Settings(size=22, pitch=32, routes=(6, 9), crossings=48),
        8: tangle.Settings(size=31, pitch=26, routes=(7, 10), crossings=95),
        9: tangle.Settings(size=45, pitch=21, routes=(8, 11), crossings=190),
        10: tangle.Settings(size=63, pitch=16, routes=(9, 12), crossings=380),
    },
    sample=tangle.sample,
    draw=tangle.draw,
    ask=tangle_questions.ask,
    templates=tangle_questions.TEMPLATES,
    load=tangle.load,
    conditions=tangle.conditions,
    glances=tangle_questions.glances,
)
DOMAIN = Domain(
    family="paths_and_graphs",
    designs=(NETWORK, TANGLE),
    unit="crossings",
    version=3,
    retired=("reachable_without_route", "station_count"),
)
