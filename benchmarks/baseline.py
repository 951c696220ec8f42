"""The recipe that we measure against: draw in RGB at a multiple of the size, shrink with LANCZOS, and save."""

import io
import math
import random
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from PIL import Image, ImageDraw

from grip_datasets.drawing.palette import NAMED
from grip_datasets.drawing.typeface import font


def depth_scene(rng: random.Random) -> bytes:
    width, height = rng.randint(550, 650), rng.randint(350, 400)
    image = Image.new("RGB", (3 * width, 3 * height), "#1a1a1a")
    for colour in rng.sample(list(NAMED.values()), 3):
        centre = 3 * rng.randint(60, width - 60), 3 * rng.randint(60, height - 60)
        ImageDraw.Draw(image).circle(centre, 3 * rng.randint(28, 48), colour)
    return _save(image.resize((width, height), Image.Resampling.LANCZOS), optimize=False)


def clock(rng: random.Random) -> bytes:
    image = Image.new("RGB", (1200, 1200), "#fcfcfa")
    draw = ImageDraw.Draw(image)

    def at(degrees: float, radius: float) -> tuple[float, float]:
        return 600 + radius * math.sin(math.radians(degrees)), 600 - radius * math.cos(math.radians(degrees))

    draw.circle((600, 600), 520, "white", "#1c2028", 16)
    for minute in range(60):
        draw.line([at(6 * minute, 465 if minute % 5 else 445), at(6 * minute, 490)], "#1c2028", 3 if minute % 5 else 7)
    for hour in range(1, 13):
        draw.text(at(30 * hour, 385), str(hour), "#1c2028", font(70, True), "mm")
    for length, width in ((260, 22), (445, 12)):
        draw.line([at(0, 0), at(rng.uniform(0, 360), length)], "#2050b0", width)
    return _save(image.resize((600, 600), Image.Resampling.LANCZOS), optimize=True)


def write_parquet(pictures: list[bytes], folder: Path) -> None:
    pq.write_table(
        pa.table({"image": [picture for picture in pictures for _ in range(6)]}), folder / "baseline.parquet"
    )


def _save(image: Image.Image, optimize: bool) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", optimize=optimize)
    return file.getvalue()
