"""The questions about a stack, with their solutions."""

from collections.abc import Sequence
from itertools import pairwise

from grip_datasets.generation import (
    INK,
    OPEN,
    Question,
    Step,
    Stream,
    Template,
    facts,
    listed,
    on,
)

from .scenes import STABLE, Block, Scene, lowest_overhang

_JOINTS = (
    "The blocks are loose, and all have the same density and depth. A joint, where one block rests on another, fails "
    "if the combined centre of mass of all the blocks above it is not over the stretch where the two touch. "
)
TOP = Template("top_block", 1, "Which block is at the top of the stack?")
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


TEMPLATES = (TOP, SIDE, LARGEST_OFFSET, LOWEST_FAILURE, WITHOUT_TOP, OPEN_FAILURE)


def _weigh_joints(scene: Scene, blocks: Sequence[Block]) -> tuple[list[str], list[Step]]:
    """The joints that fail, from the top down, and the working."""
    middles, failing, weight, centre = scene.middles(), [], 0, 0
    steps = [Step("Work from the top down. Take each block's area as its weight, and x in pixels from the left.")]
    for upper, lower in pairwise(reversed(blocks)):
        own, text = upper.width * upper.height, f"Block {upper.letter} is about {upper.width} by {upper.height}"
        text += f", so it weighs {own}, centred at x = {upper.x}."
        together = round((own * upper.x + weight * centre) / (own + weight))
        if weight:
            working = f"({own} × {upper.x} + {weight} × {centre}) / {own + weight}"
            text += f" With its load, the centre of mass is at {working}, about {together}."
        weight, centre = weight + own, together
        left, right = max(b.x - b.width // 2 for b in (upper, lower)), min(b.x + b.width // 2 for b in (upper, lower))
        place = "left of" if centre < left else "right of" if centre > right else "within"
        if place != "within":
            failing.append(upper.letter)
        verdict = f"{centre} is {place} that stretch, so this joint {'holds' if place == 'within' else 'fails'}"
        y = middles[upper.letter][1] + upper.height / 2
        steps += [
            Step(text, on(upper.letter, middles[upper.letter])),
            Step(
                f"It touches {lower.letter} from x = {left} to {right}, and {verdict}.", on(INK, (left, y), (right, y))
            ),
        ]
    return failing, steps


def ask(rng: Stream, scene: Scene) -> list[Question]:
    middles, top = scene.middles(), scene.blocks[-1].letter
    offsets, compared = {}, {}
    for lower, upper in pairwise(scene.blocks):
        offsets[upper.letter] = offset = upper.x - lower.x
        compared[upper.letter] = Step(
            f"The centre of {upper.letter} is about {abs(offset)} pixels to the {_side(offset)} of the centre of "
            f"{lower.letter}, the block under it.",
            on(upper.letter, middles[upper.letter]) + on(lower.letter, middles[lower.letter]),
        )
    letters, named = sorted(offsets), rng.choice(list(offsets))
    farthest = max(letters, key=lambda letter: abs(offsets[letter]))
    largest = Step(f"The largest of these offsets is {abs(offsets[farthest])} pixels, that of {farthest}.")
    order = Step(f"From the ground up the blocks are {listed(middles)}, so {top} is on top.", on(top, middles[top]))

    failing, weighed = _weigh_joints(scene, scene.blocks)
    failure = facts.label(failing[-1] if failing else STABLE, [*letters, STABLE])
    weighed.append(
        Step(f"The lowest joint that fails is under {failing[-1]}." if failing else "No joint fails: it is stable.")
    )
    tipping, reweighed = _weigh_joints(scene, scene.blocks[:-1])
    removal = Step(f"The top block is {top}, so leave it out.", on(top, middles[top]))
    outcome = f"The joint under {tipping[-1]} fails, so the rest tips." if tipping else "All hold, so the rest stands."
    return [
        TOP.ask(facts.label(top, letters), [order]),
        SIDE.ask(facts.label(_side(offsets[named]), ("left", "right")), [compared[named]], letter=named),
        LARGEST_OFFSET.ask(facts.label(farthest, letters), [*compared.values(), largest]),
        LOWEST_FAILURE.ask(failure, weighed),
        WITHOUT_TOP.ask(
            facts.label("tips" if tipping else "stands", ("stands", "tips")), [removal, *reweighed, Step(outcome)]
        ),
        OPEN_FAILURE.ask(failure, weighed),
    ]


def _side(offset: int) -> str:
    return "left" if offset < 0 else "right"


def glances(scene: Scene, question: Question) -> dict[str, str]:
    """A short stack has too few joints for the load to matter often."""
    if question.template not in (LOWEST_FAILURE, OPEN_FAILURE) or len(scene.blocks) < 5:
        return {}
    return {"lowest overhang": lowest_overhang(scene.blocks) or STABLE}
