"""The steps of searching a tangle for each candidate."""

from collections.abc import Iterable

from grip_datasets.generation import NAMED, Spot, Step, listed, on

from ..shared.panels import OPTION_LETTERS
from .drawing import lay_out
from .figures import Figure, Node, as_grid, corners_of, links_of, mirror, missing_steps, moved
from .scenes import POINT_LETTERS, Scene

NAMING = Step("Name a dot by (column, row), counted from 1 at the top left of its panel.")


def name(node: Node) -> str:
    return f"({node[0] + 1}, {node[1] + 1})"


class Search:
    def __init__(self, scene: Scene, border: int) -> None:
        self.scene, self.lettered = scene, dict(zip(scene.points, POINT_LETTERS, strict=False))
        self._tangle, *self._panels = lay_out(scene, border)
        self._links, self._grid = set(scene.links), as_grid(scene.links, scene.lattice)

    def in_tangle(self, nodes: Iterable[Node]) -> list[Spot]:
        return [Spot(*self._tangle[node], self.lettered.get(node) or NAMED["blue"]) for node in nodes]

    def in_panel(self, letter: str, nodes: Iterable[Node]) -> list[Spot]:
        return on(NAMED["blue"], *(self._panels[OPTION_LETTERS.index(letter)][node] for node in nodes))

    def try_each(self, *, mirrored: bool) -> tuple[str, Figure, list[Step]]:
        """The letter of the candidate that is found, and its outline in the tangle."""
        scene, steps = self.scene, [NAMING]
        found, offset = (scene.mirrored, scene.mirrored_offset) if mirrored else (scene.hidden, scene.offset)
        forms = [mirror(figure) if mirrored else figure for figure in scene.candidates]
        for place, (letter, form) in enumerate(zip(OPTION_LETTERS, forms, strict=True)):
            own = listed(map(name, corners_of(form)))
            shown = self.in_panel(letter, corners_of(scene.candidates[place]))
            subject = f"Mirrored, candidate {letter}" if mirrored else f"Candidate {letter}"
            steps.append(Step(f"{subject} has corners {own}.", shown))
            steps.append(self._trace(moved(form, offset if place == found else self._closest(form))))
        verdict = f"So the tangle holds {'the mirror image of ' * mirrored}candidate {OPTION_LETTERS[found]}."
        return OPTION_LETTERS[found], moved(forms[found], offset), [*steps, Step(verdict)]

    def _closest(self, form: Figure) -> Node:
        missing = missing_steps(form, self._grid)
        return divmod(int(missing.argmin()), len(missing[0]))

    def _trace(self, outline: Figure) -> Step:
        corners = corners_of(outline)
        placed = f"In the tangle it fits best on {listed(map(name, corners))}"
        if gaps := [link for link in links_of(outline) if link not in self._links]:
            missing = listed((f"from {name(a)} to {name(b)}" for a, b in gaps), "or")
            return Step(f"{placed}, but no line runs {missing}.", self.in_tangle(end for gap in gaps for end in gap))
        return Step(f"{placed}, and there every side is drawn.", self.in_tangle(corners))
