"""Lettered landmarks on a map whose compass rose may point any way."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, draw, extreme_pair, sample

DOMAIN = Domain(
    family="coordinates_and_navigation",
    standard=Settings(),
    hard=Settings(landmarks=(6, 8), least_apart=70, nearest_lead=30),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {"north": "turned" if scene.north else "up", "open_variant": extreme_pair(scene)[0]},
    ladder=Ladder(
        unit="landmarks",
        load=lambda scene: len(scene.landmarks),
        below=(
            Settings(landmarks=(3, 4), least_apart=160, nearest_lead=90, north_up=1),
            Settings(landmarks=(3, 5), least_apart=120, nearest_lead=70, north_up=0.75),
        ),
    ),
    version=2,
    retired=("landmark_count",),
)
