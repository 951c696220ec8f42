"""CPU time per proved image, ours beside the baseline recipe's, in one process.

    python benchmarks/speed.py [--images N] [DOMAIN ...]

Rung 3 is timed as a whole `grip build` of each domain with every gate on, divided by its held-out images. The baseline
interrupts each build many times, so both meet the same load. Other rungs are timed from sampling to checking solutions.
"""

import argparse
import json
import random
import shutil
import signal
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

import baseline
import cv2
from threadpoolctl import threadpool_limits

from grip_datasets import build, stream
from grip_datasets.audit.readers import inspect_items
from grip_datasets.documents.tables import format_table
from grip_datasets.executors import open_executor
from grip_datasets.generation.items import Recipe, make_items
from grip_datasets.generation.registry import builder, domains
from grip_datasets.storage.layout import KEYS, report_path

T = TypeVar("T")
SEED = 2**120
SECONDS_BETWEEN_CLOCKS = 1.5
RUNG_TURNS, TURN_IMAGES = 5, 8
STREAM_ROWS, TURN_ROWS = 5000, 200


class Timing(NamedTuple):
    of_baseline: float
    domain: str
    rung: int
    building: float  # ms a picture
    proving: float


def milliseconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.process_time()
    work(*arguments, **options)
    return 1000 * (time.process_time() - started)


def draw_clocks(count: int, folder: Path) -> None:
    rng = random.Random(0)
    baseline.write_parquet([baseline.clock(rng) for _ in range(count)], folder)


def beside_baseline(work: Callable[[], T], scratch: Path) -> tuple[T, float, float]:
    """The result and milliseconds of the work, and the mean of the baseline's clocks that interrupted it."""
    rng, pictures, clocks = random.Random(0), [], []

    def draw_clock(*_: object) -> None:
        clocks.append(milliseconds(lambda: pictures.append(baseline.clock(rng))))
        signal.setitimer(signal.ITIMER_REAL, SECONDS_BETWEEN_CLOCKS)

    signal.signal(signal.SIGALRM, draw_clock)
    started = time.process_time()
    draw_clock()
    try:
        result = work()
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
    own = 1000 * (time.process_time() - started) - sum(clocks)
    return result, own, (sum(clocks) + milliseconds(baseline.write_parquet, pictures, scratch)) / len(clocks)


def report_builds(names: list[str], images: int | None, photos: str | None, scratch: Path) -> None:
    draw_clocks(2, scratch)
    build(scratch / "warm", names[0], 2, SEED, workers=1, photos=photos)  # a build pays for its imports once
    ours, clocks, withheld = {}, {}, 0
    for name in names:
        work = partial(build, scratch / name, name, images, SEED, workers=1, photos=photos)
        built, spent, clocks[name] = beside_baseline(work, scratch)
        ours[name] = spent / built.images[name]
        withheld += len(json.loads((scratch / name / KEYS / report_path(name)).read_bytes())["withheld"])
        shutil.rmtree(scratch / name)
    rows = [[name, f"{ours[name]:.1f}", f"{ours[name] / clocks[name]:.3f}"] for name in names]
    print(format_table(["domain", "ms", "/ baseline"], rows))
    clock, mean = fmean(clocks.values()), fmean(ours.values())
    print(f"The mean over the domains is {mean:.1f} ms, {mean / clock:.3f} of the baseline's clock ({clock:.1f} ms).")
    print(f"Pictures withheld: {withheld}.\n")


def time_rung(name: str, rung: int, scratch: Path) -> Timing:
    """In short turns with the baseline, since a shared machine's speed changes from second to second."""
    turns = []
    for first in range(0, (RUNG_TURNS + 1) * TURN_IMAGES, TURN_IMAGES):
        started = time.process_time()
        items = make_items(Recipe(name, SEED, str(rung)), range(first, first + TURN_IMAGES))
        building = 1000 * (time.process_time() - started)
        proving = milliseconds(inspect_items, [(item.picture, item.rows, item.scene) for item in items], None)
        turns.append((building / TURN_IMAGES, proving / TURN_IMAGES, milliseconds(draw_clocks, 1, scratch)))
    building, proving, clock = map(fmean, zip(*turns[1:], strict=True))  # the first turn fills the caches
    return Timing((building + proving) / clock, name, rung, building, proving)


def print_timings(timings: list[Timing]) -> None:
    rows = [[t.domain, t.rung, f"{t.building:.0f}", f"{t.proving:.0f}", f"{t.of_baseline:.2f}"] for t in timings]
    print(format_table(["domain", "rung", "build ms", "read ms", "/ baseline"], rows))


def report_rungs(names: list[str], scratch: Path) -> None:
    print("The slowest at rungs 1, 2 and 4:")
    print_timings(sorted((time_rung(name, rung, scratch) for name in names for rung in (1, 2, 4)), reverse=True)[:4])
    print("The top rungs:")
    print_timings([time_rung(name, top, scratch) for name in names if (top := max(builder(name).rungs)) > 4])


def report_stream(names: list[str], scratch: Path) -> None:
    for validate in (False, True):
        rows = iter(stream(names, SEED, validate=validate))
        turns = [
            (milliseconds(deque, islice(rows, TURN_ROWS), 0) / TURN_ROWS, milliseconds(draw_clocks, 1, scratch))
            for _ in range(STREAM_ROWS // TURN_ROWS)
        ]
        row, clock = map(fmean, zip(*turns, strict=True))
        print(
            f"With validate={validate}, the stream gives {1000 / row:.0f} decoded rows a second on one core, which is "
            f"{clock / row:.1f} in the time of the baseline's clock ({clock:.1f} ms)."
        )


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
            with open_executor(workers=1):  # it collects garbage as a build does; a stream keeps Python's default
                report_rungs(names, Path(scratch))
            report_stream(names, Path(scratch))


if __name__ == "__main__":
    main()
