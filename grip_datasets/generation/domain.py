"""What a builder module declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from ..drawing.canvas import Canvas
from ..records.questions import Question, Template
from .randomness import Stream

Settings = TypeVar("Settings")
Scene = TypeVar("Scene")

Family = Literal[
    "projective_geometry",
    "instruments_and_mechanics",
    "plane_geometry",
    "transformations_and_induction",
    "coordinates_and_navigation",
    "paths_and_graphs",
    "solids_and_surfaces",
    "grounding",
    "number_sense",
]


@dataclass(frozen=True)
class Options:
    """What a guesser could see of a question's drawn options with the rest of the picture covered."""

    question_type: str
    attributes: Sequence[Mapping[str, float | str]]  # one mapping per option, in drawn order
    right: int
    asked_about: Sequence[str] = ()  # question types about the options themselves, which the options may decide


@dataclass(frozen=True)
class Ladder(Generic[Settings, Scene]):
    """The rungs beside `standard` and `hard`, and what grows with them."""

    unit: str  # of load, in the plural
    load: Callable[[Scene], int]
    below: Sequence[Settings] = ()  # the rungs under 3, lowest first
    above: Sequence[Settings] = ()  # rung 5 and up


@dataclass(frozen=True)
class Domain(Generic[Settings, Scene]):
    family: Family
    standard: Settings
    hard: Settings
    sample: Callable[[Stream, Settings], Scene]
    draw: Callable[[Scene], Canvas | bytes]  # bytes are a finished picture, such as a photo
    ask: Callable[[Stream, Scene], Sequence[Question]]
    templates: Sequence[Template]
    images: int = 3000
    # Named properties of a scene, which validation tallies and scoring can group by.
    conditions: Callable[[Scene], Mapping[str, str | float]] = lambda scene: {}
    options: Callable[[Scene], Sequence[Options]] = lambda scene: ()
    # A domain that uses photos has a `photos` field in its settings, which the core fills with the user's folder.
    photos: Literal["unused", "optional", "required"] = "unused"
    # How many images to make from the user's photos, given the number asked for. Raises InputError on a shortfall.
    images_from_photos: Callable[[Settings, int | None], int] | None = None
    ladder: Ladder[Settings, Scene] | None = None
    version: int = 1  # the generator's, which rises whenever its output for a seed changes
    retired: Sequence[str] = ()  # question types that only earlier versions asked
    # What a glance at part of the picture yields for one question. It must not help a blind guesser.
    glances: Callable[[Scene, Question], Mapping[str, str | float]] = lambda scene, question: {}

    @property
    def rungs(self) -> dict[int, Settings]:
        below, above = (self.ladder.below, self.ladder.above) if self.ladder else ((), ())
        return dict(enumerate((*below, self.standard, self.hard, *above), 3 - len(below)))
