"""Finds what rests on what from the blocks' edges, and sums each load's torque about both ends of its contact."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from grip_datasets.drawing.palette import NAMED, WHITE, mix
from grip_datasets.records.facts import Value

from ..shared.text import read_label
from ..shared.vision import Blob, Parameters, Pixels, expect

FILL = mix(NAMED["yellow"], WHITE, 0.5)
_UNIT, _HEIGHT = 20, 28  # px


@dataclass(frozen=True)
class Block:
    left: int
    right: int
    layer: int

    def torque_about(self, pivot: int) -> float:
        return ((self.right - pivot) ** 2 - (self.left - pivot) ** 2) / 2


@dataclass(frozen=True)
class Piles:
    NOTATION = (
        "Numbered blocks, all one layer high, in piles that stand on shelves. `left` and `right` are the x of a "
        "block's sides, in the units that are ticked on the blocks. `layer` counts up the whole picture. A block rests "
        "on the one that it overlaps in the layer below, or on a shelf if there is none."
    )

    blocks: dict[int, Block]

    @cached_property
    def supports(self) -> dict[int, int]:
        """What each block rests on, unless that is a shelf."""
        owners = {(x, b.layer): number for number, b in self.blocks.items() for x in range(b.left, b.right)}
        under = {
            number: {owners[x, b.layer - 1] for x in range(b.left, b.right) if (x, b.layer - 1) in owners}
            for number, b in self.blocks.items()
        }
        expect(all(len(found) <= 1 for found in under.values()), "a block rests on two")
        return {number: found.pop() for number, found in under.items() if found}

    def down_from(self, number: int) -> Iterator[int]:
        yield number
        if number in self.supports:
            yield from self.down_from(self.supports[number])

    def failing(self, blocks: Mapping[int, Block]) -> set[int]:
        loads = defaultdict(list)
        for number, block in blocks.items():
            for bearer in self.down_from(number):
                loads[bearer].append(block)
        failing = set()
        for number in blocks.keys() & self.supports:
            upper, lower = blocks[number], blocks[self.supports[number]]
            ends = max(lower.left, upper.left), min(lower.right, upper.right)
            about_left, about_right = (sum(block.torque_about(end) for block in loads[number]) for end in ends)
            if about_left < 0 or about_right > 0:
                failing.add(number)
        return failing


def read(pixels: Pixels, faces: list[Blob]) -> Piles:
    numbers, blocks = tuple(str(number) for number in range(1, len(faces) + 1)), {}
    left, bottom = min(face.left for face in faces), max(face.bottom for face in faces)
    for face in faces:
        x, y = (face.left + face.right) / 2, (face.top + face.bottom) / 2
        number = read_label(pixels, (x - 14, y - 5, x + 14, y + 5), numbers, background=FILL)
        sides = (round((side - left) / _UNIT) for side in (face.left, face.right))
        blocks[int(number)] = Block(next(sides), next(sides), round((bottom - face.bottom) / _HEIGHT) + 1)
    expect(len(blocks) == len(faces), "a number appears twice")
    return Piles(dict(sorted(blocks.items())))


def answer(piles: Piles, question_type: str, given: Parameters) -> Value:
    blocks, supports = piles.blocks, piles.supports
    match question_type:
        case "supporting_block":
            return supports[given["block"]]
        case "offset_in_pile":
            upper, lower = blocks[given["block"]], blocks[supports[given["block"]]]
            return "right" if upper.left + upper.right > lower.left + lower.right else "left"
        case "failing_joints":
            return len(piles.failing(blocks))
        case "falling_blocks":
            failing = piles.failing(blocks)
            return sum(not failing.isdisjoint(piles.down_from(number)) for number in blocks)
        case "failing_joints_without_tops":
            return len(piles.failing({number: blocks[number] for number in supports.values()}))
        case "open_failing_joints":
            return {str(number) for number in piles.failing(blocks) if given["base"] in piles.down_from(number)}
    raise KeyError(question_type)
