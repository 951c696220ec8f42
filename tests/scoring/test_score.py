import json
import random

import pytest

from grip_datasets import build, solve
from grip_datasets.audit.baselines import shipped_baselines
from grip_datasets.generation.registry import builder
from grip_datasets.scoring import score
from grip_datasets.scoring.intervals import rate_interval
from support import rows_of, write_replies


@pytest.fixture(scope="module")
def rows(demo):
    return rows_of(demo)


def summary_of(demo, tmp_path, replies, **options):
    return score(write_replies(tmp_path / "replies.jsonl", replies), demo, **options).summary


def test_the_readers_score_everything_and_empty_replies_nothing(demo, rows, tmp_path, grip):
    solved = write_replies(tmp_path / "solved.jsonl", {row["question_id"]: solve(row) for row in rows})
    full = json.loads(grip("score", solved, "--keys", demo, "--json").out)
    assert (full["overall"]["accuracy"], full["overall"]["unparsed"], full["open"]["brier"]) == (1, 0, 0)
    assert full["overall"]["interval"][0] < 1
    assert "Accuracy 100.0%" in grip("score", solved, "--keys", demo / "keys").out
    empty = summary_of(demo, tmp_path, {row["question_id"]: "" for row in rows})
    assert (empty["overall"]["accuracy"], empty["overall"]["unparsed"], empty["open"]["brier"]) == (0, 1, None)


def test_groups_baselines_and_coverage(demo, rows, tmp_path):
    clock = [row for row in rows if row["domain"] == "clock_reading"]
    summary = summary_of(
        demo, tmp_path, {row["question_id"]: row["answer"] if row["level"] == 3 else "" for row in clock}
    )
    assert summary["answered"] == {"questions": 72, "of": 72, "share": 1}
    assert summary["by_family"]["instruments_and_mechanics"]["accuracy"] == pytest.approx(1 / 6)
    assert {level: group["accuracy"] for level, group in summary["by_level"].items() if group["accuracy"]} == {"3": 1}
    blind = shipped_baselines("clock_reading", builder("clock_reading").version)[3]["rates"][
        "half_past"
    ]  # 12 are too few
    assert summary["by_question_type"]["clock_reading/half_past"]["baseline"] == pytest.approx(blind)


def test_brier_and_calibration_by_hand(demo, rows, tmp_path):
    a, b, c, d = [row for row in rows if row["question_type"] == "open_time"][:4]
    right = [row["answer"].splitlines()[0] for row in (a, b)]
    replies = [
        f"{right[0]}\nConfidence: 0.9",
        f"{right[1]}\nConfidence: 0.2",
        "Answer: 1:00\nConfidence: 0.9",
        "Answer: 1:00",
    ]
    result = summary_of(demo, tmp_path, {row["question_id"]: r for row, r in zip((a, b, c, d), replies, strict=True)})[
        "open"
    ]
    assert (result["credit"], result["with_confidence"]) == (0.5, 3)
    assert result["brier"] == pytest.approx((0.01 + 0.64 + 0.81) / 3)
    assert result["calibration_error"] == pytest.approx((2 * 0.4 + 0.8) / 3)


def test_clustered_intervals_cover_the_truth_when_an_images_answers_move_together():
    rng, covered = random.Random(0), 0
    for _ in range(300):
        values = [right for _ in range(60) for right in [rng.random() < 0.3] * 6]
        low, high = rate_interval(values, [str(place // 6) for place in range(360)])[1]
        covered += low <= 0.3 <= high
    assert 0.92 < covered / 300 < 0.99


def test_a_paired_comparison_uses_the_shared_questions(demo, rows, tmp_path, grip):
    first = write_replies(tmp_path / "a.jsonl", {row["question_id"]: row["answer"] for row in rows})
    half = {row["question_id"]: row["answer"] if place < 36 else "" for place, row in enumerate(rows[:72])}
    second = write_replies(tmp_path / "b.jsonl", half)
    paired = json.loads(grip("score", first, second, "--keys", demo, "--json").out)["comparison"]["overall"]
    assert (paired["questions"], paired["difference"]) == (60, 0.5)
    assert paired["interval"] == pytest.approx([0.168, 0.832], abs=0.001)  # t with 11 degrees of freedom
    assert "+50.0 points" in grip("score", first, second, "--keys", demo, "--full").out


def test_a_development_sets_public_half_is_enough(tmp_path):
    out = build(tmp_path / "dev", "depth_height", 2, 1, answers="public", workers=1).out
    replies = {row["question_id"]: row["answer"] for row in rows_of(out)}
    assert summary_of((out / "public").rename(tmp_path / "copy"), tmp_path, replies)["overall"]["accuracy"] == 1
