"""Two-choice trials: balanced designs, count pairs, and the question of which side has more."""

from collections.abc import Sequence
from typing import TypeVar

from grip_datasets.generation import Fact, Question, Stream, Template, facts

T = TypeVar("T")
Ratio = tuple[int, int]

RATIOS: tuple[Ratio, ...] = ((1, 2), (2, 3), (3, 4), (5, 6), (7, 8), (9, 10))
EASY_RATIOS: tuple[Ratio, ...] = ((1, 4), (1, 3), (1, 2))
HARD_RATIOS: tuple[Ratio, ...] = ((5, 6), (7, 8), (9, 10), (11, 12), (14, 15), (19, 20))
BLOCK = 20

MORE = Template(
    "more_side",
    2,
    (
        "Which side of the white divider has more {items}?",
        "Are there more {items} in the left panel or in the right panel?",
        "Compare the two panels. Which one holds the greater number of {items}?",
        "On which side is the number of {items} larger?",
        "Which of the two panels shows more {items}?",
    ),
)


def slot_of(rng: Stream) -> int:
    """The item's index, shuffled within its block by the seed, so that a design never shows in the index."""
    block, place = divmod(rng.index, BLOCK)
    return block * BLOCK + rng.shared(rng.domain, "block", block).shuffled(range(BLOCK))[place]


def balanced_trial(rng: Stream, cells: Sequence[T]) -> tuple[T, bool]:
    """A cell of the design, and whether the left has more. Each block has its cells once on each side."""
    pair, left_has_more = divmod(slot_of(rng), 2)
    cycle, place = divmod(pair, len(cells))
    return rng.shared(rng.domain, "cycle", cycle).shuffled(cells)[place], bool(left_has_more)


def counts_for(anchor: int, ratio: Ratio, left_has_more: bool) -> tuple[int, int]:
    """Left and right counts in exactly this ratio, the smaller as near the anchor as that allows."""
    times = max(1, round(anchor / ratio[0]))
    fewer, more = ratio[0] * times, ratio[1] * times
    return (more, fewer) if left_has_more else (fewer, more)


def count_conditions(left: int, right: int) -> dict[str, str | float]:
    return {"left_count": left, "right_count": right, "ratio": round(min(left, right) / max(left, right), 3)}


def side_with_more(left: int, right: int) -> Fact:
    return facts.label("left" if left > right else "right", ("left", "right"))


def ask_more(template: Template, left: int, right: int, **parameters: str) -> list[Question]:
    return [template.ask(side_with_more(left, right), **parameters)]
