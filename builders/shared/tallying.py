"""The steps of counting the marks of an array."""

import math
from collections import defaultdict

from grip_datasets.generation import NAMED, Point, Question, Step, counted, listed, on

from .arrays import DIVIDER, Arrays
from .trials import MORE, side_with_more

_AT_A_GLANCE = 6  # about how many marks a block holds
_PLACES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


def _blocks(arrays: Arrays, panel: int, side: int) -> defaultdict[tuple[int, int], list[Point]]:
    """The marks' centres in the picture, by the row and column of their block."""
    blocks, left = defaultdict(list), panel * (arrays.width + DIVIDER)
    for mark in arrays.panels[panel]:
        blocks[int(side * mark.y / arrays.height), int(side * mark.x / arrays.width)].append((left + mark.x, mark.y))
    return blocks


def tally(arrays: Arrays, panel: int = 0, name: str = "picture") -> tuple[int, list[Step]]:
    """A few marks are named by their places, and more are counted block by block."""
    colour, noun = NAMED[arrays.colour], arrays.shape.removesuffix("s")
    side = math.ceil(math.sqrt(len(arrays.panels[panel]) / _AT_A_GLANCE))
    if side == 1:
        places = sorted(_blocks(arrays, panel, len(_PLACES)).items())
        parts = [len(marks) for _, marks in places]
        seen = listed(f"{counted(len(marks), noun)} {_PLACES[row][column]}" for (row, column), marks in places)
        steps = [Step(f"The {name} has {seen}.", on(colour, *(at for _, marks in places for at in marks)))]
    else:
        blocks, parts = _blocks(arrays, panel, side), []
        steps = [Step(f"Split the {name} into {side} by {side} equal blocks, and count each {noun} at its centre.")]
        for row in range(side):
            across = [blocks[row, column] for column in range(side)]
            parts.append(sum(map(len, across)))
            adding = f"{' + '.join(str(len(marks)) for marks in across)} = {parts[-1]}"
            spots = on(colour, *(at for marks in across for at in marks))
            steps.append(Step(f"Row {row + 1} of blocks holds, from left to right, {adding}.", spots))
    adding = f"{' + '.join(map(str, parts))} = " if len(parts) > 1 else ""
    return sum(parts), [*steps, Step(f"That makes {adding}{counted(sum(parts), noun)} in the {name}.")]


def ask_which_has_more(arrays: Arrays) -> list[Question]:
    (left, on_left), (right, on_right) = tally(arrays, 0, "left panel"), tally(arrays, 1, "right panel")
    side = side_with_more(left, right)
    verdict = Step(f"{max(left, right)} is more than {min(left, right)}, so the {side.value} panel has more.")
    return [MORE.ask(side, [*on_left, *on_right, verdict], items=arrays.shape)]
