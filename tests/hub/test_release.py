"""Releases, through the real huggingface_hub and datasets clients."""

import json
import re
import subprocess
import sys

import pytest
from datasets import load_dataset

from grip_datasets import build
from grip_datasets.storage import shards
from stand_in import READER, WRITER
from support import DOMAINS, SECRET, code_blocks, manifest_of, rows_of, write_replies

PUSH = ("--repo", "org/grip")


def released(hub, repo="org/grip", revision=None):
    return json.loads(hub.repos[repo].files(revision)["build_manifest.json"].data)


def wrote(hub):
    return [request.path for request in hub.requests if request.method not in ("GET", "HEAD")]


def test_a_first_release_loads_streamed_or_not_and_by_tag(hub, demo, grip, tmp_path):
    result = grip("push", demo, *PUSH)
    assert result.status == 0 and result.out.endswith("Released v1.0.0.\n")
    assert (hub.repos["org/grip"].private, hub.repos["org/grip-keys"].private) == (False, True)
    assert all(repo.tags == {"v1.0.0": repo.head} and len(repo.commits) == 2 for repo in hub.repos.values())
    ids = [row["question_id"] for row in rows_of(demo) if row["domain"] == "depth_height" and row["level"]]
    for options in ({}, {"streaming": True}, {"revision": "v1.0.0"}):
        rows = list(load_dataset("org/grip", "depth_height", split="closed", cache_dir=tmp_path, **options))
        assert [row["question_id"] for row in rows] == ids
        assert rows[0]["image"].mode == "RGB" and "answer" not in rows[0]
    assert len(list(load_dataset("org/grip", "all", split="open", streaming=True))) == 24
    assert 'load_dataset("org/grip", "depth_height")' in hub.repos["org/grip"].files()["README.md"].data.decode()

    said = result.out + result.err + "".join(message for repo in hub.repos.values() for message in repo.messages)
    assert str(SECRET) not in said and WRITER not in said
    assert not any(str(SECRET).encode() in blob.data for blob in hub.repos["org/grip"].files().values())


def test_a_version_bump_from_a_fresh_machine(hub, grip, tmp_path, monkeypatch):
    with monkeypatch.context() as small:
        small.setattr(shards, "MOST_SHARD_BYTES", 100_000)
        build(tmp_path / "first", DOMAINS, 12, workers=1)
    grip("push", tmp_path / "first", *PUSH)
    public = hub.repos["org/grip"]
    public.add_file("NOTES.md", b"not ours")
    public.add_file("data/clock_reading/notes.txt", b"not ours either")
    before = public.files()
    assert "data/clock_reading/closed-00001.parquet" in before

    fresh = tmp_path / "fresh"
    assert (
        grip(
            "build", fresh, "--from", "org/grip-keys", "--domain", "clock_reading", "--images", 5, "--workers", 1
        ).status
        == 0
    )
    assert manifest_of(fresh / "keys")["seed"] == manifest_of(tmp_path / "first/keys")["seed"]
    assert grip("push", fresh, *PUSH, "--bump", "minor").out.endswith("Released v1.1.0.\n")

    after = public.files()
    changed = {path for path in before.keys() | after.keys() if before.get(path) != after.get(path)}
    assert {path for path in changed if not re.match(".*clock_reading|mini/|dev/", path)} == {
        "README.md",
        "build_manifest.json",
    }
    assert "data/clock_reading/closed-00001.parquet" not in after
    assert {"NOTES.md", "data/clock_reading/notes.txt"} <= after.keys()
    assert b"is version 2" in after["cards/clock_reading.md"].data
    for repo in hub.repos:
        assert {n: e["dataset_version"] for n, e in released(hub, repo)["domains"].items()} == {
            "clock_reading": 2,
            "depth_height": 1,
        }
        assert list(hub.repos[repo].tags) == ["v1.0.0", "v1.1.0"]
    for revision, rows in (("v1.0.0", 60), ("v1.1.0", 25), (None, 25)):
        assert len(load_dataset("org/grip", "clock_reading", revision=revision, cache_dir=tmp_path)["closed"]) == rows


def test_rebuilding_from_the_release_changes_nothing(hub, grip, tmp_path):
    (tmp_path / "own.toml").write_text('[clock_reading]\ntime = "Tell me the time."')
    build(tmp_path / "first", "clock_reading", 4, difficulty="hard", wording=tmp_path / "own.toml", workers=1)
    grip("push", tmp_path / "first", *PUSH)
    build(tmp_path / "again", from_repo="org/grip-keys", workers=1)
    hub.requests.clear()
    assert grip("push", tmp_path / "again", *PUSH, "--bump", "major").out.startswith("Nothing changed since v1.0.0")
    assert wrote(hub) == []


def test_a_dry_run_lists_the_changes_and_writes_nothing(hub, demo, grip):
    result = grip("push", demo, *PUSH, "--dry-run")
    assert "+ data/depth_height/closed-00000.parquet" in result.out and "Would release v1.0.0" in result.out
    assert hub.repos == {} and wrote(hub) == []


@pytest.mark.parametrize("exists", [False, True])
def test_private_makes_the_main_repo_private(hub, demo, grip, exists):
    if exists:
        hub.create("org/grip", private=False)
    assert grip("push", demo, *PUSH, "--private").status == 0
    assert hub.repos["org/grip"].private


def test_a_development_set_may_have_a_small_seed_but_not_a_held_out_repo(hub, demo, grip, refused, tmp_path):
    dev = build(tmp_path / "dev", "depth_height", 3, 1, answers="public", workers=1).out
    assert grip("push", dev, "--repo", "org/dev").status == 0
    assert "development set" in hub.repos["org/dev"].files()["README.md"].data.decode()
    assert next(iter(load_dataset("org/dev", "depth_height", split="closed", streaming=True)))["facts"]
    assert "repos of its own" in refused("push", demo, "--repo", "org/dev", "--bump", "major")


def test_refusals_come_before_any_byte_is_sent(hub, demo, out, refused, tmp_path):
    hub.create("org/open-keys", private=False)
    assert "org/open-keys is public" in refused("push", demo, *PUSH, "--keys-repo", "org/open-keys")
    assert "both repos" in refused("push", demo, *PUSH, "--keys-repo", "ORG/Grip")
    assert "not a Hub repo name" in refused("push", demo, "--repo", "grip")
    weak = build(tmp_path / "weak", "depth_height", 2, 2**100 - 1, workers=1).out
    assert "could be guessed" in refused("push", weak, *PUSH)
    unchecked = build(tmp_path / "unchecked", "depth_height", 2, validate=False, workers=1).out
    assert "grip validate" in refused("push", unchecked, *PUSH)
    shard = "data/depth_height/open-00000.parquet"
    (out / "public" / shard).write_bytes((out / "keys" / shard).read_bytes())
    assert "altered" in refused("push", out, *PUSH)
    assert wrote(hub) == []


def test_a_keys_repo_made_public_just_before_we_create_it(hub, demo, refused):
    def race(request, answer):
        if request.path == "/api/repos/create" and not hub.repos:
            hub.create("org/grip-keys", private=False)
        return answer()

    hub.intercept = race
    assert "is public" in refused("push", demo, *PUSH)
    assert hub.lfs == {} and len(hub.repos["org/grip-keys"].commits) == 1


def test_a_new_seed_needs_a_major_bump(hub, demo, grip, refused, tmp_path):
    grip("push", demo, *PUSH)
    other = build(tmp_path / "other", DOMAINS, 3, workers=1).out
    assert "--bump major" in refused("push", other, *PUSH, "--bump", "minor")
    assert grip("push", other, *PUSH, "--bump", "major").out.endswith("Released v2.0.0.\n")


def test_token_and_tag_problems_say_what_to_do(hub, demo, grip, refused, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    assert "hf auth login" in refused("push", demo, *PUSH)
    monkeypatch.setenv("HF_TOKEN", "hf_revoked")
    assert "refused your token" in refused("push", demo, *PUSH)
    monkeypatch.setenv("HF_TOKEN", READER)
    assert "write access" in refused("push", demo, *PUSH)
    public, keys = hub.create("org/grip", private=False), hub.create("org/grip-keys", private=True)
    assert "write access" in refused("push", demo, *PUSH)
    monkeypatch.setenv("HF_TOKEN", WRITER)
    public.tags["v1.0.0"] = public.head
    assert "tag v1.0.0 is taken in org/grip;" in refused("push", demo, *PUSH)
    assert len(keys.commits) == 1


def test_the_keys_repo_is_refused_as_the_main_one(hub, demo, grip, refused):
    grip("push", demo, *PUSH, "--private")
    assert "holds the keys half" in refused("push", demo, "--repo", "org/grip-keys")


def test_photo_cards_link_to_a_licence_file_that_comes_and_goes_with_the_photos(hub, out, photos, grip):
    build(out, "ans_photo_naming", 2, photos=photos, workers=1)
    hub.create("org/grip-keys", private=True).add_file("LICENSE.md", b"our own terms")
    assert grip("push", out, *PUSH, "--private").status == 0
    public, keys = hub.repos["org/grip"], hub.repos["org/grip-keys"]
    assert all(b"license_link: LICENSE.md" in repo.files()["README.md"].data for repo in (public, keys))
    assert b"FSC-147" in public.files()["LICENSE.md"].data == (out / "public/LICENSE.md").read_bytes()
    assert grip("push", out, *PUSH, "--retire", "ans_photo_naming").status == 0
    assert "LICENSE.md" not in public.files() and keys.files()["LICENSE.md"].data == b"our own terms"


def test_scoring_against_the_hub(hub, demo, grip, refused, tmp_path, monkeypatch):
    grip("push", demo, *PUSH)
    replies = write_replies(tmp_path / "replies.jsonl", {row["question_id"]: "" for row in rows_of(demo)})
    for repo in ("org/grip-keys", "org/grip"):
        result = grip("score", replies, "--keys", repo, "--revision", "v1.0.0", "--json", "--html", tmp_path / "r.html")
        assert json.loads(result.out)["answered"]["share"] == 1
        assert "data:image/png" in (tmp_path / "r.html").read_text()
    assert "no revision v9" in refused("score", replies, "--keys", "org/grip-keys", "--revision", "v9")
    monkeypatch.delenv("HF_TOKEN")
    assert "cannot access org/grip-keys" in refused("score", replies, "--keys", "org/grip-keys")


def test_a_consumer_who_stops_early_as_the_card_shows_exits_cleanly(hub, demo, grip, tmp_path):
    grip("push", demo, *PUSH)
    card = hub.repos["org/grip"].files()["README.md"].data.decode()
    (example,) = (code for _, code in code_blocks(card) if "streaming=True" in code)
    program = "import datasets; datasets.config.USE_PARQUET_EXPORT = False\n"
    program += example.replace('"dev"', '"all"').replace("take(100)", "take(3)")
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, len((tmp_path / "replies.jsonl").read_text().splitlines())) == (0, 3), done.stderr
