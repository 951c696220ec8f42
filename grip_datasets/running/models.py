"""What a run asks: an OpenAI-compatible endpoint, or a function of a row."""

import io
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from PIL import Image

from ..records.messages import read_response
from ..records.rows import Row, public_columns


class Question(NamedTuple):
    row: Row  # with its key, where the run may hold that
    picture: bytes
    description: str | None = None  # shown in place of the picture

    @property
    def prompt(self) -> str:
        if self.description is None:
            return str(self.row["prompt"])
        return f"The picture is written out here.\n\n{self.description}\n\n{self.row['prompt']}"


class Outcome(NamedTuple):
    reply: str | None  # None for a request that failed
    finish_reason: str | None = None  # "length" at the token limit
    input_tokens: int | None = None
    output_tokens: int | None = None
    error: str | None = None


class Model(Protocol):
    name: str
    settings: Mapping[str, Any]  # as they were asked for
    adapted: dict[str, Any]  # those that the model refused, with what it gets instead

    def ask(self, question: Question) -> Outcome:
        """Raises only where the run cannot go on. Several threads may call it at once."""


class Function:
    def __init__(self, function: Callable[[Row], Any], name: str | None) -> None:
        self.name: str = name or str(getattr(function, "__name__", type(function).__name__))
        self.settings: Mapping[str, Any] = {}
        self.adapted: dict[str, Any] = {}
        self._function, self._has_answered = function, False

    def ask(self, question: Question) -> Outcome:
        row = {name: question.row.get(name) for name in public_columns("private")} | {"prompt": question.prompt}
        if question.description is None:
            row["image"] = Image.open(io.BytesIO(question.picture)).convert("RGB")
        else:
            row["description"] = question.description
        try:
            said = read_response(self._function(row))[0]
        except Exception as error:
            if not self._has_answered:
                raise  # most likely a bug, whose traceback its author wants
            return Outcome(None, error=f"{type(error).__name__}: {error}")
        self._has_answered = True
        if said.failed:
            return Outcome(None, error="the function returned a failure")
        return Outcome(said.text, "length" if said.cut_off else None)
