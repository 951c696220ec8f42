"""Wall time and peak memory of validated builds, at one worker and at two, and at ten times the images.

python benchmarks/scaling.py [--images N] [DOMAIN ...]
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time

from grip_datasets.documents.tables import format_table

BUILD = """
import json, resource, sys, grip_datasets
out, domains, images, workers = json.loads(sys.argv[1])
grip_datasets.build(out, domains, images, 1, workers=workers)
print(*(resource.getrusage(who).ru_maxrss // 1024 for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
"""


def run(domains: list[str], images: int, workers: int) -> list[object]:
    with tempfile.TemporaryDirectory() as out:
        started = time.perf_counter()
        command = [sys.executable, "-c", BUILD, json.dumps([out, domains, images, workers])]
        main_process, worker = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
        return [images, workers, round(time.perf_counter() - started, 1), main_process, worker if workers > 1 else "-"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("domains", nargs="*", default=["clock_reading", "depth_height", "shadow_inference"])
    parser.add_argument("--images", type=int, default=3000)
    args = parser.parse_args()
    rows = [
        run(args.domains, args.images // 10, 2),
        run(args.domains, args.images, 2),
        run(args.domains, args.images, 1),
    ]
    print(format_table(["images per domain", "workers", "seconds", "main process MB", "worker MB"], rows))
    print(f"Two workers are {rows[2][2] / rows[1][2]:.2f} times as fast as one.")


if __name__ == "__main__":
    main()
