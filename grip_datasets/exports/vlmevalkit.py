"""Tables that VLMEvalKit runs as custom datasets. It copies each `question_id` to its sheet of predictions."""

import base64
import csv
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from ..drawing.png import picture_format
from ..records.rows import Row
from ..storage.sources import Source


def write_vlmevalkit(source: Source, names: Sequence[str], folder: Path, *, whole: bool) -> None:
    """A table for `mini` and for `dev`, and with `whole` one of the domains' own rows."""
    if whole or not source.keys.manifest.subsets:
        items = (item for name in names for item in source.items(name))
        rows = (row | key for item in items for row, key in zip(item.public, item.keys, strict=True))
        _write_table(folder / "GRIP.tsv", rows)
    for config in source.keys.manifest.subsets:
        _write_table(folder / f"GRIP_{config}.tsv", (row for row in source.subset(config) if row["domain"] in names))


def _write_table(path: Path, rows: Iterator[Row]) -> None:
    if (first := next(rows, None)) is None:
        return
    columns = ["index", "question_id", "category", "question", *["answer"] * ("answer" in first), "image_path", "image"]
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, columns, delimiter="\t", lineterminator="\n", extrasaction="ignore")
        table.writeheader()
        for index, row in enumerate(chain([first], rows)):
            # It caches pictures by `image_path`, or else by index, which would serve one build's to another.
            picture = row["image"]["bytes"]
            name, encoded = f"{row['image_id']}.{picture_format(picture)}", base64.b64encode(picture).decode()
            shown = {"category": row["domain"], "question": row["prompt"], "image_path": name, "image": encoded}
            table.writerow(row | shown | {"index": index})
