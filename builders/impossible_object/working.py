"""The steps of noting a pile's crossings, and of putting its beams in order."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from grip_datasets.generation import Spot, Step, counted, listed

from .beams import THICKNESS, Crossing, Pile, meeting
from .drawing import face_of, middle_line, name_place


class Notes:
    def __init__(self, scene: Pile, names: Sequence[str]) -> None:
        self.scene, self.names = scene, names
        self.labels = [Spot(*name_place(beam), name) for beam, name in zip(scene.beams, names, strict=True)]
        behind: dict[int, list[int]] = {}
        for front, other in sorted(scene.crossings):
            behind.setdefault(front, []).append(other)
        self.crossings = [
            Step(
                f"Beam {names[front]} passes in front of {self.listed(others)}.", [self.at((front, b)) for b in others]
            )
            for front, others in behind.items()
        ]
        adding = " + ".join(str(len(others)) for others in behind.values())
        self.count = sum(map(len, behind.values()))
        self.tally = Step(f"Each crossing has one beam in front, so there are {adding} = {self.count} crossings.")

    def listed(self, beams: Iterable[int]) -> str:
        return listed(self.names[beam] for beam in sorted(beams))

    def at(self, crossing: Crossing) -> Spot:
        front, behind = (self.scene.beams[beam] for beam in crossing)
        place = meeting(middle_line(front), middle_line(behind)) - THICKNESS / 2
        return Spot(place.real, place.imag, face_of(front.colour))

    def reversal(self) -> Step:
        front, behind = (self.names[beam] for beam in self.scene.reversed_crossing)
        return Step(f"Redrawn, beam {behind} passes in front of {front}.", [self.at(self.scene.reversed_crossing)])

    def find_loop(self, crossings: Sequence[Crossing]) -> tuple[list[int], list[Step]]:
        """A loop's beams, each in front of the next, or none if all can be lifted off."""
        left, steps = set(range(len(self.names))), [Step("Lift off the beams that have no other left in front.")]
        while free := left - {behind for front, behind in crossings if front in left}:
            opening = "Then" if len(steps) > 1 else "First"
            steps.append(Step(f"{opening} lift {self.listed(free)}.", [self.labels[beam] for beam in sorted(free)]))
            left -= free
        if not left:
            return [], [*steps, Step("All have come off, which is an order from front to back, so there is no loop.")]
        trail = [min(left)]
        while trail[-1] not in trail[:-1]:
            trail.append(min(front for front, behind in crossings if behind == trail[-1] and front in left))
        loop = trail[trail.index(trail[-1]) :][::-1]
        chain = ", ".join(f"{self.names[a]} of {self.names[b]}" for a, b in pairwise(loop[1:]))
        first = f"{self.names[loop[0]]} is in front of {self.names[loop[1]]}"
        return loop[1:], [
            *steps,
            Step(f"That leaves {self.listed(left)}, and each has another of them in front."),
            Step(f"Among them is a loop: {first}, {chain}.", [self.labels[beam] for beam in loop[1:]]),
        ]

    def find_covering(self, crossings: Sequence[Crossing], beam: int) -> tuple[int, list[Step]]:
        found, newest, parts, steps = {beam}, {beam}, [], []
        while more := {front for front, behind in crossings if behind in newest} - found:
            text = f"In front of {self.listed(newest)}, and not yet met, {'are' if len(more) > 1 else 'is'}"
            steps.append(Step(f"{text} {self.listed(more)}.", [self.labels[other] for other in sorted(more)]))
            found, newest = found | more, more
            parts.append(len(more))
        adding = f"{' + '.join(map(str, parts))} = " if len(parts) > 1 else ""
        total = f"No new beam is in front of {self.listed(newest)}, which makes {adding}{counted(sum(parts), 'beam')}."
        return sum(parts), [*steps, Step(total)]
