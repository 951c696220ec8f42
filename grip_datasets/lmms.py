"""GRIP in lmms-eval: the functions behind its tasks, and a way to run `mini` or `dev` straight from the Hub.

python -m grip_datasets.lmms org/grip --config dev --model MODEL [any other flag of lmms-eval]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from .errors import GripError
from .grading import grade
from .records.messages import read_response

_HANDOVER = "GRIP_LMMS_REPLIES"
# The backends of lmms-eval 0.7.3 that make JPEG of a picture, with no setting to stop them.
_JPEG_BACKENDS = {
    *("claude", "gemma3", "gemma4", "glm4v", "llama4_scout", "llava_sglang"),
    *("qwen2_vl", "qwen_vl_api", "thyme", "vora", "xcomposer2d5"),
}
_JPEG_WHEN_SIMPLE = {"qwen2_5_omni", "qwen2_5_vl"}


@cache
def _warn_of_jpeg(*arguments: str) -> None:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--model")
    parser.add_argument("--force_simple", action="store_true")
    args, _ = parser.parse_known_args(arguments)
    if args.model in _JPEG_BACKENDS or (args.force_simple and args.model in _JPEG_WHEN_SIMPLE):
        cause = f"lmms-eval's {args.model} backend sends each picture as JPEG. Use Inspect, or its openai backend"
    elif (encoding := os.environ.get("LMMS_IMAGE_ENCODE_FORMAT", "PNG")).upper() != "PNG":
        cause = f"LMMS_IMAGE_ENCODE_FORMAT has lmms-eval send each picture as {encoding}. Unset it"
    else:
        return
    print(f"grip: warning: {cause}: the protocol needs PNG, since compression blurs answers.", file=sys.stderr)


def start(docs: Any) -> Any:
    """Called as each task loads. A task learns of its backend only from the command line."""
    if _HANDOVER not in os.environ:  # or else `main` has spoken
        _warn_of_jpeg(*sys.argv[1:])
    return docs


def visual(doc: Mapping[str, Any]) -> list[Any]:
    return [doc["image"]]


def text(doc: Mapping[str, Any], lmms_eval_specific_kwargs: Any = None) -> str:
    return str(doc["prompt"])


def results(doc: Mapping[str, Any], replies: Sequence[str]) -> dict[str, dict[str, Any]]:
    """A failed request has no accuracy. Each metric holds the id, by which `grip score` reads a sample log."""
    about, failed = {name: doc[name] for name in ("image_id", "question_id")}, read_response(replies[0])[0].failed
    scores = {"failed_requests": failed}
    if "facts" in doc and not failed:
        verdict = grade(replies[0], doc["facts"]).verdict
        scores |= {"accuracy": verdict == "correct", "unparsed": verdict == "unparsed"}
    return {name: about | {"score": float(score)} for name, score in scores.items()}


def mean(items: Sequence[Mapping[str, Any]]) -> float:
    return fmean(item["score"] for item in items)


def subset_results(doc: Mapping[str, Any], replies: Sequence[str]) -> dict[str, dict[str, Any]]:
    metrics = results(doc, replies)
    metrics["replies_saved"] = metrics["failed_requests"] | {"score": 1.0, "reply": replies[0]}
    if "accuracy" in metrics and doc["level"] and doc["rung"]:
        metrics["grip_score"] = metrics["accuracy"] | {"domain": doc["domain"]}
    return metrics


def grip_score(items: Sequence[Mapping[str, Any]]) -> float:
    from .scoring.accuracy import mean_over_domains

    return mean_over_domains((item["domain"], item["score"]) for item in items)


def replies_saved(items: Sequence[Mapping[str, Any]]) -> int:
    """Hands the replies to `main`, which is another process."""
    with Path(os.environ[_HANDOVER]).open("a", encoding="utf-8") as file:
        file.writelines(json.dumps([item["question_id"], item["reply"]]) + "\n" for item in items)
    return len(items)


def main(arguments: Sequence[str] | None = None) -> int:
    from .exports.harness import write_subset_tasks
    from .scoring.saving import ReplySaver
    from .storage.layout import DEV, MINI
    from .storage.sources import open_source

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("source", help="a public Hub repo, or a build folder")
    parser.add_argument("--config", choices=(MINI, DEV), default=MINI)
    parser.add_argument("--revision", metavar="TAG")
    parser.add_argument("--replies", default=".", metavar="DIR", help="where the reply file goes (default: here)")
    parser.add_argument("--model", required=True, help="as lmms-eval names it")
    args, passed_on = parser.parse_known_args(arguments)
    _warn_of_jpeg("--model", args.model, *passed_on)
    try:
        source = open_source(args.source, args.revision)
        with tempfile.TemporaryDirectory() as scratch:
            tasks, handover = write_subset_tasks(source, args.config, Path(scratch)), Path(scratch) / "replies"
            command = [sys.executable, "-m", "lmms_eval", "--include_path", scratch, "--tasks", ",".join(tasks)]
            subprocess.run([*command, "--model", args.model, *passed_on], env=os.environ | {_HANDOVER: str(handover)})
            if not handover.exists():  # its exit status does not tell
                raise GripError("lmms-eval gave no replies; see its messages above")
            saver = ReplySaver(
                Path(args.replies), f"{args.config}-{source.release or 'unreleased'}", args.config == MINI
            )
            for line in handover.read_text("utf-8").splitlines():
                saver.save(args.model, *json.loads(line))
    except GripError as error:
        parser.exit(error.exit_status, f"grip: error: {error}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
