"""Prompt templates, and the questions that a builder makes from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .facts import Fact
from .replies import write_number
from .steps import Step

Parameter = str | int | float | Sequence[str] | Sequence[int]

LEVEL_NAMES = {
    1: "Image Description",
    2: "Basic Relational Reasoning",
    3: "Comparative Reasoning",
    4: "Compound Reasoning",
    5: "Counterfactual Reasoning",
}
OPEN = None


@dataclass(frozen=True)
class Template:
    """One question type. The core appends how to reply, so `text` holds the question alone.

    A tuple of texts gives equivalent wordings, of which each item uses one.
    """

    name: str
    level: int | None
    text: str | tuple[str, ...]
    json_reply: bool = False

    @property
    def wordings(self) -> tuple[str, ...]:
        return (self.text,) if isinstance(self.text, str) else self.text

    def ask(
        self, facts: Fact | Mapping[str, Fact], steps: Iterable[Step] = (), /, **parameters: Parameter
    ) -> "Question":
        """Pair the key (one fact, or several by name) with the steps that reach it, and the placeholders' values."""
        named = (facts,) if isinstance(facts, Fact) else tuple(fact.named(name) for name, fact in facts.items())
        return Question(self, named, parameters, tuple(steps))


@dataclass(frozen=True)
class Question:
    template: Template
    facts: tuple[Fact, ...]
    parameters: Mapping[str, Parameter]
    steps: tuple[Step, ...] = ()


def write_parameter(value: Parameter) -> str:
    if isinstance(value, str):
        return value
    return write_number(value) if isinstance(value, int | float) else ", ".join(map(write_parameter, value))
