"""`grip run` against a local server, over real HTTP and with its faults."""

import itertools
import json
import signal
import socket
import subprocess
import sys
import threading

import pytest

from chat_server import serving
from grip_datasets.storage.runs import read_records
from support import rows_of, snapshot

KEY = "sk-test-0123456789abcdef"
MODELS = {"m": lambda picture, prompt: "Answer: 3"}


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)


def command(out, url, *more, requests=6):
    fixed = ["--domain", "gauge_reading", "--workers", 1, "--requests", requests]
    return ["run", out, "--model", "m", "--base-url", url, *fixed, *more]


def error(status, message, **more):
    return status, {"error": {"message": message, **more}}


def test_requests_follow_the_protocol_and_tokens_are_counted(tmp_path, grip):
    sent = []
    with serving(MODELS, sent.append) as url:
        result = grip(*command(tmp_path, url, "--extra", '{"top_p": 0.9}'))
    assert "Mean reach" in result.out and "Tokens: 6 input and 6 output." in result.out and "tokens" in result.err
    (message,), pictures = sent[0].pop("messages"), {path.read_bytes() for path in tmp_path.glob("pictures/*")}
    assert sent[0] == {"model": "m", "temperature": 0, "max_tokens": 32768, "top_p": 0.9} and len(pictures) == 6
    image, text = message["content"]
    assert image["image_url"]["detail"] == "high" and image["image_url"]["url"].startswith("data:image/png;base64,")
    assert text["text"] in {record["prompt"] for record in read_records(tmp_path)}


def test_a_model_that_refuses_the_defaults_gets_what_it_accepts(tmp_path, grip, refused):
    def picky(request):
        if "temperature" in request:
            return {"message": "Unsupported value: 'temperature' does not support 0 with this model."}
        if "max_tokens" in request:
            return {"message": "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."}
        return {"message": "max_tokens is too large"} if request["max_completion_tokens"] > 9000 else None

    with serving(MODELS, picky) as url:
        summary = json.loads(grip(*command(tmp_path / "a", url, "--json")).out)
        assert (summary["requests"], summary["failed_requests"]) == (6, 0)
        assert (summary["settings"]["temperature"], summary["settings"]["max_tokens"]) == (None, 8192)
        assert grip(*command(tmp_path / "a", url, requests=8)).status == 0
        assert "refuses the temperature given" in refused(*command(tmp_path / "b", url, "--temperature", 0.5))
        assert "temperature 0, not 0.5" in refused(*command(tmp_path / "a", url, "--temperature", 0.5))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), "refuses the API key"),
        (error(404, "The model `m` does not exist."), "has no model m"),
        (error(400, "m is not a multimodal model"), "takes no images"),
        (error(500, "image input is not supported"), "takes no images"),
        ((200, "a web page"), "not with a chat completion"),
    ],
)
def test_a_wrong_set_up_stops_at_once_and_binds_the_folder_to_nothing(tmp_path, refused, grip, answer, cause):
    with serving(MODELS, lambda request: answer) as url:
        line = refused(*command(tmp_path, url, "--temperature", 1, requests=100))
    assert cause in line and KEY not in line and not list(read_records(tmp_path))
    with serving(MODELS) as url:
        assert grip(*command(tmp_path, url, requests=1)).status == 0


def test_a_server_that_is_not_there_and_bad_flags_are_one_line(tmp_path, refused, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        line = refused(*command(tmp_path, url.replace("//", "//me:hunter2@")))
        assert f"cannot reach {url}" in line
        for flags, cause in (
            (("--extra", "[1]"), "JSON object"),
            (("--extra", '{"stream": true}'), "may not set stream"),
            (("--concurrency", 0), "1 or more"),
            (("--config", "dev"), "need --source"),
            (("--domain", "ans_matched"), "fixed set of photos"),
        ):
            assert cause in refused(*command(tmp_path, url, *flags))
    assert "must start with http" in refused(*command(tmp_path, "127.0.0.1/v1"))
    monkeypatch.delenv("OPENAI_API_KEY")
    assert "set OPENAI_API_KEY" in refused("run", tmp_path, "--model", "m")


def test_passing_faults_are_retried_and_a_failed_request_is_never_wrong(tmp_path, grip):
    cut = {"choices": [{"message": {"role": "assistant", "content": "Hm, the"}, "finish_reason": "length"}]}
    script = iter([error(429, "slow down"), error(503, "busy"), None, error(400, f"filtered {KEY}"), (200, cut)])
    with serving(MODELS, lambda request: next(script, None)) as url:
        arguments = command(tmp_path, url, "--json", "--concurrency", 1)
        first = json.loads(grip(*arguments).out)
        again = json.loads(grip(*arguments).out)
    assert [first[name] for name in ("requests", "answered", "failed_requests", "truncated")] == [6, 5, 1, 1]
    assert sum(row["questions"] for row in first["reach"]["gauge_reading"]["by_rung"]) == 5
    assert (again["requests"], again["answered"]) == (7, 6)
    assert not any(KEY.encode() in content for content in snapshot(tmp_path).values())


def test_an_outage_stops_the_run_and_keeps_its_replies(tmp_path, refused):
    count = itertools.count()
    with serving(MODELS, lambda request: error(502, "down") if next(count) >= 3 else None) as url:
        line = refused(*command(tmp_path, url, "--retries", 1, "--concurrency", 1, requests=500), status=1)
    assert "20 requests in a row failed" in line and "down" in line
    assert sum(record["reply"] is not None for record in read_records(tmp_path)) == 3


def test_failures_alone_do_not_count_toward_the_next_run(tmp_path, grip, refused, demo):
    with serving(MODELS, lambda request: error(400, "no")) as url:
        fixed = ("run", tmp_path, "--model", "m", "--base-url", url, "--source", demo)
        assert "5 requests in a row failed" in refused(*fixed, status=1)
    with serving(MODELS) as url:
        assert json.loads(grip(*command(tmp_path, url, "--json", requests=2)).out)["requests"] == 2


def test_every_slot_is_filled(tmp_path, grip):
    together = threading.Barrier(12, timeout=60)
    with serving({"m": lambda picture, prompt: str(together.wait())}) as url:
        summary = json.loads(grip(*command(tmp_path, url, "--concurrency", 12, "--json", requests=24)).out)
    assert summary["answered"] == 24


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_goes_on_without_asking_again(tmp_path, grip, how):
    count, stuck, go_on = itertools.count(), threading.Event(), threading.Event()

    def model(picture, prompt):
        if next(count) == 4:
            stuck.set()
            go_on.wait(60)
        return "Answer: 3"

    with serving({"m": model}) as url:
        arguments = command(tmp_path, url, "--concurrency", 1, "--json", requests=9)
        with subprocess.Popen(
            [sys.executable, "-m", "grip_datasets", *map(str, arguments)], stderr=subprocess.PIPE
        ) as child:
            assert stuck.wait(120)
            child.send_signal(how)
            if how == signal.SIGINT:  # it waits for the reply that is on its way
                next(line for line in child.stderr if b"Waiting for replies" in line)
            go_on.set()
        assert len(list(read_records(tmp_path))) == (5 if how == signal.SIGINT else 4)
        assert json.loads(grip(*arguments).out)["requests"] == 9
    assert next(count) == (9 if how == signal.SIGINT else 10)


def test_a_dry_run_sends_and_writes_nothing(tmp_path, grip):
    sent = []
    with serving(MODELS, sent.append) as url:
        printed = grip(*command(tmp_path / "out", url, "--dry-run", requests=1000)).out
        plan = json.loads(grip(*command(tmp_path / "out", url, "--dry-run", "--json", requests=1000)).out)
    assert "Would send 1,000 requests" in printed and 300_000 < plan["input_tokens"][0] <= plan["input_tokens"][1]
    assert not sent and not (tmp_path / "out").exists()


def test_dev_is_scored_on_the_spot_and_held_out_keys_stay_out_of_the_folder(out, tmp_path, grip, refused):
    with serving(MODELS) as url:
        fixed = ("--model", "m", "--base-url", url, "--json", "--source")
        dev = json.loads(grip("run", tmp_path / "dev", *fixed, out, "--config", "dev").out)
        mini = json.loads(grip("run", tmp_path / "mini", *fixed, out).out)
        assert "config mini, not dev" in refused("run", tmp_path / "mini", *fixed, out, "--config", "dev")
        held_out, public = rows_of(out), (out / "public").rename(tmp_path / "public")
        receipt = json.loads(grip("run", tmp_path / "sent", *fixed, public).out)
    assert (dev["config"], dev["partial"], mini["config"], mini["partial"]) == ("dev", False, "mini", False)
    assert json.loads(grip("score", tmp_path / "dev", "--json").out) == dev  # with its source gone
    saved = b"".join(snapshot(tmp_path / "mini").values()).decode(errors="replace")
    assert '"facts"' not in saved and not any(row["answer"] in saved for row in held_out if ":" in row["answer"][8:])
    assert receipt["answered"] == receipt["of"] == mini["questions"]
    public.rename(out / "public")
    for sent in (receipt["replies"], tmp_path / "sent"):
        assert json.loads(grip("score", sent, "--keys", out, "--json").out)["score"] == mini["score"]
