"""Branching piles on shelves. Blocks are one layer high and whole units wide, so a pencil can weigh them exactly."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from grip_datasets.generation import GRID, INK, MUTED, NAMED, PAPER, WHITE, Canvas, Point, Stream, mix, require

UNIT, LAYER = 20, 28  # px
FILL = mix(NAMED["yellow"], WHITE, 0.5)
LEAST_MARGIN = 0.7  # units between a load's centre of mass and an end of its contact, with or without the top blocks
_WIDEST_BLOCK, _WIDEST_PILE, _MOST_LAYERS = 11, 21, 7  # the first two in units
_BORDER = 24  # px

Weight = tuple[int, float]  # a mass, and its moment about x = 0


@dataclass(frozen=True)
class Settings:
    shelves: int  # one above another
    piles: int  # on each shelf
    blocks: int  # in each pile
    drafts: int = 1  # scenes to choose from, which spreads the counts where a few joints leave them few values


@dataclass(frozen=True)
class Block:
    """With all that it carries."""

    left: int
    right: int
    carried: tuple["Block", ...] = ()
    number: int = 0
    layer: int = 0  # counted down the picture

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @cached_property
    def weight(self) -> Weight:
        own, loads = self.right - self.left, [block.weight for block in self.carried]
        return own + sum(mass for mass, _ in loads), own * self.centre + sum(moment for _, moment in loads)

    @cached_property
    def without_tops(self) -> "Block":
        return replace(self, carried=tuple(block.without_tops for block in self.carried if block.carried))

    def upward(self, height: int = 0) -> Iterator[tuple["Block", int]]:
        """Itself and all that it carries, each with its height in layers."""
        yield self, height
        for block in self.carried:
            yield from block.upward(height + 1)

    def joints(self) -> Iterator[tuple["Block", "Block"]]:
        """The upper and lower block of each joint above it, every one after those that it bears."""
        for block in self.carried:
            yield from block.joints()
            yield block, self

    def shifted(self, units: int) -> "Block":
        return Block(self.left + units, self.right + units, tuple(block.shifted(units) for block in self.carried))

    def margin(self, left: int, right: int) -> float:
        """How far its load's centre of mass lies inside its contact with a support that has these sides."""
        mass, moment = self.weight
        return min(moment / mass - max(left, self.left), min(right, self.right) - moment / mass)


@dataclass(frozen=True)
class Scene:
    bases: tuple[Block, ...]  # in reading order
    units: int  # across the shelves
    border: int = _BORDER

    @property
    def blocks(self) -> list[Block]:
        return [block for base in self.bases for block, _ in base.upward()]

    def overhanging(self) -> list[Block]:
        """The blocks whose own centre is not over their support."""
        joints = (joint for base in self.bases for joint in base.joints())
        return [upper for upper, lower in joints if not lower.left < upper.centre < lower.right]

    def at(self, x: float, layer: float) -> Point:
        """A whole layer is the height of its blocks' middles."""
        return self.border + x * UNIT, self.border + (layer + 0.5) * LAYER


def sample(rng: Stream, settings: Settings) -> Scene:
    """The draft that is least like the others, so that no count is common and none follows from the overhangs."""
    drafts = [_draft(rng, settings) for _ in range(settings.drafts)]
    traits = [_traits(scene) for scene in drafts]
    alike = [sum(a == b for other in traits for a, b in zip(own, other, strict=True)) for own in traits]
    return drafts[alike.index(min(alike))]


def _traits(scene: Scene) -> tuple[int, int, int]:
    now, after = (
        sum(upper.margin(lower.left, lower.right) < 0 for base in bases for upper, lower in base.joints())
        for bases in (scene.bases, [base.without_tops for base in scene.bases])
    )
    overhangs = len(scene.overhanging())
    return after, now - overhangs, after - overhangs


def _draft(rng: Stream, settings: Settings) -> Scene:
    def pile() -> Block:
        base = _build(rng, settings.blocks, _MOST_LAYERS, is_base=True)
        require(_width([base]) <= _WIDEST_PILE, "too_wide")
        require(any(len(block.carried) > 1 for block, _ in base.upward()), "no_branch")
        return base

    shelves = [[rng.retry(pile) for _ in range(settings.piles)] for _ in range(settings.shelves)]
    numbers = rng.shuffled(range(1, settings.shelves * settings.piles * settings.blocks + 1))
    # Shelves have room for the largest piles, so that the picture's size says nothing about these.
    units, bases = settings.piles * (_WIDEST_PILE + 1) + 1, []

    def place(block: Block, shift: int, layer: int) -> Block:
        carried = tuple(place(upper, shift, layer - 1) for upper in block.carried)
        return Block(block.left + shift, block.right + shift, carried, numbers.pop(), layer)

    for row, shelf in enumerate(shelves, 1):
        layer = row * (_MOST_LAYERS + 1) - 2
        x = gap = (units - _width(shelf)) // (len(shelf) + 1)
        for base in shelf:
            bases.append(place(base, x - min(block.left for block, _ in base.upward()), layer))
            x += _width([base]) + gap
    return Scene(tuple(bases), units, _BORDER + rng.randint(0, 8))


def _width(bases: list[Block]) -> int:
    piles = [[block for block, _ in base.upward()] for base in bases]
    return sum(max(block.right for block in pile) - min(block.left for block in pile) for pile in piles)


def _build(rng: Stream, count: int, layers: int, *, is_base: bool = False) -> Block:
    """A joint's fate depends only on what it carries, so each block is slid under one or two finished piles."""
    if count == 1:
        return Block(0, rng.randint(2, 6))
    require(layers > 1, "too_tall")

    def attempt() -> Block:
        branches = count > 2 and rng.chance(0.35 if count <= layers else 0.8)
        first = rng.randint(1, count - 2) if branches else count - 1
        loads = [_build(rng, share, layers - 1) for share in (first, count - 1 - first) if share]
        if branches:
            loads[1] = loads[1].shifted(_clearance(*loads))
        return _slide_under(rng, tuple(loads), is_base=is_base)

    return rng.retry(attempt, 3)


def _clearance(first: Block, second: Block) -> int:
    """How far right the second pile must move to stay a unit from the first, in each layer and those next to it."""
    pairs = product(first.upward(), second.upward())
    return 1 + max(a.right - b.left for (a, height), (b, other) in pairs if abs(height - other) <= 1)


def _slide_under(rng: Stream, loads: tuple[Block, ...], *, is_base: bool) -> Block:
    states = loads, tuple(load.without_tops for load in loads if load.carried)
    totals = [(sum(load.weight[0] for load in state), sum(load.weight[1] for load in state)) for state in states]
    by_failures: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for left in range(loads[0].left - 3, loads[0].right):
        for right in range(max(left + 1, loads[-1].left) + 1, min(left + _WIDEST_BLOCK, loads[-1].right + 3) + 1):
            half, centre = (right - left) / 2, (left + right) / 2
            margins = [[load.margin(left, right) for load in state] for state in states]
            # A load that is centred beyond the new block must fail at the next joint down, whatever lies there.
            own = [half - abs(moment - mass * centre) / (mass + 2 * half) for mass, moment in totals]
            if min(map(abs, margins[0] + margins[1] + own)) >= LEAST_MARGIN and (not is_base or min(own) > 0):
                now, after = (sum(margin < 0 for margin in state) for state in margins)
                overhangs = sum(not left < load.centre < right for load in loads)
                by_failures.setdefault((now, after, overhangs, min(own) < 0), []).append((left, right))
    require(by_failures, "centre_of_mass_near_edge")
    # A joint that fails low down brings most of its pile with it, so those are rarer. Joints that the tops
    # decide, or that an overhang alone misjudges, are commoner.
    odds = 4 / (4 + totals[0][0] / 3)
    weights = [
        odds ** (now + 2 * doomed) * (1 + (now != after)) * (1 + 7 * (now != overhangs))
        for now, after, overhangs, doomed in by_failures
    ]
    return Block(*rng.choice(rng.choices(list(by_failures.values()), weights)[0]), loads)


def draw(scene: Scene) -> Canvas:
    left, (right, bottom) = scene.border, scene.at(scene.units, scene.bases[-1].layer + 0.5)
    canvas = Canvas(round(right + left), round(bottom + left + 8))
    for x in range(left, round(right) + 1, UNIT):
        canvas.rectangle((x - 0.5, left / 2, x + 0.5, bottom), mix(GRID, PAPER, 0.3))
    for layer in sorted({base.layer for base in scene.bases}):
        _, y = scene.at(0, layer + 0.5)
        canvas.rectangle((left, y, right, y + 8), MUTED)
    for block in scene.blocks:
        (left_side, top), (right_side, low) = (
            scene.at(block.left, block.layer - 0.5),
            scene.at(block.right, block.layer + 0.5),
        )
        canvas.rectangle((left_side, top, right_side, low), FILL, INK, 2)
        ticks = range(round(left_side) + UNIT, round(right_side), UNIT)
        canvas.segments([((x, y), (x, y + 4)) for x in ticks for y in (top + 1, low - 5)], INK, 1)
        canvas.text(scene.at(block.centre, block.layer), str(block.number), 14)
    return canvas
