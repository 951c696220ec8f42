"""The unit of work and of resuming: a run of one domain's images, made and read by one worker."""

import hashlib
import importlib
import io
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

import pydantic_core

from ..audit.readers import Inspection, inspect_items
from ..errors import GripError
from ..generation.items import Item, Recipe, make_items
from ..generation.photos import photos_digest
from ..generation.registry import plugin_of
from ..records.rows import to_json
from ..storage.manifest import library_versions

CHUNK_IMAGES = 50
_RECORDS = "records.json"  # beside the pictures, which are named by their ids


@dataclass(frozen=True)
class Chunk:
    recipe: Recipe
    start: int
    stop: int
    read: bool
    code: str

    @property
    def name(self) -> str:
        """Changes with anything that could change the content, so a resumed build never reuses stale work."""
        photos = photos_digest(self.recipe.photos) if self.recipe.photos else ""
        return f"{self.recipe.domain}-{hashlib.sha256((to_json(self) + photos).encode()).hexdigest()[:24]}.zip"

    def __call__(self) -> bytes:
        if self.code != code_digest(self.recipe.domain):
            raise GripError("a worker has other versions of grip-datasets or its libraries; install the same on all")
        items = make_items(self.recipe, range(self.start, self.stop))
        to_read = [(item.picture, item.rows, item.scene) for item in items if self.read]
        records = [
            [item.image_id, item.rows, item.scene, item.rejections, found]
            for item, found in zip_longest(items, inspect_items(to_read, self.recipe.photos))
        ]
        with ZipFile(content := io.BytesIO(), "w") as archive:
            archive.writestr(ZipInfo(_RECORDS), pydantic_core.to_json(records, fallback=float))
            for item in items:
                archive.writestr(ZipInfo(item.image_id), item.picture)
        return content.getvalue()


def split_into_chunks(recipe: Recipe, images: int, read: bool) -> list[Chunk]:
    starts = range(0, images, CHUNK_IMAGES)
    return [
        Chunk(recipe, start, min(start + CHUNK_IMAGES, images), read, code_digest(recipe.domain)) for start in starts
    ]


def is_whole(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.testzip() is None
    except (OSError, BadZipFile):
        return False


def unpack(content: bytes) -> Iterator[tuple[Item, Inspection | None]]:
    with ZipFile(io.BytesIO(content)) as archive:
        for image_id, rows, scene, rejections, found in pydantic_core.from_json(archive.read(_RECORDS)):
            item = Item(image_id, archive.read(image_id), rows, scene, Counter(rejections))
            yield item, found and Inspection(**found)


def code_digest(domain: str | None = None) -> str:
    plugin = plugin_of(domain) if domain else None
    return _digest_of("grip_datasets", "grip_builders", "grip_validation", *([plugin.package] if plugin else []))


@cache
def _digest_of(*packages: str) -> str:
    digest = hashlib.sha256(json.dumps(library_versions()).encode())
    for package in packages:
        for path in sorted(Path(importlib.import_module(package).__path__[0]).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
