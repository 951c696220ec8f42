"""The steps of following a spot back through the folds."""

from collections.abc import Iterable, Sequence

from grip_datasets.generation import INK, NAMED, Step, listed, on

from .drawing import Frame, frames_of
from .scenes import Fold, Scene, Spot, folded_outline, spots_inside

_HEADINGS = {(1, 0): "left", (-1, 0): "right", (0, 1): "up", (0, -1): "down"}
_HEADINGS |= {(a, b): f"{_HEADINGS[0, b]} and to the {_HEADINGS[a, 0]}" for a in (1, -1) for b in (1, -1)}


class Folding:
    """Names the spots and folds of a sheet. Each fold has a frame, and then the punched sheet."""

    def __init__(self, dots: int, folds: tuple[Fold, ...], frames: Sequence[Frame]) -> None:
        self.dots, self.folds, self.frames = dots, folds, frames

    def number(self, coordinate: int) -> int:
        return (coordinate + self.dots + 1) // 2

    def name(self, spot: Spot) -> str:
        return f"({self.number(spot[1])}, {self.number(spot[0])})"

    def names(self, spots: Iterable[Spot]) -> str:
        return listed(map(self.name, sorted(spots, key=lambda spot: spot[::-1])))

    def fold_step(self, done: int, then: str = "") -> Step:
        """What the fold after `done` others does, and `then` what follows from it."""
        fold = self.folds[done]
        if fold.a and fold.b:
            crease = listed(map(self.name, self._diagonal_ends(done)))
            where = f"the diagonal through {crease}"
        else:
            before = self.number(fold.c * (fold.a + fold.b) - 1)
            where = f"the line between {'columns' if fold.a else 'rows'} {before} and {before + 1}"
        text = f"Fold {done + 1} carries the paper {_HEADINGS[fold.a, fold.b]}, over {where}. {then}".strip()
        return Step(
            text,
            on(NAMED["blue"], *self.frames[done].crease_ends(folded_outline(self.dots, self.folds[:done]), fold)),
        )

    def _diagonal_ends(self, done: int) -> tuple[Spot, Spot]:
        along = [spot for spot in spots_inside(self.dots, ()) if self.folds[done].beyond(spot) == 0]
        return along[0], along[-1]


class Unfolding(Folding):
    """Follows the punch and the cross of a scene with patterns."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.dots, scene.folds, frames_of(scene))
        self._scene = scene

    def locate(self, spot: Spot) -> Step:
        what, colour = ("punch", INK) if spot == self._scene.punch else ("cross", NAMED["green"])
        place = f"row {self.number(spot[1])}, column {self.number(spot[0])}"
        return Step(
            f"The {what} is at {place}, or {self.name(spot)}.", on(colour, self.frames[len(self._scene.folds)].at(spot))
        )

    def follow(self, spot: Spot) -> tuple[list[Spot], list[Step]]:
        """The dots of the flat sheet that lie at a spot of the folded one."""
        scene, spots, steps = self._scene, [spot], [self.locate(spot)]
        for done, fold in reversed(list(enumerate(scene.folds))):
            paper = spots_inside(scene.dots, scene.folds[:done])
            covered = [spot for spot in spots if fold.reflect(spot) in paper]
            mirrored = listed(f"{self.name(spot)} to {self.name(fold.reflect(spot))}" for spot in covered)
            effects = [f"Undoing it mirrors {mirrored}." if covered else "Undoing it adds nothing."]
            if bare := [spot for spot in spots if spot not in covered]:
                effects.append(f"Its flap does not reach {self.names(bare).replace(' and ', ' or ')}.")
            steps.append(self.fold_step(done, " ".join(effects)))
            spots += map(fold.reflect, covered)
        what = "The holes are at" if spot == scene.punch else "The layers at the cross come from"
        return spots, [*steps, Step(f"{what} {self.names(spots)}.")]
