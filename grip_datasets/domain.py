"""What a builder module declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from .canvas import Canvas
from .questions import Question, Template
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
    # Named properties of a scene, which validation tallies. Scoring breaks number sense down by them.
    conditions: Callable[[Scene], Mapping[str, str | float]] = lambda scene: {}
    options: Callable[[Scene], Sequence[Options]] = lambda scene: ()
    # A domain that uses photos has a `photos` field in its settings, which the core fills with the user's folder.
    photos: Literal["unused", "optional", "required"] = "unused"
    # How many images to make from the user's photos, given the number asked for. Raises InputError on a shortfall.
    images_from_photos: Callable[[Settings, int | None], int] | None = None
