"""Columns of cubes on a ground grid, some of the cubes out of sight."""

from grip_datasets.generation import Design, Domain

from . import joined, questions, scattered, scenes

JOINED = Design(
    rungs={
        1: joined.Settings(cubes=(5, 12), tallest=(2, 3), plate=3, most_hidden=1, columns=(4, 5)),
        2: joined.Settings(cubes=(7, 16), tallest=(2, 3), most_hidden=2),
        3: joined.Settings(),
        4: joined.Settings(cubes=(22, 40), plate=5),
    },
    sample=joined.sample,
    draw=scenes.draw,
    ask=questions.ask_joined,
    templates=questions.JOINED_TEMPLATES,
    load=scenes.load,
    conditions=lambda scene: scenes.conditions(scene, "one piece"),
    glances=questions.joined_glances,
)
SCATTERED = Design(
    rungs={
        5: scenes.Settings(cubes=(51, 76), tallest=(4, 4), plate=8, canvas=(760, 600)),
        6: scenes.Settings(cubes=(99, 148), tallest=(4, 4), plate=11, canvas=(960, 720)),
        7: scenes.Settings(cubes=(196, 294), tallest=(4, 4), plate=16, canvas=(1180, 840)),
    },
    sample=scattered.sample,
    draw=scenes.draw,
    ask=questions.ask_scattered,
    templates=questions.SCATTERED_TEMPLATES,
    load=scenes.load,
    conditions=lambda scene: scenes.conditions(scene, "scattered"),
    glances=questions.scattered_glances,
)
DOMAIN = Domain(
    family="solids_and_surfaces", designs=(JOINED, SCATTERED), unit="cubes", version=3, retired=("ground_cubes",)
)
