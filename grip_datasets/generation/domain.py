"""What a builder module declares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from ..drawing.canvas import Canvas
from ..records.questions import Question, Template
from ..records.rungs import NAMED_RUNGS, RUNGS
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
Photos = Literal["unused", "optional", "required"]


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


def _nothing(*_: object) -> dict[str, str | float]:
    return {}


@dataclass(frozen=True, kw_only=True)
class Design(Generic[Settings, Scene]):
    """One kind of picture with its questions, and the rungs that it serves."""

    rungs: Mapping[int, Settings]
    sample: Callable[[Stream, Settings], Scene]
    draw: Callable[[Scene], Canvas | bytes]  # bytes are a finished picture, such as a photo
    ask: Callable[[Stream, Scene], Sequence[Question]]
    templates: Sequence[Template]
    load: Callable[[Scene], int] | None = None  # in the domain's unit
    # Named properties of a scene, which validation tallies and scoring can group by.
    conditions: Callable[[Scene], Mapping[str, str | float]] = _nothing
    options: Callable[[Scene], Sequence[Options]] = lambda scene: ()
    # What a glance at part of the picture yields for one question. It must not help a blind guesser.
    glances: Callable[[Scene, Question], Mapping[str, str | float]] = _nothing


@dataclass(init=False)
class Domain:
    """Declared either from its `designs` and their `unit` of load, or with the parts of its one design:

    Domain(family=..., designs=(small.DESIGN, large.DESIGN), unit="crossings")
    Domain(family=..., standard=..., hard=..., ladder=..., sample=..., draw=..., ask=..., templates=...)
    """

    family: Family
    designs: Sequence[Design[Any, Any]]
    unit: str | None  # of load, in the plural; None without a ladder
    images: int
    # A domain that uses photos has a `photos` field in its settings, which the core fills with the user's folder.
    photos: Photos
    # How many images to make from the user's photos, given the number asked for. Raises InputError on a shortfall.
    images_from_photos: Callable[[Any, int | None], int] | None
    version: int  # the generator's, which rises whenever its output for a seed changes
    retired: Sequence[str]  # question types that only earlier versions asked

    def __init__(
        self,
        family: Family,
        standard: Settings | None = None,
        hard: Settings | None = None,
        sample: Callable[[Stream, Settings], Scene] | None = None,
        draw: Callable[[Scene], Canvas | bytes] | None = None,
        ask: Callable[[Stream, Scene], Sequence[Question]] | None = None,
        templates: Sequence[Template] | None = None,
        images: int = 3000,
        conditions: Callable[[Scene], Mapping[str, str | float]] | None = None,
        options: Callable[[Scene], Sequence[Options]] | None = None,
        photos: Photos = "unused",
        images_from_photos: Callable[[Settings, int | None], int] | None = None,
        ladder: Ladder[Settings, Scene] | None = None,
        version: int = 1,
        retired: Sequence[str] = (),
        glances: Callable[[Scene, Question], Mapping[str, str | float]] | None = None,
        designs: Sequence[Design[Any, Any]] = (),
        unit: str | None = None,
    ) -> None:
        parts: dict[str, Any] = {"sample": sample, "draw": draw, "ask": ask, "templates": templates}
        parts |= {"conditions": conditions, "options": options, "glances": glances}
        parts = {name: part for name, part in parts.items() if part is not None}
        if not designs:
            if standard is None or hard is None:
                raise TypeError("a Domain needs `designs`, or the settings `standard` and `hard`")
            below, above = (ladder.below, ladder.above) if ladder else ((), ())
            rungs = dict(enumerate((*below, standard, hard, *above), NAMED_RUNGS["standard"] - len(below)))
            designs = (Design(rungs=rungs, load=ladder.load if ladder else None, **parts),)
            unit = ladder.unit if ladder else None
        elif parts or any(part is not None for part in (standard, hard, ladder)):
            raise TypeError("a Domain takes its designs, or the parts of one design, and not both")
        self.family, self.designs, self.unit, self.images = family, designs, unit, images
        self.photos, self.images_from_photos, self.version, self.retired = photos, images_from_photos, version, retired
        self._check()

    def _check(self) -> None:
        served = sorted(rung for design in self.designs for rung in design.rungs)
        if not {*NAMED_RUNGS.values()} <= {*served} <= {*RUNGS} or served != list(range(served[0], served[-1] + 1)):
            raise ValueError(f"rungs must run without gap or repeat, within 1 to 10 and through 3 and 4, not {served}")
        if any((design.load is None) != (self.unit is None) for design in self.designs):
            raise ValueError("a domain with a `unit` needs a `load` in every design, and the reverse")
        names = [template.name for template in self.templates]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two different templates are named {twice[0]}")

    def design_at(self, rung: int) -> Design[Any, Any]:
        return {served: design for design in self.designs for served in design.rungs}[rung]

    @property
    def rungs(self) -> dict[int, Any]:
        """The settings of every rung, lowest first."""
        return dict(sorted(pair for design in self.designs for pair in design.rungs.items()))

    @property
    def templates(self) -> tuple[Template, ...]:
        """Those of every design. Designs may share one."""
        return tuple(dict.fromkeys(template for design in self.designs for template in design.templates))
