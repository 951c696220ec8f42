"""A build folder: opening it, and changing it in a transaction."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from .layout import KEYS, MANIFEST, PHOTO_FOLDER, PUBLIC
from .manifest import Manifests, read_manifests, unlisted_shards, unlisted_subset_files
from .transaction import Transaction, write_whole, writing_to


class Folder(Transaction):
    index_name = MANIFEST

    def __init__(self, out: Path) -> None:
        super().__init__(out, out / KEYS / ".work")  # unfinished work holds answers, so it lives in the private half
        self.chunks = self.work / "chunks"

    def stage(self, half: str, path: str, content: bytes) -> None:
        """Stage a file, unless the folder has it already."""
        current = self.out / half / path
        if not current.is_file() or current.read_bytes() != content:
            write_whole(self.staged / half / path, content)

    def commit(self) -> None:
        for path in self._staged_files():  # unlike an export, a build cannot simply be made again
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        super().commit()

    def _leftovers(self) -> Path:
        return self.staged if self.chunks.exists() else self.work

    def _stale_files(self) -> Iterator[Path]:
        rebuilt = [path.name for path in self.staged.glob(f"{PUBLIC}/data/*")]
        for half, manifest in read_manifests(self.out).by_half().items():
            yield from unlisted_subset_files(self.out / half, manifest) if rebuilt else ()
            for domain in rebuilt:
                yield from unlisted_shards(self.out / half, domain, manifest.domains[domain])


@contextmanager
def changing(out: Path) -> Iterator[Folder]:
    """The sole right to change a folder, which must be empty or a build."""
    folder = Folder(out)
    with writing_to(out):
        _refuse_foreign(out)
        with folder.exclusive(out / KEYS / ".lock"), folder.staging():
            yield folder


def open_build(out: Path) -> Manifests:
    """The manifests of a finished build."""
    if not out.is_dir():
        raise InputError(f"{out} is not a folder; make one with `grip build {out}`")
    if Folder(out).is_committing():
        with changing(out):
            pass
    return read_manifests(out)


def remembered_photos(out: Path) -> str | None:
    """Where the photos were when the folder was last built with them."""
    note = out / KEYS / PHOTO_FOLDER
    return note.read_text("utf-8") if note.is_file() else None


def _refuse_foreign(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file, not a folder")
    if (out / KEYS / MANIFEST).exists():
        return
    if (out / PUBLIC / MANIFEST).exists():
        raise InputError(f"{out} is damaged: {out / KEYS / MANIFEST}, which holds the seed, is missing")
    ours = {out / KEYS, out / KEYS / ".lock", out / KEYS / f".{MANIFEST}.partial", out / ".DS_Store"}
    if foreign := next((path for path in out.rglob("*") if path not in ours), None):
        raise InputError(f"{out} holds something that is not a GRIP build ({foreign.name}); choose an empty folder")
