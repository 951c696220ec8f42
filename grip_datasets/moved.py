"""Keeps every released module path importable."""

import importlib
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Each old module, and the modules that hold its names now.
MOVED = {
    "arguments": ("records.arguments", "records.rungs"),
    "canvas": ("drawing.canvas",),
    "cards": ("documents.cards", "documents.illustrations"),
    "commands": ("cli.commands",),
    "destination": ("storage.destination",),
    "domain": ("generation.domain",),
    "facts": ("records.facts",),
    "folder": ("storage.folder", "storage.transaction"),
    "gallery": ("exports.gallery",),
    "hub.fetching": ("storage.fetching",),
    "hub.requests": ("storage.requests",),
    "items": ("generation.items", "records.rows"),
    "layout": ("storage.layout", "records.rows"),
    "manifest": ("storage.manifest",),
    "palette": ("drawing.palette",),
    "photos": ("generation.photos",),
    "png": ("drawing.png",),
    "questions": ("records.questions",),
    "randomness": ("generation.randomness",),
    "registry": ("generation.registry",),
    "replies": ("records.replies",),
    "seeds": ("generation.seeds",),
    "shards": ("storage.shards",),
    "sheets": ("documents.sheets",),
    "solving": ("generation.solving",),
    "sources": ("storage.sources",),
    "stored": ("storage.stored",),
    "tables": ("documents.tables",),
    "typeface": ("drawing.typeface",),
    "web_pages": ("documents.web_pages",),
    "wording": ("generation.wording",),
}
_HOMES = {f"{__package__}.{old}": [f"{__package__}.{new}" for new in homes] for old, homes in MOVED.items()}


class _SplitModule(ModuleType):
    """Stands for a module whose names went to several. Patching one of them patches it where it lives."""

    def __init__(self, name: str, homes: list[ModuleType]) -> None:
        super().__init__(name)
        self._homes: dict[str, ModuleType]
        owners = {key: home for home in reversed(homes) for key in vars(home) if not key.startswith("__")}
        vars(self).update({key: getattr(home, key) for key, home in owners.items()}, _homes=owners)

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in self._homes:
            setattr(self._homes[name], name, value)


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in _HOMES else None

    def exec_module(self, module: ModuleType) -> None:
        homes = [importlib.import_module(name) for name in _HOMES[module.__name__]]
        sys.modules[module.__name__] = homes[0] if len(homes) == 1 else _SplitModule(module.__name__, homes)
