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
from pathlib import Path
from statistics import fmean
from typing import Any

from .errors import GripError
from .grading import grade

_HANDOVER = "GRIP_LMMS_REPLIES"


def visual(doc: Mapping[str, Any]) -> list[Any]:
    return [doc["image"]]


def text(doc: Mapping[str, Any], lmms_eval_specific_kwargs: Any = None) -> str:
    return str(doc["prompt"])


def results(doc: Mapping[str, Any], replies: Sequence[str]) -> dict[str, dict[str, Any]]:
    verdict = grade(replies[0], doc["facts"]).verdict
    counted = {"accuracy": "correct", "unparsed": "unparsed"}
    return {name: {"score": float(verdict == kind), "image_id": doc["image_id"]} for name, kind in counted.items()}


def mean(items: Sequence[Mapping[str, Any]]) -> float:
    return fmean(item["score"] for item in items)


def subset_results(doc: Mapping[str, Any], replies: Sequence[str]) -> dict[str, dict[str, Any]]:
    about = {"image_id": doc["image_id"], "domain": doc["domain"], "question_id": doc["question_id"]}
    saved = {"replies_saved": about | {"score": 1.0, "reply": replies[0]}}
    if "facts" not in doc:
        return saved
    graded = results(doc, replies)
    return saved | graded | {"grip_score": about | graded["accuracy"]}


def grip_score(items: Sequence[Mapping[str, Any]]) -> float:
    from .scoring.summary import mean_over_domains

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
