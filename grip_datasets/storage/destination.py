"""Output folders of exports and galleries, which appear whole and never replace a user's own files."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from .folder import writing_to

_WRITTEN = ".grip-files"


@contextmanager
def replacing(dest: Path) -> Iterator[Path]:
    """An empty folder whose content takes the place of `dest`'s if the block ends well."""
    with writing_to(dest):
        if dest.exists() and not dest.is_dir():
            raise InputError(f"{dest} is a file, not a folder")
        ours = set((dest / _WRITTEN).read_text("utf-8").splitlines()) if (dest / _WRITTEN).is_file() else set()
        if foreign := next((name for name in _files(dest) if name not in ours), None):
            raise InputError(f"{dest} holds a file that grip did not write there ({foreign}); choose a new folder")
        dest.mkdir(parents=True, exist_ok=True)
        earlier = list(dest.iterdir())
        with tempfile.TemporaryDirectory(prefix=f"{_WRITTEN}-", dir=dest) as name:
            fresh = Path(name)
            yield fresh
            (fresh / _WRITTEN).write_text("\n".join(_files(fresh)), "utf-8")
            for path in earlier:
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
            for path in list(fresh.iterdir()):
                path.replace(dest / path.name)


def _files(folder: Path) -> list[str]:
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir())
    return [name for name in names if not name.startswith(_WRITTEN) and not name.endswith(".DS_Store")]
