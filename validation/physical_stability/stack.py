"""Measures each outlined block, then sums the load's torque about both ends of every contact."""

from dataclasses import dataclass
from itertools import pairwise

from grip_datasets.drawing.palette import INK
from grip_datasets.records.facts import Value

from ..shared.text import LETTERS, read_label
from ..shared.vision import Parameters, Pixels, blobs, expect, near

_HALF_OUTLINE = 1


@dataclass(frozen=True)
class Block:
    letter: str
    left: float
    right: float
    height: float

    def torque_about(self, pivot: float) -> float:
        """Clockwise, from the block's weight spread evenly between its ends."""
        return self.height * ((self.right - pivot) ** 2 - (self.left - pivot) ** 2) / 2


@dataclass(frozen=True)
class Stack:
    NOTATION = (
        "A stack of rectangular blocks, listed from the ground up, each resting on the one before. `left` and `right` "
        "are the x of a block's sides. All lengths are in pixels."
    )

    blocks: list[Block]


def read(pixels: Pixels) -> Stack:
    enclosed = [part.box for part in blobs(~near(pixels, INK, 70), 800) if part.box[0] > 0]
    faces = sorted(enclosed, key=lambda box: -box[3])
    expect(len(faces) >= 2, "fewer than two blocks")
    expect(all(0 < top - bottom <= 4 for (_, top, _, _), (*_, bottom) in pairwise(faces)), "a block rests on nothing")
    blocks = []
    for left, top, right, bottom in faces:
        x, y = (left + right) / 2, (top + bottom) / 2
        fill = tuple(pixels[top + 4, left + 4].tolist())
        letter = read_label(pixels, (x - 11, y - 10, x + 11, y + 10), LETTERS, bold=True, background=fill)
        blocks.append(Block(letter, left - _HALF_OUTLINE, right + _HALF_OUTLINE, bottom - top + 2 * _HALF_OUTLINE))
    return Stack(blocks)


def _lowest_failure(blocks: list[Block]) -> str:
    for level, (lower, upper) in enumerate(pairwise(blocks), 1):
        left, right = max(lower.left, upper.left), min(lower.right, upper.right)
        about_left, about_right = (sum(block.torque_about(end) for block in blocks[level:]) for end in (left, right))
        if about_left < 0 or about_right > 0:
            return upper.letter
    return "stable"


def answer(stack: Stack, question_type: str, given: Parameters) -> Value:
    blocks = stack.blocks
    shifts = {upper.letter: upper.left - lower.left + upper.right - lower.right for lower, upper in pairwise(blocks)}
    match question_type:
        case "block_count":
            return len(blocks)
        case "top_block":
            return blocks[-1].letter
        case "offset_side":
            return "right" if shifts[given["letter"]] > 0 else "left"
        case "largest_offset":
            return max(shifts, key=lambda letter: abs(shifts[letter]))
        case "lowest_failing_joint" | "open_lowest_failing_joint":
            return _lowest_failure(blocks)
        case "without_top_block":
            return "stands" if _lowest_failure(blocks[:-1]) == "stable" else "tips"
    raise KeyError(question_type)
