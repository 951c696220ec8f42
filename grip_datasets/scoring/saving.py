"""Saves a harness's replies for `grip score`. Only the holder of the keys can score those to held-out rows."""

import json
import re
import sys
import tempfile
from pathlib import Path

from ..storage.transaction import writing_to


class ReplySaver:
    """One new file for each model, so that no run adds to or replaces another's."""

    def __init__(self, folder: Path, run: str, held_out: bool = True) -> None:
        self._folder, self._run, self._held_out = folder, run, held_out
        self._files: dict[str, Path] = {}

    def save(self, model: str, question_id: str, reply: str, stop_reason: str | None = None) -> Path:
        with writing_to(self._folder):
            if model not in self._files:
                self._folder.mkdir(parents=True, exist_ok=True)
                name = re.sub(r"[^\w.-]+", "-", f"grip-{self._run}-{model}-")
                with tempfile.NamedTemporaryFile(prefix=name, suffix=".jsonl", dir=self._folder, delete=False) as file:
                    self._files[model] = Path(file.name)
                notice = (
                    "These rows' answers are private, so nothing is scored here: send that file to the maintainers."
                )
                print(
                    f"The replies are saved in {file.name}.", notice * self._held_out, file=sys.stderr
                )  # harnesses hide other packages' logs
            with self._files[model].open("a", encoding="utf-8") as lines:
                ending = {"stop_reason": stop_reason} if stop_reason not in (None, "stop") else {}
                print(json.dumps({"question_id": question_id, "reply": reply} | ending), file=lines)
        return self._files[model]
