"""Finds the patches of each colour: one patch is an object, and several are the blocks of a stack."""

from dataclasses import dataclass
from itertools import pairwise

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, blobs, expect, near, yes_no


@dataclass(frozen=True)
class Shape:
    left: int
    width: int
    bottom: int


@dataclass(frozen=True)
class Shapes:
    NOTATION = (
        "Coloured objects, listed from left to right. Each has the x of its left edge, its width, and the y of its "
        "bottom edge, in pixels. y grows downward."
    )

    objects: dict[str, Shape]


@dataclass(frozen=True)
class Stacks:
    NOTATION = (
        "Stacks of equal blocks on one line, listed by colour from left to right. Each has the y of every block's top "
        "edge, in pixels. y grows downward."
    )

    stacks: dict[str, tuple[int, ...]]


def read(pixels: Pixels) -> Shapes | Stacks:
    found = {name: blobs(near(pixels, NAMED[name]), 200) for name in ("teal", "magenta", "orange", "blue", "purple")}
    row = sorted((name for name in found if found[name]), key=lambda name: found[name][0].left)
    expect(len(row) >= 2, "fewer than two colours")
    if any(len(parts) > 1 for parts in found.values()):
        return Stacks({name: tuple(block.top for block in found[name]) for name in row})
    return Shapes({name: Shape(part.left, part.width, part.bottom) for name in row for part in found[name]})


def answer(reading: Shapes | Stacks, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, Shapes):
        return _answer_depth(reading.objects, question_type, given)
    return _answer_stacks({name: len(tops) for name, tops in reading.stacks.items()}, question_type, given)


def _answer_depth(objects: dict[str, Shape], question_type: str, given: Parameters) -> Value:
    order = sorted(objects, key=lambda name: -objects[name].bottom)
    expect(all(objects[a].width >= objects[b].width for a, b in pairwise(order)), "height and size disagree")
    match question_type:
        case "object_count":
            return len(objects)
        case "nearer_object":
            return min(given["first"], given["second"], key=order.index)
        case "depth_order" | "open_depth_order":
            return order
        case "farther_on_side":
            named = objects[given["colour"]]
            behind = [objects[name] for name in order[order.index(given["colour"]) + 1 :]]
            return sum((other.left < named.left) == (given["side"] == "left") for other in behind)
        case "farther_than_neighbour":
            row = sorted(objects.values(), key=lambda shape: shape.left, reverse=given["side"] == "right")
            return sum(shape.bottom < neighbour.bottom for neighbour, shape in pairwise(row))
        case "size_after_move":
            return "larger" if order.index(given["target"]) < order.index(given["compared"]) else "smaller"
    raise KeyError(question_type)


def _answer_stacks(blocks: dict[str, int], question_type: str, given: Parameters) -> Value:
    order = sorted(blocks, key=blocks.__getitem__)
    match question_type:
        case "stack_count":
            return len(blocks)
        case "taller_stack":
            return max(given["first"], given["second"], key=order.index)
        case "height_order":
            return order[::-1]
        case "open_height_order":
            return order
        case "total_blocks":
            return sum(blocks.values())
        case "tallest_after_move":
            after = blocks | {order[-1]: blocks[order[-1]] - given["blocks"]}
            received = after.pop(order[0]) + given["blocks"]
            return yes_no(received > max(after.values()))
    raise KeyError(question_type)
