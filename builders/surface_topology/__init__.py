"""A closed surface with through-holes, or a disc with ribbons that may twist and interleave."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, conditions, draw, sample

DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(holes=(2, 5), ribbons=(3, 6), closed_share=0.25, tangled=0.8, extra_room=(100, 50)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=conditions,
    ladder=Ladder(
        unit="handles and half-twists",
        load=lambda scene: scene.surface.load,
        below=(
            Settings(ribbons=(1, 3), closed_share=0.28, tangled=0, most_half_twists=1),
            Settings(ribbons=(1, 3), closed_share=0.28, tangled=0.15),
        ),
        above=(Settings(ribbons=(7, 10), closed_share=0, tangled=1, extra_room=(600, 260), least_edges=7),),
    ),
    version=2,
    retired=("euler_characteristic", "boundaries_after_cut"),
)
