"""Each import contract fails on the import that it exists to stop."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT

FAULTS = [
    ("readers", "validation/gauge_reading.py", "import grip_builders.gauge_reading"),
    ("readers", "validation/gauge_reading.py", "import builders.gauge_reading"),
    ("readers", "validation/shared/vision.py", "from grip_datasets.drawing.canvas import Canvas"),
    ("readers", "validation/gauge_reading.py", "from grip_datasets.generation import Canvas"),
    ("readers", "validation/gauge_reading.py", "from grip_datasets import stream"),
    ("shared", "grip_datasets/generation/photos.py", "from .randomness import Stream"),
    ("builders", "builders/gauge_reading/scenes.py", "import grip_validation.gauge_reading"),
    ("builders", "builders/gauge_reading/scenes.py", "import validation.gauge_reading"),
    ("core", "grip_datasets/audit/readers.py", "import grip_builders.gauge_reading"),
    ("layers", "grip_datasets/storage/shards.py", "from ..generation.items import Item"),
    ("layers", "grip_datasets/records/facts.py", "from ..grading import grade"),
    ("layers", "grip_datasets/loose.py", "import json"),
]


@pytest.fixture(scope="module")
def lint(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for folder in ("grip_datasets", "builders", "validation"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)

    def run(contract, path, line):
        file = copy / path
        before = file.read_text() if file.exists() else None
        file.write_text(f"{before or ''}{line}\n")
        command = [Path(sys.executable).parent / "lint-imports", "--no-cache", *(["--contract", contract] * bool(line))]
        done = subprocess.run(command, cwd=copy, capture_output=True, text=True)
        file.unlink() if before is None else file.write_text(before)
        return done

    return run


def test_the_source_keeps_every_contract(lint):
    assert "5 kept, 0 broken" in lint("", "validation/gauge_reading.py", "").stdout
    assert len(list((ROOT / "grip_datasets").glob("*.py"))) <= 10


@pytest.mark.parametrize(("contract", "path", "line"), FAULTS)
def test_a_forbidden_import_breaks_its_contract(lint, contract, path, line):
    done = lint(contract, path, line)
    assert done.returncode == 1 and "0 kept, 1 broken" in done.stdout
