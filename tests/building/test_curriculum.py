"""The curriculum, on simulated learners."""

import math
import multiprocessing
import pickle
import random
from statistics import fmean

import pytest

from grip_datasets import Curriculum, InputError, stream
from grip_datasets.streaming.curriculum import rung_near


def reward_of(rng, rung, reach):
    return float(rng.random() < 0.2 + 0.8 / (1 + math.exp(1.3 * (rung - reach))))


@pytest.mark.parametrize("pictures", [150, 500])
def test_it_follows_a_learner_whose_reach_rises_from_2_to_7(pictures):
    rng, curriculum, gaps = random.Random(0), Curriculum("laser_mirror"), []
    for picture in range(pictures):
        reach = 2 + 5 * picture / pictures
        rung = rung_near(curriculum.rungs["laser_mirror"], range(1, 11), rng.random())
        gaps.append(rung - reach)
        for _ in range(3):
            curriculum.update({"domain": "laser_mirror", "rung": rung}, reward_of(rng, rung, reach))
    assert fmean(abs(gap) <= 1.5 for gap in gaps) >= 0.7 and min(gaps) < -1 and max(gaps) > 1


def test_the_stream_follows_each_domain_and_the_state_is_kept(tmp_path):
    curriculum, rungs = Curriculum(["route", "gauge_reading"]), {"route": [], "gauge_reading": []}
    for row in stream(difficulty=curriculum, seed=1, levels=(3, 4, 5)).take(180):
        curriculum.update(row, row["domain"] == "route" and row["rung"] <= 4)
        rungs[row["domain"]].append(row["rung"])
    assert rungs["route"][0] == 1 and 3.5 < fmean(rungs["route"][-45:]) < 5.5 and fmean(rungs["gauge_reading"]) < 1.6
    curriculum.save(tmp_path / "c.json")
    for copy in (Curriculum.load(tmp_path / "c.json"), pickle.loads(pickle.dumps(curriculum))):
        assert copy.state_dict() == curriculum.state_dict() and 4 < copy.rungs["route"] < 5
        assert next(iter(stream("route", difficulty=copy)))["rung"] in (4, 5)


def rungs_in_a_worker(pickled, pipe):
    rows = iter(pickle.loads(pickled))
    while pipe.recv():
        pipe.send([next(rows)["rung"] for _ in range(5)])


def test_a_worker_process_sees_later_updates():
    curriculum, (ours, theirs) = Curriculum("gauge_reading"), multiprocessing.Pipe()
    rows = stream(difficulty=curriculum, levels=3)
    worker = multiprocessing.get_context("fork").Process(target=rungs_in_a_worker, args=(pickle.dumps(rows), theirs))
    worker.start()
    ours.send(True)
    before = ours.recv()
    for _ in range(40):
        curriculum.update({"domain": "gauge_reading", "rung": 4}, 1)
    ours.send(True)
    after = ours.recv()
    ours.send(False)
    worker.join()
    assert max(before) <= 2 < min(after)


def test_the_reward_function_grades_updates_and_logs():
    curriculum, logged = Curriculum("gauge_reading"), {}
    batch = next(stream(difficulty=curriculum, format="trl").iter(12))
    replies = [[{"role": "assistant", "content": answer}] for answer in batch["answer"]]
    assert curriculum.trl_reward(completions=replies, log_metric=logged.__setitem__, **batch) == [1] * 12
    assert logged == {"rung/gauge_reading": curriculum.rungs["gauge_reading"]} and logged["rung/gauge_reading"] > 1


def test_bad_input_is_named(tmp_path):
    curriculum = Curriculum("route")
    (tmp_path / "c.json").write_text("{}")
    for attempt, cause in (
        (lambda: curriculum.update({"domain": "route", "rung": 1}, 7), "from 0 to 1"),
        (lambda: curriculum.update({"domain": "route", "rung": 1}, math.nan), "from 0 to 1"),
        (lambda: stream("clock_reading", difficulty=curriculum), "does not have clock_reading"),
        (lambda: curriculum.load_state_dict(Curriculum("fbd").state_dict()), "other domains"),
        (lambda: Curriculum.load(tmp_path / "c.json"), "not a saved curriculum"),
    ):
        with pytest.raises(InputError, match=cause):
            attempt()
