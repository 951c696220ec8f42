"""The readers score 100% and empty replies 0% through each harness, really run."""

import base64
import json
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import inspect_ai
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from grip_datasets import solve
from grip_datasets.scoring import score
from support import rows_of


@pytest.fixture(params=[1, 0], ids=["readers", "empty"])
def model(request, demo):
    """A function from what a harness sends to a reply, and the accuracy that it should get."""
    rows = {(row["image"]["bytes"], row["prompt"]): row for row in rows_of(demo)}

    def reply(uri, prompt):
        picture = base64.b64decode(uri.partition(",")[2])
        row = rows.get((picture, prompt)) or next(r for (_, p), r in rows.items() if p == prompt) | {"image": picture}
        return solve(row) if request.param else ""

    return reply, request.param


def test_inspect(demo, model, tmp_path):
    reply, expected = model

    def respond(messages, *_):
        image, text = messages[0].content
        output = ModelOutput.from_content("mockllm", reply(image.image, text.text))
        output.usage = ModelUsage()
        return output

    (log,) = inspect_ai.eval(
        "grip_datasets/grip",
        get_model("mockllm/model", custom_outputs=respond),
        task_args={"source": str(demo), "domains": ["clock_reading", "depth_height"], "images": 2},
        log_dir=str(tmp_path),
        log_format="eval" if expected else "json",
        display="none",
    )
    assert log.status == "success" and log.results.total_samples == 24
    metrics = {name: metric.value for name, metric in log.results.scores[0].metrics.items()}
    assert {metrics[name] for name in ("accuracy", "macro", "depth_height", "level_3", "level_open")} == {expected}
    summary = score(log.location, demo).summary
    assert (summary["overall"]["accuracy"], summary["answered"]["questions"]) == (expected, 24)


@pytest.mark.skipif("GRIP_LMMS_PYTHON" not in os.environ, reason="set GRIP_LMMS_PYTHON to a Python that has lmms-eval")
def test_lmms_eval(demo, model, tmp_path, grip):
    reply, expected = model

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            parts = {part["type"]: part for part in sent["messages"][-1]["content"]}
            message = {
                "role": "assistant",
                "content": reply(parts["image_url"]["image_url"]["url"], parts["text"]["text"]),
            }
            usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"index": 0, "message": message}], "usage": usage}).encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Chat)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    assert grip("export", demo, tmp_path / "tasks", "--format", "lmms-eval").status == 0
    model_args = f"model_version=m,base_url=http://127.0.0.1:{server.server_port}/v1,api_key=none"
    command = [os.environ["GRIP_LMMS_PYTHON"], "-m", "lmms_eval", "--include_path", tmp_path / "tasks"]
    command += ["--tasks", "grip,grip_open", "--model", "openai", "--model_args", model_args, "--output_path", tmp_path]
    subprocess.run(command, check=True, cwd=tmp_path)
    server.shutdown()
    # A failed evaluation also exits with 0, so only its results tell.
    results = json.loads(next(tmp_path.rglob("*results.json")).read_text())["results"]
    assert [results[name]["accuracy,none"] for name in ("grip", "grip_open", "grip_depth_height")] == [expected] * 3
