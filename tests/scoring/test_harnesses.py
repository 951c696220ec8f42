"""The readers score 100% and empty replies 0% through each harness, really run."""

import base64
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import inspect_ai
import pandas as pd
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from chat_server import serving
from grip_datasets import lmms, solve
from grip_datasets.scoring import score
from support import rows_of


@pytest.fixture(params=[1, 0], ids=["readers", "empty"])
def model(request, demo):
    """A function from what a harness sends to a reply, and the accuracy that it should get."""
    rows = {(row["image"]["bytes"], row["prompt"]): row for row in rows_of(demo)}

    def reply(picture, prompt):
        row = rows.get((picture, prompt)) or next(r for (_, p), r in rows.items() if p == prompt) | {"image": picture}
        return solve(row) if request.param else ""

    return reply, request.param


def test_inspect(demo, model, tmp_path):
    reply, expected = model

    def respond(messages, *_):
        image, text = messages[0].content
        output = ModelOutput.from_content("mockllm", reply(base64.b64decode(image.image.partition(",")[2]), text.text))
        output.usage = ModelUsage()
        return output

    (log,) = inspect_ai.eval(
        "grip_datasets/grip",
        get_model("mockllm/model", custom_outputs=respond),
        task_args={"source": str(demo), "domains": ["clock_reading", "depth_height"], "images": 2},
        log_dir=str(tmp_path),
        log_format="eval" if expected else "json",
        display="none",
        epochs=2,
    )
    assert log.status == "success" and log.results.total_samples == 48
    metrics = {name: metric.value for name, metric in log.results.scores[0].metrics.items()}
    assert {metrics[name] for name in ("grip_score", "accuracy", "macro", "depth_height", "level_3", "level_open")} == {
        expected
    }
    summary = score(log.location, demo).summary
    assert (summary["overall"]["accuracy"], summary["answered"]["questions"]) == (expected, 24)
    assert summary["samples"] == {"replies": 48, "least": 2, "most": 2}


@pytest.fixture
def asking(demo, tmp_path, monkeypatch):
    """Runs Inspect on six questions against a server that knows the answers, unless `screen` refuses."""
    answers = {(row["image"]["bytes"], row["prompt"]): row["answer"] for row in rows_of(demo)}
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.setenv("INSPECT_DISPLAY", "none")

    @contextmanager
    def ask(screen, name="m", **options):
        with serving({name: lambda *asked: answers[asked]}, screen) as url:
            arguments = {"source": str(demo), "domains": "clock_reading", "images": 1}
            model = {"model": f"openai-api/openai/{name}", "model_base_url": url, "log_dir": str(tmp_path)}
            yield inspect_ai.eval("grip_datasets/grip", **model, task_args=arguments, display="none", **options)[0]

    return ask


@pytest.mark.parametrize(
    ("name", "options", "settings"),
    [("m", {}, (0, 32768)), ("gpt-4o", {}, (0, 16384)), ("m", {"max_tokens": 99, "temperature": 1}, (1, 99))],
)
def test_inspect_sends_what_the_protocol_asks(asking, name, options, settings):
    sent = []
    with asking(sent.append, name, **options) as log:
        assert log.results.scores[0].metrics["accuracy"].value == 1  # so each picture came byte for byte
    assert {(request["temperature"], request["max_tokens"]) for request in sent} == {settings}
    (message,) = sent[0]["messages"]
    assert (message["role"], message["content"][0]["image_url"]["detail"]) == ("user", "high")


@pytest.mark.parametrize("code", [None, "context_length_exceeded"])
def test_inspect_falls_back_on_a_servers_own_limit(asking, code):
    error = {"message": "This model's maximum context length is 8192 tokens.", "code": code}
    with asking(lambda request: request.get("max_tokens") and error) as log:
        assert (log.results.completed_samples, log.results.scores[0].metrics["accuracy"].value) == (6, 1)


def test_inspect_outlives_a_bad_request_and_its_retry_is_the_same_run(asking, demo, tmp_path):
    errors = [{"message": "Bad image 3"}, {"message": "Blocked: 3", "code": "content_filter"}]
    with asking(lambda request: errors and errors.pop()) as log:
        assert (log.status, log.results.scores[0].metrics["accuracy"].value) == ("success", 1)
        summary = score(log.location, demo).summary
        assert (summary["failed_requests"], summary["overall"]["accuracy"]) == (2, 1)
        inspect_ai.eval_retry(log.location, log_dir=str(tmp_path), display="none")
    logs = sorted(tmp_path.glob("*.eval"))
    for given in (logs, logs[::-1], tmp_path):
        result = score(given, demo)
        assert (len(logs), len(result.models), result.summary["failed_requests"]) == (2, 1, 0)
        assert result.summary["samples"] == {"replies": 6, "least": 1, "most": 1}


def test_lmms_eval_leaves_a_failed_request_out(demo):
    metrics = lmms.subset_results(rows_of(demo)[0], ["[LMMS_EVAL_REQUEST_FAILED after 5 retries] Error code: 400"])
    assert {name: metric["score"] for name, metric in metrics.items()} == {"failed_requests": 1, "replies_saved": 1}


@pytest.mark.parametrize(("backend", "warnings"), [("claude", 1), ("openai", 0)])
def test_lmms_eval_tasks_say_once_that_a_backend_sends_jpeg(backend, warnings, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["lmms_eval", "--model_args", "a=b", "--model", backend])
    assert [lmms.start(docs) for docs in "ab"] == ["a", "b"]
    assert capsys.readouterr().err.count("as JPEG") == warnings


def test_vlmevalkit_reads_the_export_and_its_sheet_is_scored(demo, tmp_path, grip):
    """Does what VLMEvalKit does: pandas in, the pictures dropped, a column of predictions added, pandas out."""
    assert grip("export", demo, tmp_path, "--format", "vlmevalkit").status == 0
    rows = {row["question_id"]: row for row in rows_of(demo)}
    frame = pd.read_csv(tmp_path / "GRIP.tsv", sep="\t")
    assert list(frame["index"]) == list(range(len(rows)))
    for line in frame.itertuples():
        row = rows[line.question_id]
        assert (base64.b64decode(line.image), line.question) == (row["image"]["bytes"], row["prompt"])
    frame = frame.drop(columns="image").assign(prediction=["Failed to obtain answer via API.", "", *frame.answer[2:]])
    frame.to_excel(tmp_path / "m_GRIP.xlsx", index=False)
    frame.to_csv(tmp_path / "m_GRIP.tsv", sep="\t", index=False)
    for name in ("m_GRIP.xlsx", "m_GRIP.tsv"):
        summary = score(tmp_path / name, demo).summary
        assert (summary["failed_requests"], summary["empty"], summary["questions"]) == (1, 1, len(rows) - 1)
        assert summary["overall"]["accuracy"] == pytest.approx(142 / 143)


@pytest.mark.skipif("GRIP_LMMS_PYTHON" not in os.environ, reason="set GRIP_LMMS_PYTHON to a Python that has lmms-eval")
def test_lmms_eval(demo, model, tmp_path, grip):
    (reply, expected), sent = model, []
    assert grip("export", demo, tmp_path / "tasks", "--format", "lmms-eval").status == 0
    with serving({"m": reply}, sent.append) as url:
        command = [os.environ["GRIP_LMMS_PYTHON"], "-m", "lmms_eval", "--include_path", tmp_path / "tasks"]
        command += ["--tasks", "grip,grip_open", "--model", "openai", "--log_samples", "--output_path", tmp_path]
        subprocess.run(
            [*command, "--model_args", f"model_version=m,base_url={url},api_key=none"], check=True, cwd=tmp_path
        )
    # A failed evaluation also exits with 0, so only its results tell.
    results = json.loads(next(tmp_path.rglob("*results.json")).read_text())["results"]
    assert [results[name]["accuracy,none"] for name in ("grip", "grip_open", "grip_depth_height")] == [expected] * 3
    assert {(request["temperature"], request["max_tokens"]) for request in sent} == {(0, 32768)}
    assert sent[0]["messages"][0]["content"][0]["image_url"]["url"].startswith("data:image/png")
    summary = score(sorted(tmp_path.rglob("*_samples_*.jsonl")), demo).summary
    assert (summary["overall"]["accuracy"], summary["questions"]) == (expected, len(sent))
