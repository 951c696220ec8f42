"""The steps of comparing each candidate with the reference, corner by corner."""

import math
from collections.abc import Sequence

from grip_datasets.generation import INK, Point, Step, counted, listed, on

from ..shared.geometry import bearing_of
from ..shared.panels import OPTION_LETTERS
from .scenes import Scene, outline_of, placed_outlines

_PLACES = ("top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left")


def _about(value: float) -> int:
    return 5 * round(value / 5)


def _inside_angles(corners: Sequence[Point]) -> list[int]:
    """Of corners that run clockwise."""
    threes = zip([corners[-1], *corners], corners, [*corners[1:], corners[0]], strict=False)
    return [_about((bearing_of(here, before) - bearing_of(here, after)) % 360) for before, here, after in threes]


def _place(corner: Point) -> str:
    return _PLACES[round(bearing_of((0, 0), corner) / 45) % 8]


class Comparison:
    """Every run of corners starts from the landmark: the reference's corner farthest from its middle."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._placed, corners = scene, placed_outlines(scene), range(len(scene.reference))
        self._landmark = max(corners, key=lambda corner: math.hypot(*scene.reference[corner]))
        self._moved = max(corners, key=lambda corner: math.dist(scene.reference[corner], scene.distorted[corner]))
        self._angles, self._distorted_angles = map(self._from_landmark, (scene.reference, scene.distorted))

    def _from_landmark(self, corners: Sequence[Point]) -> list[int]:
        return _inside_angles([*corners[self._landmark :], *corners[: self._landmark]])

    def _sides_at_moved(self, corners: Sequence[Point]) -> str:
        neighbours = corners[self._moved - 1], corners[(self._moved + 1) % len(corners)]
        return listed(_about(math.dist(corners[self._moved], neighbour)) for neighbour in neighbours)

    def count(self) -> list[Step]:
        inward = [angle > 180 for angle in self._angles]
        run = listed("in" if is_dent else "out" for is_dent in inward)
        start, total = _place(self._scene.reference[self._landmark]), len(inward)
        return [
            Step(f"Clockwise from the {start}, the reference's corners point {run}.", on(INK, *self._placed[0])),
            Step(f"That is {total - sum(inward)} outward and {sum(inward)} inward: {counted(total, 'corner')}."),
        ]

    def reference(self) -> Step:
        return Step(
            f"Start at the corner that sticks out farthest, at the reference's "
            f"{_place(self._scene.reference[self._landmark])}. Clockwise from there, the inside angles are about "
            f"{listed(self._angles)} degrees.",
            on(INK, self._placed[0][self._landmark]),
        )

    def check(self, place: int) -> Step:
        scene, candidate, corners = self._scene, self._scene.candidates[place], self._placed[place + 1]
        way = "counterclockwise" if "mirrored" in candidate.kind else "clockwise"
        start = (
            f"In {OPTION_LETTERS[place]}, going {way} from the {_place(outline_of(scene, candidate)[self._landmark])}"
        )
        if "distorted" not in candidate.kind:
            flip = "flipped" if "mirrored" in candidate.kind else "not flipped"
            same = f"{start}, the same angles and sides follow in order, so it is exact and {flip}."
            return Step(same, on(INK, corners[self._landmark]))
        number = (self._moved - self._landmark) % len(corners) + 1
        return Step(
            f"{start}, the angles are about {listed(self._distorted_angles)}. Corner {number} of that run is out of "
            f"place, with sides of about {self._sides_at_moved(scene.distorted)} px against the reference's "
            f"{self._sides_at_moved(scene.reference)}, so it is distorted.",
            on(INK, corners[self._moved]),
        )

    def turn(self, place: int) -> list[Step]:
        before, turn = (
            _about(bearing_of((0, 0), self._scene.reference[self._landmark])) % 360,
            self._scene.candidates[place].turn,
        )
        after = (before + turn) % 360
        seen = (
            f"From the shape's middle, the starting corner lies about {before} degrees clockwise from straight up in "
            f"the reference, and about {after} in {OPTION_LETTERS[place]}."
        )
        return [
            Step(seen, on(INK, self._placed[0][self._landmark], self._placed[place + 1][self._landmark])),
            Step(f"The turn is {after}{' + 360' * (after < before)} - {before} = {turn} degrees clockwise."),
        ]
