"""Where a curriculum posts each domain's rung for one stream. It is a file, so DataLoader workers see it too."""

import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from filelock import FileLock

from ..storage.transaction import write_whole


class Board:
    """Each post holds from a round of the stream on, so processes that read ahead by different amounts still agree."""

    def __init__(self, rungs: Mapping[str, float]) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="grip-curriculum-"))
        weakref.finalize(self, _remove, self._folder, os.getpid())
        self._write({"drawn": 0, "posts": [[0, dict(rungs)]]})

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self  # `datasets` copies a stream whenever it is transformed

    def locked(self) -> FileLock:
        """While this is held, the stream starts no round."""
        return FileLock(self._folder / "lock")

    def drawn(self) -> int:
        """The first round that has not been started."""
        return int(self._read()["drawn"])

    def post(self, rungs: Mapping[str, float], first_round: int) -> None:
        """The caller holds the lock."""
        state = self._read()
        earlier = [post for post in state["posts"] if post[0] < first_round]
        self._write(state | {"posts": [*earlier, [first_round, dict(rungs)]]})

    def restart(self) -> None:
        """A new pass over the stream counts its rounds afresh."""
        with self.locked():
            self._write({"drawn": 0, "posts": [[0, self._read()["posts"][-1][1]]]})

    def rungs_for(self, index: int) -> dict[str, float]:
        with self.locked():
            state = self._read()
            # Posts that hold for no round to come are dropped, which keeps the file small.
            state["posts"] = state["posts"][max(0, sum(first <= index for first, _ in state["posts"]) - 1) :]
            self._write(state | {"drawn": max(state["drawn"], index + 1)})
        return dict(state["posts"][0][1])

    def _read(self) -> dict[str, Any]:
        return dict(json.loads((self._folder / "board.json").read_bytes()))

    def _write(self, state: dict[str, Any]) -> None:
        write_whole(self._folder / "board.json", json.dumps(state).encode())


def _remove(folder: Path, owner: int) -> None:
    if os.getpid() == owner:  # and not a forked worker
        shutil.rmtree(folder, ignore_errors=True)
