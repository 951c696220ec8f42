"""A maintainer's slips, withdrawals and edits, and the ways of the real Hub that the stand-in copies."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from datasets import get_dataset_config_names, load_dataset

from grip_datasets import build
from grip_datasets.hub.notes import END, START
from grip_datasets.scoring import score
from grip_datasets.storage import requests
from grip_datasets.storage.sources import open_source
from stand_in import READER, rate_limited
from support import DOMAINS, rows_of, snapshot, write_replies

PUSH = ("--repo", "org/grip")


def refused_unsent(hub, refused, *arguments):
    hub.requests.clear()
    message = refused("push", *arguments)
    assert all(request.method in ("GET", "HEAD") for request in hub.requests)
    return message


def card(hub):
    return hub.repos["org/grip"].files()["README.md"].data.decode()


def ids(source, revision=None):
    opened = open_source(source, revision)
    rows = [row for name in opened.select(None) for row in opened.rows(name)]
    rows += [row for name in opened.keys.manifest.subsets for row in opened.subset(name)]
    return {row["question_id"]: row["image_id"] for row in rows}


def test_a_forgotten_keys_repo_and_a_move_on_purpose(hub, out, grip, refused):
    grip("push", out, *PUSH, "--keys-repo", "org/vault")
    assert "type --repo org/grip --keys-repo org/vault" in refused_unsent(hub, refused, out, *PUSH)
    assert "type --repo org/grip --keys-repo org/vault" in refused_unsent(
        hub, refused, out, "--repo", "org/gripp", "--keys-repo", "org/vault"
    )
    assert grip("push", out, *PUSH, "--move").out.endswith("Released v1.0.1.\n")
    assert (
        open_source("org/grip").keys.manifest.repo == "org/grip-keys"
        and "Nothing changed" in grip("push", out, *PUSH).out
    )


def test_a_typo_does_not_publish_a_private_release(hub, out, grip, refused, tmp_path):
    grip("push", out, *PUSH, "--private")
    build(tmp_path / "fresh", "depth_height", 1, from_repo="org/grip-keys", workers=1)
    for folder in (out, tmp_path / "fresh"):
        assert "belongs to org/grip, and org/grpi would be public; type --repo org/grip" in refused_unsent(
            hub, refused, folder, "--repo", "org/grpi"
        )
    assert grip("push", out, "--repo", "org/open", "--move").status == 0 and not hub.repos["org/open"].private


@pytest.mark.parametrize(("keys", "first"), [("org/grip-keys", True), ("org/vault", False)])
def test_swapped_names(hub, out, grip, refused, keys, first):
    if not first:
        grip("push", out, *PUSH, "--keys-repo", keys, "--private")
    assert f"type --repo org/grip --keys-repo {keys}" in refused_unsent(
        hub, refused, out, "--repo", keys, "--keys-repo", "org/grip"
    )


def test_the_plan_says_what_changes_for_users(hub, out, grip, tmp_path):
    assert "clock_reading: new, with 12 items" in grip("push", out, *PUSH).out
    (tmp_path / "w.toml").write_text('[clock_reading]\ntime = "Tell me the time."')
    build(out, "clock_reading", 14, wording=tmp_path / "w.toml", workers=1)
    plan = grip("push", out, *PUSH, "--dry-run").out
    assert (
        "clock_reading: 2 items added, 12 prompts changed\n" in plan
        and "calls for a minor bump, and --bump is patch" in plan
    )
    build(out, "depth_height", 9, difficulty="hard", workers=1)
    done = grip("push", out, *PUSH, "--bump", "major").out
    assert (
        "depth_height: 3 items removed, 9 items redrawn\n" in done
        and "calls for a major bump." in done
        and ".parquet" not in done
    )


def test_a_withdrawal_keeps_every_other_id_and_lasts(hub, out, demo, grip, refused, tmp_path):
    grip("push", out, *PUSH)
    before, fresh = ids("org/grip"), tmp_path / "fresh"
    gone = [rows_of(out)[6]["image_id"], next(open_source(out).subset("dev"))["image_id"]]
    replies = write_replies(tmp_path / "r.jsonl", {row["question_id"]: row["answer"] for row in rows_of(out)})
    assert grip("build", fresh, "--from", "org/grip-keys", "--withdraw", *gone, "--workers", 1).status == 0
    assert grip("validate", fresh, "--workers", 1).status == 0
    assert "clock_reading: 1 items removed" in grip("push", fresh, *PUSH).out
    kept = {question: image for question, image in before.items() if image not in gone}
    assert ids("org/grip") == kept and ids("org/grip", "v1.0.0") == before and all(name in card(hub) for name in gone)
    assert score(replies, "org/grip", revision="v1.0.0").summary["score"] == 1
    assert "see --revision" in refused("score", replies, "--keys", "org/grip")

    for folder, options in ((fresh, {}), (tmp_path / "later", {"from_repo": "org/grip-keys"})):
        build(folder, "clock_reading", 12, workers=1, **options)
        assert not set(gone) & set(ids(folder).values()) and "Nothing changed" in grip("push", folder, *PUSH).out
    advice = refused_unsent(hub, refused, out, *PUSH).split("`")[1]
    assert grip(*advice.split()[1:], "--workers", 1).status == 0 and "Nothing changed" in grip("push", out, *PUSH).out


def test_withdrawing_from_an_earlier_generators_rows(tmp_path, grip, refused):
    out = shutil.copytree(Path(__file__).parents[1] / "stored/format_1", tmp_path / "out")
    rows, before = rows_of(out), snapshot(out)
    assert "is not an image_id" in refused("build", out, "--withdraw", rows[0]["question_id"])
    assert "has no picture" in refused("build", out, "--withdraw", "depth_height-00000-0000000000")
    assert "--retire depth_height" in refused("build", out, "--withdraw", rows[0]["image_id"], rows[6]["image_id"])
    assert snapshot(out) == before
    build(out, withdraw=[rows[0]["image_id"]], workers=1)
    assert rows_of(out) == rows[6:] and grip("validate", out, "--workers", 1).status == 0


def test_a_retired_config_stays_out_and_old_tags_keep_it(hub, out, grip, refused, tmp_path):
    grip("push", out, *PUSH)
    assert "the nearest is 'clock_reading'" in refused_unsent(hub, refused, out, *PUSH, "--retire", "clock")
    assert "at least one config" in refused_unsent(hub, refused, out, *PUSH, "--retire", *DOMAINS)
    assert "clock_reading: retired" in grip("push", out, *PUSH, "--retire", "clock_reading", "--bump", "major").out
    assert not [path for repo in hub.repos.values() for path in repo.files() if "clock_reading" in path]
    assert "`clock_reading` is retired" in card(hub) and "clock_reading" not in get_dataset_config_names("org/grip")
    assert not any(name.startswith("clock") for name in ids("org/grip"))
    assert len(load_dataset("org/grip", "all", split="closed", revision="v1.0.0", cache_dir=tmp_path)) == 120
    again = grip("push", out, *PUSH)
    assert "Nothing changed" in again.out and "Leaving out clock_reading" in again.err
    assert list(build(tmp_path / "later", images=1, from_repo="org/grip-keys", workers=1).images) == ["depth_height"]


def test_a_maintainers_notes_are_kept_and_other_edits_reported(hub, out, grip):
    grip("push", out, *PUSH)
    note, public = f"{START}\n## Leaderboard\n\\1 {{{{ x }}}} é\n{END}", hub.repos["org/grip"]
    public.add_file("README.md", card(hub).replace(f"{START}\n{END}", note).encode())
    public.add_file("cards/depth_height.md", public.files()["cards/depth_height.md"].data + f"\n{note}\n".encode())
    assert "Nothing changed" in grip("push", out, *PUSH).out
    for images, stray in ((3, ""), (4, "My own remark.\n")):
        public.add_file("README.md", (card(hub) + stray).encode())
        build(out, "depth_height", images, workers=1)
        for flags in (["--dry-run"], []):
            assert ("+ My own remark." in grip("push", out, *PUSH, *flags).err) == bool(stray)
        assert card(hub).count(note) == 1 and note in public.files()["cards/depth_height.md"].data.decode()


def test_a_rate_limit_is_waited_out(hub, out, grip, monkeypatch):
    slept = []
    monkeypatch.setattr(time, "sleep", slept.append)

    def limit(request, answer):
        if "/commit/" in request.path and not slept:
            raise rate_limited(240)
        return answer()

    hub.intercept = limit
    assert grip("push", out, *PUSH).status == 0 and slept == [241]


def test_a_card_that_the_hub_refuses_stops_the_push_before_the_keys_land(hub, out, refused):
    hub.card_faults = lambda header: ["no such tag"] * (header.get("pretty_name") == "GRIP")
    assert "refuses the card of org/grip, so nothing was sent: no such tag" in refused("push", out, *PUSH)
    assert hub.repos == {}


def test_a_403_is_given_its_cause(hub, out, grip, refused, monkeypatch, tmp_path):
    hub.storage_left = 0
    assert "storage quota" in refused("push", out, *PUSH, status=1)
    hub.storage_left = float("inf")
    grip("push", out, *PUSH)
    hub.repos["org/grip"].gated = True
    monkeypatch.setenv("HF_TOKEN", READER)
    assert "is gated" in refused("gallery", "org/grip", tmp_path / "site") and "is gated" in refused("push", out, *PUSH)


@pytest.mark.parametrize(
    ("status", "cause", "retried"), [(503, "run the same command again", True), (403, "write access", False)]
)
def test_an_error_of_the_real_xet_client_is_retried_or_explained(hub, out, status, cause, retried):
    pytest.importorskip("hf_xet")
    hub.intercept = lambda request, answer: (status, {}, {}) if request.path.startswith("/cas/") else answer()
    program = f"import sys, {requests.__name__} as r, grip_datasets.cli as c; r.WAITS = (0,); sys.exit(c.main())"
    hurried = {
        "HF_HUB_DISABLE_XET": "0",
        "HF_XET_CLIENT_RETRY_MAX_ATTEMPTS": "1",
        "HF_XET_CLIENT_RETRY_BASE_DELAY": "1ms",
    }
    command = [sys.executable, "-c", program, "push", out, *PUSH]
    done = subprocess.run(command, env=os.environ | hurried, capture_output=True, text=True, timeout=120)
    assert any(request.path.startswith("/cas/") for request in hub.requests), done.stderr
    assert cause in done.stderr.splitlines()[-1] and "Traceback" not in done.stderr, done.stderr
    assert ("trying again" in done.stderr) == retried and not any(repo.tags for repo in hub.repos.values())
