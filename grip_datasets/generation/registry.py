"""Finds builders and readers by name, so that no list of domains exists."""

import importlib
import pkgutil
from collections.abc import Iterable
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..records.arguments import listed_names, nearest

if TYPE_CHECKING:
    from .domain import Domain


def domains() -> list[str]:
    """The names of all domains, in alphabetical order."""
    builders = importlib.import_module("grip_builders")
    return sorted(module.name for module in pkgutil.iter_modules(builders.__path__) if not module.ispkg)


def check_domain(name: str) -> str:
    if name not in domains():
        raise InputError(f"unknown domain {name!r}; the nearest is {nearest(name, domains())!r} (see `grip list`)")
    return name


def select_domains(names: Iterable[str] | str | None) -> list[str]:
    """All domains for None, or else those named, once each. One string may list several with commas."""
    return domains() if names is None else [check_domain(name) for name in listed_names(names)]


@cache
def builder(name: str) -> "Domain[Any, Any]":
    domain: Domain[Any, Any] = importlib.import_module(f"grip_builders.{check_domain(name)}").DOMAIN
    return domain


@cache
def reader(name: str) -> ModuleType:
    return importlib.import_module(f"grip_validation.{check_domain(name)}")
