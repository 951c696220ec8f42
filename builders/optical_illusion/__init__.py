"""Two red targets in a size illusion, whose true sizes are independent of what the context suggests."""

from grip_datasets.generation import Domain, Ladder

from .questions import TEMPLATES, ask
from .scenes import Scene, Settings, draw, sample


def _conditions(scene: Scene) -> dict[str, str]:
    favoured, other = sorted(scene.targets, key=lambda target: not target.favoured)
    unequal = "favours_larger" if favoured.size > other.size else "favours_smaller"
    return {"figure": scene.figure, "context": "equal_targets" if favoured.size == other.size else unequal}


def _load(scene: Scene) -> int:
    """How many times the finest difference to be judged goes into a target."""
    return round(100 / scene.growth)


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(growth=(11, 21), most_difference=32, equal_share=1 / 3),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=TEMPLATES,
    conditions=_conditions,
    ladder=Ladder(
        unit="size steps per target",
        load=_load,
        below=(Settings(growth=(26, 44), most_difference=66), Settings(growth=(18, 36), most_difference=58)),
    ),
    version=3,
    retired=("larger_after_growth",),
)
