"""GRIP: a visual reasoning benchmark whose every answer is recovered from its picture."""

import importlib
from typing import TYPE_CHECKING, Any

from .errors import GripError, InputError
from .generation.registry import domains

if TYPE_CHECKING:
    from .building import build
    from .generation.solving import describe, solve
    from .grading import grade
    from .running import run
    from .streaming import stream
    from .streaming.curriculum import Curriculum

__all__ = ["Curriculum", "GripError", "InputError", "build", "describe", "domains", "grade", "run", "solve", "stream"]

# Loaded on first use, so that `grip --help` and `grade` do not wait for numpy, pyarrow or datasets.
_HOMES = {
    "Curriculum": "streaming.curriculum",
    "build": "building",
    "describe": "generation.solving",
    "grade": "grading",
    "run": "running",
    "solve": "generation.solving",
    "stream": "streaming",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
