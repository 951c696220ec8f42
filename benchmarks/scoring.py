"""The speed of `grade`, and the time and memory of `grip score` on a reply to every question of a build.

python benchmarks/scoring.py OUT
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grip_datasets import grade
from grip_datasets.records.rows import SPLITS
from grip_datasets.storage.sources import open_source

REASONING = (
    "I looked at each part of the picture in turn. There are 3 items on the left and 4 more on the right, and the "
    "second one is a little larger than the first. Checking again gives the same result.\n\n"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out")
    out = parser.parse_args().out
    keys, rng, sample = open_source(out).keys, random.Random(0), []
    with tempfile.TemporaryDirectory() as scratch:
        replies = Path(scratch) / "replies.jsonl"
        with replies.open("w") as file:
            for key in (key for name in keys.manifest.domains for split in SPLITS for key in keys.rows(name, split)):
                reply = REASONING + rng.choice((key["answer"], f"**{key['answer']}**", "Answer: I cannot tell"))
                print(json.dumps({"question_id": key["question_id"], "reply": reply}), file=file)
                if rng.random() < 0.05:
                    sample.append((reply, key["facts"]))
        started = time.perf_counter()
        command = [sys.executable, "-m", "grip_datasets", "score", replies, "--keys", out]
        print(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()[0])
        memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
        print(f"grip score: {time.perf_counter() - started:.0f} s, {memory} MB")

    started = time.process_time()
    for reply, facts in sample:
        grade(reply, facts)
    print(f"grade: {len(sample) / (time.process_time() - started):,.0f} replies a second")


if __name__ == "__main__":
    main()
