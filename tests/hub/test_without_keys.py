"""What someone with no token can do with a release: `mini`, `dev`, the gallery and both harnesses."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import datasets
import inspect_ai
import pytest
from datasets import load_dataset

from chat_server import serving
from grip_datasets import build, solve
from grip_datasets.audit.validate import validate
from grip_datasets.storage.manifest import file_digest
from grip_datasets.storage.sources import open_source
from stand_in import WRITER
from support import DOMAINS, SECRET, code_blocks, edit_shard, rows_of, write_replies


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("built"), [*DOMAINS, "ans_discrimination"], 60, SECRET, workers=1).out


@pytest.fixture
def release(built, hub, grip, monkeypatch, tmp_path):
    assert grip("push", built, "--repo", "org/grip").status == 0
    monkeypatch.delenv("HF_TOKEN")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    hub.requests.clear()
    return hub.repos["org/grip"]


@pytest.fixture
def server(built):
    """Three models: one that reads every picture, one that reads only clocks, and one that says nothing."""
    rows = [row for name in ("mini", "dev") for row in open_source(built).subset(name)]

    def reads(picture, prompt, domain=None):
        row = next(row for row in rows if row["prompt"] == prompt)
        return solve(row | {"image": picture}) if domain in (None, row["domain"]) else ""

    models = {"my-model": reads, "clocks": lambda *sent: reads(*sent, "clock_reading"), "mute": lambda *sent: ""}
    with serving(models) as url:
        yield url


def fetched(hub):
    return {request.path.split("/", 6)[-1] for request in hub.requests if request.path.endswith(".parquet")}


def test_mini_is_the_default_balanced_and_loads_alone(release, built, hub):
    mini = load_dataset("org/grip")
    assert fetched(hub) == {"mini/closed-00000.parquet", "mini/open-00000.parquet"}
    assert not {"answer", "facts", "load", "conditions"} & set(mini["closed"].column_names)
    closed = list(mini["closed"].remove_columns("image"))
    assert [row["domain"] for row in closed] == ["ans_discrimination", *DOMAINS] * 30 and len(mini["open"]) == 12
    assert set(Counter((row["domain"], row["level"]) for row in closed if row["domain"] in DOMAINS).values()) == {6}
    assert len({*mini["closed"]["image_id"], *mini["open"]["image_id"]}) == 102
    assert {row["question_id"] for row in closed} <= {row["question_id"] for row in rows_of(built)}
    assert len(load_dataset("org/grip", "all", split="closed")) == 660


def test_dev_has_pictures_of_its_own_and_is_scored_without_a_token(release, built, hub, grip, refused, tmp_path):
    dev = [row for split in load_dataset("org/grip", "dev").values() for row in split]
    assert Counter(row["domain"] for row in dev) == dict.fromkeys(["ans_discrimination", *DOMAINS], 6)
    assert not {row["image_id"][-10:] for row in dev} & {row["image_id"][-10:] for row in rows_of(built)}
    replies = write_replies(tmp_path / "dev.jsonl", {row["question_id"]: solve(row) for row in dev})
    printed = grip("score", replies, "--keys", "org/grip", "--html", "report.html").out
    assert (
        "GRIP score 100.0%" in printed and "config dev, v1.0.0, 18 questions." in printed and "PARTIAL" not in printed
    )
    held_out = write_replies(tmp_path / "held.jsonl", {rows_of(built)[0]["question_id"]: "3"})
    assert "send the file to the maintainers" in refused("score", held_out, "--keys", "org/grip")
    assert grip("gallery", "org/grip", "site", "--images", 1).status == 0
    assert "are private" in refused("gallery", "org/grip", "other", "--answers")
    assert "config mini, v1.0.0" in grip("gallery", "org/grip", "quiz", "--quiz").out


def test_the_cards_examples_lead_to_a_ranked_table_of_three_models(release, server, grip):
    blocks = [
        block
        for name, blob in release.files().items()
        if name.endswith(".md")
        for block in code_blocks(blob.data.decode())
    ]
    own, first, *others = (
        code.replace("http://localhost:8000/v1", server) for language, code in blocks if language == "sh"
    )
    for language, code in blocks:
        if language == "python":
            exec(code, {})
    three = first.replace(
        "openai-api/openai/my-model", ",".join(f"openai-api/openai/{m}" for m in ("mute", "my-model", "clocks"))
    )
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "INSPECT_DISPLAY": "none",
    }
    done = subprocess.run(
        ["bash", "-ec", own + three + "".join(others)], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("GRIP score 100.0%")
    ranked = [line.split()[:2] for line in done.stdout.splitlines() if re.match(r"openai-api\S+ +\d", line)]
    assert [(name.rpartition("/")[2], score) for name, score in ranked[:3]] == [
        ("my-model", "100.0%"),
        ("clocks", "33.3%"),
        ("mute", "0.0%"),
    ]
    assert (
        "Release: v1.0.0" in done.stdout
        and "18 (dev)" in done.stdout
        and "config dev, v1.0.0, 16 questions" in done.stdout
    )


def test_the_example_on_the_card_of_the_keys(release, built, hub, grip, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", WRITER)
    write_replies(
        Path("replies.jsonl"), {row["question_id"]: row["answer"] for row in open_source(built).subset("mini")}
    )
    ((_, example),) = code_blocks(hub.repos["org/grip-keys"].files()["README.md"].data.decode())
    assert grip(*example.split()[1:]).out.startswith("GRIP score 100.0%")


def test_inspect_saves_held_out_replies_which_the_maintainer_scores_from_mini_alone(
    release, server, hub, grip, monkeypatch, capsys
):
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    model = {"model": "openai-api/openai/my-model", "model_base_url": server}
    (log,) = inspect_ai.eval("grip_datasets/grip", **model, task_args={"source": "org/grip"}, display="none", limit=9)
    assert {name: metric.value for name, metric in log.results.scores[0].metrics.items()} == {"replies_saved": 9}
    (saved,) = Path().glob("grip-mini-v1.0.0-*my-model-*.jsonl")
    assert "send that file to the maintainers" in capsys.readouterr().err
    monkeypatch.setenv("HF_TOKEN", WRITER)
    hub.requests.clear()
    summary = json.loads(grip("score", saved, "--keys", "org/grip", "--json").out)
    assert (summary["score"], summary["config"], summary["partial"]) == (1, "mini", True)
    assert not any(path.startswith("data/") for path in fetched(hub))


def test_vlmevalkit_gets_mini_without_its_answers(release, grip):
    assert grip("export", "org/grip", "kit", "--format", "vlmevalkit").status == 0
    headers = {path.name: path.read_text().partition("\n")[0].split("\t") for path in Path("kit").glob("*.tsv")}
    assert {name: "answer" in header for name, header in headers.items()} == {
        "GRIP_mini.tsv": False,
        "GRIP_dev.tsv": True,
    }


@pytest.mark.skipif("GRIP_LMMS_PYTHON" not in os.environ, reason="set GRIP_LMMS_PYTHON to a Python that has lmms-eval")
@pytest.mark.parametrize("config", ["dev", "mini"])
def test_lmms_eval_runs_from_the_hub(release, server, built, grip, config):
    command = [
        os.environ["GRIP_LMMS_PYTHON"],
        "-m",
        "grip_datasets.lmms",
        "org/grip",
        "--config",
        config,
        "--model",
        "openai",
    ]
    command += ["--model_args", f"model_version=my-model,base_url={server},api_key=none"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert ("grip_score" in done.stdout, "are private" in done.stderr) == (config == "dev", config == "mini")
    summary = json.loads(grip("score", *Path().glob("grip-*.jsonl"), "--keys", built, "--json").out)
    assert (summary["score"], summary["config"], summary["partial"]) == (1, config, False)


def test_both_follow_a_version_bump(release, grip, monkeypatch):
    def ids(config, **options):
        rows = load_dataset("org/grip", config, split="closed", **options).remove_columns("image")
        return {name: [row["question_id"] for row in rows if row["domain"] == name] for name in DOMAINS}

    before = {config: ids(config) for config in ("mini", "dev")}
    monkeypatch.setenv("HF_TOKEN", WRITER)
    build("bump", "clock_reading", 20, from_repo="org/grip-keys", difficulty="hard", workers=1)
    assert grip("push", "bump", "--repo", "org/grip").status == 0
    for config, held in before.items():
        now = ids(config)
        assert set(now["depth_height"]) == set(held["depth_height"]) and ids(config, revision="v1.0.0") == held
        assert now["clock_reading"] and not set(now["clock_reading"]) & set(held["clock_reading"])


def test_on_a_ladder_both_are_even_over_rungs(tmp_path):
    source = open_source(build(tmp_path, "gauge_reading", 80, 1, difficulty="ladder", workers=1).out)
    rungs = source.keys.manifest.domains["gauge_reading"].rungs
    mini = [(row["rung"], row["level"]) for row in source.subset("mini")]
    assert Counter(mini) == {(rung, level): 1 for rung in rungs for level in (1, 2, 3, 4, 5, None)}
    assert (
        sorted(rung for rung, _ in mini[: len(rungs)]) == rungs == sorted({row["rung"] for row in source.subset("dev")})
    )


@pytest.mark.parametrize(("config", "check"), [("dev", "readers"), ("mini", "structure")])
def test_validation_covers_both(out, config, check):
    """The manifests are kept in step, as they would be if the fault were the build's own."""
    for half in ("public", "keys"):
        path, manifest = out / half / config / "closed-00000.parquet", out / half / "build_manifest.json"
        before = file_digest(path)
        wrong = {"facts": '[{"name": "answer", "type": "integer", "value": 999}]'}
        edit_shard(path, lambda rows, wrong=wrong: rows[0].update(wrong if "facts" in rows[0] else {}))
        manifest.write_text(manifest.read_text().replace(before, file_digest(path)))
    assert any(config in str(report.failures.get(check)) for report in validate(out, workers=1).domains)
