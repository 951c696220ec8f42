"""The questions about branching piles, with their solutions."""

from collections.abc import Sequence

from grip_datasets.generation import OPEN, Question, Spot, Step, Stream, Template, counted, facts, listed, on

from .piles import Block, Scene

_JOINTS = (
    "The blocks are loose, and all have the same height, depth and density. A joint, where one block rests on another, "
    "fails if the combined centre of mass of the upper block and all that it carries is not over the stretch where the "
    "two touch. Judge every joint before anything moves. "
)
SUPPORT = Template("supporting_block", 1, "On which block does block {block} rest?")
SIDE = Template(
    "offset_in_pile",
    2,
    "Is the centre of block {block} to the left or to the right of the centre of the block under it?",
)
FAILING = Template("failing_joints", 3, _JOINTS + "How many joints in the picture fail?")
FALLING = Template(
    "falling_blocks",
    4,
    _JOINTS + "How many blocks in the picture are part of the load on at least one joint that fails?",
)
WITHOUT_TOPS = Template(
    "failing_joints_without_tops",
    5,
    _JOINTS + "Suppose all the blocks that now carry nothing are taken away first. How many of the joints that are "
    "left fail?",
)
OPEN_FAILING = Template(
    "open_failing_joints",
    OPEN,
    "Examine the pile on block {base}, whose loose blocks all have the same height, depth and density: at each joint "
    "between two blocks find the combined centre of mass of the upper one and all that it carries, check whether that "
    "lies over the stretch where the two touch, and conclude with every joint where it does not, each named by its "
    "upper block. Justify each by describing where its load's centre of mass lies against the edge that carries it, "
    "and give your confidence from 0 to 1.",
)
TEMPLATES = (SUPPORT, SIDE, FAILING, FALLING, WITHOUT_TOPS, OPEN_FAILING)

_METHOD = Step(
    "Work down each pile. A block weighs its width in ticked units, and x counts those units from the shelf's left "
    "end. A moment is a weight times its x, and a load's centre of mass is its moment over its weight."
)


def _on(scene: Scene, *blocks: Block) -> list[Spot]:
    return [spot for block in blocks for spot in on(str(block.number), scene.at(block.centre, block.layer))]


def _weigh(scene: Scene, base: Block) -> tuple[list[Block], list[Step]]:
    """The upper blocks of the joints that fail in one pile, and the working."""
    failing, steps = [], []
    for upper, lower in base.joints():
        (mass, moment), fails = upper.weight, upper.margin(lower.left, lower.right) < 0
        text = f"Block {upper.number} spans {upper.left} to {upper.right}, centre"
        if upper.carried:
            borne = listed(block.number for block in upper.carried)
            text += f" {upper.centre:g}; with the load from {borne}, {moment:g} / {mass} ≈"
        contact = f"{max(upper.left, lower.left)} to {min(upper.right, lower.right)}"
        text += f" {round(moment / mass, 1):g}. Contact {contact}: {'fails' if fails else 'holds'}."
        steps.append(Step(text, _on(scene, upper)))
        failing += [upper] * fails
    found = f"the failing joints are under {_numbers(failing)}" if len(failing) > 1 else "no joint fails"
    found = f"the joint under {_numbers(failing)} fails" if len(failing) == 1 else found
    return failing, [*steps, Step(f"In the pile on {base.number}, {found}.", _on(scene, base))]


def _weigh_all(scene: Scene, bases: Sequence[Block]) -> tuple[list[Block], list[Step]]:
    weighed = [_weigh(scene, base) for base in bases]
    return [block for failing, _ in weighed for block in failing], [_METHOD, *(s for _, of in weighed for s in of)]


def _numbers(blocks: Sequence[Block]) -> str:
    return listed(sorted(block.number for block in blocks))


def _ask_falling(scene: Scene, failing: list[Block], weighed: list[Step]) -> Question:
    steps, falling = list(weighed), set[int]()
    for block in reversed(failing):  # the lowest first
        if block.number not in falling:
            load = [above for above, _ in block.upward()]
            falling.update(above.number for above in load)
            text = f"The joint under {block.number} bears {counted(len(load), 'block')}, which makes {len(falling)}."
            steps.append(Step(text, _on(scene, *load)))
    last = f"Counting no block twice, the failing joints bear {len(falling)}." if failing else "So no block counts."
    return FALLING.ask(facts.integer(len(falling)), [*steps, Step(last)])


def ask(rng: Stream, scene: Scene) -> list[Question]:
    joints = [joint for base in scene.bases for joint in base.joints()]
    block, support = rng.choice(joints)
    rests = Step(f"Block {block.number} lies on the top of block {support.number}.", _on(scene, block, support))
    offset = [(upper, lower) for upper, lower in joints if abs(upper.centre - lower.centre) >= 1]
    upper, lower = rng.by_answer(offset, lambda joint: joint[0].centre < joint[1].centre)
    side, units = "left" if upper.centre < lower.centre else "right", abs(upper.centre - lower.centre)
    text = f"The centre of {upper.number} is {units:g} ticked unit{'s' * (units > 1)} to the {side} of the centre of"
    compared = Step(f"{text} {lower.number}, the block under it.", _on(scene, upper, lower))

    def total(failing: list[Block]) -> Step:
        return Step(f"That makes {counted(len(failing), 'failing joint')} in all.")

    failing, weighed = _weigh_all(scene, scene.bases)
    left, reweighed = _weigh_all(scene, [base.without_tops for base in scene.bases])
    tops = [block for block in scene.blocks if not block.carried]
    removal = Step(f"Blocks {_numbers(tops)} carry nothing, so leave them out.", _on(scene, *tops))
    base = rng.by_answer(scene.bases, lambda base: sum(block in failing for block, _ in base.upward()))
    named, of_pile = _weigh_all(scene, [base])
    choices = map(str, sorted(block.number for block, _ in base.joints()))
    return [
        SUPPORT.ask(facts.integer(support.number), [rests], block=block.number),
        SIDE.ask(facts.label(side, ("left", "right")), [compared], block=upper.number),
        FAILING.ask(facts.integer(len(failing)), [*weighed, total(failing)]),
        _ask_falling(scene, failing, weighed),
        WITHOUT_TOPS.ask(facts.integer(len(left)), [removal, *reweighed, total(left)]),
        OPEN_FAILING.ask(facts.subset((str(block.number) for block in named), choices), of_pile, base=base.number),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Weighing each block alone, or only those on top, must not give a count away."""
    if question.template not in (FAILING, FALLING, WITHOUT_TOPS):
        return {}
    overhanging = scene.overhanging()
    return {
        "overhangs": len(overhanging),
        "overhanging tops": sum(not block.carried for block in overhanging),
        "tops": sum(not block.carried for block in scene.blocks),
    }
