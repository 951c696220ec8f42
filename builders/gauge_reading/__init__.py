"""A round gauge with one needle and a red zone, on a scale of varied range, unit, sweep and tick interval."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Settings, draw, sample

_FROM_ZERO = (0, 1, 2, 3, 4)

DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(numbered_steps=(8, 11), intervals=(36, 55), radius=(285, 320), most_off_tick=0.33),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=lambda scene: {
        "needle": "between_ticks" if scene.needle % 1 else "on_tick",
        "sweep": scene.sweep,
        "ticks_per_numeral": scene.scale.divisions,
        "scale_starts": "at zero" if not scene.scale.low else "above zero" if scene.scale.low > 0 else "below zero",
    },
    # A coarse scale has few intervals, so a whole one as the tolerance would reward a guess.
    ladder=Ladder(
        unit="tick intervals",
        load=lambda scene: scene.scale.intervals,
        below=(
            Settings(
                numbered_steps=(5, 7),
                intervals=(10, 14),
                most_off_tick=0.15,
                numeral_steps=(10,),
                lowest_steps=_FROM_ZERO,
                tolerance=0.4,
            ),
            Settings(
                numbered_steps=(4, 6),
                intervals=(16, 25),
                most_off_tick=0.2,
                numeral_steps=(10, 20),
                lowest_steps=_FROM_ZERO,
                tolerance=0.6,
            ),
        ),
    ),
)
