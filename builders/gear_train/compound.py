"""A long train in two layers, joined by compound gears."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from grip_datasets.generation import Canvas, Point, Stream, require

from .drawing import draw_train
from .gears import ADDENDUM_SHARE, LETTERS, MARGIN, Gear, Scene, is_fixed, meshed, ratios

FINE_MODULE = 5.2  # of a long train, whose teeth are still 16 px apart
SMALL_WHEEL, LARGE_WHEEL, PLAIN_GEAR = (10, 12), (25, 29), (14, 22)  # teeth
FINE_APART = 12  # px between the tips of gears that do not mesh
COMPOUND_SHARE, BRANCH_SHARE = 0.7, 0.2
_BEARINGS = np.arange(0, 360, 10)
LEAST_DEPTH = 0.6  # the share of a long train's gears that lie on the way to its farthest
PLAIN_RATIO = 1.06  # between a speed and what a shortcut gives for it


@dataclass(frozen=True)
class Settings:
    gears: tuple[int, int]  # fewest and most; each wheel of a compound gear counts
    lettered: int  # how many gears have a letter
    width: tuple[int, int]  # px of the room that the train grows in
    height: tuple[int, int]  # px of that room
    teeth: tuple[int, int] = PLAIN_GEAR  # fewest and most on the driver


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(*settings.width), rng.randint(*settings.height)
    count, rpm = rng.randint(*settings.gears), rng.randrange(20, 305, 5)

    def attempt() -> Scene:
        # The driver stands by the top or bottom edge, with room kept there for its arrow and speed.
        teeth, x, at_top = rng.randint(*settings.teeth), rng.uniform(70, width - 70), rng.chance()
        inset = 70 + FINE_MODULE * teeth / 2
        driver = Gear("", teeth, (x, inset if at_top else height - inset), rng.uniform(0, 360), None, FINE_MODULE)
        clear = (x, 40 if at_top else height - 40), 52
        gears = grow_train(rng, driver, count, (width, height), clear)
        routes = routes_to(gears)
        plain = [i for i in range(1, count) if sum(gear.centre == gears[i].centre for gear in gears) == 1]
        farthest = max(plain, key=lambda index: len(routes[index]))
        require(len(routes[farthest]) >= LEAST_DEPTH * count, "train_too_bushy")
        require(sum(is_fixed(gears, gears[i]) for i in routes[farthest]) >= count // 7, "few_compound_gears")
        require(len(plain) >= settings.lettered, "few_plain_gears")
        chosen = [farthest, *rng.sample([index for index in plain if index != farthest], settings.lettered - 1)]
        for index, letter in zip(chosen, rng.shuffled(LETTERS[: settings.lettered]), strict=True):
            gears[index] = replace(gears[index], letter=letter)
        require(plainly_differ(abs(ratios(gears)[farthest]), teeth / gears[farthest].teeth), "compound_gears_cancel")
        # The picture is cut to the train, which seldom fills the room that it grew in.
        discs = np.array([(*clear[0], clear[1] - MARGIN / 2), *((*gear.centre, gear.radius) for gear in gears)])
        low, high = (
            (discs[:, :2] - discs[:, 2:]).min(axis=0) - MARGIN,
            (discs[:, :2] + discs[:, 2:]).max(axis=0) + MARGIN,
        )
        placed = tuple(replace(gear, centre=tuple((gear.centre - low).tolist())) for gear in gears)
        across, down = np.ceil(high - low).astype(int).tolist()
        return Scene(across, down, placed, 0, rpm, rng.chance())

    return rng.retry(attempt)


def routes_to(gears: Sequence[Gear]) -> list[list[int]]:
    """For each gear, the gears from the first one to it."""
    routes: list[list[int]] = []
    for index, gear in enumerate(gears):
        routes.append([index] if gear.parent is None else [*routes[gear.parent], index])
    return routes


def plainly_differ(first: float, second: float) -> bool:
    return max(first / second, second / first) >= PLAIN_RATIO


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


def draw(scene: Scene) -> Canvas:
    return draw_train(scene, (0, 180))


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"layout": "compound", "gears": len(scene.gears)}
