"""A board of hexagonal tiles with holes, a START, a HOME and one tile marked X."""

from grip_datasets.generation import Design, Domain

from . import boards, field, maze, questions

# Moves, shortest paths and the effect of X. So short a way leaves few answers, so their spread is set here.
SHORTEST = (
    *((2, 1, "longer"), (2, 1, "cut off"), (2, 2, "same"), (2, 2, "same")),
    *((3, 1, "longer"), (3, 2, "cut off"), (3, 3, "same"), (3, 3, "same")),
    *((4, 1, "longer"), (4, 2, "same"), (4, 3, "same"), (4, 3, "longer")),
)
SHORT = (
    *((3, 1, "longer"), (3, 2, "cut off"), (3, 2, "same"), (3, 3, "same")),
    *((4, 1, "cut off"), (4, 2, "longer"), (4, 3, "same"), (4, 4, "same")),
    *((5, 1, "longer"), (5, 3, "longer"), (5, 4, "same"), (5, 4, "longer")),
)
FIELD = Design(
    rungs={
        1: field.Settings(radius=(3, 3), hole_share=(0.08, 0.22), board_width=(520, 560), cases=SHORTEST),
        2: field.Settings(radius=(3, 3), hole_share=(0.1, 0.28), board_width=(580, 620), cases=SHORT),
        3: field.Settings(),
        4: field.Settings(
            radius=(5, 6), hole_share=(0.24, 0.34), least_moves=7, board_width=(815, 840), further_moves=3
        ),
    },
    sample=field.sample,
    draw=field.draw,
    ask=questions.ask_field,
    templates=questions.FIELD_TEMPLATES,
    load=boards.load,
    conditions=boards.conditions,
)
MAZE = Design(
    rungs={
        5: maze.Settings(radius=(7, 7), board_width=(648, 660), moves=19),
        6: maze.Settings(radius=(10, 10), board_width=(768, 780), moves=36),
        7: maze.Settings(radius=(13, 13), board_width=(868, 880), moves=70),
        8: maze.Settings(radius=(18, 18), board_width=(988, 1000), moves=140),
        9: maze.Settings(radius=(24, 24), board_width=(1088, 1100), moves=290),
        10: maze.Settings(radius=(31, 31), board_width=(1130, 1142), moves=550),
    },
    sample=maze.sample,
    draw=maze.draw,
    ask=questions.ask_maze,
    templates=questions.MAZE_TEMPLATES,
    load=boards.load,
    conditions=boards.conditions,
    glances=questions.maze_glances,
)
DOMAIN = Domain(family="paths_and_graphs", designs=(FIELD, MAZE), unit="moves", version=3)
