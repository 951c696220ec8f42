"""A free-body diagram: lettered force arrows, drawn to a scale bar, on a box in one of four settings."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, draw, sample

DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(arrows=(5, 7), length_ratio=(1.15, 1.5)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {
        "setting": scene.setting,
        "ties": "yes" if len({force.length for force in scene.forces}) < len(scene.forces) else "no",
        "arrows": len(scene.forces),
    },
    ladder=Ladder(
        unit="arrows",
        load=lambda scene: len(scene.forces),
        below=(Settings(arrows=(3, 3), length_ratio=(1.3, 3)), Settings(arrows=(3, 4), length_ratio=(1.25, 3))),
    ),
    version=3,
    retired=("arrow_count",),
)
