"""`grip run` with a function as the model: the climb, its folder, and the diagnosis."""

import json
import math
import random
import shutil

import pytest

from browsing import HOSTILE, visiting
from grip_datasets import InputError, run, solve
from grip_datasets.running.climb import Climb
from grip_datasets.scoring import score
from grip_datasets.storage.runs import read_records

DOMAINS = ["gauge_reading", "laser_mirror"]


def stopping_at(top, blind_only=False):
    """Right up to a rung. With `blind_only`, it is always right from a description."""

    def model(row):
        return solve(row) if row["rung"] <= top or (blind_only and row["image"] is None) else HOSTILE

    return model


def climb(out, model, requests=40, domains=DOMAINS, **options):
    return run(out, model, domains, requests, options.pop("seed", 1), workers=1, **options).summary


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    root = tmp_path_factory.mktemp("runs")
    return {
        name: (root / name, climb(root / name, stopping_at(top), name=name, seed=top))
        for name, top in (("weak", 2), ("strong", 6))
    }


def test_a_climb_finds_where_a_model_stops_and_the_folder_gives_the_same_figures(runs, grip, tmp_path):
    out, summary = runs["strong"]
    laser = summary["reach"]["laser_mirror"]
    assert 6 < laser["rung"] < 7 and laser["load_interval"][0] <= laser["load"] <= laser["load_interval"][1]
    assert summary["reach"]["gauge_reading"]["rung"] != "below 1" and summary["requests"] == 40
    assert sum(row["questions"] for row in laser["by_rung"] if row["rung"] in (6, 7)) > 0.6 * sum(
        row["questions"] for row in laser["by_rung"]
    )
    assert json.loads(grip("score", shutil.copytree(out, tmp_path / "copy"), "--json").out) == summary
    records = list(read_records(out))
    assert {record["level"] for record in records} == {3, 4, 5} and len({r["image_id"] for r in records}) == 40
    assert all((out / "pictures" / record["picture"]).is_file() for record in records)


def test_the_readers_reach_the_ceiling_and_silence_the_floor(tmp_path):
    perfect = climb(tmp_path / "a", solve, 24, "gauge_reading")["mean_reach"]
    assert perfect["rung"] == perfect["ceiling"] == perfect["interval"][1] == 4.5
    silent = climb(tmp_path / "b", lambda row: "", 24, "gauge_reading")
    assert (silent["mean_reach"]["rung"], silent["empty"], silent["unparsed"]) == (0.5, 24, 24)


def test_a_model_gets_no_key_and_the_same_seed_gives_the_same_run(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIP_SEED", "123456789012345")
    seen = []
    for name in "ab":
        climb(tmp_path / name, lambda row: seen.append(row) or "1", 8, "gauge_reading")
    assert [row["question_id"] for row in seen[:8]] == [row["question_id"] for row in seen[8:]]
    assert not seen[0].keys() & {"answer", "facts", "load", "conditions", "solution", "steps"}
    assert climb(tmp_path / "c", solve, 1, "gauge_reading", seed=None)["seed"] != "123456789012345"


def test_a_run_goes_on_after_an_interruption_and_a_torn_line_and_can_be_extended(tmp_path):
    asked = []

    def model(row):
        if len(asked) == 5 and not (tmp_path / "stopped").exists():
            (tmp_path / "stopped").touch()
            raise KeyboardInterrupt
        asked.append(row["question_id"])
        return solve(row)

    with pytest.raises(KeyboardInterrupt):
        climb(tmp_path / "out", model, 10, "gauge_reading", seed=None)
    with (tmp_path / "out/replies.jsonl").open("a") as file:
        file.write('{"question_id": "gauge_rea')
    assert score(tmp_path / "out").summary["requests"] == 5
    for requests in (10, 10, 14):
        assert climb(tmp_path / "out", model, requests, "gauge_reading", seed=None)["requests"] == requests
    assert len(asked) == len(set(asked)) == 14


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"name": "other"}, "model strong, not other"), ({"seed": 9}, "seed 6"), ({"domains": "route"}, "domains")],
)
def test_another_run_in_the_same_folder_is_refused(runs, change, cause):
    with pytest.raises(InputError, match=cause):
        climb(runs["strong"][0], solve, **{"name": "strong", "seed": 6} | change)


def test_a_folder_of_other_files_is_refused_and_a_bug_in_the_function_shows(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        climb(tmp_path, solve)
    with pytest.raises(ZeroDivisionError):
        climb(tmp_path / "out", lambda row: 1 / 0, 3, "gauge_reading")


def test_several_runs_are_ranked_with_their_differences(runs, grip, tmp_path, browser):
    climb(tmp_path / "one", solve, 4, "gauge_reading")
    folders = [runs["weak"][0], tmp_path / "one", runs["strong"][0]]
    summary = json.loads(grip("score", *folders, "--json", "--html", tmp_path / "r.html").out)
    assert [model["model"] for model in summary["ranking"]] == ["strong", "weak"]
    assert [(model["model"], model["reason"]) for model in summary["unranked"]] == [("solve", "other domains")]
    gap = summary["ranking"][0]["against_next"]
    assert gap["told_apart"] and gap["by_domain"]["laser_mirror"]["difference"] == pytest.approx(4, abs=0.6)
    assert "strong is better than weak" in grip("score", *folders).out
    assert "| strong | " in grip("score", *folders, "--table", "markdown").out
    with visiting(browser, tmp_path / "r.html", (375, "mouse")) as visitor:
        assert "strong: reach 6." in visitor.page.inner_text("figure:has([aria-label$=laser_mirror])")
        assert not visitor.cut_off()


@pytest.mark.parametrize(("blind_only", "limit"), [(True, "seeing"), (False, "reasoning")])
def test_the_diagnosis_tells_seeing_from_reasoning(tmp_path, blind_only, limit):
    summary = climb(tmp_path, stopping_at(1, blind_only), 50, "gauge_reading", diagnose=True)
    found = summary["diagnosis"]["gauge_reading"]
    assert found["limit"] == limit and found["from_picture"]["rung"] == pytest.approx(1.5, abs=0.5)
    assert [record["shown"] for record in read_records(tmp_path)].count("description") == 25
    page = (tmp_path / "report.html").read_text()
    assert "picture: reach" in page and "description: reach" in page and HOSTILE not in page


def test_a_diagnosis_does_not_guess(tmp_path):
    assert (
        climb(tmp_path, solve, 20, "gauge_reading", diagnose=True)["diagnosis"]["gauge_reading"]["limit"] == "unclear"
    )


def test_one_weak_domain_among_many_strong_ones_is_found():
    rng, names = random.Random(0), [f"domain {n}" for n in range(20)]
    climb_ = Climb({name: dict.fromkeys(range(1, 5), 0.25) for name in names})
    for _ in range(300):
        name, rung = climb_.choose()
        climb_.record(name, rung, 0.25, name != names[0] or rung == 1 or rng.random() < 0.25)
    assert climb_.estimate() == pytest.approx((19 * 4.5 + 1.5) / 20, abs=0.04)


def test_questions_that_never_get_a_reply_do_not_use_up_the_run():
    rng, climb_, asked = random.Random(0), Climb({name: dict.fromkeys(range(1, 8), 0.2) for name in "abcd"}), []
    for _ in range(120):
        name, rung = climb_.choose()
        asked.append(name)
        if name != "a":
            climb_.record(name, rung, 0.2, rng.random() < 0.2 + 0.8 / (1 + math.exp(1.3 * (rung - 4))))
    assert asked.count("a") < 50
