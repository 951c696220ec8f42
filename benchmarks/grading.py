"""The time of `grade` on long replies, sound and looping: python benchmarks/grading.py"""

import time

from grip_datasets import grade
from grip_datasets.documents.tables import format_table

FRAGMENTS = (
    "I looked at each part in turn. There are 3 on the left and 4 on the right.\n",
    "$\\boxed{7}$, ",
    "Answer: 7 ",
    "If so, the answer would be 6. ",
    "No, wait, ",
    "<think>",
    "| 1 | 2 |\n",
    "1 + ",
    "5或6",
    "Q: and now?\n",
)
SIZES = (100_000, 1_000_000)
FACTS = [{"name": "answer", "type": "integer", "value": 7}]


def milliseconds(fragment: str, size: int) -> str:
    reply, started = fragment * (size // len(fragment)), time.process_time()
    grade(reply, FACTS)
    return f"{1000 * (time.process_time() - started):.0f}"


if __name__ == "__main__":
    grade("Answer: 7", FACTS)
    rows = [[repr(fragment[:32]), *(milliseconds(fragment, size) for size in SIZES)] for fragment in FRAGMENTS]
    print(format_table(["a reply that repeats", "100 KB, ms", "1 MB, ms"], rows))
