"""Finds builders, readers and card texts by name, so that no list of domains exists."""

import importlib
import logging
import pkgutil
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..records.arguments import listed_names, nearest

if TYPE_CHECKING:
    from .domain import Domain
    from .plugins import Plugin
    from .reader import Annotations, Reader

log = logging.getLogger(__name__)


def domains() -> list[str]:
    """The names of all domains that can be used, in alphabetical order. A plug-in that cannot gets a warning."""
    return sorted((*_built_in(), *_working_plugins()))


@cache
def _built_in() -> frozenset[str]:
    builders = importlib.import_module("grip_builders")
    return frozenset(module.name for module in pkgutil.iter_modules(builders.__path__) if module.name != "shared")


@cache
def _working_plugins() -> list[str]:
    from .plugins import load_plugin, owners, registered  # slow to import, like every builder

    working = []
    for name in registered():
        try:
            if name in _built_in():
                raise InputError(f"the package {owners(name)} adds {name!r}, which is the name of a built-in domain")
            load_plugin(name)
            working.append(name)
        except InputError as error:
            log.warning("Leaving out a plug-in: %s.", error)
    return working


def plugin_of(name: str) -> "Plugin | None":
    """None for a built-in domain. An unknown name or a broken plug-in raises InputError."""
    if name in _built_in():
        return None
    from .plugins import load_plugin, registered

    if name not in registered():
        raise InputError(f"unknown domain {name!r}; the nearest is {nearest(name, domains())!r} (see `grip list`)")
    return load_plugin(name)


def check_domain(name: str) -> str:
    plugin_of(name)
    return name


def select_domains(names: Iterable[str] | str | None) -> list[str]:
    """All domains for None, or else those named, once each. One string may list several with commas."""
    known = domains()  # also warns of a plug-in whose name is taken
    return known if names is None else [check_domain(name) for name in listed_names(names)]


@cache
def builder(name: str) -> "Domain":
    plugin = plugin_of(name)
    return plugin.builder if plugin else importlib.import_module(f"grip_builders.{name}").DOMAIN


@cache
def reader(name: str) -> "Reader[Any] | Annotations":
    plugin = plugin_of(name)
    return plugin.reader if plugin else importlib.import_module(f"grip_validation.{name}")


@cache
def card_text(domain: str) -> dict[str, Any]:
    if domain not in domains():  # a release may hold a domain that is not installed here
        return {"title": domain, "summary": ""}
    if plugin := plugin_of(domain):
        return plugin.card
    return tomllib.loads((files("grip_dataset_cards") / "domains" / f"{domain}.toml").read_text("utf-8"))
