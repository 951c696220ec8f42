"""A researcher's own settings: what a domain has, and checking the values that override a rung's."""

import dataclasses
import inspect
import json
import re
import typing
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ..errors import InputError
from ..records.arguments import nearest
from .registry import builder, check_domain

Overrides = Mapping[str, Mapping[str, Any]]  # by domain, then by setting
LARGEST_NUMBER, LONGEST_VALUE = 10_000, 2000  # the second in characters of JSON


class Setting(NamedTuple):
    name: str
    meaning: str
    by_rung: dict[int, Any]  # at the rungs of its design


def settings_of(domain: str) -> list[Setting]:
    """Design by design. A setting's meaning is the comment after its field."""
    found = []
    for design in builder(domain).designs:
        kind = type(next(iter(design.rungs.values())))
        source = "".join(_source(owner) for owner in kind.__mro__ if dataclasses.is_dataclass(owner))
        for name in _types(kind):
            comment = re.search(rf"^\s+{name}:.*?  # (.*)", source, re.MULTILINE)
            values = {rung: getattr(settings, name) for rung, settings in design.rungs.items()}
            found.append(Setting(name, comment[1] if comment else "", values))
    return found


def parse_assignments(assignments: Iterable[str]) -> dict[str, dict[str, Any]]:
    """From DOMAIN.NAME=VALUE, where the value is JSON, a bare word, or several of those with commas."""
    overrides: dict[str, dict[str, Any]] = {}
    for assignment in assignments:
        if not (parts := re.fullmatch(r"\s*(\w+)\.([\w-]+)\s*=\s*(\S.*)", assignment, re.DOTALL)):
            raise InputError(
                f"a setting is given as DOMAIN.NAME=VALUE, such as route.routes=5,7, not {assignment[:80]!r}"
            )
        text = parts[3].replace("(", "[").replace(")", "]")
        quoted = re.sub(r'(?<![\w".])(?!true\b|false\b|null\b)[A-Za-z][\w -]*', r'"\g<0>"', text)
        try:
            values = json.loads(f"[{text if chr(34) in text else quoted}]"[: LONGEST_VALUE + 2])
        except (ValueError, RecursionError):
            raise InputError(f"cannot read the value in {assignment[:80]!r}; write it as 5, 5,9 or [[2,3]]") from None
        overrides.setdefault(parts[1], {})[parts[2].replace("-", "_")] = values[0] if len(values) == 1 else values
    return overrides


def check_overrides(overrides: Overrides | None, domains: Iterable[str]) -> Overrides:
    """Their shape, and that each is for a domain that is being made."""
    if overrides is None:
        return {}
    if not isinstance(overrides, Mapping) or not all(isinstance(of, Mapping) for of in overrides.values()):
        raise InputError('settings go by domain and then by name, such as {"route": {"routes": (5, 7)}}')
    if strays := [name for name in overrides if check_domain(name) not in domains]:
        raise InputError(f"there are settings for {strays[0]}, which is not among the domains")
    return overrides


def typed_overrides(domain: str, rung: int, given: Mapping[str, Any]) -> dict[str, Any]:
    """The values in their fields' own types, less those that the rung has anyway."""
    settings = builder(domain).rungs[rung]
    types, typed = _types(type(settings)), {}
    for name, value in sorted(given.items(), key=lambda pair: str(pair[0])):
        if name not in types:
            hint = f"the nearest is {nearest(str(name), types)!r}" if types else "it has none"
            raise InputError(f"{domain} has no setting {name!r} at rung {rung}; {hint} (see `grip list --settings`)")
        typed[name] = _typed(f"{domain}.{name}", value, types[name], getattr(settings, name))
    return {name: value for name, value in typed.items() if value != getattr(settings, name)}


def _typed(title: str, value: Any, kind: Any, usual: Any) -> Any:
    from pydantic import TypeAdapter  # slow to import

    example = json.dumps(usual, default=str)
    # One value may stand for a list of one, or for a range from itself to itself.
    for shaped in (value, [value], [value, value]):
        with suppress(ValueError, TypeError, RecursionError):
            text = json.dumps(shaped, allow_nan=False, default=list)
            typed = TypeAdapter(kind).validate_json(text, strict=True)
            break
    else:
        raise InputError(f"{title} takes a value like {example}, not {str(value)[:80]}")
    least = -LARGEST_NUMBER if any(number < 0 for number in _numbers(usual)) else 0
    if typed == () or len(text) > LONGEST_VALUE or not all(least <= n <= LARGEST_NUMBER for n in _numbers(typed)):
        limits = f"numbers from {least} to {LARGEST_NUMBER:,}, and up to {LONGEST_VALUE:,} characters"
        raise InputError(f"{title} takes a value like {example}, with {limits}")
    return typed


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, tuple | list):
        yield from (number for part in value for number in _numbers(part))
    elif isinstance(value, int | float):
        yield value


def _types(kind: type) -> dict[str, Any]:
    """The core fills in `photos`."""
    names = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return {name: hint for name, hint in typing.get_type_hints(kind).items() if name in names and name != "photos"}


def _source(kind: type) -> str:
    try:
        return inspect.getsource(kind)
    except (OSError, TypeError):  # a plug-in may ship without it
        return ""
