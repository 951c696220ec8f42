"""Wall time of `grip run` against a local server, and how busy it keeps its request slots.

    python benchmarks/run_speed.py [--requests N] [--delay SECONDS] [--concurrency N]

The server answers "Answer: 3", which keeps a climb low. With --strong, the readers answer as a function instead,
so every picture is of a top rung and is read twice.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from grip_datasets import run, solve

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from chat_server import serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=int, default=1000)
    parser.add_argument("--delay", type=float, default=0, help="of each reply")
    parser.add_argument("--concurrency", type=int, default=8)
    parser.add_argument("--strong", action="store_true")
    args = parser.parse_args()
    arrivals = []

    def model(picture: bytes, prompt: str) -> str:
        arrivals.append(time.perf_counter())
        time.sleep(args.delay)
        return "Answer: 3"

    with serving({"m": model}) as url, tempfile.TemporaryDirectory() as out:
        started, options = time.perf_counter(), {} if args.strong else {"base_url": url}
        run(out, solve if args.strong else "m", requests=args.requests, concurrency=args.concurrency, **options)
        print(f"{args.requests:,} requests took {time.perf_counter() - started:.1f} s.")
    if args.delay and arrivals:
        full = arrivals[args.concurrency :]  # after the first request's head start
        busy = (len(full) - args.concurrency) * args.delay / args.concurrency / (full[-args.concurrency] - full[0])
        print(f"The slots were busy {busy:.0%} of the time.")


if __name__ == "__main__":
    main()
