"""The wheel, and an install from a git URL, do the main job outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from support import ROOT

FOLDERS = {
    "grip_datasets": "grip_datasets",
    "builders": "grip_builders",
    "validation": "grip_validation",
    "dataset_cards": "grip_dataset_cards",
}
PIP = [sys.executable, "-m", "pip", "-q"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "test", cwd=copy)
    return copy


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_builds(checkout, tmp_path, way):
    target = f"git+{checkout.as_uri()}"
    if way == "wheel":
        run(*PIP, "wheel", *OFFLINE, "-w", tmp_path, checkout)
        (target,) = tmp_path.glob("*.whl")
        files = (path for name in FOLDERS for path in (checkout / name).rglob("*") if path.is_file())
        expected = {"/".join([FOLDERS[top], *rest]) for top, *rest in (p.relative_to(checkout).parts for p in files)}
        assert expected <= set(zipfile.ZipFile(target).namelist())
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", tmp_path / "site", target)
    # -S keeps an editable install out of reach, and the path gives the dependencies back.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    command = [sys.executable, "-S", tmp_path / "site/bin/grip", "build", "demo", "--images", "2", "--workers", "1"]
    said = run(*command, "--domain", "clock_reading,route", cwd=tmp_path, env=os.environ | {"PYTHONPATH": path})
    assert "Validation passed" in said and (tmp_path / "demo/public/cards/clock_reading.md").exists()
