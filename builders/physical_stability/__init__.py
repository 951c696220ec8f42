"""A stack of lettered blocks of one density, which may stand or may tip at one of its joints."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask, glances
from .scenes import Settings, conditions, draw, sample

DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(blocks=(5, 8)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=conditions,
    ladder=Ladder(
        unit="blocks",
        load=lambda scene: len(scene.blocks),
        below=(
            Settings(blocks=(3, 4), least_margin=20, counterweights=False),
            Settings(blocks=(3, 5), least_margin=17, counterweights=False),
        ),
    ),
    version=3,
    retired=("block_count",),
    glances=glances,
)
