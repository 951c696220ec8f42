"""A 3 x 3 matrix whose rows follow one rule for each attribute, with the last panel missing, and eight choices."""

from grip_datasets.generation import Domain, Ladder

from .drawing import draw
from .questions import TEMPLATES, ask, options, varying_in
from .scenes import ATTRIBUTES, Settings, sample

DOMAIN = Domain(
    family="transformations_and_induction",
    standard=Settings(),
    hard=Settings(varying=(4, 4)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {"varying": len(varying_in(scene)), "restarted": ATTRIBUTES[scene.restart.attribute]},
    options=options,
    ladder=Ladder(
        unit="varying attributes",
        load=lambda scene: len(varying_in(scene)),
        below=(Settings(varying=(1, 2), least_needed=1), Settings(varying=(1, 3), least_needed=1)),
    ),
    version=2,
    retired=("shapes_in_panel",),
)
