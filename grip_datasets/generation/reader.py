"""What a reader module provides. It imports none of this, since readers stay clear of the core."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ..records.facts import Value

Pixels = NDArray[np.uint8]  # height x width x RGB
Reading = TypeVar("Reading")
Measured = TypeVar("Measured", contravariant=True)


@runtime_checkable
class Reader(Protocol[Reading]):
    def read(self, pixels: Pixels, /) -> Reading:
        """Whatever the questions need of one picture."""

    def answer(self, reading: Reading, question_type: str, given: Mapping[str, Any], /) -> Value:
        """The value of a question's fact, or its values by name. `given` is what was filled into the prompt."""


@runtime_checkable
class Surveyor(Protocol[Measured]):
    """A reader that also checks a property of the domain as a whole."""

    def measure(self, reading: Measured, /) -> dict[str, float]: ...

    def check_measurements(self, measurements: Sequence[dict[str, float]], /) -> Iterable[str]:
        """What is wrong with them."""


@runtime_checkable
class Annotations(Protocol):
    """Stands in for a reader where a picture comes from the user's photos."""

    def annotated_answer(self, pixels: Pixels, scene: dict[str, Any], photos: str, /) -> Value:
        """None for a picture that is drawn."""
