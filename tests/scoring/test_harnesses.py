"""The readers score 100% and empty replies 0% through each harness, really run."""

import base64
import json
import os
import subprocess

import inspect_ai
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from chat_server import serving
from grip_datasets import solve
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


@pytest.mark.skipif("GRIP_LMMS_PYTHON" not in os.environ, reason="set GRIP_LMMS_PYTHON to a Python that has lmms-eval")
def test_lmms_eval(demo, model, tmp_path, grip):
    reply, expected = model

    assert grip("export", demo, tmp_path / "tasks", "--format", "lmms-eval").status == 0
    with serving({"m": reply}) as url:
        command = [os.environ["GRIP_LMMS_PYTHON"], "-m", "lmms_eval", "--include_path", tmp_path / "tasks"]
        command += ["--tasks", "grip,grip_open", "--model", "openai", "--output_path", tmp_path]
        subprocess.run(
            [*command, "--model_args", f"model_version=m,base_url={url},api_key=none"], check=True, cwd=tmp_path
        )
    # A failed evaluation also exits with 0, so only its results tell.
    results = json.loads(next(tmp_path.rglob("*results.json")).read_text())["results"]
    assert [results[name]["accuracy,none"] for name in ("grip", "grip_open", "grip_depth_height")] == [expected] * 3
