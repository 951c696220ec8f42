import csv
import io
import json

import pyarrow.parquet as pq
from datasets import load_dataset
from PIL import Image

from grip_datasets import build, lmms, solve
from grip_datasets.rewards import compute_score, trl_reward
from support import rows_of


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_keeps_the_answers_out_of_the_public_folder(demo, tmp_path, grip):
    assert grip("export", demo, tmp_path, "--format", "csv").status == 0
    rows = {row["question_id"]: row for row in rows_of(demo)}
    for name, images in (("combined", 24), ("clock_reading", 12)):
        public, private = tmp_path / "public" / name, tmp_path / "private" / name
        closed, opened = table(public / "closed_questions.csv"), table(public / "open_questions.csv")
        assert (len(closed), len(opened), list(opened[0])) == (5 * images, images, ["question_id", "image", "prompt"])
        for line in closed + opened:
            row = rows[line["question_id"]]
            assert ((public / line["image"]).read_bytes(), line["prompt"]) == (row["image"]["bytes"], row["prompt"])
        final = table(private / "dataset_final.csv")[2]
        assert list(final)[:7] == ["task", "image", "prompt", "groundtruth", "metadata", "rung", "load"]
        given = json.loads(rows[json.loads(final["metadata"])["question_id"]]["conditions"])
        assert given and all(final[name] == str(value) for name, value in given.items())
        assert final["task"] == "Comparative Reasoning"
        assert rows[json.loads(final["metadata"])["question_id"]]["answer"] == f"Answer: {final['groundtruth']}"
        key = table(private / "open_answer_key.csv")[0]
        assert list(key)[:6] == ["question_id", "image", "answer", "acceptance_set", "tolerances", "targets"]
        assert json.loads(key["acceptance_set"]) == {"answer": [key["answer"]]} == {"answer": [final["groundtruth"]]}
        for lines in ("annotations.jsonl", "open_annotations.jsonl"):
            assert [bool(json.loads(line)["scene"]) for line in (private / lines).read_text().splitlines()] == [
                True
            ] * images
        assert "open_time" in (private / "open_validation_metrics.json").read_text()
        assert {path.name for path in public.iterdir()} == {"images", "closed_questions.csv", "open_questions.csv"}


def test_a_prompt_that_looks_like_a_formula_stays_text(tmp_path, grip):
    (tmp_path / "w.toml").write_text('[clock_reading]\nhour_passed = "=SUM(A1:A9)"')
    build(tmp_path / "out", "clock_reading", 1, wording=tmp_path / "w.toml", workers=1)
    grip("export", tmp_path / "out", tmp_path / "csv", "--format", "csv")
    assert table(tmp_path / "csv/public/combined/closed_questions.csv")[0]["prompt"].startswith("'=SUM")


def test_trl_rows_feed_the_trl_reward(demo, tmp_path, grip):
    assert "do not train on it" in grip("export", demo, tmp_path / "trl", "--format", "trl").err
    batch = load_dataset(str(tmp_path / "trl"), split="train", cache_dir=tmp_path)[:3]
    assert batch["image"][0].mode == "RGB" and batch["prompt"][0] == [
        {"role": "user", "content": rows_of(demo)[0]["prompt"]}
    ]
    completions = [[{"role": "assistant", "content": reply}] for reply in (batch["answer"][0], "", batch["answer"][2])]
    rewards = trl_reward(
        prompts=batch.pop("prompt"), completions=completions, completion_ids=[], trainer_state=None, **batch
    )
    assert rewards == [1.0, 0.0, 1.0]


def test_verl_rows_feed_the_verl_reward(demo, tmp_path, grip):
    grip("export", demo, tmp_path, "--format", "verl", "--domain", "depth_height")
    rows = pq.read_table(tmp_path / "train.parquet").to_pylist()
    assert [row["extra_info"]["index"] for row in rows] == list(range(72))
    apart = pq.read_table(tmp_path / "val.parquet").to_pylist()
    assert len(apart) == 12 and not any(row["images"] == other["images"] for row in apart for other in rows)
    for row in rows + apart:
        assert row["prompt"][0]["content"].count("<image>") == len(row["images"]) == 1
        assert Image.open(io.BytesIO(row["images"][0]["bytes"])).format == "PNG"
        given = {
            "data_source": row["data_source"],
            "ground_truth": row["reward_model"]["ground_truth"],
            "extra_info": row["extra_info"],
        }
        assert [compute_score(solution_str=reply, **given)["score"] for reply in (row["extra_info"]["answer"], "")] == [
            1,
            0,
        ]


def test_the_lmms_eval_export_feeds_its_functions(demo, tmp_path, grip):
    grip("export", demo, tmp_path / "tasks", "--format", "lmms-eval")
    docs = load_dataset(str(tmp_path / "tasks"), "clock_reading", split="open", cache_dir=tmp_path)
    assert lmms.mean([lmms.results(doc, [solve(doc)])["accuracy"] for doc in docs]) == 1
    assert "dataset_name: clock_reading" in (tmp_path / "tasks/grip_open_clock_reading.yaml").read_text()
