"""Writes a reader's reading out as text, and reads it back.

A reading that can be described is a dataclass of plain data with a `NOTATION`, the text that explains its fields.
"""

import dataclasses
import typing
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

import numpy as np
import yaml
from pydantic import TypeAdapter, ValidationError

from ..errors import InputError
from ..records.grids import Grid
from .reader import Reader
from .registry import reader

_DIGITS = 4  # more than an eye has, and enough for a pixel of the largest picture
_LINE_WIDTH = 10**6  # a list is never folded, so that a line is one thing in the picture


def can_describe(domain: str) -> bool:
    kind = _reading_type(domain)
    return all(hasattr(member, "NOTATION") for member in typing.get_args(kind) or [kind])


def write_description(reading: Any) -> str:
    fields = yaml.dump(_plain(reading), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_LINE_WIDTH)
    return f"{reading.NOTATION}\n\n{fields}".rstrip()


@lru_cache(maxsize=8)  # a picture's questions come together
def read_description(domain: str, description: str) -> Any:
    try:
        return _adapter(domain).validate_python(_with_grids(yaml.safe_load(description.partition("\n\n")[2])))
    except (yaml.YAMLError, ValidationError, IndexError):
        raise InputError("that is not a description of a picture of this domain") from None


def _reading_type(domain: str) -> Any:
    module = reader(domain)
    return typing.get_type_hints(module.read).get("return") if isinstance(module, Reader) else None


@cache
def _adapter(domain: str) -> TypeAdapter[Any]:
    return TypeAdapter(_reading_type(domain))


def _plain(value: Any) -> Any:
    if isinstance(value, Grid):
        return value.text()
    if dataclasses.is_dataclass(value):
        parts = ((part, getattr(value, part.name)) for part in dataclasses.fields(value))
        return {part.name: _plain(held) for part, held in parts if held != part.default}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {_plain(name): _plain(held) for name, held in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(held) for held in (value if isinstance(value, list | tuple) else sorted(value))]
    if isinstance(value, np.generic):
        return _plain(value.item())
    if isinstance(value, float):
        rounded = float(f"{value:.{_DIGITS}g}")
        return int(rounded) if rounded.is_integer() else rounded
    if value is None or isinstance(value, str | int):
        return value
    raise TypeError(f"a reading holds plain data, and no {type(value).__name__}")


def _with_grids(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_grids(held) for name, held in value.items()}
    if isinstance(value, list):
        return [_with_grids(held) for held in value]
    return Grid.from_text(value) if isinstance(value, str) and "\n" in value else value


class _Dumper(yaml.SafeDumper):
    """One line for each field, and for each thing in a list or a mapping of things. Grids are blocks."""

    def represent(self, data: Any) -> None:
        node = self.represent_data(data)
        _lay_out(node, 0)
        self.serialize(node)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_LONGEST_LINE = 24  # values; a longer thing is broken into its parts


def _lay_out(node: yaml.Node, depth: int) -> int:
    """Choose each node's style, and return how many values it holds."""
    if isinstance(node, yaml.ScalarNode):
        if "\n" in node.value:
            node.style = "|"
        return _LONGEST_LINE + 1 if node.style == "|" else 1
    assert isinstance(node, yaml.CollectionNode)
    children = [pair[1] for pair in node.value] if isinstance(node, yaml.MappingNode) else node.value
    sizes = [_lay_out(child, depth + 1) for child in children]
    is_flat = all(size <= 1 for size in sizes)
    is_path = isinstance(node, yaml.SequenceNode) and all(isinstance(child, yaml.SequenceNode) for child in children)
    is_short = depth > 1 and sum(sizes) <= _LONGEST_LINE
    node.flow_style = depth > 0 and (is_flat or is_short or (is_path and max(sizes) <= 3))
    return sum(sizes)
