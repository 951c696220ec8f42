"""The questions about shapes at several depths, or stacks of blocks."""

from collections.abc import Sequence
from itertools import pairwise

from grip_datasets.generation import (
    NAMED,
    OPEN,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
    on,
    require,
)

from .scenes import BLOCK_HEIGHT, BLOCK_PITCH, COLOURS, Scene, Shape, Stack, shortest_overtakes

_DEPTH = "The objects are all equally wide in reality, and lie at different distances from you. "
OBJECT_COUNT = Template("object_count", 1, "How many coloured objects are in the picture?")
NEARER = Template("nearer_object", 2, _DEPTH + "Which is nearer, the {first} object or the {second} one?")
DEPTH_ORDER = Template("depth_order", 3, _DEPTH + "List the colours of all the objects from nearest to farthest.")
# It names no colour: one chosen to spread this answer would mostly be near, which hints at the other levels.
FARTHER_THAN_NEIGHBOUR = Template(
    "farther_than_neighbour",
    4,
    _DEPTH + "How many objects are farther from you than the next object to their {side} in the picture?",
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
    *(OBJECT_COUNT, NEARER, DEPTH_ORDER, FARTHER_THAN_NEIGHBOUR, MOVED_SIZE, OPEN_DEPTH),
    *(STACK_COUNT, TALLER, HEIGHT_ORDER, TOTAL_BLOCKS, OVERTAKES, OPEN_HEIGHT),
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    order = tuple(shape.colour for shape in scene.shapes) or tuple(stack.colour for stack in scene.stacks)
    require(COLOURS not in (order, order[::-1]), "order_is_the_vocabulary")
    return _ask_depth(rng, scene) if scene.shapes else _ask_stacks(rng, scene)


_CUE = Step("The objects are equally wide, so a nearer one looks wider. Here it also stands lower in the picture.")


def _on_shapes(*shapes: Shape) -> list[Spot]:
    return [spot for shape in shapes for spot in on(NAMED[shape.colour], shape.centre)]


def _name(shape: Shape) -> str:
    return f"the {shape.colour} {shape.kind}"


def _compare(shape: Shape, other: Shape) -> Step:
    looks, lies = ("wider and lower", "nearer") if shape.depth < other.depth else ("narrower and higher", "farther")
    return Step(
        f"{_name(shape).capitalize()} is {looks} than {_name(other)}, so it is {lies}.", _on_shapes(shape, other)
    )


def _rank_by_depth(shapes: Sequence[Shape]) -> list[Step]:
    nearest = Step(f"The widest and lowest is {_name(shapes[0])}, so it is the nearest.", _on_shapes(shapes[0]))
    between = [Step(f"Next, narrower and higher, comes {_name(shape)}.", _on_shapes(shape)) for shape in shapes[1:-1]]
    last = Step(f"The narrowest and highest is {_name(shapes[-1])}, so it is the farthest.", _on_shapes(shapes[-1]))
    return [_CUE, nearest, *between, last]


def _ask_neighbours(row: Sequence[Shape], side: str) -> Question:
    row = row[:: 1 if side == "left" else -1]
    farther = [shape.colour for neighbour, shape in pairwise(row) if shape.depth > neighbour.depth]
    steps = [
        _CUE,
        Step(f"From the {side}, they are {listed(s.colour for s in row)}. The first has nothing to its {side}."),
        *(_compare(shape, neighbour) for neighbour, shape in pairwise(row)),
        Step(f"That makes {len(farther)} farther: {listed(farther)}." if farther else "None of them is farther."),
    ]
    return FARTHER_THAN_NEIGHBOUR.ask(facts.integer(len(farther)), steps, side=side)


def _ask_moved(moved: Shape, target: Shape, compared: Shape) -> Question:
    looks = "larger" if target.depth < compared.depth else "smaller"
    steps = [
        Step(f"At that distance, {_name(moved)} would look just as wide as {_name(target)}.", _on_shapes(moved)),
        _compare(target, compared),
        Step(f"So the width of {_name(moved)} would be {looks} than that of {_name(compared)}."),
    ]
    names = {"moved": moved.colour, "target": target.colour, "compared": compared.colour}
    return MOVED_SIZE.ask(facts.label(looks, ("larger", "smaller")), steps, **names)


def _ask_depth(rng: Stream, scene: Scene) -> list[Question]:
    shapes, row = scene.shapes, sorted(scene.shapes, key=lambda shape: shape.centre)
    order, ranking = facts.ordering((shape.colour for shape in shapes), COLOURS), _rank_by_depth(shapes)
    # The prompts always name three shapes between them, so they do not tell how many there are.
    moved, target, compared = rng.sample(shapes, 3)
    first, second = rng.shuffled((moved, rng.choice((target, compared))))
    nearer, farther = sorted((first, second), key=shapes.index)
    pair = {"first": first.colour, "second": second.colour}
    seen = Step(f"From left to right stand {listed(map(_name, row))}: {len(row)} objects.", _on_shapes(*row))
    return [
        OBJECT_COUNT.ask(facts.integer(len(row)), [seen]),
        NEARER.ask(facts.label(nearer.colour, pair.values()), [_CUE, _compare(nearer, farther)], **pair),
        DEPTH_ORDER.ask(order, ranking),
        _ask_neighbours(row, scene.side),
        _ask_moved(moved, target, compared),
        OPEN_DEPTH.ask(order, ranking),
    ]


def _on_blocks(scene: Scene, stack: Stack) -> list[Spot]:
    """From the bottom up."""
    middles = ((stack.x, scene.baseline - level * BLOCK_PITCH - BLOCK_HEIGHT / 2) for level in range(stack.blocks))
    return on(NAMED[stack.colour], *middles)


def _count_blocks(scene: Scene, *stacks: Stack) -> list[Step]:
    return [Step(f"The {s.colour} stack has {counted(s.blocks, 'block')}.", _on_blocks(scene, s)) for s in stacks]


def _heights(stacks: Sequence[Stack]) -> str:
    return listed(f"{stack.colour} ({stack.blocks})" for stack in stacks)


def _ask_overtakes(scene: Scene, counting: list[Step]) -> Question:
    (tallest, *between, shortest), moved = scene.stacks, scene.moved_blocks
    left, received = tallest.blocks - moved, shortest.blocks + moved
    rival = max([left, *(stack.blocks for stack in between)])
    overtakes = shortest_overtakes([stack.blocks for stack in scene.stacks], moved)
    verdict = f"{received} is {'more' if overtakes else 'not more'} than that"
    steps = [
        Step(f"The tallest, {tallest.colour}, would keep {tallest.blocks} - {moved} = {left}."),
        Step(f"The shortest, {shortest.colour}, would have {shortest.blocks} + {moved} = {received}."),
        Step(f"The most in any other stack would then be {rival}, and {verdict}."),
    ]
    return OVERTAKES.ask(facts.yes_no(overtakes), counting + steps, blocks=moved)


def _ask_stacks(rng: Stream, scene: Scene) -> list[Question]:
    stacks, row = scene.stacks, sorted(scene.stacks, key=lambda stack: stack.x)
    order, total = [stack.colour for stack in stacks], sum(stack.blocks for stack in stacks)
    first, second = rng.sample(stacks, 2)
    taller, pair = min(first, second, key=stacks.index), {"first": first.colour, "second": second.colour}
    feet, counting = [_on_blocks(scene, stack)[0] for stack in row], _count_blocks(scene, *row)
    seen = Step(f"From left to right, the stacks are {listed(s.colour for s in row)}: {len(row)} stacks.", feet)
    compared = [*_count_blocks(scene, first, second), Step(f"So the {taller.colour} one is taller.")]
    added = Step(f"Together that is {' + '.join(str(stack.blocks) for stack in row)} = {total}.")
    falling, rising = (
        Step(f"From most to fewest: {_heights(stacks)}."),
        Step(f"From fewest to most: {_heights(stacks[::-1])}."),
    )
    return [
        STACK_COUNT.ask(facts.integer(len(row)), [seen]),
        TALLER.ask(facts.label(taller.colour, pair.values()), compared, **pair),
        HEIGHT_ORDER.ask(facts.ordering(order, COLOURS), [*counting, falling]),
        TOTAL_BLOCKS.ask(facts.integer(total), [*counting, added]),
        _ask_overtakes(scene, counting),
        OPEN_HEIGHT.ask(facts.ordering(reversed(order), COLOURS), [*counting, rising]),
    ]
