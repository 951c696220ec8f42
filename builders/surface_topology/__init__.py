"""A closed surface with through-holes, or a disc with ribbons that may twist and interleave."""

from grip_datasets.generation import Domain, Ladder, Question, Stream

from . import body_questions, disc_questions
from .bodies import Body
from .scenes import Scene, Settings, conditions, draw, sample


def _ask(rng: Stream, scene: Scene) -> list[Question]:
    """Each kind has questions of its own, since to name the kind would answer some of the other's."""
    surface = scene.surface
    return body_questions.ask(rng, surface) if isinstance(surface, Body) else disc_questions.ask(surface)


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(
        holes=(2, 5),
        ribbons=(3, 6),
        closed_share=0.25,
        tangled=0.8,
        extra_room=(100, 50),
        boundary_odds=(0, 2.4, 1, 2.1),
    ),
    sample=sample,
    draw=draw,
    ask=_ask,
    templates=(*disc_questions.TEMPLATES, *body_questions.TEMPLATES),
    conditions=conditions,
    ladder=Ladder(
        unit="handles and half-twists",
        load=lambda scene: scene.surface.load,
        below=(
            Settings(
                holes=(0, 3),
                ribbons=(1, 4),
                closed_share=0.28,
                tangled=0,
                most_half_twists=1,
                boundary_odds=(0, 2.2, 1, 3),
            ),
            Settings(holes=(0, 4), ribbons=(1, 4), closed_share=0.28, tangled=0.15, boundary_odds=(0, 3, 1, 3)),
        ),
        above=(Settings(ribbons=(7, 10), closed_share=0, tangled=1, extra_room=(600, 260), least_edges=7),),
    ),
    version=3,
    retired=("euler_characteristic", "boundaries_after_cut"),
)
