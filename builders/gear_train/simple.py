"""A short train in one layer, with a letter on every gear."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grip_datasets.generation import Canvas, Stream, require

from ..shared.geometry import towards
from ..shared.placing import shift_into
from .drawing import draw_train
from .gears import ADDENDUM, LETTERS, MARGIN, Gear, Scene, meshed, ratios

APART = 24  # px between the tips of gears that do not mesh


@dataclass(frozen=True)
class Settings:
    gears: tuple[int, int] = (3, 6)  # fewest and most gears
    teeth: tuple[int, int] = (12, 32)  # fewest and most on a gear
    width: tuple[int, int] = (740, 790)  # px of the picture
    height: tuple[int, int] = (540, 580)  # px of the picture


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(*settings.width), rng.randint(*settings.height)
    count = rng.randint(*settings.gears)
    parents = {index: index - 1 for index in range(1, count)}
    if count > 3 and rng.chance():
        branch = rng.randint(3, count - 1)
        parents[branch] = rng.randint(1, branch - 2)
    letters, rpm = rng.shuffled(LETTERS[:count]), rng.randrange(20, 305, 5)
    teeth = rng.sample(range(settings.teeth[0], settings.teeth[1] + 1), count)

    def attempt() -> Scene:
        gears = [Gear(letters[0], teeth[0], (0, 0), rng.uniform(0, 360), None)]
        heading = rng.choice((90, 270))

        def next_gear() -> Gear:
            index = len(gears)
            parent = parents[index]
            spread = 85 if parent == index - 1 else 180
            gear = meshed(gears, parent, letters[index], teeth[index], heading + rng.uniform(-spread, spread))
            gaps = [math.dist(gear.centre, g.centre) - gear.radius - g.radius for g in gears if g is not gears[parent]]
            require(all(gap >= APART + 2 * ADDENDUM for gap in gaps), "gears_too_close")
            return gear

        while len(gears) < count:
            gears.append(rng.retry(next_gear, 20))
        reach = [towards(g.centre, b, g.radius + ADDENDUM) for g in gears for b in (0, 90, 180, 270)]
        x, y = shift_into(rng, reach, (MARGIN, MARGIN, width - MARGIN, height - MARGIN), 20)
        placed = tuple(replace(gear, centre=(gear.centre[0] + x, gear.centre[1] + y)) for gear in gears)
        # Some other gear must turn with the driver, or the question of direction would have one answer.
        drivers = [index for index in range(count) if sum(turn_with(placed, index)) > 1]
        return Scene(width, height, placed, rng.choice(drivers), rpm, rng.chance())

    return rng.retry(attempt)


def turn_with(gears: Sequence[Gear], driver: int) -> list[bool]:
    turns = ratios(gears)
    return [ratio * turns[driver] > 0 for ratio in turns]


def draw(scene: Scene) -> Canvas:
    return draw_train(scene, range(0, 360, 15), least_room=55)


def conditions(scene: Scene) -> dict[str, str | float]:
    is_chain = all(gear.parent == index for index, gear in enumerate(scene.gears[1:]))
    return {"layout": "chain" if is_chain else "branch", "gears": len(scene.gears)}
