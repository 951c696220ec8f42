"""The steps of trying sets of pieces on a target, flat or solid."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grip_datasets.generation import Spot, Step, counted, listed

from .cells import Cell, Shape, count_places, exact_cover, normalise, turns, turns_and_flips

_ORDINALS = ("first", "second", "third")


class Trial(NamedTuple):
    verdict: str
    steps: list[Step]  # as far as whether the set fits
    freed: list[Step]  # the rest, with flips allowed


@dataclass(frozen=True)
class Fitting:
    target: Shape
    verdicts: Sequence[str]  # as `judge_fit` takes them
    unit: str  # "square" or "cube"
    flipped: str  # what the rules forbid, such as "flipped over"
    name: Callable[[Cell], str]
    on_target: Mapping[Cell, Spot]  # for the cells that can be pointed at

    def count(self, letter: str, pieces: Sequence[Shape], spots: Sequence[Spot]) -> tuple[int, Step]:
        sizes = list(map(len, pieces))
        adding = f"{' + '.join(map(str, sizes))} = {sum(sizes)}"
        return sum(sizes), Step(f"From the left, the pieces of set {letter} have {adding} {self.unit}s.", spots)

    def attempt(self, letter: str, pieces: Sequence[Shape], spots: Sequence[Spot]) -> Trial:
        fits, wrong_size, needs_flip, wrong_shapes = self.verdicts
        size, counting = self.count(letter, pieces, spots)
        if size != len(self.target):
            differs = Step(f"The target has {len(self.target)}, so set {letter} cannot fit in any way.")
            return Trial(wrong_size, [counting, differs], [])
        if placing := self._place(pieces, turns):
            return Trial(fits, [counting, *placing, Step(f"That fills the target, so set {letter} fits.")], [])
        steps = [counting, self._rule_out(letter, pieces, turns, "Slid and turned")]
        if placing := self._place(pieces, turns_and_flips):
            verdict = Step(f"So set {letter} fits only if pieces may be {self.flipped}.")
            return Trial(needs_flip, steps, [Step(f"Now let its pieces be {self.flipped}."), *placing, verdict])
        return Trial(wrong_shapes, steps, [self._rule_out(letter, pieces, turns_and_flips, f"If also {self.flipped}")])

    def _place(self, pieces: Sequence[Shape], ways: Callable[[Shape], tuple[Shape, ...]]) -> list[Step]:
        steps, cover = [], exact_cover(self.target, [ways(piece) for piece in pieces]) or ()
        for ordinal, piece, cells in zip(_ORDINALS, pieces, cover, strict=False):
            lying = normalise(cells)
            how = "as drawn" if lying == piece else "turned" if lying in turns(piece) else self.flipped
            text = f"Its {ordinal} piece, {how}, takes {listed(sorted(map(self.name, cells)))}."
            steps.append(Step(text, [self.on_target[cell] for cell in cells if cell in self.on_target]))
        return steps

    def _rule_out(
        self, letter: str, pieces: Sequence[Shape], ways: Callable[[Shape], tuple[Shape, ...]], how: str
    ) -> Step:
        largest = max(pieces, key=len)
        places = count_places(self.target, ways(largest))
        rest = "other piece" if len(pieces) == 2 else "other pieces"
        outcome = (
            f"has {counted(places, 'place')} in the target, but the {rest} can never fill what is left"
            if places
            else "has no place in the target"
        )
        return Step(f"{how}, its {_ORDINALS[pieces.index(largest)]} piece {outcome}, so set {letter} does not fit.")
