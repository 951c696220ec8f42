"""Circle outlines of varied size that overlap: a few, and then a crowd."""

from grip_datasets.generation import Design, Domain

from . import circles, crowd, few, questions

FEW = Design(
    rungs={
        1: few.Settings(circles=(4, 6), mean_radius=(52, 60), least_gap=18, easy=True),
        2: few.Settings(circles=(5, 7), mean_radius=(48, 56), least_gap=14, easy=True),
        3: few.Settings(),
        4: few.Settings(circles=(9, 13), mean_radius=(38, 46), least_gap=8),
    },
    sample=few.sample,
    draw=circles.draw,
    ask=questions.ask_few,
    templates=questions.FEW_TEMPLATES,
    load=circles.load,
    conditions=circles.conditions,
)
CROWD = Design(
    rungs={
        5: crowd.Settings(circles=(18, 26), mean_radius=(42, 48), size=760),
        6: crowd.Settings(circles=(38, 50), mean_radius=(38, 42), size=900),
        7: crowd.Settings(circles=(78, 98), mean_radius=(32, 35), size=1090),
    },
    sample=crowd.sample,
    draw=circles.draw,
    ask=questions.ask_crowd,
    templates=questions.CROWD_TEMPLATES,
    load=circles.load,
    conditions=circles.conditions,
)
DOMAIN = Domain(family="plane_geometry", designs=(FEW, CROWD), unit="circles")
