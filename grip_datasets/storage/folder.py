"""Changes a build folder all at once or not at all.

New files gather in a staging folder. A marker then commits to them, and only renames remain, which need no disk
space. Whoever opens the folder next finishes renames that a kill cut short.
"""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import GripError, InputError
from .layout import KEYS, MANIFEST, PUBLIC
from .manifest import Manifests, read_manifests, unlisted_shards


class Folder:
    def __init__(self, out: Path) -> None:
        self.out = out
        # Unfinished work holds answers, so it lives in the private half.
        self.work = out / KEYS / ".work"
        self.staged = self.work / "staged"
        self.chunks = self.work / "chunks"
        self._marker = self.work / "committed"

    def stage(self, half: str, path: str, content: bytes) -> None:
        """Stage a file, unless the folder has it already."""
        current = self.out / half / path
        if not current.is_file() or current.read_bytes() != content:
            write_whole(self.staged / half / path, content)

    def commit(self) -> None:
        for path in self._staged_files():
            (self.out / path.relative_to(self.staged)).parent.mkdir(parents=True, exist_ok=True)
            with path.open("r+b") as file:
                os.fsync(file.fileno())
        write_whole(self._marker, b"")
        self.finish_commit()

    def finish_commit(self) -> None:
        if not self._marker.exists():
            return
        for path in self._staged_files():
            path.replace(self.out / path.relative_to(self.staged))
        rebuilt = [path.name for path in self.staged.glob(f"{PUBLIC}/data/*")]
        for half, manifest in read_manifests(self.out).by_half().items():
            for domain in rebuilt:
                for stale in unlisted_shards(self.out / half, domain, manifest.domains[domain]):
                    stale.unlink()
        self._marker.unlink()

    def is_committing(self) -> bool:
        return self._marker.exists()

    def _staged_files(self) -> list[Path]:
        return sorted((path for path in self.staged.rglob("*") if path.is_file()), key=lambda p: p.name == MANIFEST)


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


@contextmanager
def writing_to(place: object) -> Iterator[None]:
    """Turn a failure of the file system into a one-line error."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise GripError(f"no space left to write {place}; free some and run the command again") from None
        raise InputError(f"cannot write to {place}: {os.strerror(error.errno) if error.errno else error}") from None


@contextmanager
def changing(out: Path) -> Iterator[Folder]:
    """The sole right to change a folder, which must be empty or a build."""
    folder = Folder(out)
    with writing_to(out):
        _refuse_foreign(out)
        (out / KEYS).mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(out / KEYS / ".lock", timeout=0):
                folder.finish_commit()
                shutil.rmtree(folder.staged, ignore_errors=True)
                try:
                    yield folder
                finally:
                    if not folder.is_committing():
                        shutil.rmtree(folder.staged if folder.chunks.exists() else folder.work, ignore_errors=True)
        except Timeout:
            raise InputError(f"another grip command is changing {out}; wait for it to end") from None


def open_build(out: Path) -> Manifests:
    """The manifests of a finished build."""
    if not out.is_dir():
        raise InputError(f"{out} is not a folder; make one with `grip build {out}`")
    if Folder(out).is_committing():
        with changing(out):
            pass
    return read_manifests(out)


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
