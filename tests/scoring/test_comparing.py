"""The GRIP score, the ranking of several models, and the tables made from them."""

import csv
import io
import json

import pyarrow.parquet as pq
import pytest

from grip_datasets import build
from grip_datasets.scoring import score
from grip_datasets.storage.sources import open_source
from support import rows_of, write_replies

ODD_NAME = "=a_b|c & 5%"


@pytest.fixture
def files(demo, tmp_path):
    """A weak model, a perfect one, and one that misses a single question."""
    rows = rows_of(demo)
    skills = {"weak": lambda at: at % 6 == 0, "best": lambda at: True, ODD_NAME: lambda at: at > 0}
    return [
        write_replies(
            tmp_path / f"{name}.jsonl", {r["question_id"]: r["answer"] * knows(at) for at, r in enumerate(rows)}
        )
        for name, knows in skills.items()
    ]


def test_the_score_is_the_mean_over_domains_of_closed_accuracy(demo, tmp_path, grip):
    rows = rows_of(demo)
    replies = {row["question_id"]: row["answer"] if row["level"] else "" for row in rows[:72]}
    path = write_replies(tmp_path / "r.jsonl", replies | {rows[72]["question_id"]: ""})
    summary = score(path, demo).summary
    assert (summary["score"], summary["config"], summary["partial"]) == (pytest.approx(0.5), "all", True)
    printed = grip("score", path, "--keys", demo).out
    assert "on config all, unreleased, 73 questions. PARTIAL: 61 of 120" in printed
    assert "Weakest: depth_height 0.0%" in printed and len(printed.splitlines()) <= 24
    whole = score(write_replies(tmp_path / "r.jsonl", replies), demo).summary
    assert (whole["score"], whole["config"], whole["partial"]) == (1, "clock_reading", False)


def test_models_are_ranked_and_close_neighbours_are_not_told_apart(demo, files, grip):
    ranking = json.loads(grip("score", *files, "--keys", demo, "--json").out)["ranking"]
    assert [model["model"] for model in ranking] == ["best", ODD_NAME, "weak"]
    assert [model["against_next"] and model["against_next"]["told_apart"] for model in ranking] == [False, True, None]
    printed = grip("score", *files, "--keys", demo).out
    assert f"best and {ODD_NAME} cannot be told apart" in printed and "is better" not in printed


def test_names_stay_text_in_every_table(demo, files, grip):
    tables = {form: grip("score", *files, "--keys", demo, "--table", form).out for form in ("markdown", "csv", "latex")}
    assert "| =a\\_b\\|c \\& 5% | 99.2 |" in tables["markdown"]
    assert "=a\\_b\\textbar{}c \\& 5\\% & 99.2 &" in tables["latex"]
    second = list(csv.DictReader(io.StringIO(tables["csv"])))[1]
    assert (second["model"], second["config"], second["questions"]) == (f"'{ODD_NAME}", "all", "144")


def test_verdicts_have_a_row_for_each_model_and_question(demo, files, grip, tmp_path, refused):
    for name in ("v.csv", "v.jsonl", "v.parquet"):
        assert grip("score", *files, "--keys", demo, "--verdicts", tmp_path / name).status == 0
    rows = pq.read_table(tmp_path / "v.parquet").to_pylist()
    assert len(rows) == 3 * 144 and sum(row["correct"] for row in rows if row["model"] == "weak") == 24
    assert [json.loads(line) for line in (tmp_path / "v.jsonl").read_text().splitlines()] == rows
    assert "not written by this command" in refused("score", files[0], "--keys", demo, "--verdicts", files[0])


def test_grouping_by_a_condition(demo, files, refused):
    name, _ = json.loads(rows_of(demo)[-1]["conditions"]).popitem()
    groups = score(files[0], demo, by=[name, "Question Type"]).summary["by"]
    assert sum(group["questions"] for group in groups[name].values()) in (72, 144)
    assert groups["Question Type"]["clock_reading/time"]["accuracy"] == 0
    assert "the nearest is 'rung'" in refused("score", files[0], "--keys", demo, "--by", "rungs")


@pytest.fixture(scope="module")
def ladder(tmp_path_factory):
    domains = ["gauge_reading", "laser_mirror", "occluded_pattern"]
    out = build(tmp_path_factory.mktemp("ladder"), domains, 40, 1, difficulty="ladder", workers=1, validate=False).out
    return out, [row for row in rows_of(out) if row["level"]]


def answering(path, rows, knows):
    return write_replies(path, {row["question_id"]: row["answer"] * knows(row) for row in rows})


def test_a_run_of_easy_questions_or_of_one_domain_is_listed_apart(ladder, tmp_path, grip):
    out, rows = ladder
    files = [
        answering(tmp_path / "easy.jsonl", [row for row in rows if row["rung"] == 1], lambda row: row["level"] < 5),
        answering(tmp_path / "one.jsonl", [row for row in rows if row["domain"] == "laser_mirror"], lambda row: True),
        answering(tmp_path / "dev.jsonl", open_source(out).subset("dev"), lambda row: True),
        answering(tmp_path / "whole.jsonl", rows, lambda row: row["rung"] <= 2),
    ]
    summary = score(files, out).summary
    assert [model["model"] for model in summary["ranking"]] == ["whole"]
    easy, one, dev = summary["unranked"]
    assert easy["against_first"]["difference"] == pytest.approx(-0.2) and one["reason"] and not dev["against_first"]
    printed = grip("score", *files, "--keys", out).out
    assert "none is called better" in printed and "-20.0 points" in printed
    assert grip("score", *files, "--keys", out, "--table", "csv").out.count("not ranked") == 3


def test_ranked_runs_are_scored_on_the_questions_that_they_share(ladder, tmp_path, grip):
    out, rows = ladder
    files = [
        answering(tmp_path / "short.jsonl", [row for row in rows if row["rung"] <= 3], lambda row: row["rung"] <= 2),
        answering(tmp_path / "whole.jsonl", rows_of(out), lambda row: row["rung"] <= 3 and bool(row["level"])),
    ]
    summary = score(files, out).summary
    first, second = summary["ranking"]
    assert (first["model"], first["score"], first["questions"]) == ("whole", 1, second["questions"])
    assert (
        first["against_next"]["difference"] == pytest.approx(1 / 3) == -summary["comparison"]["overall"]["difference"]
    )
    assert "whole is better than short, by 33.3 points" in grip("score", *files, "--keys", out).out
    table = list(csv.DictReader(io.StringIO(grip("score", *files, "--keys", out, "--table", "csv").out)))
    assert table[0]["lead over next"] == "+33.3"


def test_equal_skill_names_no_weakest_domain_and_a_closed_split_is_whole(ladder, tmp_path, grip):
    out, rows = ladder
    printed = grip("score", answering(tmp_path / "r.jsonl", rows, lambda row: row["rung"] <= 3), "--keys", out).out
    assert "Weakest" not in printed and "closed questions (100.0%)" in printed
    weak = answering(tmp_path / "r.jsonl", rows, lambda row: row["rung"] <= (1 if "gauge" in row["domain"] else 4))
    assert "Weakest at rungs 1 to 4: gauge_reading 25.0%." in grip("score", weak, "--keys", out).out
