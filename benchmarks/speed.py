"""CPU time per image, ours beside the baseline recipe's, in one process.

    python benchmarks/speed.py [--images N] [--top] [DOMAIN ...]

"build" is sampling, drawing, encoding, asking and writing the parquet rows of both halves. "read" is decoding the
PNG, running the reader and grading its replies. The baseline runs between the domains, so both meet the same load.
"""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import baseline
import cv2
from threadpoolctl import threadpool_limits

from grip_datasets.audit.evidence import Evidence
from grip_datasets.audit.readers import inspect_picture
from grip_datasets.building.chunks import split_into_chunks, unpack
from grip_datasets.building.packing import pack
from grip_datasets.building.plan import Job
from grip_datasets.documents.tables import format_table
from grip_datasets.generation.items import Recipe
from grip_datasets.generation.registry import builder, domains

BASELINE_IMAGES = 120
WARM_UP = 20


def time_baseline(draw: Callable[[random.Random], bytes], images: int, folder: Path) -> float:
    rng, started = random.Random(0), time.process_time()
    baseline.write_parquet([draw(rng) for _ in range(images)], folder)
    return 1000 * (time.process_time() - started) / images


def time_domain(recipe: Recipe, images: int, folder: Path) -> tuple[float, float, float]:
    """Milliseconds to build and to read an image, and its size in KB."""
    chunks = split_into_chunks(recipe, images, read=False)
    started = time.process_time()
    made = [pair for chunk in chunks for pair in unpack(chunk())]
    pack(folder, Job(recipe, images, 1), "private", made, Evidence(recipe.domain))
    built = time.process_time()
    for item, _ in made:
        inspect_picture(item.picture, item.rows, item.scene, recipe.photos)
    size = fmean(len(item.picture) for item, _ in made) / 1000
    return 1000 * (built - started) / images, 1000 * (time.process_time() - built) / images, size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "domains", nargs="*", default=[name for name in domains() if builder(name).photos != "required"]
    )
    parser.add_argument("--images", type=int, default=200)
    parser.add_argument("--photos", help="a photo folder, for timing the photo configs by name")
    parser.add_argument("--top", action="store_true", help="time each domain's top rung, where that is above 4")
    args = parser.parse_args()
    rungs = {name: max(builder(name).rungs) if args.top else 3 for name in args.domains}
    args.domains = [name for name, rung in rungs.items() if rung > 4 or not args.top]
    cv2.setNumThreads(1)
    ours, theirs = {}, defaultdict(list)
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        time_baseline(baseline.clock, 2, Path(scratch))
        for name in args.domains:
            for draw in (baseline.clock, baseline.depth_scene):
                theirs[draw].append(time_baseline(draw, max(1, BASELINE_IMAGES // len(args.domains)), Path(scratch)))
            recipe = Recipe(
                name, 1, str(rungs[name]), photos=args.photos if builder(name).photos == "required" else None
            )
            time_domain(
                replace(recipe, seed=2), min(WARM_UP, 1 + args.images // 5), Path(scratch)
            )  # imports and caches are paid for once
            ours[name] = time_domain(recipe, args.images, Path(scratch))
    clock, depth = fmean(theirs[baseline.clock]), fmean(theirs[baseline.depth_scene])
    weights = [builder(name).images or args.images for name in ours]
    ours["mean image"] = tuple(fmean(column, weights) for column in zip(*ours.values(), strict=True))
    rows = [
        [name, f"{b:.1f}", f"{b / clock:.3f}", f"{r:.1f}", f"{r / clock:.3f}", f"{kb:.1f}"]
        for name, (b, r, kb) in ours.items()
    ]
    print(format_table(["domain", "build ms", "/ baseline", "read ms", "/ baseline", "KB"], rows))
    print(f"Baseline: clock {clock:.1f} ms, which the ratios use, and depth scene {depth:.1f} ms.")
    print(f"Built and read, the mean image takes {sum(ours['mean image'][:2]) / clock:.3f} of the baseline's clock.")
    if "depth_height" in ours:
        print(f"depth_height / baseline depth scene: {ours['depth_height'][0] / depth:.3f}")


if __name__ == "__main__":
    main()
