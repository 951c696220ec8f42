"""Gears that mesh, and how fast each one turns."""

from collections.abc import Sequence
from dataclasses import dataclass

from grip_datasets.generation import Point

from ..shared.geometry import towards

LETTERS = "ABCDEFGH"

MODULE = 6.4  # px of pitch diameter per tooth
ADDENDUM_SHARE, DEDENDUM_SHARE = 0.85, 1.2  # of the module
ADDENDUM, DEDENDUM = ADDENDUM_SHARE * MODULE, DEDENDUM_SHARE * MODULE
MARGIN = 30


@dataclass(frozen=True)
class Gear:
    letter: str  # empty in most of a long train
    teeth: int
    centre: Point
    phase: float  # the bearing of one tooth
    parent: int | None  # the earlier gear that this one meshes with, or is fixed to if it lies in the other layer
    module: float = MODULE
    upper: bool = False

    @property
    def radius(self) -> float:
        return self.module * self.teeth / 2


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    gears: tuple[Gear, ...]
    driver: int
    rpm: int
    clockwise: bool


def meshed(gears: Sequence[Gear], parent: int, letter: str, teeth: int, bearing: float) -> Gear:
    """A gear at this bearing from its parent, turned so that a gap faces each tooth."""
    mate = gears[parent]
    past_tooth = (bearing - mate.phase) / 360 * mate.teeth
    phase = bearing + 180 + (past_tooth + 0.5) * 360 / teeth
    centre = towards(mate.centre, bearing, mate.radius + mate.module * teeth / 2)
    return Gear(letter, teeth, centre, phase % 360, parent, mate.module, mate.upper)


def is_fixed(gears: Sequence[Gear], gear: Gear) -> bool:
    """Whether a gear is the second wheel of a compound gear."""
    return gear.parent is not None and gears[gear.parent].upper != gear.upper


def ratios(gears: Sequence[Gear]) -> list[float]:
    """Each gear's turns for one turn of the first, negative if it turns the other way."""
    found: list[float] = []
    for gear in gears:
        if gear.parent is None:
            found.append(1)
        else:
            found.append(found[gear.parent] * (1 if is_fixed(gears, gear) else -gears[gear.parent].teeth / gear.teeth))
    return found
