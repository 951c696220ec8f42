"""Like objects in a grid, ring or triangle, some of them behind an opaque card."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, covered_by, draw, sample

DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(
        hidden=(4, 8), grid_sides=(5, 8), ring_objects=(16, 26), triangle_side=(6, 9), pitch=(70, 76), size=(740, 780)
    ),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {"pattern": scene.kind, "hidden": len(covered_by(scene, scene.card))},
    ladder=Ladder(
        unit="objects",
        load=lambda scene: len(scene.places),
        below=(
            Settings(hidden=(1, 4), grid_sides=(3, 4), ring_objects=(8, 11), triangle_side=(4, 5), pitch=(80, 92)),
            Settings(hidden=(1, 4), grid_sides=(3, 5), ring_objects=(9, 14), triangle_side=(4, 6), pitch=(76, 86)),
        ),
    ),
    version=2,
    retired=("total_objects",),
)
