"""The shadows that one distant light casts on a dark floor: of a few wireframe solids, and then of a field of posts."""

from grip_datasets.generation import Design, Domain

from . import drawing, posts, posts_questions, questions, scenes

SOLIDS = Design(
    rungs={
        1: scenes.Settings(objects=(1, 2), least_from_diagonal=40, kinds=("cone", "cylinder")),
        2: scenes.Settings(objects=(1, 2), least_from_diagonal=28),
        3: scenes.Settings(),
        4: scenes.Settings(objects=(2, 3), odd_turn=(45, 75), least_from_diagonal=10),
    },
    sample=scenes.sample,
    draw=drawing.draw,
    ask=questions.ask,
    templates=questions.TEMPLATES,
    load=lambda scene: sum(scenes.EDGES[solid.kind] for solid in scene.solids),
    conditions=scenes.conditions,
    glances=questions.glances,
)
POSTS = Design(
    rungs={
        5: posts.Settings(rows=4, columns=8, least_false=4, scale=1.4),
        6: posts.Settings(rows=7, columns=10, least_false=6, scale=1.25),
        7: posts.Settings(rows=10, columns=14, least_false=9, scale=1.1),
        8: posts.Settings(rows=15, columns=19, least_false=12, scale=1),
    },
    sample=posts.sample,
    draw=posts.draw,
    ask=posts_questions.ask,
    templates=posts_questions.TEMPLATES,
    load=lambda scene: len(scene.posts),  # a post is drawn as one edge
    conditions=posts.conditions,
    glances=posts_questions.glances,
)
DOMAIN = Domain(
    family="projective_geometry",
    designs=(SOLIDS, POSTS),
    unit="edges",
    version=3,
    retired=("object_count", "longest_shadow"),
)
