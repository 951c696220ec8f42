"""Checks worked solutions: each earns full marks, and its points lie in the picture, on what they name."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ..drawing.canvas import Canvas, boxes_touch
from ..drawing.palette import PAPER, WHITE
from ..drawing.png import decode
from ..generation.items import Draft
from ..generation.reader import Pixels
from ..records.rows import Row
from ..records.steps import Spot, load_steps
from .marking import earns_full_marks

_REACH = 3  # px from a spot within which its ink or its label must lie
_SHADE = 48  # levels by which anti-aliasing may move a thin line's colour


def solution_problems(key: Row, size: Sequence[int]) -> Iterator[str]:
    """What a stored row can show to be wrong."""
    if key["solution"] is None:
        return
    steps = load_steps(key["steps"])
    if key["solution"] != "\n".join([*(step["text"] for step in steps), key["answer"]]):
        yield "the solution is not its steps and then the answer"
    if not earns_full_marks(key["solution"], key["facts"]):
        yield "the solution does not earn full marks"
    if not all(0 <= x < size[0] and 0 <= y < size[1] for step in steps for x, y in step["points"]):
        yield "a step points outside the picture"


def step_problems(draft: Draft) -> Iterator[str]:
    """What only the builder's own steps and canvas can show to be wrong."""
    assert isinstance(draft.drawing, Canvas), "only a drawn picture has steps"
    pixels = decode(draft.picture)
    for question in draft.questions:
        name, spots = question.template.name, [spot for step in question.steps for spot in step.spots]
        if len(question.steps) < (1 if question.template.level in (1, 2) else 2):
            yield f"{name} has too few steps"
        if all(spot.on in (PAPER, WHITE) for spot in spots):
            yield f"no step of {name} points at anything"
        for text, of_step in question.steps:
            if not re.fullmatch(r"[^a-z\s{}][^\n{}]*\.", text):
                yield f"a step of {name} is not a line of whole sentences: {text!r}"
            if missed := [spot for spot in of_step if not _lies_on_what_it_names(spot, draft.drawing, pixels)]:
                yield f"a step of {name} points at {missed[0]}, which is not there: {text!r}"


def _lies_on_what_it_names(spot: Spot, canvas: Canvas, pixels: Pixels) -> bool:
    if isinstance(spot.on, str):
        here = (spot.x, spot.y, spot.x, spot.y)
        return any(text == spot.on and boxes_touch(box, here, _REACH) for box, text in canvas.labels.items())
    x, y = int(spot.x), int(spot.y)
    around = pixels[max(0, y - _REACH) : y + _REACH + 1, max(0, x - _REACH) : x + _REACH + 1].astype(int)
    return bool((np.abs(around - spot.on).max(axis=-1, initial=0) <= _SHADE).any())
