"""The questions about shapes at several depths, or stacks of blocks."""

from itertools import permutations

from grip_datasets.generation import OPEN, Question, Stream, Template, facts, require

from .scenes import COLOURS, Scene, farther_on_side, shortest_overtakes

_DEPTH = "The objects are all equally wide in reality, and lie at different distances from you. "
OBJECT_COUNT = Template("object_count", 1, "How many coloured objects are in the picture?")
NEARER = Template("nearer_object", 2, _DEPTH + "Which is nearer, the {first} object or the {second} one?")
DEPTH_ORDER = Template("depth_order", 3, _DEPTH + "List the colours of all the objects from nearest to farthest.")
FARTHER_ON_SIDE = Template(
    "farther_on_side",
    4,
    _DEPTH + "How many objects are both farther away than the {colour} one and to the {side} of it in the picture?",
)
MOVED_SIZE = Template(
    "size_after_move",
    5,
    _DEPTH + "If the {moved} object moved to the same distance as the {target} one, would its width in the picture "
    "be larger or smaller than the {compared} object's width is now?",
)
OPEN_DEPTH = Template(
    "open_depth_order",
    OPEN,
    "Look at the coloured objects, which are equally wide in reality: work out how far from you each one is, and "
    "conclude with their colours from nearest to farthest. Justify the order by describing what in the picture shows "
    "each object's distance, and give your confidence from 0 to 1.",
)
STACK_COUNT = Template("stack_count", 1, "How many stacks of blocks are in the picture?")
TALLER = Template("taller_stack", 2, "Which stack is taller, the {first} one or the {second} one?")
HEIGHT_ORDER = Template("height_order", 3, "List the colours of all the stacks from tallest to shortest.")
TOTAL_BLOCKS = Template("total_blocks", 4, "How many blocks are there in all the stacks together?")
OVERTAKES = Template(
    "tallest_after_move",
    5,
    "Suppose {blocks} blocks are moved from the tallest stack to the shortest. Would the stack that received them "
    "then be taller than every other stack?",
)
OPEN_HEIGHT = Template(
    "open_height_order",
    OPEN,
    "Look at the stacks of blocks on the line: count the blocks in each, compare the counts, and conclude with the "
    "stacks' colours from shortest to tallest. Justify the order by describing how many blocks each stack has, and "
    "give your confidence from 0 to 1.",
)
TEMPLATES = (
    *(OBJECT_COUNT, NEARER, DEPTH_ORDER, FARTHER_ON_SIDE, MOVED_SIZE, OPEN_DEPTH),
    *(STACK_COUNT, TALLER, HEIGHT_ORDER, TOTAL_BLOCKS, OVERTAKES, OPEN_HEIGHT),
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    order = tuple(shape.colour for shape in scene.shapes) or tuple(stack.colour for stack in scene.stacks)
    require(COLOURS not in (order, order[::-1]), "order_is_the_vocabulary")
    return _ask_depth(rng, scene) if scene.shapes else _ask_stacks(rng, scene)


def _ask_depth(rng: Stream, scene: Scene) -> list[Question]:
    shapes = scene.shapes
    order = [shape.colour for shape in shapes]
    first, second = rng.sample(order, 2)
    farther = farther_on_side(shapes)
    named, side = rng.choice([choice for choice, count in farther.items() if scene.farther in (None, count)])
    moved, target, *third = rng.choice(list(permutations(shapes, min(3, len(shapes)))))
    compared = third[0] if third else moved
    looks = facts.label("larger" if target.depth < compared.depth else "smaller", ("larger", "smaller"))
    return [
        OBJECT_COUNT.ask(facts.integer(len(shapes))),
        NEARER.ask(facts.label(min(first, second, key=order.index), (first, second)), first=first, second=second),
        DEPTH_ORDER.ask(facts.ordering(order, COLOURS)),
        FARTHER_ON_SIDE.ask(facts.integer(farther[named, side]), colour=named, side=side),
        MOVED_SIZE.ask(looks, moved=moved.colour, target=target.colour, compared=compared.colour),
        OPEN_DEPTH.ask(facts.ordering(order, COLOURS)),
    ]


def _ask_stacks(rng: Stream, scene: Scene) -> list[Question]:
    order, counts = [stack.colour for stack in scene.stacks], [stack.blocks for stack in scene.stacks]
    first, second = rng.sample(order, 2)
    return [
        STACK_COUNT.ask(facts.integer(len(order))),
        TALLER.ask(facts.label(min(first, second, key=order.index), (first, second)), first=first, second=second),
        HEIGHT_ORDER.ask(facts.ordering(order, COLOURS)),
        TOTAL_BLOCKS.ask(facts.integer(sum(counts))),
        OVERTAKES.ask(facts.yes_no(shortest_overtakes(counts, scene.moved_blocks)), blocks=scene.moved_blocks),
        OPEN_HEIGHT.ask(facts.ordering(reversed(order), COLOURS)),
    ]
