"""Samples and draws a stack. Sizes and places are multiples of 5 px, as an eye would estimate them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from grip_datasets.generation import (
    GRID,
    INK,
    NAMED,
    WHITE,
    Canvas,
    Point,
    Stream,
    mix,
    require,
)

LETTERS = "ABCDEFGH"
STABLE = "stable"
WIDTHS, TALLEST_STACK = (80, 260), 450
LEAST_CONTACT, LEAST_OFFSET, WIDEST_STACK = 30, 12, 520
LEAST_LEAD = 14  # of the largest offset over the next
MOST_SWAYED = 3  # the top block can swing the centre of a load of this many across both margins
FILLS = {name: mix(NAMED[name], WHITE, 0.58) for name in ("orange", "teal", "blue", "brown")}


@dataclass(frozen=True)
class Settings:
    blocks: tuple[int, int] = (3, 6)  # fewest and most blocks
    least_margin: float = 14  # px between one block's centre of mass and an edge of the contact that bears it
    margin_per_block: float = 4  # more for each further block of the load, whose centre is then harder to judge
    counterweights: bool = True  # whether a stable stack may tip once its top block is gone

    def margin_for(self, blocks: int) -> float:
        return self.least_margin + self.margin_per_block * (blocks - 1)


@dataclass(frozen=True)
class Block:
    letter: str
    x: int  # of the centre
    width: int
    height: int


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    blocks: tuple[Block, ...]  # from the ground up
    colour: str = "orange"

    @property
    def ground(self) -> int:
        return self.height - 44

    def middles(self) -> dict[str, Point]:
        tops = accumulate(block.height for block in self.blocks)
        return {b.letter: (b.x, self.ground - top + b.height / 2) for b, top in zip(self.blocks, tops, strict=True)}


def sample(rng: Stream, settings: Settings) -> Scene:
    letters = rng.shuffled(LETTERS[: rng.randint(*settings.blocks)])
    count = len(letters)
    failing = rng.randrange(count)  # the joint under this level; none fails when it is 0
    stands_without_top = rng.chance(_share_standing(settings, count, failing))

    def attempt() -> list[Block]:
        near_top = rng.randint(max(1, count - MOST_SWAYED), count - 2)
        weak = 0 if stands_without_top else failing if 0 < failing < count - 1 else near_top
        blocks = _build_down(rng, settings, letters, failing, weak)
        if settings.counterweights and lowest_overhang(blocks) == lowest_failure(blocks):
            require(rng.chance(0.7 if count < 5 else 0.09), "load_does_not_matter")
        return blocks

    blocks = rng.retry(attempt, 2000)
    width, height = rng.randint(580, 640), TALLEST_STACK + rng.randint(64, 90)
    left, right = _span(blocks)
    shift = 5 * ((width - left - right) // 10 + rng.randint(-3, 4))
    placed = tuple(replace(block, x=block.x + shift) for block in blocks)
    return Scene(width, height, placed, rng.choice(list(FILLS)))


def _share_standing(settings: Settings, count: int, failing: int) -> float:
    """How often a stack stands without its top block, so that about half of all do."""
    if failing and count - failing > MOST_SWAYED:
        return 0
    cases = min(count, MOST_SWAYED + 1)
    if settings.counterweights:
        return min(0.8, count / 2 / cases)
    return (count / 2 - 1) / (cases - 1) if failing else 1


def _build_down(rng: Stream, settings: Settings, letters: list[str], failing: int, weak: int) -> list[Block]:
    """A joint's fate depends only on what it carries, so each block is slid under those already placed.

    The joint under level `failing` is the lowest to fail, and the one under `weak` once the top block is gone.
    """
    tallest = min(120, TALLEST_STACK // len(letters))
    # A large top block matters to the joints below, whatever the answers are.
    blocks = [Block(letters[-1], 0, *max((_sample_size(rng, tallest) for _ in range(3)), key=math.prod))]

    def support() -> Block:
        above, level = blocks[0], len(letters) - len(blocks)
        width, height = _sample_size(rng, tallest)
        reach = (width + above.width) // 2 - LEAST_CONTACT
        places = [above.x + side * offset for offset in range(reach, LEAST_OFFSET, -5) for side in (-1, 1)]
        for load, lowest in ((blocks, failing), (blocks[:-1], weak)):
            if load:
                mass, centre = _weigh(load)
                own, least = above.width / 2 - abs(centre - above.x), settings.margin_for(len(load))
                # Joints under the lowest failure must hold, and those above it may hold or fail, by a plain margin.
                may_hold, may_fail, half = level != lowest and own >= least, 0 < lowest <= level, width / 2
                if not (may_fail and own <= -least):
                    inside = ((x, half - abs(centre - x)) for x in places)
                    places = [x for x, by in inside if (may_hold and by >= least) or (may_fail and by <= -least)]
                # No support can hold a load whose centre is beyond its own lowest block.
                share, least = mass / (mass + width * height), settings.margin_for(len(load) + 1)
                or_fails = 0 < lowest < level
                inside = ((x, half - abs(centre - x) * share) for x in places)
                places = [x for x, by in inside if by >= least or (or_fails and by <= -least)]
        require(places, "centre_of_mass_near_edge")
        return Block(letters[level - 1], rng.choice(places), width, height)

    while len(blocks) < len(letters):
        blocks.insert(0, rng.retry(support, 3))
    *_, second, largest = sorted(abs(upper.x - lower.x) for lower, upper in pairwise(blocks))
    require(largest - second >= LEAST_LEAD, "offsets_alike")
    left, right = _span(blocks)
    require(right - left <= WIDEST_STACK, "too_wide")
    return blocks


def _sample_size(rng: Stream, tallest: int) -> tuple[int, int]:
    return 10 * rng.randint(WIDTHS[0] // 10, WIDTHS[1] // 10), 5 * rng.randint(max(7, tallest // 10), tallest // 5)


def _weigh(load: Sequence[Block]) -> tuple[int, float]:
    """The mass, and where its centre lies."""
    mass = sum(b.width * b.height for b in load)
    return mass, sum(b.x * b.width * b.height for b in load) / mass


def _span(blocks: Sequence[Block]) -> tuple[int, int]:
    return min(b.x - b.width // 2 for b in blocks), max(b.x + b.width // 2 for b in blocks)


def margin(load: Sequence[Block], support: Block) -> float:
    """How far the load's centre of mass lies inside its contact with the support; negative when outside."""
    _, centre = _weigh(load)
    return min(block.width / 2 - abs(centre - block.x) for block in (load[0], support))


def lowest_failure(blocks: Sequence[Block]) -> str | None:
    failures = (level for level in range(1, len(blocks)) if margin(blocks[level:], blocks[level - 1]) < 0)
    return next((blocks[level].letter for level in failures), None)


def lowest_overhang(blocks: Sequence[Block]) -> str | None:
    """The answer of someone who weighs each block alone."""
    return next((upper.letter for lower, upper in pairwise(blocks) if margin([upper], lower) < 0), None)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    bottom = scene.ground
    canvas.rectangle((16, bottom, scene.width - 16, bottom + 22), GRID)
    canvas.line([(16, bottom), (scene.width - 16, bottom)], INK, 2)
    for block, (x, y) in zip(scene.blocks, scene.middles().values(), strict=True):
        box = (x - block.width / 2, y - block.height / 2, x + block.width / 2, y + block.height / 2)
        canvas.rectangle(box, FILLS[scene.colour], INK, 2)
        canvas.text((x, y), block.letter, 20, bold=True)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    now, after = ("tips" if lowest_failure(blocks) else "stands" for blocks in (scene.blocks, scene.blocks[:-1]))
    return {"blocks": len(scene.blocks), "outcome": f"{now}, then {after} without the top"}
