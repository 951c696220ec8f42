"""A stack of lettered blocks of one density, which may stand or may tip at one of its joints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.palette import GRID, INK, NAMED, WHITE, mix
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

LETTERS = "ABCDEFGH"
STABLE = "stable"
WIDTHS, TALLEST_STACK = (60, 220), 450
LEAST_CONTACT, LEAST_OFFSET, WIDEST_STACK = 28, 8, 500
LEAST_LEAD = 10  # of the largest offset over the next
FILLS = {name: mix(NAMED[name], WHITE, 0.58) for name in ("orange", "teal", "blue", "brown")}


@dataclass(frozen=True)
class Settings:
    blocks: tuple[int, int] = (3, 6)
    least_margin: float = 6  # between any load's centre of mass and an edge of the contact that bears it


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


def sample(rng: Stream, settings: Settings) -> Scene:
    letters = rng.shuffled(LETTERS[: rng.randint(*settings.blocks)])
    failing, stands_without_top = rng.randrange(len(letters)), rng.chance()  # no joint fails when this is 0
    blocks = rng.retry(lambda: _build_down(rng, settings, letters, failing, stands_without_top), 2000)
    width, height = rng.randint(580, 640), TALLEST_STACK + rng.randint(64, 90)
    left, right = _span(blocks)
    shift = (width - left - right) // 2 + rng.randint(-20, 20)
    placed = tuple(replace(block, x=block.x + shift) for block in blocks)
    return Scene(width, height, placed, rng.choice(list(FILLS)))


def _build_down(
    rng: Stream, settings: Settings, letters: list[str], failing: int, stands_without_top: bool
) -> list[Block]:
    """A joint's fate depends only on what it carries, so each block is slid under those already placed."""
    tallest = min(120, TALLEST_STACK // len(letters))
    blocks = [_sample_block(rng, letters[-1], 0, 0, tallest)]

    def support() -> Block:
        above, level = blocks[0], len(letters) - len(blocks)
        block = _sample_block(rng, letters[level - 1], above.x, above.width, tallest)
        whole = margin(blocks, block)
        shorter = margin(blocks[:-1], block) if len(blocks) > 1 else settings.least_margin
        require(min(abs(whole), abs(shorter)) >= settings.least_margin, "centre_of_mass_near_edge")
        require(0 < failing < level or (whole < 0) == (level == failing), "other_answer")
        require(shorter > 0 or not stands_without_top, "other_answer")
        return block

    while len(blocks) < len(letters):
        blocks.insert(0, rng.retry(support, 12))
    require((lowest_failure(blocks[:-1]) is None) == stands_without_top, "other_answer")
    on_ground = min(margin(blocks, blocks[0]), margin(blocks[:-1], blocks[0]))
    require(on_ground >= settings.least_margin, "tips_on_the_ground")
    *_, second, largest = sorted(abs(upper.x - lower.x) for lower, upper in pairwise(blocks))
    require(largest - second >= LEAST_LEAD, "offsets_alike")
    left, right = _span(blocks)
    require(right - left <= WIDEST_STACK, "too_wide")
    return blocks


def _sample_block(rng: Stream, letter: str, under: int, their_width: int, tallest: int) -> Block:
    width = 2 * rng.randint(WIDTHS[0] // 2, WIDTHS[1] // 2)
    offset = rng.randint(LEAST_OFFSET, max(LEAST_OFFSET, (width + their_width) // 2 - LEAST_CONTACT))
    return Block(letter, under + rng.sign() * offset, width, rng.randint(max(34, tallest // 2), tallest))


def _span(blocks: Sequence[Block]) -> tuple[int, int]:
    return min(b.x - b.width // 2 for b in blocks), max(b.x + b.width // 2 for b in blocks)


def margin(load: Sequence[Block], support: Block) -> float:
    """How far the load's centre of mass lies inside its contact with the support; negative when outside."""
    centre = sum(b.x * b.width * b.height for b in load) / sum(b.width * b.height for b in load)
    return min(block.width / 2 - abs(centre - block.x) for block in (load[0], support))


def lowest_failure(blocks: Sequence[Block]) -> str | None:
    failures = (level for level in range(1, len(blocks)) if margin(blocks[level:], blocks[level - 1]) < 0)
    return next((blocks[level].letter for level in failures), None)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    bottom = scene.height - 44
    canvas.rectangle((16, bottom, scene.width - 16, bottom + 22), GRID)
    canvas.line([(16, bottom), (scene.width - 16, bottom)], INK, 2)
    for block in scene.blocks:
        box = (block.x - block.width / 2, bottom - block.height, block.x + block.width / 2, bottom)
        canvas.rectangle(box, FILLS[scene.colour], INK, 2)
        canvas.text((block.x, bottom - block.height / 2), block.letter, 20, bold=True)
        bottom -= block.height
    return canvas


_JOINTS = (
    "The blocks are loose, and all have the same density and depth. A joint, where one block rests on another, fails "
    "if the combined centre of mass of all the blocks above it is not over the stretch where the two touch. "
)
COUNT = Template("block_count", 1, "How many blocks are in the stack?")
SIDE = Template(
    "offset_side", 2, "Is the centre of block {letter} to the left or to the right of the centre of the block under it?"
)
LARGEST_OFFSET = Template(
    "largest_offset", 3, "Which block's centre is farthest sideways from the centre of the block directly under it?"
)
LOWEST_FAILURE = Template(
    "lowest_failing_joint",
    4,
    _JOINTS + "Which is the lowest joint that fails? Name it by the block directly above it, or answer stable if none "
    "fails.",
)
WITHOUT_TOP = Template(
    "without_top_block",
    5,
    _JOINTS + "Suppose the top block is taken away before anything moves. Does the rest of the stack stand, or does it "
    "tip at some joint?",
)
OPEN_FAILURE = Template(
    "open_lowest_failing_joint",
    OPEN,
    "Examine the stack of loose blocks, which all have the same density and depth: at each joint between two blocks "
    "estimate the combined centre of mass of everything above it, check whether that lies over the stretch where the "
    "two touch, and conclude with the lowest joint that fails, named by the block directly above it, or with stable if "
    "none does. Justify the verdict by describing where each load's centre of mass lies against the edges that carry "
    "it, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    offsets = {upper.letter: upper.x - lower.x for lower, upper in pairwise(scene.blocks)}
    upper, named = sorted(offsets), rng.choice(list(offsets))
    failure = facts.label(lowest_failure(scene.blocks) or STABLE, [*upper, STABLE])
    return [
        COUNT.ask(facts.integer(len(scene.blocks))),
        SIDE.ask(facts.label("left" if offsets[named] < 0 else "right", ("left", "right")), letter=named),
        LARGEST_OFFSET.ask(facts.label(max(upper, key=lambda letter: abs(offsets[letter])), upper)),
        LOWEST_FAILURE.ask(failure),
        WITHOUT_TOP.ask(facts.label("tips" if lowest_failure(scene.blocks[:-1]) else "stands", ("stands", "tips"))),
        OPEN_FAILURE.ask(failure),
    ]


def conditions(scene: Scene) -> dict[str, str | float]:
    now, after = ("tips" if lowest_failure(blocks) else "stands" for blocks in (scene.blocks, scene.blocks[:-1]))
    return {"blocks": len(scene.blocks), "outcome": f"{now}, then {after} without the top"}


DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(blocks=(5, 8)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(COUNT, SIDE, LARGEST_OFFSET, LOWEST_FAILURE, WITHOUT_TOP, OPEN_FAILURE),
    conditions=conditions,
)
