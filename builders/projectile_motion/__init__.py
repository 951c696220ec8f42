"""A projectile's path and a wall, drawn to scale, with every value that the answers need printed."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask, printed_figures
from .scenes import Settings, draw, sample

DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(gravities=(9.81, 8.87, 3.71, 1.62, 11.2, 10.4), peak_margin=0.3, angle_margin=2, wall_margin=(9, 26)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    images=1000,
    conditions=lambda scene: {
        "gravity": scene.launch.gravity,
        "wall": "cleared" if scene.clears else "struck",
        "launch": "steep" if scene.launch.angle > 45 else "shallow",
    },
    ladder=Ladder(
        unit="significant figures",
        load=printed_figures,
        below=(
            Settings(gravities=(10, 5), peak_margin=1.2, wall_margin=(28, 80), angle_step=10),
            Settings(gravities=(10, 9.8, 4), peak_margin=1, wall_margin=(22, 80), angle_step=5),
        ),
    ),
    version=2,
    retired=("range_at_other_angle",),
)
