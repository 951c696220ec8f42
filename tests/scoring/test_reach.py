"""Reach, on simulated models whose skill is known."""

import json
import math
import random
from statistics import fmean, median

import pytest

from grip_datasets import build
from grip_datasets.scoring.reach import Trial, estimate_reaches
from grip_datasets.scoring.scope import DomainScope
from support import rows_of, write_replies


def fit_reach(trials, top=10):
    return estimate_reaches({"d": trials}, {"d": DomainScope(range(1, top + 1), "things", 5, {})}).by_domain["d"]


def simulate(rng, reach, slope, pictures, slip=0, guesses=True, baseline=0.2):
    """Three questions a picture, which in half the pictures stand or fall together."""
    trials, floor = [], baseline * guesses
    for rung in range(1, 11):
        rate = (1 - slip) * (floor + (1 - floor) / (1 + math.exp(slope * (rung - reach))))
        for picture in range(pictures):
            luck = [rng.random()] * 3 if rng.random() < 0.5 else [rng.random() for _ in range(3)]
            trials += [Trial(rung, draw < rate, baseline, f"{rung}-{picture}", 2**rung) for draw in luck]
    return trials


def measured(rates, questions=30, loads=(2, 4, 8, 16)):
    return [
        Trial(rung, place < rate * questions, 0.2, f"{rung}-{place}", load)
        for rung, (rate, load) in enumerate(zip(rates, loads, strict=True), 1)
        for place in range(questions)
    ]


def covers(fit, reach):
    low, high = fit["interval"]
    return (low is None or low <= reach) and (high is None or reach <= high)


@pytest.mark.parametrize("habit", [{}, {"slip": 0.1}, {"guesses": False}])
def test_the_estimate_is_within_half_a_rung_and_the_interval_covers(habit):
    rng, truths = random.Random(0), [(1, 1.5), (2.5, 3), (5.3, 1), (8, 2), (10, 1.5)] * 30
    fits = [(fit_reach(simulate(rng, reach, slope, 30, **habit)), reach) for reach, slope in truths]
    errors = [abs(fit["rung"] - reach) if isinstance(fit["rung"], float) else 1 for fit, reach in fits]
    assert fmean(error <= 0.5 for error in errors) >= 0.9 and median(errors) < 0.25
    assert fmean(covers(*pair) for pair in fits) >= 0.9
    assert median(fit["interval"][1] - fit["interval"][0] for fit, _ in fits if None not in fit["interval"]) < 1.2


def test_off_the_ladder_the_answer_is_in_words():
    rng = random.Random(0)
    strong, weak = (fit_reach(simulate(rng, reach, 2, 30)) for reach in (16, -5))
    assert (strong["rung"], strong["interval"], strong["load"]) == ("above the top", [10.5, None], None)
    assert (weak["rung"], weak["interval"], weak["load"]) == ("below 1", [None, 0.5], None)
    assert fit_reach([trial for trial in simulate(rng, 9, 2, 10) if trial.rung < 4])["rung"] == "above 3"
    for rates in ((1, 1, 1, 0.83), (1, 1, 0.9, 0.77)):
        assert fit_reach(measured(rates), 4)["rung"] == "above the top"


def test_no_figure_leaves_the_ladder_or_its_own_interval():
    rng = random.Random(0)
    for _ in range(60):
        fit = fit_reach(measured([rng.random() for _ in range(4)], 3, [rng.randint(1, 15) for _ in range(4)]), 4)
        rungs = [at for at in (fit["interval"][0], fit["rung"], fit["interval"][1]) if isinstance(at, float)]
        loads = [load for load in (fit["load_interval"][0], fit["load"], fit["load_interval"][1]) if load]
        assert [0.5, *rungs, 4.5] == sorted([0.5, *rungs, 4.5]) and loads == sorted(loads)


def test_a_model_that_stops_at_rung_6(tmp_path, grip):
    out = build(tmp_path / "out", "laser_mirror", 40, 1, difficulty="ladder", workers=1).out
    rows = rows_of(out)
    assert [row["rung"] for row in rows[::6]] == [*range(1, 11)] * 4
    path = write_replies(tmp_path / "r.jsonl", {row["question_id"]: row["answer"] * (row["rung"] <= 6) for row in rows})
    summary = json.loads(
        grip("score", path, "--keys", out, "--json", "--by", "rung", "--html", tmp_path / "r.html").out
    )
    reach = summary["reach"]["laser_mirror"]
    at_6, at_7 = (fmean(row["load"] for row in rows if row["rung"] == rung) for rung in (6, 7))
    assert 6 < reach["rung"] < 7 and covers(reach, 6.5) and at_6 < reach["load"] < at_7
    assert [group["accuracy"] for group in summary["by"]["rung"].values()] == [1] * 6 + [0] * 4
    assert f"about {round(reach['load'])} reflections" in grip("score", path, "--keys", out).out
    assert "Accuracy by rung in laser_mirror" in (tmp_path / "r.html").read_text()
