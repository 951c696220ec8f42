"""Ranges of rungs, rungs by domain, fine-tuning data, and a researcher's own settings."""

import json
import time
from dataclasses import replace

import pytest
from datasets import load_dataset

from grip_datasets import InputError, domains, grade, stream
from grip_datasets.audit import probing
from grip_datasets.generation.items import Recipe
from grip_datasets.generation.settings import parse_assignments, settings_of
from grip_datasets.scoring import score
from support import SECRET, rows_of, write_replies

OWN = ("--set", "ans_discrimination.anchors=4,6", "--set", "ans_discrimination.ratios=2,3")


def test_a_range_gives_each_domain_the_rungs_that_it_has(tmp_path, grip, refused):
    asked = ("build", tmp_path, "--domain", "laser_mirror,gauge_reading", "--images", 3, "--workers", 1, "--difficulty")
    assert "gauge_reading (4)" in grip(*asked, "3-5").err
    assert [row["rung"] for row in rows_of(tmp_path)[::6]] == [3, 4, 3, 3, 4, 5]
    assert "and no rung 5" in refused(*asked, "5-6") and "lowest and highest" in refused(*asked, "6-5")


def test_rungs_by_domain():
    wanted = {"route": 6, "clock_reading": (1, 2)}
    rows = stream([*wanted, "fbd"], difficulty=wanted, levels=3).take(12)
    assert {(r["domain"], r["rung"]) for r in rows} == {
        ("route", 6),
        ("clock_reading", 1),
        ("clock_reading", 2),
        ("fbd", 3),
    }
    with pytest.raises(InputError, match="difficulty for clock_reading"):
        stream("route", difficulty=wanted)


@pytest.mark.parametrize(("bare", "column"), [(False, "solution"), (True, "answer")])
def test_fine_tuning_rows_hold_a_reply_that_earns_full_marks(demo, tmp_path, grip, bare, column):
    assert grip("export", demo, tmp_path / "sft", "--format", "sft", *["--bare-answers"] * bare).status == 0
    exported = load_dataset(str(tmp_path / "sft"), split="train", cache_dir=tmp_path)[0]
    for row in (exported, next(iter(stream("clock_reading", format="sft", bare_answers=bare)))):
        assert row["completion"] == [{"role": "assistant", "content": row[column]}] and row["image"].mode == "RGB"
        assert row["prompt"][0]["role"] == "user" and grade(row["completion"], row["facts"]).verdict == "correct"


def test_own_settings_are_proved_off_the_ladder_kept_and_reproduced(tmp_path, grip, hub):
    out, common = tmp_path / "out", ("--images", 8, "--workers", 1)
    built = grip("build", out, "--domain", "ans_discrimination,gauge_reading", "--seed", SECRET, *common, *OWN)
    assert built.status == 0, built.err
    rows = rows_of(out)
    own = [row for row in rows if row["domain"] == "ans_discrimination"]
    assert {(row["rung"], json.loads(row["conditions"])["ratio"]) for row in own} == {(None, 0.667)}
    replies = {row["question_id"]: row["answer"] * (row in own) for row in rows}
    summary = score(write_replies(tmp_path / "r.jsonl", replies), out).summary
    assert (summary["score"], summary["partial"], summary["off_the_ladder"]) == (0, False, 8)
    assert summary["by_domain"]["ans_discrimination"]["accuracy"] == 1
    assert "off the ladder" in (out / "public/cards/ans_discrimination.md").read_text()
    assert set(load_dataset(str(out / "public"), "mini", split="closed", cache_dir=tmp_path)["domain"]) == {
        "gauge_reading"
    }
    for command in (
        ("gallery", out, tmp_path / "site"),
        ("gallery", out, tmp_path / "quiz", "--quiz"),
        ("validate", out),
    ):
        assert grip(*command).status == 0
    assert grip("push", out, "--repo", "org/own").status == 0
    again = grip("build", tmp_path / "again", "--from", "org/own-keys", "--workers", 1)
    assert "Reproduced v1.0.0 exactly: ans_discrimination, gauge_reading" in again.out


def test_own_settings_in_a_stream():
    rows = list(stream("ans_counting", settings={"ans_counting": {"small": (5, 9), "large": range(5, 10, 4)}}).take(8))
    assert all(row["rung"] is None and 5 <= int(row["answer"].split()[-1]) <= 9 for row in rows)


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [
        ("ans_counting.smal=3", "the nearest is 'small'"),
        ("ans_counting.small=few", "takes a value like [1, 10]"),
        ("ans_counting.small=-2,3", "numbers from 0"),
        ("ans_counting.small=[1,", "cannot read the value"),
        ("small=3", "DOMAIN.NAME=VALUE"),
        ("route.routes=3", "not among the domains"),
        ("ans_counting.side=9,5", "no scene can be made"),
        ("ans_counting.side=9000", "picture_too_large"),
    ],
)
def test_bad_settings_are_one_line(tmp_path, refused, assignment, cause):
    assert cause in refused("build", tmp_path / "out", "--domain", "ans_counting", "--workers", 1, "--set", assignment)


def test_a_search_without_end_is_cut_off(monkeypatch):
    monkeypatch.setattr(probing, "_SECONDS", 0.2)
    monkeypatch.setattr(probing, "_try", lambda recipe, index: time.sleep(600))
    with pytest.raises(InputError, match="no scene was found"):
        probing.probe_settings([replace(Recipe("route", 0), overrides={"cuts": 9})])


def test_values_as_people_type_them():
    typed = [
        "a.n=5",
        "a.pair=(5, 9)",
        "a.list=5,9",
        "a.nested=[[2,3]]",
        "b.words=dots, rectangles",
        "b.on=true",
        "b.x=1e-2",
    ]
    assert parse_assignments(typed) == {
        "a": {"n": 5, "pair": [5, 9], "list": [5, 9], "nested": [[2, 3]]},
        "b": {"words": ["dots", "rectangles"], "on": True, "x": 0.01},
    }


def test_every_setting_is_explained(grip):
    assert not [(name, one.name) for name in domains() for one in settings_of(name) if not one.meaning]
    assert (
        "route.routes: fewest and most routes\n    rungs 1 to 2: ["
        in grip("list", "--settings", "--domain", "route").out
    )
