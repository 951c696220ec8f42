"""A build of every format and answers mode stays whole. Add folders for a new format, and never change an old one."""

import json
import shutil
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import pytest
from datasets import load_dataset

from grip_datasets import build
from grip_datasets.generation.registry import builder
from grip_datasets.scoring import score
from grip_datasets.storage.manifest import FORMAT_VERSION
from grip_datasets.storage.shards import EarlierDigests
from grip_datasets.storage.sources import open_source
from support import SECRET, manifest_of, rows_of, snapshot, write_replies

STORED = Path(__file__).parent
BUILDS = [f"format_{version}{mode}" for version in range(1, FORMAT_VERSION + 1) for mode in ("", "_public")]
# As 0.1.0 and 0.2.0 wrote them. format_1 and format_2 are from code shortly before each.
BUILDS += ["format_1_private", "format_2_private"]


def shards(out):
    return {name: content for name, content in snapshot(out).items() if "/data/" in name or "/scenes/" in name}


@pytest.fixture
def every_domain(tmp_path):
    return shutil.copytree(STORED / "format_1_every_domain", tmp_path / "out")


def test_a_sound_build_that_0_2_marked_as_failed_passes_again(hub, grip, tmp_path):
    out = shutil.copytree(STORED / "format_1_public_marked_failed", tmp_path / "out")
    assert manifest_of(out / "public")["domains"]["depth_height"]["validation"] == "failed"
    assert grip("validate", out, "--workers", 1).status == 0 and shards(out) == shards(STORED / "format_1_public")
    assert "failed" not in (out / "public/README.md").read_text() and grip("push", out, "--repo", "org/old").status == 0


@pytest.mark.parametrize("name", BUILDS)
def test_a_stored_build_exports_and_loses_a_withdrawn_picture(name, tmp_path, grip):
    out = shutil.copytree(STORED / name, tmp_path / "out")
    rows = rows_of(out)
    assert grip("export", out, tmp_path / "files", "--format", "csv").status == 0
    build(out, withdraw=rows[0]["image_id"], workers=1)
    assert rows_of(out) == rows[6:] and grip("validate", out, "--workers", 1).status == 0


@pytest.mark.parametrize("name", BUILDS)
def test_a_stored_build_validates_scores_and_grows(name, tmp_path, grip):
    out = shutil.copytree(STORED / name, tmp_path / "out")
    rows = rows_of(out)
    assert len(rows) == 12 and grip("validate", out, "--workers", 1).status == 0
    replies = write_replies(tmp_path / "replies.jsonl", {row["question_id"]: row["answer"] for row in rows})
    assert score(replies, out).summary["overall"]["accuracy"] == 1
    build(out, "clock_reading", 1, workers=1)
    assert rows_of(out)[6:] == rows and grip("validate", out, "--workers", 1).status == 0
    for streaming in (False, True):
        for half in ("public", "keys"):
            loaded = load_dataset(str(out / half), "all", split="closed", streaming=streaming, cache_dir=tmp_path)
            assert [row["question_id"] for row in loaded][5:] == [row["question_id"] for row in rows if row["level"]]
    assert next(iter(load_dataset(str(out / "public"), "all", split="open", streaming=True)))["image"].mode == "RGB"
    assert len(load_dataset(str(out / "keys"), "scenes", split="train", cache_dir=tmp_path)) == 3


def test_every_domain_of_format_1_validates_scores_exports_and_is_pushed(every_domain, photos, hub, grip, tmp_path):
    out, rows, before = every_domain, rows_of(every_domain), snapshot(every_domain)
    assert len({row["domain"] for row in rows}) == 41 and {row["rung"] for row in rows} == {3}
    assert grip("validate", out, "--workers", 1, "--photos", photos).status == 0
    replies = write_replies(tmp_path / "replies.jsonl", {row["question_id"]: row["answer"] for row in rows})
    for form in ("csv", "trl", "verl", "lmms-eval"):
        assert grip("export", out, tmp_path / form, "--format", form).status == 0
    assert grip("gallery", out, tmp_path / "site", "--images", 1).status == 0
    assert grip("push", out, "--repo", "org/old", "--private").status == 0
    assert score(replies, "org/old").summary["score"] == score(replies, out).summary["score"] == 1
    assert all(snapshot(out)[name] == before[name] for name in before if "/cards/" in name or name in shards(out))
    assert b'load_dataset("org/old", "route")' in hub.repos["org/old"].files()["cards/route.md"].data


def test_a_release_in_format_1_takes_a_new_domain(hub, grip, tmp_path):
    for half, name in (("public", "org/grip"), ("keys", "org/grip-keys")):
        repo, folder = hub.create(name, private=half == "keys"), STORED / "format_1" / half
        names = {"repo": name, "other_repo": "org/grip" if half == "keys" else "org/grip-keys", "release": "v1.0.0"}
        names |= {"seed": str(SECRET)} if half == "keys" else {}  # its own is too short to push
        files = snapshot(folder) | {"build_manifest.json": json.dumps(manifest_of(folder) | names).encode()}
        for path, content in files.items():
            repo.add_file(path, content)
        repo.tags["v1.0.0"] = repo.head
    build(tmp_path / "new", "gauge_reading", 2, from_repo="org/grip-keys", workers=1)
    assert grip("push", tmp_path / "new", "--repo", "org/grip", "--bump", "minor").status == 0
    old = [row["question_id"] for row in rows_of(STORED / "format_1") if row["level"]]
    assert list(load_dataset("org/grip", "all", split="closed", cache_dir=tmp_path)["question_id"])[:10] == old
    assert set(load_dataset("org/grip", split="closed", cache_dir=tmp_path)["domain"]) == {
        "depth_height",
        "gauge_reading",
    }


def test_a_build_from_a_release_says_what_it_reproduces(every_domain, hub, grip, tmp_path):
    grip("push", every_domain, "--repo", "org/old", "--private")
    same = next(name for name in manifest_of(every_domain / "keys")["domains"] if builder(name).version == 1)
    rebuild = ("build", tmp_path / "again", "--from", "org/old-keys", "--workers", 1)
    result = grip(*rebuild, "--domain", f"{same},route")
    assert "will differ from v1.0.0 (a newer generator): route" in result.err
    assert "Differ from v1.0.0 (a newer generator): route." in result.out
    ours, theirs = (
        {row["question_id"] for row in rows_of(out) if row["domain"] == same}
        for out in (tmp_path / "again", every_domain)
    )
    # Another version of zlib-ng or OpenCV can change a picture's bytes, and with them its id.
    assert (f"Reproduced v1.0.0 exactly: {same}." if ours == theirs else "(other libraries than") in result.out
    assert "Differ from v1.0.0 (other settings)" in grip(*rebuild, "--domain", same, "--images", 2).out


@pytest.mark.parametrize("version", [1, 2])
def test_the_digest_of_an_earlier_format_does_not_depend_on_how_answers_are_written_now(version):
    public = open_source(STORED / f"format_{version}_public").public()
    for name, entry in public.manifest.domains.items():
        digests = EarlierDigests(public.manifest.columns)
        for split in entry.rows:
            for _, rows in groupby(public.rows(name, split), itemgetter("image_id")):
                digests.add(split, [row | {"answer": "Answer: reworded"} for row in rows])
        assert digests.fields()[f"format_{version}_digest"] == entry.public_digest
