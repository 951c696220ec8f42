"""The one way that a command changes a folder: all at once or not at all.

New files gather in a staging folder. A marker then commits to them, and only renames remain, which need no disk
space. Whoever opens the folder next finishes renames that a kill cut short.
"""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import GripError, InputError


class Transaction:
    index_name = ""  # of the files that list the others, and so are moved last

    def __init__(self, out: Path, work: Path) -> None:
        self.out, self.work = out, work
        self.staged = work / "staged"
        self._marker = work / "committed"

    def commit(self) -> None:
        for path in self._staged_files():
            (self.out / path.relative_to(self.staged)).parent.mkdir(parents=True, exist_ok=True)
        write_whole(self._marker, b"")
        self.finish_commit()

    def finish_commit(self) -> None:
        if not self._marker.exists():
            return
        for path in self._staged_files():
            path.replace(self.out / path.relative_to(self.staged))
        for stale in self._stale_files():
            stale.unlink(missing_ok=True)
        self._marker.unlink()

    def is_committing(self) -> bool:
        return self._marker.exists()

    @contextmanager
    def exclusive(self, lock: Path) -> Iterator[None]:
        lock.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(lock, timeout=0):
                yield
        except Timeout:
            raise InputError(f"another grip command is changing {self.out}; wait for it to end") from None

    @contextmanager
    def staging(self) -> Iterator[None]:
        """Start from a whole folder with nothing staged, and leave nothing behind unless it is committed."""
        self.finish_commit()
        shutil.rmtree(self.staged, ignore_errors=True)
        try:
            yield
        finally:
            if not self.is_committing():
                shutil.rmtree(self._leftovers(), ignore_errors=True)

    def _leftovers(self) -> Path:
        return self.work

    def _stale_files(self) -> Iterable[Path]:
        """What the new files make obsolete, once they are in place."""
        return ()

    def _staged_files(self) -> list[Path]:
        files = (path for path in self.staged.rglob("*") if path.is_file())
        return sorted(files, key=lambda path: path.name == self.index_name)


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
