"""No command loses a user's file, leaks an answer, or passes on a damaged shard."""

import itertools
import shutil
from pathlib import Path

import pytest

from support import SECRET, rows_of, snapshot, write_replies

CSV = ("--format", "csv", "--domain", "depth_height")


def everything(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def report(demo, tmp_path):
    """The command that writes a report, less the report's name."""
    row = rows_of(demo)[0]
    return "score", write_replies(tmp_path / "r.jsonl", {row["question_id"]: ""}), "--keys", demo, "--html"


def test_an_export_replaces_an_earlier_one_but_never_a_users_files(demo, tmp_path, grip, refused):
    grip("export", demo, tmp_path, *CSV)
    assert grip("export", demo, tmp_path, "--format", "trl").status == 0
    assert not (tmp_path / "private").exists()
    (tmp_path / "mine.txt").write_text("mine")
    before = everything(tmp_path)
    assert "mine.txt" in refused("export", demo, tmp_path, *CSV)
    assert everything(tmp_path) == before


@pytest.mark.parametrize(
    ("command", "edited"),
    [(("export", *CSV), "public/combined/closed_questions.csv"), (("gallery", "--images", 1), "index.html")],
)
def test_a_file_that_the_user_has_edited_is_kept(demo, tmp_path, grip, refused, command, edited):
    again = (command[0], demo, tmp_path, *command[1:])
    assert grip(*again).status == grip(*again).status == 0
    with (tmp_path / edited).open("a") as file:
        file.write("my reply")
    before = everything(tmp_path)
    assert f"{edited} has changed" in refused(*again)
    assert everything(tmp_path) == before


def test_an_export_of_the_first_release_may_hold_edits(demo, tmp_path, refused):
    (tmp_path / ".grip-files").write_text("a.csv")
    (tmp_path / "a.csv").write_text("perhaps mine")
    assert "a.csv is from an older grip" in refused("export", demo, tmp_path, *CSV)


def test_a_report_replaces_only_itself(report, tmp_path, grip, refused):
    page = tmp_path / "report.html"
    assert grip(*report, page).status == grip(*report, page).status == 0
    page.write_text(page.read_text() + "my notes")
    assert "report.html has changed" in refused(*report, page)
    (tmp_path / "mine.html").write_text("mine")
    assert "mine.html was not written" in refused(*report, tmp_path / "mine.html")
    assert page.read_text().endswith("my notes") and (tmp_path / "mine.html").read_text() == "mine"


class Killed(BaseException):
    pass


def test_an_export_killed_at_any_step_and_run_again_equals_an_undisturbed_one(demo, tmp_path, grip, monkeypatch):
    def export(name, form):
        return grip("export", demo, tmp_path / name, "--format", form, "--domain", "depth_height")

    export("whole", "lmms-eval")
    export("earlier", "trl")
    for lives in itertools.count():
        shutil.copytree(tmp_path / "earlier", tmp_path / str(lives))
        steps = itertools.count()

        def mortal(act, steps=steps, lives=lives):
            def attempt(*arguments, **options):
                if next(steps) >= lives:  # once dead, it cannot clean up either
                    raise Killed
                return act(*arguments, **options)

            return attempt

        with monkeypatch.context() as dying:
            for owner, name in ((Path, "replace"), (Path, "unlink"), (Path, "rmdir"), (shutil, "rmtree")):
                dying.setattr(owner, name, mortal(getattr(owner, name)))
            try:
                export(str(lives), "lmms-eval")
                break
            except Killed:
                pass
        assert export(str(lives), "trl").status == 0
        assert everything(tmp_path / str(lives)) == everything(tmp_path / "earlier")
    assert lives > 10 and everything(tmp_path / str(lives)).keys() == everything(tmp_path / "whole").keys()


@pytest.mark.parametrize("shard", ["public/data/depth_height/closed", "keys/data/depth_height/closed"])
def test_a_flipped_byte_stops_whatever_reads_the_shard(out, tmp_path, refused, shard):
    replies = write_replies(tmp_path / "r.jsonl", {row["question_id"]: "" for row in rows_of(out)})
    path = out / f"{shard}-00000.parquet"
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)
    commands = [("export", out, tmp_path / "a", *CSV), ("gallery", out, tmp_path / "b")]
    for command in commands + [("score", replies, "--keys", out)] * shard.startswith("keys"):
        assert f"{path} is damaged" in refused(*command)


def test_a_seed_left_in_the_environment_does_not_replace_a_folders(out, monkeypatch, refused, grip):
    before, rebuild = (
        snapshot(out),
        ("build", out, "--domain", "clock_reading,depth_height", "--images", 1, "--workers", 1),
    )
    monkeypatch.setenv("GRIP_SEED", "5")
    message = refused(*rebuild)
    assert "GRIP_SEED" in message and "keys/build_manifest.json" in message and str(SECRET) not in message
    assert snapshot(out) == before and grip(*rebuild, "--seed", 5).status == 0


@pytest.mark.parametrize("way", ["direct", "link"])
def test_answers_are_never_written_into_a_folder_that_is_for_sharing(out, report, tmp_path, grip, refused, way):
    grip("export", out, tmp_path / "files", *CSV)
    for number, shared in enumerate((out / "public", tmp_path / "files/public")):
        before, place = everything(shared), shared if way == "direct" else tmp_path / f"link{number}"
        if way == "link":
            place.symlink_to(shared)
        for command in (
            ("export", out, place / "deep/x", *CSV),
            ("gallery", out, place / "x", "--answers"),
            (*report, place / "x.html"),
            ("build", place / "x", "--images", 1),
        ):
            assert "which is for sharing" in refused(*command)
        assert everything(shared) == before


def test_a_destination_that_is_a_link_is_followed_or_refused(demo, report, tmp_path, grip, refused):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    (tmp_path / "link.html").symlink_to(tmp_path / "real.html")
    for _ in range(2):
        assert grip("export", demo, tmp_path / "link", *CSV).status == grip(*report, tmp_path / "link.html").status == 0
    assert (
        (tmp_path / "real/private").is_dir()
        and (tmp_path / "real.html").is_file()
        and (tmp_path / "link.html").is_symlink()
    )
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    assert "leads back to itself" in refused("export", demo, tmp_path / "loop", *CSV)
    shutil.move(tmp_path / "real/private", tmp_path / "moved")
    (tmp_path / "real/private").symlink_to(tmp_path / "moved")
    assert "private was not written" in refused("export", demo, tmp_path / "real", *CSV)
