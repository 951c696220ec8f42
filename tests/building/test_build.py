"""The build folder: what it holds, and what survives a rebuild, a kill or a full disk."""

import errno
import io
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml
from datasets import load_dataset
from filelock import FileLock
from PIL import Image

from grip_datasets import GripError, build, cli, solve
from grip_datasets.building import chunks
from grip_datasets.generation.registry import reader
from grip_datasets.storage import shards
from support import DOMAINS, SECRET, manifest_of, rows_of, snapshot

PUBLIC_COLUMNS = [
    "question_id",
    "image_id",
    "domain",
    "family",
    "question_type",
    "level",
    "image",
    "prompt",
    "parameters",
    "rung",
]


def test_both_halves_load_with_datasets(demo, tmp_path):
    public = load_dataset(str(demo / "public"), "depth_height", cache_dir=tmp_path)
    assert public.column_names == {"closed": PUBLIC_COLUMNS, "open": PUBLIC_COLUMNS}
    assert public.num_rows == {"closed": 60, "open": 12}
    assert public["closed"][0]["image"].mode == "RGB" and public["open"][0]["level"] is None
    keys = load_dataset(str(demo / "keys"), "depth_height", split="closed", cache_dir=tmp_path)
    assert [solve(row) for row in public["closed"]] == list(keys["answer"])
    assert len(list(load_dataset(str(demo / "public"), "all", split="closed", streaming=True))) == 120
    assert len(load_dataset(str(demo / "keys"), "scenes", split="train", cache_dir=tmp_path)) == 24


def test_a_rebuilt_folder_is_not_served_stale(out, tmp_path):
    def first_id():
        return load_dataset(str(out / "public"), "depth_height", split="closed", cache_dir=tmp_path / "cache")[0][
            "image_id"
        ]

    before = first_id()
    build(out, DOMAINS, 12, SECRET + 1, workers=1)
    assert first_id() != before


def test_rows_are_the_same_at_any_worker_count_and_in_a_build_of_any_size(demo, tmp_path):
    one = build(tmp_path / "one", DOMAINS, 60, SECRET, workers=1).out
    assert snapshot(build(tmp_path / "three", DOMAINS, 60, SECRET, workers=3).out) == snapshot(one)
    larger = {row["question_id"]: row for row in rows_of(one)}
    assert all(larger[row["question_id"]] == row for row in rows_of(demo))


def test_five_rows_cost_one_picture_and_shards_stay_under_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "MOST_SHARD_BYTES", 400_000)
    out = build(tmp_path, "clock_reading", 70, 1, workers=1).out
    files = sorted(out.glob("public/data/clock_reading/closed-*"))
    pictures = sum(map(len, {row["image"]["bytes"] for row in rows_of(out)}))
    assert len(files) > 1 and all(file.stat().st_size <= 400_000 for file in files)
    assert sum(file.stat().st_size for file in files) < 1.1 * pictures
    assert all(pq.read_metadata(file).num_rows % 5 == 0 for file in files)


def test_a_drawn_seed_is_private_and_reused(tmp_path, monkeypatch):
    first = snapshot(build(tmp_path / "a", "depth_height", 3, workers=1).out)
    seed = manifest_of(tmp_path / "a/keys")["seed"]
    assert int(seed) >= 2**100
    assert [name for name, content in first.items() if seed.encode() in content] == ["keys/build_manifest.json"]
    assert snapshot(build(tmp_path / "a", "depth_height", 3, workers=1).out) == first
    assert snapshot(build(tmp_path / "b", "depth_height", 3, workers=1).out) != first
    monkeypatch.setenv("GRIP_SEED", seed)
    assert snapshot(build(tmp_path / "c", "depth_height", 3, workers=1).out) == first


def test_public_answers_come_from_other_streams(demo, tmp_path):
    dev = build(tmp_path, DOMAINS, 12, SECRET, answers="public", workers=1).out
    assert pq.read_schema(dev / "public/data/depth_height/closed-00000.parquet").names[-7:] == [
        "answer",
        "facts",
        "rung",
        "load",
        "conditions",
        "solution",
        "steps",
    ]
    assert not {row["image"]["bytes"] for row in rows_of(dev)} & {row["image"]["bytes"] for row in rows_of(demo)}


def test_building_one_domain_keeps_the_others_and_the_users_files(out, grip):
    (out / "replies.jsonl").write_text("mine")
    before = snapshot(out)
    build(out, "clock_reading", 3, workers=1)
    after = snapshot(out)
    assert all(after[name] == before[name] for name in before if "depth_height" in name or name == "replies.jsonl")
    assert {name: e["images"] for name, e in manifest_of(out / "public")["domains"].items()} == {
        "clock_reading": 3,
        "depth_height": 12,
    }
    assert grip("validate", out, "--workers", 1).status == 0


def test_a_killed_build_resumes_with_its_seed_and_its_finished_work(tmp_path, monkeypatch):
    out = tmp_path / "out"
    command = [
        sys.executable,
        "-m",
        "grip_datasets",
        "build",
        out,
        "--domain",
        "depth_height",
        "--images",
        "400",
        "--workers",
        "1",
    ]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    while process.poll() is None and len(list(out.glob("keys/.work/chunks/*.zip"))) < 3:
        time.sleep(0.01)
    process.kill()
    assert process.wait() == -9 and not (out / "public").exists()
    saved = sorted(out.glob("keys/.work/chunks/*.zip"))
    saved[0].write_bytes(saved[0].read_bytes()[:100])
    saved[1].write_bytes(saved[1].read_bytes().replace(b"IDAT", b"idat", 1))
    seed, made = manifest_of(out / "keys")["seed"], []
    monkeypatch.setattr(
        chunks, "make_items", lambda recipe, some, make=chunks.make_items: made.extend(some) or make(recipe, some)
    )
    build(out, "depth_height", 400, workers=1)
    assert len(made) == 400 - chunks.CHUNK_IMAGES * (len(saved) - 2) + 36  # and those of dev
    assert snapshot(out) == snapshot(build(tmp_path / "whole", "depth_height", 400, seed, workers=1).out)
    assert not (out / "keys/.work").exists()


def test_a_kill_among_the_final_renames_is_finished_by_the_next_command(out, grip, monkeypatch):
    def die_on_the_public_shard(path, target, replace=Path.replace):
        if Path(target) == out / "public/data/clock_reading/open-00000.parquet":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as dying:
        dying.setattr(Path, "replace", die_on_the_public_shard)
        assert grip("build", out, "--domain", "clock_reading", "--images", 3, "--workers", 1).status == 130
    assert grip("validate", out, "--workers", 1).status == 0
    assert manifest_of(out / "public")["domains"]["clock_reading"]["images"] == 3


def test_a_full_disk_at_any_write_leaves_the_last_good_build_whole(out, grip, monkeypatch):
    before, writes = snapshot(out), []

    def limited(write):
        def attempt(*arguments):
            writes.append(1)
            if len(writes) > room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return write(*arguments)

        return attempt

    monkeypatch.setattr(Path, "write_bytes", limited(Path.write_bytes))
    monkeypatch.setattr(pq.ParquetWriter, "write_table", limited(pq.ParquetWriter.write_table))
    for room in range(100):  # noqa: B007
        writes.clear()
        result = grip("build", out, "--domain", "depth_height", "--images", 2, "--workers", 1)
        if result.status == 0:
            break
        assert result.status == 1 and "no space left" in result.err
        assert snapshot(out) == before
    assert 8 < room < 99


def misread_first(monkeypatch, count):
    module, calls = reader("depth_height"), iter(range(10**6))
    monkeypatch.setattr(
        module, "read", lambda pixels, read=module.read: read(pixels if next(calls) >= count else pixels * 0)
    )


def test_one_disputed_image_is_withheld_and_listed(tmp_path, grip, monkeypatch):
    misread_first(monkeypatch, 1)
    assert build(tmp_path, "depth_height", 10, 1, workers=1).images == {"depth_height": 9}
    assert grip("validate", tmp_path, "--workers", 1).status == 0
    (withheld,) = json.loads((tmp_path / "keys/validation/depth_height.json").read_text())["withheld"]
    assert withheld.startswith("depth_height-00000-") and withheld not in {row["image_id"] for row in rows_of(tmp_path)}


def test_more_disputes_fail_the_build_and_change_nothing(out, monkeypatch):
    before = snapshot(out)
    misread_first(monkeypatch, 2)
    with pytest.raises(GripError, match=r"more than 0\.1%"):
        build(out, "depth_height", 10, workers=1)
    assert snapshot(out) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--domain", "depth_hieght"], "the nearest is 'depth_height'"),
        (["--images", "0"], "images must be a whole number"),
        (["--images", "many"], "invalid int value"),
        (["--images", "1000001"], "to 1,000,000"),
        (["--seed", "-1"], "the seed must be"),
        (["--seed", "1.5"], "the seed must be"),
        (["--workers", "0"], "workers must be"),
        (["--difficulty", "11"], "a rung from 1 to 10"),
    ],
)
def test_bad_arguments_create_nothing(tmp_path, refused, arguments, cause):
    assert cause in refused("build", tmp_path / "out", *arguments)
    assert not (tmp_path / "out").exists()


def test_folders_that_cannot_be_used(out, tmp_path, refused):
    small = ("--domain", "depth_height", "--images", 1, "--workers", 1)
    (tmp_path / "mine/public").mkdir(parents=True)
    (tmp_path / "mine/public/index.html").write_text("mine")
    assert "not a GRIP build" in refused("build", tmp_path / "mine", *small)
    assert os.listdir(tmp_path / "mine") == ["public"]  # noqa: PTH208
    assert "is a file" in refused("build", tmp_path / "mine/public/index.html", *small)
    assert "cannot write to" in refused("build", tmp_path / "mine/public/index.html/out", *small)
    assert "another seed" in refused("build", out, *small, "--seed", 5)
    assert "private answers" in refused("build", out, *small, "--answers", "public")
    with FileLock(out / "keys/.lock"):
        assert "another grip command" in refused("build", out, *small)
    (out / "public/data/clock_reading/open-00000.parquet").unlink()
    assert "build clock_reading again" in refused("build", out, *small)
    manifest = out / "keys/build_manifest.json"
    manifest.write_text(manifest.read_text().replace('"format_version": 3', '"format_version": 4'))
    assert "upgrade grip-datasets" in refused("validate", out)
    manifest.write_text(manifest.read_text()[:200])
    assert "is damaged" in refused("build", out, *small)
    manifest.unlink()
    assert "holds the seed, is missing" in refused("build", out, *small)
    assert "not a folder" in refused("validate", tmp_path / "absent")


def test_cards_take_their_figures_from_the_build(demo):
    _, header, body = (demo / "public/README.md").read_text().split("---\n", 2)
    assert [config["config_name"] for config in yaml.safe_load(header)["configs"]] == [*DOMAINS, "all", "mini", "dev"]
    assert "24 pictures and 144 questions" in body and "| 12 | 60 | 12 | 1 | passed" in body
    card = (demo / "public/cards/clock_reading.md").read_text()
    assert len(re.findall("^## ", card, re.MULTILINE)) == 7 and "| `minutes_until` | 12 |" in card
    assert Image.open(io.BytesIO((demo / "public/cards/clock_reading.png").read_bytes())).width > 1000


def test_a_rung_is_its_name_and_one_above_the_top_is_refused(demo, tmp_path, refused, grip):
    assert snapshot(build(tmp_path / "three", DOMAINS, 12, SECRET, difficulty=3, workers=1).out) == snapshot(demo)
    assert "and no rung 10" in refused("build", tmp_path / "out", "--domain", "clock_reading", "--difficulty", 10)
    assert not rows_of(demo)[0].keys() - {*PUBLIC_COLUMNS, "answer", "facts", "load", "conditions", "solution", "steps"}


def test_the_version_flag(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    assert re.fullmatch(r"grip-datasets \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_help_imports_nothing_heavy():
    program = "import sys, grip_datasets.cli; from grip_datasets import grade; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pyarrow", "PIL", "datasets", "huggingface_hub"} & set(loaded)


def test_list_names_every_domain(grip):
    assert {"name": "laser_mirror", "images": 3000, "top_rung": 10, "load_unit": "reflections"}.items() <= next(
        record for record in json.loads(grip("list", "--json").out) if record["name"] == "laser_mirror"
    ).items()
    assert "clock_reading" in grip("list").out
