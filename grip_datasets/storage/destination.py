"""Where exports, galleries and reports go. A command replaces only files that it wrote and that are unchanged."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError
from .layout import MANIFEST, PUBLIC
from .manifest import file_digest, read_manifest
from .transaction import Transaction, write_whole, writing_to

_WRITTEN = ".grip-files"  # the digest of each file that we wrote


class _Output(Transaction):
    index_name = _WRITTEN

    def __init__(self, dest: Path) -> None:
        super().__init__(dest, dest / f"{_WRITTEN}-work")
        self._earlier = self.work / "earlier"

    def refuse_to_lose_a_file(self) -> None:
        indexes = [self.out / _WRITTEN, *((self._earlier, self.staged / _WRITTEN) if self.is_committing() else ())]
        records = [_read_index(path) for path in indexes]
        for name in _files(self.out):
            _require_ours(self.out / name, [record[name] for record in records if name in record], "folder")

    def commit(self) -> None:
        self.refuse_to_lose_a_file()  # again, since a large export takes minutes
        written = {name: file_digest(self.staged / name) for name in _files(self.staged)}
        write_whole(self.staged / _WRITTEN, json.dumps(written, indent=0).encode())
        write_whole(self._earlier, json.dumps(_read_index(self.out / _WRITTEN)).encode())
        super().commit()

    def _stale_files(self) -> Iterator[Path]:
        stale = (_read_index(self._earlier).keys() - _read_index(self.out / _WRITTEN).keys()) & set(_files(self.out))
        yield from (self.out / name for name in stale)
        for folder in sorted(filter(Path.is_dir, self.out.rglob("*")), reverse=True):
            with suppress(OSError):  # only an empty one goes
                folder.rmdir()


@contextmanager
def replacing(dest: Path, *, answers: bool = False) -> Iterator[Path]:
    """An empty folder whose content takes the place of `dest`'s if the block ends well."""
    with writing_to(dest):
        output = _Output(resolve_destination(dest, answers=answers))
        if output.out.exists() and not output.out.is_dir():
            raise InputError(f"{dest} is a file, not a folder")
        output.refuse_to_lose_a_file()
        with output.exclusive(output.work / "lock"), output.staging():
            output.staged.mkdir(parents=True)
            yield output.staged
            output.commit()


def write_report(path: Path, content: bytes) -> None:
    """Write one file that holds answers. A hidden file beside it remembers that it is ours."""
    with writing_to(path):
        target = check_report(path)
        held = [file_digest(target)] if target.exists() else []
        # Both digests first, so that a kill leaves a file that we know either way.
        write_whole(_memo(target), " ".join([*held, hashlib.sha256(content).hexdigest()]).encode())
        write_whole(target, content)


def check_report(path: Path) -> Path:
    """The file that `write_report` would write, if it may."""
    target = resolve_destination(path, answers=True)
    if target.exists():
        _require_ours(target, _memo(target).read_text("ascii").split() if _memo(target).is_file() else [], "name")
    return target


def resolve_destination(dest: Path, *, answers: bool) -> Path:
    """Follow links to the real place, which must not be a shared one if answers are to go there."""
    real = Path(os.path.realpath(dest))
    if real.is_symlink():
        raise InputError(f"{dest} is a symbolic link that leads back to itself")
    for folder in (real, *real.parents) if answers else ():
        of_export = folder.name == PUBLIC and (folder.parent / _WRITTEN).is_file()
        if of_export or ((folder / MANIFEST).is_file() and read_manifest(folder).half == PUBLIC):
            raise InputError(f"{dest} would hold answers inside {folder}, which is for sharing; choose another place")
    return real


def _memo(report: Path) -> Path:
    return report.with_name(f".{report.name}.grip")


def _require_ours(path: Path, digests: list[str], choice: str) -> None:
    if not digests or path.is_symlink() or not path.is_file():
        problem = "was not written by this command"
    elif file_digest(path) not in digests:
        problem = "has changed since grip wrote it" if any(digests) else "is from an older grip and may hold your edits"
    else:
        return
    raise InputError(f"{path} {problem}, so nothing was replaced; move it away or choose a new {choice}")


def _read_index(path: Path) -> dict[str, str]:
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        return dict.fromkeys(text.splitlines(), "")  # the first release listed names alone


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    names = sorted(path.relative_to(folder).as_posix() for path in paths)
    return [name for name in names if not name.startswith(_WRITTEN) and not name.endswith(".DS_Store")]
