"""Gears that mesh, and long trains of them in two layers joined by compound gears."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from grip_datasets.generation import Point, Stream, require

from .geometry import towards

MODULE = 6.4  # px of pitch diameter per tooth
FINE_MODULE = 5.2  # of a long train, whose teeth are still 16 px apart
ADDENDUM_SHARE, DEDENDUM_SHARE = 0.85, 1.2  # of the module
SMALL_WHEEL, LARGE_WHEEL, PLAIN_GEAR = (10, 12), (25, 29), (14, 22)  # teeth
FINE_APART = 12  # px between the tips of gears that do not mesh
COMPOUND_SHARE, BRANCH_SHARE = 0.7, 0.2
_BEARINGS = np.arange(0, 360, 10)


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


def grow_train(
    rng: Stream, first: Gear, count: int, size: tuple[int, int], kept_clear: tuple[Point, float]
) -> list[Gear]:
    """Extend the newest gear until it is boxed in or the train is long, then branch. `kept_clear` is a disc."""
    gears, ends = [first], [0]
    while len(gears) < count:
        require(ends, "no_room_for_gear")
        parent, may_compound = ends[-1], len(gears) + 3 <= count
        # The small wheel of a compound gear is always the upper one, and a plain gear lies between two of them.
        may_compound &= not (gears[parent].upper and is_fixed(gears, gears[parent]))
        kinds = (True, False) if may_compound and rng.chance(COMPOUND_SHARE) else (False,)
        added = next((new for kind in kinds if (new := _attach(rng, gears, parent, kind, size, kept_clear))), None)
        if not added:
            ends.pop()
            continue
        if gears[parent].upper and is_fixed(gears, gears[parent]):
            ends.pop()  # one gear over a large wheel leaves most of it, and its number, in sight
        ends += [
            len(gears) + place for place, gear in enumerate(added) if not (place == 0 and gear.upper and added[1:])
        ]
        gears += added
        if len(gears) > 0.7 * count and rng.chance(BRANCH_SHARE):
            ends.append(ends.pop(rng.randrange(len(ends))))
    return gears


def _attach(
    rng: Stream, gears: list[Gear], parent: int, compound: bool, size: tuple[int, int], kept_clear: tuple[Point, float]
) -> list[Gear]:
    """A plain gear or both wheels of a compound one, meshing with the parent alone, or nothing if there is no room."""
    mate = gears[parent]
    small, large = rng.randint(*SMALL_WHEEL), rng.randint(*LARGE_WHEEL)
    teeth = ((small, large) if mate.upper else (large, small)) if compound else (rng.randint(*PLAIN_GEAR),)
    reach, tip = mate.module * (max(teeth) / 2 + ADDENDUM_SHARE), mate.module * ADDENDUM_SHARE
    bearings = _BEARINGS + rng.uniform(0, 10)
    turns = np.exp(1j * np.radians(bearings - 90))
    spots = complex(*mate.centre) + (mate.radius + mate.module * teeth[0] / 2) * turns
    discs = [(gear.centre, gear.radius + tip) for gear in gears if gear.centre != mate.centre] + [kept_clear]
    gaps = abs(spots[:, None] - [complex(*centre) for centre, _ in discs]) - [radius for _, radius in discs]
    walls = np.array([spots.real, spots.imag, size[0] - spots.real, size[1] - spots.imag]).T
    gaps = np.sort(np.concatenate([gaps, walls], axis=1), axis=1) - reach
    if not (fits := gaps[:, 0] >= FINE_APART).any():
        return []
    # Keeping close to what is already there packs the train, and leaves near misses to tell from true contacts.
    bearing = float(bearings[np.where(fits, gaps[:, :3].sum(axis=1), math.inf).argmin()])
    gear = meshed(gears, parent, "", teeth[0], bearing)
    return [gear, *(replace(gear, teeth=n, parent=len(gears), upper=not gear.upper) for n in teeth[1:])]
