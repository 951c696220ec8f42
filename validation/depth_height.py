"""Finds the patches of each colour: one patch is an object, and several are the blocks of a stack."""

from itertools import pairwise

from grip_datasets.drawing.palette import NAMED
from grip_datasets.records.facts import Value

from .shared.vision import Blob, Parameters, Pixels, blobs, expect, near, yes_no

Patches = dict[str, list[Blob]]


def read(pixels: Pixels) -> Patches:
    found = {name: blobs(near(pixels, NAMED[name]), 200) for name in ("teal", "magenta", "orange", "blue", "purple")}
    patches = {name: parts for name, parts in found.items() if parts}
    expect(len(patches) >= 2, "fewer than two colours")
    return patches


def answer(patches: Patches, question_type: str, given: Parameters) -> Value:
    if all(len(parts) == 1 for parts in patches.values()):
        return _answer_depth({name: parts[0] for name, parts in patches.items()}, question_type, given)
    return _answer_stacks({name: len(parts) for name, parts in patches.items()}, question_type, given)


def _answer_depth(objects: dict[str, Blob], question_type: str, given: Parameters) -> Value:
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
            return sum(b.right <= named.left if given["side"] == "left" else b.left >= named.right for b in behind)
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
