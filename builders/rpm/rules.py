"""The steps of finding each attribute's rule in a matrix, and of applying it."""

from grip_datasets.generation import NAMED, Spot, Step, on

from .drawing import centres, panels_of
from .scenes import ATTRIBUTES, CHOICES, COLOUR, COLOURS, COUNT, ORIENTATION, OUTLINES, Scene, completions

_WAYS = ("up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left")
_WORDS = (tuple(OUTLINES), COLOURS, (), ("small", "medium", "large"), _WAYS)
FIRST_CHOICE = 9  # among the panels


def word(attribute: int, value: int) -> str:
    return str(value) if attribute == COUNT else _WORDS[attribute][value]


def change(attribute: int, step: int) -> str:
    if not step:
        return "stays the same"
    if attribute == ORIENTATION:
        return f"turns {45 * abs(step)} degrees {'clockwise' if step > 0 else 'counterclockwise'} at each step"
    return f"goes {'up' if step > 0 else 'down'} by {abs(step)}{'' if attribute == COUNT else ' size'} at each step"


class Rules:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._looks = scene, scene.matrix + scene.choices
        self._centres = list(map(centres, panels_of(scene), self._looks))

    def shapes_in(self, panel: int) -> list[Spot]:
        return on(NAMED[COLOURS[self._looks[panel][COLOUR]]], *self._centres[panel])

    def in_matrix(self) -> list[Spot]:
        return [self.shapes_in(panel)[0] for panel in range(8)]

    def describe_choice(self, choice: str) -> Step:
        panel = FIRST_CHOICE + CHOICES.index(choice)
        shape, colour, count, size, way = (word(*pair) for pair in enumerate(self._looks[panel]))
        shapes = f"{count} {size} {colour} {shape}{'s' * (count != '1')}"
        return Step(f"Choice {choice} has {shapes} pointing {way}.", self.shapes_in(panel))

    def survey(self, attribute: int) -> Step:
        """The attribute's values in the eight filled panels."""
        words, name = [word(attribute, look[attribute]) for look in self._looks[:8]], ATTRIBUTES[attribute]
        if len(set(words)) == 1:
            return Step(f"The {name} is {words[0]} in all eight panels.")
        first, second, third = (", ".join(words[start : start + 3]) for start in (0, 3, 6))
        return Step(f"The {name} varies. By rows it is {first}; then {second}; then {third}.", self.in_matrix())

    def complete(self) -> tuple[str, list[Step]]:
        """The choice that has every attribute's ninth value."""
        steps, needed = [], []
        for attribute, values in enumerate(zip(*self._looks[:8], strict=True)):
            rule, value = next(iter(completions(attribute, values).items()))
            needed.append(value)
            seen = self.survey(attribute)
            if len(set(values)) > 1:
                if rule == "each once":
                    found = "Each row has the same three once each"
                else:
                    found = f"Along a row it {change(attribute, int(rule.removeprefix('step ')))}"
                seen = Step(f"{seen.text} {found}, so the last is {word(attribute, value)}.", seen.spots)
            steps.append(seen)
        choice = CHOICES[self._scene.choices.index(tuple(needed))]
        match = self.describe_choice(choice)
        return choice, [*steps, Step(f"{match.text} No other fits all five.", match.spots)]
