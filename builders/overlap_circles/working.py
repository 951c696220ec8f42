"""The steps of listing circles, their sizes and their overlaps."""

import math
from collections.abc import Iterable
from itertools import combinations

from grip_datasets.generation import NAMED, Spot, Step, counted, listed, on

from .circles import FRAME, Scene

_IN_A_STEP = 6  # circles


class Census:
    """Circles are known by their numbers, from 1."""

    def __init__(self, scene: Scene) -> None:
        self.width = scene.size - 2 * FRAME
        self.circles = dict(enumerate(sorted(scene.circles, key=lambda circle: circle.centre[::-1]), 1))
        self.partners: dict[int, list[int]] = {number: [] for number in self.circles}
        for (a, first), (b, second) in combinations(self.circles.items(), 2):
            if first.overlaps(second):
                self.partners[a].append(b)
                self.partners[b].append(a)
        self.naming = [Step("Number the circles from the top down, by their centres, given roughly in pixels.")]
        for start in range(0, len(self.circles), _IN_A_STEP):
            some = list(self.circles)[start : start + _IN_A_STEP]
            places = listed(f"{n} is at {tuple(_rough(x) for x in self.circles[n].centre)}" for n in some)
            self.naming.append(Step(f"Circle {places}.", self.at(some)))
        self.tally = Step(f"That makes {len(self.circles)} circles.")

    def at(self, numbers: Iterable[int]) -> list[Spot]:
        """The top of each outline."""
        circles = (self.circles[number] for number in numbers)
        return on(NAMED["blue"], *((circle.centre[0], circle.centre[1] - circle.radius) for circle in circles))

    def overlaps_of(self, number: int) -> Step:
        others = self.partners[number]
        return Step(f"Circle {number} overlaps {listed(others) if others else 'no other'}.", self.at([number]))

    def count_pairs(self, without: int = 0) -> tuple[int, list[Step]]:
        steps, total = [Step("Count each overlap once, at the circle with the lower number.")], 0
        for number, others in self.partners.items():
            if number != without and (later := [other for other in others if number < other != without]):
                total += len(later)
                steps.append(Step(f"Circle {number} overlaps {listed(later)}: {total} so far.", self.at([number])))
        return total, [*steps, Step(f"No other outlines cross, which makes {counted(total, 'pair')}.")]

    def remove_largest(self) -> tuple[int, list[Step]]:
        largest = max(self.circles, key=lambda number: self.circles[number].radius)
        pairs, steps = self.count_pairs(largest)
        return pairs, [Step(f"Circle {largest} is the largest, so leave it out.", self.at([largest])), *steps]

    def judge_layout(self) -> tuple[str, list[Step]]:
        gaps = {(a, b): math.dist(p.centre, q.centre) for (a, p), (b, q) in combinations(self.circles.items(), 2)}
        farthest = max(gaps, key=gaps.__getitem__)
        apart, half = _rough(gaps[farthest]), _rough(self.width) // 2
        layout = "clustered" if apart < half else "spread"
        return layout, [
            Step(f"The frame is about {2 * half} pixels wide, and half of that is {half}."),
            Step(f"The farthest centres, of {listed(farthest)}, are about {apart} pixels apart.", self.at(farthest)),
            Step(f"That is {'less' if apart < half else 'more'} than {half}, so the circles are {layout}."),
        ]

    def count_above_mean(self) -> tuple[int, list[Step]]:
        radii = {number: round(circle.radius) for number, circle in self.circles.items()}
        total = sum(radii.values())
        above = [number for number, radius in radii.items() if radius * len(radii) > total]
        return len(above), [
            Step(f"In that order, the radii are about {listed(radii.values())} pixels."),
            Step(f"They add up to {total}, so the mean is {total} / {len(radii)}, or about {total / len(radii):.0f}."),
            Step(f"That is exceeded by {counted(len(above), 'circle')}: {listed(above)}.", self.at(above)),
        ]


def _rough(pixels: float) -> int:
    return 10 * round(pixels / 10)
