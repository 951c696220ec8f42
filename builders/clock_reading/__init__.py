"""One analogue clock, and then a wall of clocks that send the reader from one to the next."""

from grip_datasets.generation import Design, Domain

from . import face, wall, wall_questions

FACE = Design(
    rungs={
        1: face.Settings(least_hand_angle=45, minutes_later=(5, 30), most_ticks_off=0),
        2: face.Settings(least_hand_angle=30, minutes_later=(5, 40), most_ticks_off=1),
        3: face.Settings(),
        4: face.Settings(least_hand_angle=15, minutes_later=(35, 175), numeral_step=3),
    },
    sample=face.sample,
    draw=face.draw,
    ask=face.ask,
    templates=face.TEMPLATES,
    load=face.load,
    conditions=face.conditions,
)
WALL = Design(
    rungs={
        5: wall.Settings(size=5, pitch=130, dials=(6, 13)),
        6: wall.Settings(size=7, pitch=112, dials=(15, 25)),
        7: wall.Settings(size=9, pitch=100, dials=(33, 49)),
        8: wall.Settings(size=12, pitch=85, dials=(72, 100)),
    },
    sample=wall.sample,
    draw=wall.draw,
    ask=wall_questions.ask,
    templates=wall_questions.TEMPLATES,
    load=lambda scene: scene.to_read,
    conditions=wall.conditions,
    glances=wall_questions.glances,
)
DOMAIN = Domain(
    family="instruments_and_mechanics",
    designs=(FACE, WALL),
    unit="ticks or dials",
    version=3,
    retired=("hand_angle",),
)
