"""Samples and draws shapes at several depths, or stacks of blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise, permutations

from grip_datasets.generation import MUTED, NAMED, NIGHT, Box, Canvas, Point, Stream, require

from ..shared.spread import Spread

COLOURS = ("teal", "magenta", "orange", "blue", "purple")
BLOCK_WIDTH, BLOCK_HEIGHT, BLOCK_PITCH = 54, 21, 24
SIDEWAYS_GAP = 12
SIDES = ("left", "right")


@dataclass(frozen=True)
class Settings:
    # Fewest and most. Level 5 names three shapes, and would give the count away if it could name fewer.
    shapes: tuple[int, int] = (3, 5)  # fewest and most, in a scene of depth
    stacks: tuple[int, int] = (3, 5)  # fewest and most; level 2 would name all of two, and so half tell their order
    least_depth_gap: float = 0.12  # between two shapes, as a share of the scene's depth
    blocks: tuple[int, int] = (2, 7)  # fewest and most blocks in a stack
    moved_blocks: tuple[int, ...] = (3, 4)  # how many blocks level 5 may move


@dataclass(frozen=True)
class Shape:
    colour: str
    kind: str
    depth: float
    box: Box

    @property
    def centre(self) -> Point:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


@dataclass(frozen=True)
class Stack:
    colour: str
    blocks: int
    x: float


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    shapes: tuple[Shape, ...] = ()  # nearest first
    stacks: tuple[Stack, ...] = ()  # tallest first
    baseline: float = 0
    moved_blocks: int = 0
    side: str = "left"  # of the neighbour that level 4 compares each shape with


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(550, 650), rng.randint(350, 400)
    if rng.chance():
        count, farther = _depth_cases(settings).draw(rng)
        side, ranks = rng.choice(SIDES), rng.choice(_rows_of_ranks(count, farther))
        shapes = rng.retry(lambda: _place_shapes(rng, settings, ranks[:: 1 if side == "left" else -1], width, height))
        return Scene(width, height, shapes=shapes, side=side)
    moved, counts = _stack_cases(settings).draw(rng)
    places = _spread(rng, [BLOCK_WIDTH + 16] * len(counts), rng.shuffled(range(len(counts))), width)
    stacks = tuple(map(Stack, rng.sample(COLOURS, len(counts)), counts, places))
    baseline = (height + settings.blocks[1] * BLOCK_PITCH) // 2 + rng.randint(0, 30)
    return Scene(width, height, stacks=stacks, baseline=baseline, moved_blocks=moved)


@cache
def _depth_cases(settings: Settings) -> Spread[tuple[int, int]]:
    """The number of shapes with level 4's answer, which left to chance is seldom at either end."""
    fewest, most = settings.shapes
    return Spread(
        ((count, farther) for count in range(fewest, most + 1) for farther in range(count)),
        (lambda case: case[0], 1 / (most - fewest + 1) + 0.02),
        (lambda case: case[1], max(0.27, 1 / most + 0.02)),
    )


@cache
def _stack_cases(settings: Settings) -> Spread[tuple[int, tuple[int, ...]]]:
    """The blocks that level 5 moves, with the stacks' counts from the tallest down."""
    fewest, most = settings.stacks
    heights = range(settings.blocks[1], settings.blocks[0] - 1, -1)
    stackings = [counts for stacks in range(fewest, most + 1) for counts in combinations(heights, stacks)]
    return Spread(
        ((moved, counts) for moved in settings.moved_blocks for counts in stackings if counts[0] > moved),
        (lambda case: sum(case[1]), 0.22),
        (lambda case: (sum(case[1]), shortest_overtakes(case[1], case[0])), 0.12),
        (lambda case: (len(case[1]), shortest_overtakes(case[1], case[0])), 0.75 / (most - fewest + 1)),
        (lambda case: len(case[1]), 1 / (most - fewest + 1) + 0.01),
        (lambda case: (case[0], len(case[1])), 1.04 / len(settings.moved_blocks) / (most - fewest + 1)),
        (lambda case: (case[0], shortest_overtakes(case[1], case[0])), 0.51 / len(settings.moved_blocks)),
    )


@cache
def _rows_of_ranks(count: int, farther: int) -> list[tuple[int, ...]]:
    """The orders of depth along a row in which this many shapes are farther than the one before."""
    return [ranks for ranks in permutations(range(count)) if sum(a < b for a, b in pairwise(ranks)) == farther]


def _place_shapes(rng: Stream, settings: Settings, ranks: Sequence[int], width: int, height: int) -> tuple[Shape, ...]:
    colours = rng.sample(COLOURS, len(ranks))
    slack = 1 - settings.least_depth_gap * (len(colours) - 1)
    offsets = sorted(rng.uniform(0, slack) for _ in colours)
    depths = [offset + rank * settings.least_depth_gap for rank, offset in enumerate(offsets)]
    base = rng.uniform(84, 100)
    sizes = [base * (1 - 0.4 * depth) for depth in depths]
    shapes = []
    for colour, depth, size, x in zip(colours, depths, sizes, _spread(rng, sizes, ranks, width), strict=True):
        y = (height - 72) * (1 - depth) + 56 * depth
        box = (x - size / 2, y - size / 2, x + size / 2, y + size / 2)
        shapes.append(Shape(colour, rng.choice(("circle", "square", "triangle")), depth, box))
    return tuple(shapes)


def _spread(rng: Stream, widths: Sequence[float], order: Sequence[int], canvas_width: int) -> list[float]:
    """Centres for things of these widths, in this order from left to right and never above one another."""
    margin = 24
    slack = canvas_width - 2 * margin - sum(widths) - SIDEWAYS_GAP * (len(widths) - 1)
    require(slack > 0, "too_wide")
    cuts = [0.0, *sorted(rng.uniform(0, slack) for _ in widths)]
    centres, left = [0.0] * len(widths), float(margin)
    for which, (before, after) in zip(order, pairwise(cuts), strict=True):
        centres[which] = left + after - before + widths[which] / 2
        left = centres[which] + widths[which] / 2 + SIDEWAYS_GAP
    return centres


def shortest_overtakes(counts: Sequence[int], moved: int) -> bool:
    return counts[-1] + moved > max([counts[0] - moved, *counts[1:-1]])


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height, NIGHT)
    for shape in scene.shapes:
        left, top, right, bottom = shape.box
        if shape.kind == "circle":
            canvas.circle(shape.centre, (right - left) / 2, NAMED[shape.colour])
        elif shape.kind == "square":
            canvas.rectangle(shape.box, NAMED[shape.colour])
        else:
            canvas.polygon([(left, bottom), (right, bottom), ((left + right) / 2, top)], NAMED[shape.colour])
    if scene.stacks:
        canvas.rectangle((16, scene.baseline, scene.width - 16, scene.baseline + 3), MUTED)
    for stack in scene.stacks:
        left = round(stack.x - BLOCK_WIDTH / 2)
        for level in range(stack.blocks):
            bottom = scene.baseline - level * BLOCK_PITCH
            canvas.rectangle((left, bottom - BLOCK_HEIGHT, left + BLOCK_WIDTH, bottom), NAMED[stack.colour])
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    """The score runs from 0 to 1: half for the number of objects, and half for how alike the closest two are."""
    values = [shape.depth for shape in scene.shapes] or [stack.blocks / 10 for stack in scene.stacks]
    closest = min(abs(a - b) for a, b in pairwise(values))
    return {
        "scene_type": "depth" if scene.shapes else "stacks",
        "objects": len(values),
        "difficulty_score": round((len(values) - 2) / 6 + max(0, 0.5 - closest), 1),
    }
