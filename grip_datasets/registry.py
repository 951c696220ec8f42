"""Finds builders and readers by name, so that no list of domains exists."""

import difflib
import importlib
import pkgutil
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .domain import Domain


def domains() -> list[str]:
    """The names of all domains, in alphabetical order."""
    builders = importlib.import_module("grip_builders")
    return sorted(module.name for module in pkgutil.iter_modules(builders.__path__) if not module.ispkg)


def check_domain(name: str) -> str:
    if name not in domains():
        nearest = difflib.get_close_matches(str(name).lower(), domains(), n=1, cutoff=0)[0]
        raise InputError(f"unknown domain {name!r}; the nearest is {nearest!r} (`grip list` shows all)")
    return name


@cache
def builder(name: str) -> "Domain[Any, Any]":
    domain: Domain[Any, Any] = importlib.import_module(f"grip_builders.{check_domain(name)}").DOMAIN
    return domain


@cache
def reader(name: str) -> ModuleType:
    return importlib.import_module(f"grip_validation.{check_domain(name)}")
