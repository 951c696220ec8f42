"""Every fault at every request of a push. Readers see a whole release throughout, and the release completes once."""

import copy
import json
import shutil
import subprocess
import sys

import pytest
from huggingface_hub.utils import httpx

from grip_datasets import GripError, build
from grip_datasets.hub import committing
from grip_datasets.hub.pushing import push
from grip_datasets.storage import requests
from stand_in import Refusal
from support import SECRET, rows_of


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    def make(domain, images):
        return build(tmp_path_factory.mktemp("build"), domain, images, SECRET, workers=1).out

    return {"first": make("depth_height", 2), "update": make("depth_height", 3), "other": make("clock_reading", 2)}


def manifest(repo, revision=None):
    blob = repo.files(revision).get("build_manifest.json")
    return blob and json.loads(blob.data)


def assert_every_commit_is_whole(hub):
    for repo in hub.repos.values():
        for commit, files in repo.commits.items():
            held = manifest(repo, commit) or {"domains": {}, "subsets": {}}
            listed = {
                path: digest
                for entry in (held["domains"] | held["subsets"]).values()
                for path, digest in entry["files"].items()
            }
            assert {path: blob.sha256 for path, blob in files.items() if path.endswith(".parquet")} == listed


def assert_released(hub, tags):
    assert_every_commit_is_whole(hub)
    public, keys = hub.repos["org/grip"], hub.repos["org/grip-keys"]
    assert keys.private and list(public.tags) == list(keys.tags) == tags
    for tag in tags:
        halves = [manifest(repo, tag) for repo in (public, keys)]
        assert [half["release"] for half in halves] == [tag, tag]
        a, b = ({n: (e["public_digest"], e["dataset_version"]) for n, e in h["domains"].items()} for h in halves)
        assert a == b


def at_each_step(hub, out, only=lambda request: True, **options):
    """Yields each request number of a clean push, with the Hub as it was before that push."""
    before = copy.deepcopy((hub.repos, hub.lfs))
    hub.requests.clear()
    push(out, "org/grip", bump="minor", **options)
    steps = [step for step, request in enumerate(hub.requests, 1) if only(request)]
    assert len(steps) >= 4
    for step in steps:
        hub.reset()
        hub.repos, hub.lfs = copy.deepcopy(before)
        yield step


def is_decisive(request):
    return any(word in request.path for word in ("/commit/", "/tag/"))


@pytest.fixture(params=["first", "update"])
def release(request, hub, builds):
    """A build to push, and the tags that there should be afterwards."""
    if request.param == "first":
        return builds["first"], ["v1.0.0"]
    push(builds["first"], "org/grip")
    return builds["update"], ["v1.0.0", "v1.1.0"]


@pytest.mark.parametrize(("status", "lands"), [(429, False), (503, False), (500, True)])
def test_one_failed_request(hub, release, status, lands):
    out, tags = release
    for step in at_each_step(hub, out):

        def fail(request, answer, step=step):
            if len(hub.requests) != step:
                return answer()
            if lands:
                answer()
            raise Refusal(status, headers={"Retry-After": "1"})

        hub.intercept = fail
        result = push(out, "org/grip", bump="minor")
        assert (result.release, result.changed) == (tags[-1], True)
        assert_released(hub, tags)
        assert all(len(repo.commits) == 1 + len(tags) for repo in hub.repos.values())


def test_an_outage_from_any_step_then_a_second_run(hub, release, monkeypatch):
    out, tags = release
    monkeypatch.setattr(requests, "WAITS", (0,))
    for step in at_each_step(hub, out):
        hub.intercept = lambda request, answer, step=step: answer() if len(hub.requests) < step else (502, {}, {})
        with pytest.raises(GripError, match="answered 502; run the same command again"):
            push(out, "org/grip", bump="minor")
        assert_every_commit_is_whole(hub)
        hub.intercept = lambda request, answer: answer()
        assert push(out, "org/grip", bump="minor").release == tags[-1]
        assert_released(hub, tags)


class Killed(BaseException):
    pass


@pytest.mark.parametrize("kind", ["withdrawing", "retiring", "in several commits"])
def test_a_kill_after_each_request_is_recovered_by_running_it_again(hub, builds, tmp_path, monkeypatch, kind):
    out, options = shutil.copytree(builds["first"], tmp_path / "out"), {}
    build(out, "clock_reading", 1, workers=1)
    push(out, "org/grip")
    image_id = rows_of(out)[-1]["image_id"]
    if kind == "retiring":
        options = {"retire": "clock_reading"}
    else:
        build(out, withdraw=image_id, workers=1)
    if kind == "in several commits":
        monkeypatch.setattr(committing, "MOST_FILES_A_COMMIT", 4)
    send, limit = httpx.Client.send, None

    def mortal(*arguments, **more):
        response = send(*arguments, **more)
        if limit and len(hub.requests) >= limit:
            raise Killed
        return response

    monkeypatch.setattr(httpx.Client, "send", mortal)
    for step in at_each_step(
        hub, out, lambda request: request.method != "HEAD" and "/resolve/" not in request.path, **options
    ):
        limit, hub.most_files = step, committing.MOST_FILES_A_COMMIT
        with pytest.raises(Killed):
            push(out, "org/grip", bump="minor", **options)
        assert_every_commit_is_whole(hub)
        limit = None
        push(out, "org/grip", bump="minor", **options)
        assert_released(hub, ["v1.0.0", "v1.1.0"])
        released = manifest(hub.repos["org/grip"])
        assert (
            released["retired"] == ["clock_reading"]
            if options
            else image_id in released["domains"]["depth_height"]["withdrawn"]
        )
        assert not any(pull["status"] == "open" for repo in hub.repos.values() for pull in repo.pulls)


def test_a_real_kill_after_each_commit_and_tag(hub, builds):
    push(builds["first"], "org/grip")
    for step in at_each_step(hub, builds["update"], is_decisive):
        command = [
            sys.executable,
            "-m",
            "grip_datasets",
            "push",
            builds["update"],
            "--repo",
            "org/grip",
            "--bump",
            "minor",
        ]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL)

        def kill(request, answer, step=step, process=process):
            reply = answer()
            if len(hub.requests) == step:
                process.kill()
            return reply

        hub.intercept = kill
        assert process.wait(120) == -9
        push(builds["update"], "org/grip", bump="minor")
        assert_released(hub, ["v1.0.0", "v1.1.0"])


def test_someone_commits_a_file_at_any_step(hub, builds):
    push(builds["first"], "org/grip")
    for step in at_each_step(hub, builds["update"]):

        def meddle(request, answer, step=step):
            for repo in hub.repos.values() if len(hub.requests) == step else ():
                repo.add_file("NOTES.md", b"theirs")
            return answer()

        hub.intercept = meddle
        push(builds["update"], "org/grip", bump="minor")
        assert_released(hub, ["v1.0.0", "v1.1.0"])
        assert all("NOTES.md" in repo.files() for repo in hub.repos.values())


def test_someone_releases_another_domain_before_our_first_commit(hub, builds):
    push(builds["first"], "org/grip")
    before = copy.deepcopy(hub.repos)
    push(builds["other"], "org/grip", bump="minor")
    theirs, hub.repos = hub.repos, before

    def overtake(request, answer):
        if is_decisive(request):
            hub.repos = theirs
        return answer()

    hub.intercept = overtake
    assert push(builds["update"], "org/grip", bump="minor").release == "v1.2.0"
    assert_released(hub, ["v1.0.0", "v1.1.0", "v1.2.0"])
    assert {name: entry["images"] for name, entry in manifest(hub.repos["org/grip"])["domains"].items()} == {
        "clock_reading": 2,
        "depth_height": 3,
    }


def test_a_half_done_release_blocks_a_push_that_cannot_finish_it(hub, builds, monkeypatch):
    push(builds["first"], "org/grip")
    monkeypatch.setattr(requests, "WAITS", ())
    hub.intercept = lambda request, answer: (500, {}, {}) if "/grip/commit" in request.path else answer()
    with pytest.raises(GripError):
        push(builds["update"], "org/grip", bump="minor")
    hub.intercept = lambda request, answer: answer()
    with pytest.raises(GripError, match="disagree about depth_height"):
        push(builds["other"], "org/grip")
    # A build of the same domain supersedes it, under a version number that was never used.
    assert push(builds["first"], "org/grip", bump="minor").release == "v1.2.0"
    assert_released(hub, ["v1.0.0", "v1.2.0"])
