"""CPU time per proved image, ours beside the baseline recipe's, in one process.

    python benchmarks/speed.py [--images N] [DOMAIN ...]

Rung 3 is timed as a whole `grip build` of each domain with every gate on, divided by its held-out images. The baseline
runs between the domains, so both meet the same load. Other rungs are timed from sampling to checking the solutions.
"""

import argparse
import json
import random
import shutil
import tempfile
import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import fmean

import baseline
import cv2
from threadpoolctl import threadpool_limits

from grip_datasets import build, stream
from grip_datasets.audit.readers import inspect_items
from grip_datasets.documents.tables import format_table
from grip_datasets.generation.items import Recipe, make_items
from grip_datasets.generation.registry import builder, domains
from grip_datasets.storage.layout import KEYS, report_path

SEED = 2**120
CLOCKS_PER_DOMAIN = 8
RUNG_IMAGES = 30
STREAM_ROWS = 5000


def milliseconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.process_time()
    work(*arguments, **options)
    return 1000 * (time.process_time() - started)


def draw_clocks(count: int, folder: Path) -> None:
    rng = random.Random(0)
    baseline.write_parquet([baseline.clock(rng) for _ in range(count)], folder)


def report_builds(names: list[str], images: int | None, photos: str | None, scratch: Path) -> None:
    draw_clocks(2, scratch)
    build(scratch / "warm", names[0], 2, SEED, workers=1, photos=photos)  # a build pays for its imports once
    ours, clocks, withheld = {}, [], 0
    for name in names:
        clocks.append(milliseconds(draw_clocks, CLOCKS_PER_DOMAIN, scratch) / CLOCKS_PER_DOMAIN)
        started = time.process_time()
        built = build(scratch / name, name, images, SEED, workers=1, photos=photos)
        ours[name] = 1000 * (time.process_time() - started) / built.images[name]
        withheld += len(json.loads((scratch / name / KEYS / report_path(name)).read_bytes())["withheld"])
        shutil.rmtree(scratch / name)
    clock, mean = fmean(clocks), fmean(ours.values())
    print(
        format_table(["domain", "ms", "/ baseline"], [[n, f"{ms:.1f}", f"{ms / clock:.3f}"] for n, ms in ours.items()])
    )
    print(f"The mean over the domains is {mean:.1f} ms, {mean / clock:.3f} of the baseline's clock ({clock:.1f} ms).")
    print(f"Pictures withheld: {withheld}.\n")


def time_rung(name: str, rung: int) -> tuple[float, float]:
    """Milliseconds a picture to build it and to prove it."""
    started = time.process_time()
    items = make_items(Recipe(name, SEED, str(rung)), range(RUNG_IMAGES))
    building = 1000 * (time.process_time() - started)
    proving = milliseconds(inspect_items, [(item.picture, item.rows, item.scene) for item in items], None)
    return building / RUNG_IMAGES, proving / RUNG_IMAGES


def report_rungs(names: list[str]) -> None:
    low = sorted(((sum(time_rung(name, rung)), name, rung) for name in names for rung in (1, 2, 4)), reverse=True)
    print("Slowest at rungs 1, 2 and 4:", ", ".join(f"{name} {rung}: {ms:.0f} ms" for ms, name, rung in low[:4]))
    tops = [(name, top) for name in names if (top := max(builder(name).rungs)) > 4]
    rows = [[name, str(top), *(f"{ms:.0f}" for ms in time_rung(name, top))] for name, top in tops]
    print(format_table(["domain", "top rung", "build ms", "read ms"], rows))


def report_stream(names: list[str]) -> None:
    for validate in (False, True):
        rows = islice(stream(names, SEED, validate=validate), STREAM_ROWS)
        rate = 1000 * STREAM_ROWS / milliseconds(deque, rows, 0)
        print(f"The stream gives {rate:.0f} rows a second on one core with validate={validate}, pictures decoded.")


def main() -> None:
    drawn = [name for name in domains() if builder(name).photos != "required"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("domains", nargs="*", default=drawn)
    parser.add_argument("--images", type=int, help="per domain (default: each domain's full size)")
    parser.add_argument("--photos", help="a photo folder, for timing the photo configs by name")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        report_builds(args.domains, args.images, args.photos, Path(scratch))
        if names := [name for name in args.domains if name in drawn]:
            report_rungs(names)
            report_stream(names)


if __name__ == "__main__":
    main()
