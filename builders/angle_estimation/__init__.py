"""One marked angle, two lettered angles, or a triangle with its three angles marked."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, draw, load, sample

DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(least_gap=6, most_difference=84, rays=(85, 150)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {"scene_type": ("single", "pair", "triangle")[len(scene.angles) - 1]},
    ladder=Ladder(
        unit="angle steps per half turn",
        load=load,
        below=(
            Settings(least_gap=20, most_difference=110, rays=(130, 150), most_angles=2),
            Settings(least_gap=16, most_difference=100, rays=(115, 150)),
        ),
    ),
    version=3,
    retired=(
        "angle_shortfall",
        "class_after_doubling",
        "class_after_halving",
        "marked_angles",
        "side_of_bound_after_change",
        "larger_after_change",
    ),
)
