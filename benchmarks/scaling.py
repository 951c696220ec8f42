"""Wall time and peak memory of validated builds, at one worker and at two, and at ten times the images.

    python benchmarks/scaling.py [--images N] [--rounds N] [DOMAIN ...]

The builds take turns, since a shared machine's speed drifts. The table has the mean of the rounds.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time

import numpy as np

from grip_datasets.documents.tables import format_table

BUILD = """
import json, resource, sys, grip_datasets
out, domains, images, workers = json.loads(sys.argv[1])
grip_datasets.build(out, domains, images, 1, workers=workers)
used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
print(sum(of.ru_utime + of.ru_stime for of in used), *(of.ru_maxrss // 1024 for of in used))
"""


def run(domains: list[str], images: int, workers: int) -> tuple[float, ...]:
    """Seconds, CPU seconds, and the peak megabytes of the main process and of a worker."""
    with tempfile.TemporaryDirectory() as out:
        started = time.perf_counter()
        command = [sys.executable, "-c", BUILD, json.dumps([out, domains, images, workers])]
        figures = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
        return time.perf_counter() - started, *map(float, figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("domains", nargs="*", default=["clock_reading", "depth_height", "shadow_inference"])
    parser.add_argument("--images", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    builds = [(args.images // 10, 2), (args.images, 2), (args.images, 1)]
    rounds = np.array([[run(args.domains, *build) for build in builds] for _ in range(args.rounds)])
    rows = [
        [images, workers, f"{seconds:.1f}", f"{cpu:.1f}", round(main_process), round(worker) if workers > 1 else "-"]
        for (images, workers), (seconds, cpu, main_process, worker) in zip(builds, rounds.mean(axis=0), strict=True)
    ]
    print(
        format_table(["images per domain", "workers", "seconds", "CPU seconds", "main process MB", "worker MB"], rows)
    )
    _, two, one = rounds[..., 0].T
    each = ", ".join(f"{gain:.2f}" for gain in one / two)
    print(f"Two workers are {one.sum() / two.sum():.2f} times as fast as one (by round: {each}).")


if __name__ == "__main__":
    main()
