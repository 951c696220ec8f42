"""A handed polygon and four turned candidates: itself, its mirror image, a distorted copy and that copy's mirror."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask, conditions, options
from .scenes import Settings, draw, sample

DOMAIN = Domain(
    family="transformations_and_induction",
    standard=Settings(),
    hard=Settings(corners=(7, 10), distortion=(24, 32), least_mismatch=18),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=conditions,
    options=options,
    ladder=Ladder(
        unit="corners",
        load=lambda scene: len(scene.reference),
        below=(
            Settings(corners=(5, 6), distortion=(48, 62), least_mismatch=28),
            Settings(corners=(5, 7), distortion=(42, 56), least_mismatch=26),
        ),
    ),
)
