"""Follows a train outward from its driver, in words."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise

from grip_datasets.generation import (
    Fact,
    Question,
    Step,
    Template,
    facts,
    listed,
    on,
)

from .drawing import count_spot
from .gears import Scene

TEETH = Template(
    "gear_teeth", 1, "The number under a gear's letter is its tooth count. How many teeth has gear {gear}?"
)


class Drive:
    """The way from the driver to each gear. Gears go by their places in the scene."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._gears = scene, scene.gears
        self.lettered = {gear.letter: index for index, gear in enumerate(scene.gears) if gear.letter}
        self.spots = [on(str(gear.teeth), count_spot(scene.gears, gear)) for gear in scene.gears]
        touching = [[] if gear.parent is None else [gear.parent] for gear in scene.gears]
        for index, gear in enumerate(scene.gears):
            if gear.parent is not None:
                touching[gear.parent].append(index)
        self.routes, self._same = {scene.driver: [scene.driver]}, {scene.driver: True}
        for here in (reached := [scene.driver]):
            for there in touching[here]:
                if there not in self.routes:
                    self.routes[there] = [*self.routes[here], there]
                    self._same[there] = self._same[here] == self._share_a_shaft(here, there)
                    reached.append(there)

    def _share_a_shaft(self, first: int, second: int) -> bool:
        return self._gears[first].upper != self._gears[second].upper

    def _name(self, index: int) -> str:
        gear = self._gears[index]
        if index == self._scene.driver:
            return f"the driver {gear.letter}".strip()
        return f"gear {gear.letter}" if gear.letter else f"the {'green' if gear.upper else 'blue'} {gear.teeth}"

    def way(self, letter: str) -> Fact:
        return facts.label("same" if self._same[self.lettered[letter]] else "opposite", ("same", "opposite"))

    def ask_teeth(self, letter: str) -> Question:
        teeth = self._gears[index := self.lettered[letter]].teeth
        step = Step(f"The number under the letter {letter} is {teeth}.", self.spots[index])
        return TEETH.ask(facts.integer(teeth), [step], gear=letter)

    def follow(self, letters: Iterable[str]) -> list[Step]:
        """The direction of every gear on the way to these, each told once."""
        steps = [
            Step("Two gears that mesh turn opposite ways. Start at the orange driver.", self.spots[self._scene.driver])
        ]
        for here, there in dict.fromkeys(link for end in letters for link in pairwise(self.routes[self.lettered[end]])):
            joint = "is fixed to" if self._share_a_shaft(here, there) else "meshes with"
            name, way = self._name(here), "the same way as" if self._same[there] else "opposite to"
            text = f"{name[0].upper()}{name[1:]} {joint} {self._name(there)}, which turns {way} the driver."
            steps.append(Step(text, self.spots[there]))
        return steps

    def speed(self, letter: str, changed: Mapping[int, int] | None = None) -> tuple[Fact, list[Step]]:
        """A stage runs from one shaft to the next. `changed` gives some gears other tooth counts."""
        teeth = {index: gear.teeth for index, gear in enumerate(self._gears)} | dict(changed or {})
        stages = [[self._scene.driver]]
        for here, there in pairwise(self.routes[self.lettered[letter]]):
            if self._share_a_shaft(here, there):
                stages.append([])
            stages[-1].append(there)
        steps = [Step(f"The driver turns at {self._scene.rpm} rpm.", self.spots[self._scene.driver])]
        for stage in stages:
            first, *idlers, last = stage
            start = "Motion" if stage is stages[0] else "Beyond that shaft, motion"
            between = f" through {listed(map(self._name, idlers))}, whose teeth cancel," if idlers else ""
            text = (
                f"{start} passes from {self._name(first)}{between} to {self._name(last)}. "
                f"As {teeth[first]} teeth drive {teeth[last]}, the speed changes by {teeth[first]}/{teeth[last]}."
            )
            steps.append(Step(text, [spot for index in stage for spot in self.spots[index]]))
        factors = [(teeth[stage[0]], teeth[stage[-1]]) for stage in stages]
        rpm = self._scene.rpm * math.prod(a / b for a, b in factors)
        key, product = facts.number(rpm, percent=2), " × ".join(f"{a}/{b}" for a, b in factors)
        return key, [*steps, Step(f"So gear {letter} turns at {self._scene.rpm} × {product} = {key.value:g} rpm.")]
