"""A red and a blue line that cross: on one grid, and then on several long ones."""

from grip_datasets.generation import Design, Domain

from . import one_grid, one_grid_questions, strips, strips_questions

ONE_GRID = Design(
    rungs={
        1: one_grid.Settings(
            columns=12,
            pitch=(42, 46),
            segments=(3, 4),
            crossings=(1, 2),
            least_crossing_angle=40,
            odds_left=(1.3, 1, 12),
            most_after=2,
        ),
        2: one_grid.Settings(
            columns=15,
            pitch=(38, 42),
            segments=(3, 5),
            crossings=(1, 3),
            least_crossing_angle=34,
            odds_left=(1.15, 1, 3.2, 30),
            most_after=3,
        ),
        3: one_grid.Settings(),
        4: one_grid.Settings(columns=24, pitch=(29, 31), segments=(6, 10), crossings=(3, 9), least_crossing_angle=22),
    },
    sample=one_grid.sample,
    draw=one_grid.draw,
    ask=one_grid_questions.ask,
    templates=one_grid_questions.TEMPLATES,
    load=one_grid.load,
    conditions=lambda scene: {"crossings": one_grid.load(scene)},
)
STRIPS = Design(
    rungs={
        5: strips.Settings(strips=2, columns=42, pitch=28, crossings=12),
        6: strips.Settings(strips=3, columns=54, pitch=22, crossings=24),
        7: strips.Settings(strips=4, columns=82, pitch=17, crossings=49),
    },
    sample=strips.sample,
    draw=strips.draw,
    ask=strips_questions.ask,
    templates=strips_questions.TEMPLATES,
    load=strips.load,
    conditions=lambda scene: {"crossings": strips.load(scene)},
    glances=strips_questions.glances,
)
DOMAIN = Domain(family="plane_geometry", designs=(ONE_GRID, STRIPS), unit="crossings", version=3)
