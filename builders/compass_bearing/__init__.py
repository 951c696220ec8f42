"""A map whose compass rose may point any way: a few lettered landmarks, and then many that each point to the next."""

from grip_datasets.generation import Design, Domain

from . import beacons, beacons_questions, questions, scenes, signposts, signposts_questions

LANDMARKS = Design(
    rungs={
        1: scenes.Settings(landmarks=(3, 4), least_apart=160, nearest_lead=90, north_up=1),
        2: scenes.Settings(landmarks=(3, 5), least_apart=120, nearest_lead=70, north_up=0.75),
        3: scenes.Settings(),
        4: scenes.Settings(landmarks=(6, 8), least_apart=70, nearest_lead=30),
    },
    sample=scenes.sample,
    draw=scenes.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: len(scene.landmarks),
    conditions=lambda scene: {
        "north": "turned" if scene.north else "up",
        "open_variant": scenes.extreme_pair(scene)[0],
    },
)
SIGNPOSTS = Design(
    rungs={
        5: signposts.Settings(rows=4, columns=5, pitch=124, jitter=22),
        6: signposts.Settings(rows=6, columns=7, pitch=108, jitter=17),
        7: signposts.Settings(rows=9, columns=10, pitch=92, jitter=12),
        8: signposts.Settings(rows=13, columns=16, pitch=76, jitter=7),
    },
    sample=signposts.sample,
    draw=signposts.draw,
    ask=signposts_questions.ask,
    templates=signposts_questions.TEMPLATES,
    load=lambda scene: len(scene.tour),
    conditions=lambda scene: {"north": "turned", "landmarks": len(scene.tour)},
    glances=signposts_questions.glances,
)
BEACONS = Design(
    rungs={
        9: beacons.Settings(size=30, pitch=26, landmarks=500),
        10: beacons.Settings(size=48, pitch=19, landmarks=1300),
    },
    sample=beacons.sample,
    draw=beacons.draw,
    ask=beacons_questions.ask,
    templates=beacons_questions.TEMPLATES,
    load=lambda scene: len(scene.landmarks),
    conditions=lambda scene: {"north": "turned", "landmarks": len(scene.landmarks)},
    glances=beacons_questions.glances,
)
DOMAIN = Domain(
    family="coordinates_and_navigation",
    designs=(LANDMARKS, SIGNPOSTS, BEACONS),
    unit="landmarks",
    version=2,
    retired=("landmark_count",),
)
