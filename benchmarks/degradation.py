"""How many closed questions the readers still answer after a picture is recompressed or shrunk.

python benchmarks/degradation.py [--images N] [--difficulty D]
"""

import argparse
import io
from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

import numpy as np
from PIL import Image

from grip_datasets.audit.readers import find_disputes
from grip_datasets.documents.tables import format_table
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.registry import builder, domains
from grip_datasets.records.rungs import rung_of


def through_jpeg(image: Image.Image) -> Image.Image:
    image.save(file := io.BytesIO(), "JPEG", quality=85)
    return Image.open(file)


def through_448(image: Image.Image) -> Image.Image:
    small = image.copy()
    small.thumbnail((448, 448), Image.Resampling.BICUBIC)
    return small.resize(image.size, Image.Resampling.BICUBIC)


HARMS: dict[str, Callable[[Image.Image], Image.Image]] = {"JPEG 85": through_jpeg, "448 px and back": through_448}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--images", type=int, default=5, help="per domain")
    parser.add_argument("--difficulty", default="standard")
    args = parser.parse_args()
    shares = defaultdict(list)
    for name in domains():
        if builder(name).photos == "required" or rung_of(args.difficulty) not in builder(name).rungs:
            continue
        for item in (make_item(Recipe(name, 1, args.difficulty), index) for index in range(args.images)):
            image, rows = (
                Image.open(io.BytesIO(item.picture)).convert("RGB"),
                [row for row in item.rows if row["level"]],
            )
            for title, harm in HARMS.items():
                disputes = find_disputes(np.asarray(harm(image)), rows, gates=1)  # with the whole tolerance
                unreadable = any(dispute.startswith("unreadable") for dispute in disputes)
                shares[title].append(0 if unreadable else 1 - len(disputes) / len(rows))
    print(format_table(["after", "pictures", "right"], [[k, len(v), f"{fmean(v):.0%}"] for k, v in shares.items()]))


if __name__ == "__main__":
    main()
