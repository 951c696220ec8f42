"""A push never replaces a domain with a version older than the release's."""

import json
import shutil

import pytest

from grip_datasets import build
from grip_datasets.hub.pushing import push
from grip_datasets.storage.sources import open_source
from support import DOMAINS, SECRET, rows_of

PUSH = ("--repo", "org/grip")


def sizes(repo="org/grip"):
    return {name: entry.images for name, entry in open_source(repo).keys.manifest.domains.items()}


@pytest.fixture(params=["noted", "without a note"])
def first(request, hub, tmp_path):
    """A released folder. Since then, clock_reading has grown elsewhere."""
    out = build(tmp_path / "first", DOMAINS, 2, SECRET, workers=1).out
    push(out if request.param == "noted" else shutil.copytree(out, tmp_path / "copy"), "org/grip")
    push(build(tmp_path / "grown", "clock_reading", 4, from_repo="org/grip-keys", workers=1).out, "org/grip")
    return out


def test_an_unchanged_domain_keeps_its_newer_release(first, hub, grip, tmp_path):
    assert "Nothing changed since v1.0.1" in grip("push", first, *PUSH).out
    before = hub.repos["org/grip"].files()
    for images in (3, 1):
        build(first, "depth_height", images, workers=1)
        result = grip("push", first, *PUSH)
        assert result.status == 0 and "Keeping the release's clock_reading" in result.err
        assert sizes() == {"clock_reading": 4, "depth_height": images}
    assert all(hub.repos["org/grip"].files()[path] == before[path] for path in before if "clock_reading" in path)
    for name in ("mini", "dev"):
        ours, theirs = (
            {row["question_id"] for row in open_source(source).subset(name) if row["domain"] == "clock_reading"}
            for source in ("org/grip", tmp_path / "grown")
        )
        assert ours == theirs
    assert grip(*result.err.split("`")[1].split()[1:], "--workers", 1).status == 0
    assert rows_of(first) == rows_of("org/grip") and "Keeping" not in grip("push", first, *PUSH).err


def test_a_domain_that_changed_on_both_sides_is_refused_until_it_starts_from_the_release(first, grip, refused):
    build(first, "clock_reading", 3, workers=1)
    advice = refused("push", first, *PUSH).split("`")[1]
    assert advice.endswith("--from org/grip-keys --domain clock_reading") and sizes()["clock_reading"] == 4
    grip(*advice.split()[1:], "--images", 2, "--workers", 1)
    assert grip("push", first, *PUSH).status == 0 and sizes()["clock_reading"] == 2


def test_going_back_on_purpose_is_not_undone_either(first, tmp_path):
    push(build(tmp_path / "back", "clock_reading", 2, from_repo="org/grip-keys", workers=1).out, "org/grip")
    assert not push(tmp_path / "grown", "org/grip").changed and sizes()["clock_reading"] == 2


def test_an_older_folder_cannot_move_the_keys_or_bring_back_its_seed(first, refused, tmp_path):
    assert "--from org/grip-keys" in refused("push", first, *PUSH, "--keys-repo", "org/vault", "--move")
    push(build(tmp_path / "reseeded", DOMAINS, 1, workers=1).out, "org/grip", bump="major")
    assert "use a new folder" in refused("push", first, *PUSH, "--bump", "major")


def test_one_folder_can_go_back_and_forth(hub, tmp_path):
    for images in (1, 2, 1):
        push(build(tmp_path, "depth_height", images, workers=1).out, "org/grip")
        assert sizes() == {"depth_height": images}


def test_an_older_generator_is_refused(hub, out, refused):
    push(out, "org/grip")
    for repo in hub.repos.values():
        manifest = json.loads(repo.files()["build_manifest.json"].data)
        manifest["domains"]["depth_height"]["generator_version"] += 1
        repo.add_file("build_manifest.json", json.dumps(manifest).encode())
    build(out, "depth_height", 1, workers=1)
    assert "depth_height from a newer generator" in refused("push", out, *PUSH)
    (out / "keys/.origins").write_text("[")
    assert "is damaged; delete it" in refused("push", out, *PUSH)
