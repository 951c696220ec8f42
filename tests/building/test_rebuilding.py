"""A rebuild keeps the folder's settings unless a flag changes them."""

import shutil

from grip_datasets import build, building
from support import DOMAINS, manifest_of, rows_of, snapshot


def test_only_the_size_changes_and_the_build_says_so(tmp_path, grip):
    (wording := tmp_path / "own.toml").write_text('[clock_reading]\ntime = "Tell me the time."')
    settings = {"answers": "public", "difficulty": "ladder", "wording": wording, "workers": 1}
    out = build(tmp_path / "out", DOMAINS, 2, 1, **settings).out
    said = grip("build", out, "--images", 3, "--workers", 1).out
    assert "Changed images from 2 to 3, and kept the other settings: clock_reading, depth_height.\n" in said
    expected = snapshot(build(tmp_path / "fresh", DOMAINS, 3, 1, **settings).out)
    assert snapshot(out) == expected
    assert build(out, workers=1).changes == ["Kept the settings: clock_reading, depth_height."]
    assert snapshot(out) == expected

    wording.write_text(grip("wording", "--domain", "clock_reading").out)
    assert build(out, seed=2, answers="private", difficulty=1, wording=wording, workers=1).changes == [
        "Replaced the seed.",
        "Changed the answers from public to private.",
        "Changed difficulty from ladder to 1, the wording, and kept the other settings: clock_reading.",
        "Changed difficulty from ladder to 1, and kept the other settings: depth_height.",
    ]
    assert {row["rung"] for row in rows_of(out)} == {1} and len(rows_of(out)) == 36


def test_all_adds_the_domains_that_a_folder_lacks(tmp_path, monkeypatch):
    build(tmp_path, "depth_height", 1, difficulty="hard", workers=1)
    monkeypatch.setattr(building, "select_domains", lambda names: names or DOMAINS)
    assert build(tmp_path, "all", 1, workers=1).changes == [
        "Added with images 1 and difficulty standard: clock_reading.",
        "Kept the settings: depth_height.",
    ]


def test_photos_are_added_and_then_kept(photos, tmp_path, refused):
    out, own = build(tmp_path / "out", "ans_counting", 4, 1, workers=1).out, shutil.copytree(photos, tmp_path / "own")
    assert "ans_matched" in build(out, images=4, photos=own, workers=1).images
    before = snapshot(out)
    assert manifest_of(out / "keys")["domains"]["ans_counting"]["uses_photos"]
    assert snapshot(build(out, workers=1).out) == before
    shutil.rmtree(own)
    assert "was built with photos: add --photos DIR" in refused("build", out, "--workers", 1)
