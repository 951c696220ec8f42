"""The recipe that we measure against: draw in RGB at a multiple of the size, shrink with LANCZOS, and save."""

import io
import math
import random
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from PIL import Image, ImageDraw

from grip_datasets.drawing.typeface import font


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
    file = io.BytesIO()
    image.resize((600, 600), Image.Resampling.LANCZOS).save(file, "PNG", optimize=True)
    return file.getvalue()


def write_parquet(pictures: list[bytes], folder: Path) -> None:
    pq.write_table(
        pa.table({"image": [picture for picture in pictures for _ in range(6)]}), folder / "baseline.parquet"
    )
