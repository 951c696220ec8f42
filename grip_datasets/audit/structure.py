"""The structure check: files match the manifest, ids are sound, keys fit their prompts, and no secret is public."""

import hashlib
import io
import json
import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from PIL import Image

from ..errors import InputError
from ..records.facts import Fact
from ..records.questions import write_parameter
from ..records.replies import write_number
from ..records.rows import (
    KEY_COLUMNS,
    SCENE_COLUMNS,
    SPLITS,
    Row,
    index_of,
    make_image_id,
    make_question_id,
    public_columns,
    split_of,
    stored_columns,
)
from ..records.rungs import fits_rung
from ..storage.layout import PUBLIC
from ..storage.manifest import Entry, Manifests, Subset, altered_files
from ..storage.shards import MOST_SHARD_BYTES, RowDigest, combine_digests
from ..storage.stored import StoredItem
from .marking import earns_full_marks, load_key

# A shorter seed turns up in any text by coincidence.
_SHORTEST_SEARCHED_SEED = 12


def check_files(out: Path, manifests: Manifests, domain: str) -> list[str]:
    problems = []
    for half, manifest in manifests.by_half().items():
        entry = manifest.domains[domain]
        problems += altered_files(out / half, domain, entry)
        shards = [out / half / path for path in entry.files]
        problems += [
            f"{path} is over 25 MB" for path in shards if path.is_file() and path.stat().st_size > MOST_SHARD_BYTES
        ]
    return problems


def find_secrets(out: Path, manifests: Manifests) -> list[str]:
    """Files of the public half, other than its shards, that hold the seed or could hold keys."""
    listed: list[Entry | Subset] = [*manifests.public.domains.values(), *manifests.public.subsets.values()]
    shards = {out / PUBLIC / path for entry in listed for path in entry.files}
    problems = []
    for path in sorted((out / PUBLIC).rglob("*")):
        if path.suffix == ".parquet" and path not in shards:
            problems.append(f"{path} is not in the manifest, and could hold keys")
        elif path.is_file() and path not in shards and _holds_seed(path.read_bytes(), manifests):
            problems.append(f"{path} holds the seed")
    return problems


def _holds_seed(content: bytes, manifests: Manifests) -> bool:
    return len(manifests.keys.seed) >= _SHORTEST_SEARCHED_SEED and manifests.keys.seed.encode() in content


class RowCheck:
    """Checks a domain's items as they stream past, and their totals at the end. It adds to `problems`."""

    def __init__(self, manifests: Manifests, domain: str, problems: list[str]) -> None:
        self._manifests, self._domain = manifests, domain
        self._columns = public_columns(manifests.public.answers)
        self._stored = cache(partial(stored_columns, format_version=manifests.keys.domains[domain].format_version))
        self._in_both = tuple(name for name in self._columns if name in KEY_COLUMNS)
        self._public = {split: RowDigest() for split in SPLITS}
        self._keys = {table: RowDigest() for table in (*SPLITS, "scenes")}
        self._rows = dict.fromkeys(SPLITS, 0)
        self._seen: set[bytes | int] = set()
        self.problems = problems

    def add(self, item: StoredItem) -> tuple[int, int]:
        """Check one item, and return the size of its picture."""
        if any(tuple(row) != self._columns for row in item.public):
            raise InputError(f"the public columns of {self._domain} are {', '.join(item.public[0])}")
        for split in SPLITS:
            places = [i for i, row in enumerate(item.public) if split_of(row["level"]) == split]
            if places:
                self._public[split].add([item.public[i] for i in places], self._stored(self._columns, split))
                self._keys[split].add([item.keys[i] for i in places], self._stored(KEY_COLUMNS, split))
                self._rows[split] += len(places)
        self._keys["scenes"].add([item.scene], self._stored(SCENE_COLUMNS, "scenes"))
        try:
            image = Image.open(io.BytesIO(item.picture))
        except OSError:
            raise InputError(f"the picture of {item.image_id} cannot be decoded") from None
        self.problems += [f"{item.image_id}: {problem}" for problem in self._check_image(item, image)]
        for row, key in zip(item.public, item.keys, strict=True):
            self.problems += [f"{row['question_id']}: {problem}" for problem in self._check_row(row, key)]
        return image.size

    def finish(self) -> None:
        public, keys = (manifest.domains[self._domain] for manifest in self._manifests.by_half().values())
        if {split: count for split, count in self._rows.items() if count} != public.rows:
            self.problems.append("the row counts differ from the manifest")
        if (combine_digests(self._public.values()), combine_digests(self._keys.values())) != (
            public.digest,
            keys.digest,
        ):
            self.problems.append("the rows differ from the manifest's digest")

    def _check_image(self, item: StoredItem, image: Image.Image) -> Iterator[str]:
        index, content = index_of(item.image_id), hashlib.sha256(item.picture).digest()
        if index in self._seen or len({row["question_id"] for row in item.public}) < len(item.public):
            yield "an id is repeated"
        if content in self._seen:
            yield "the picture repeats an earlier one"
        self._seen |= {index, content}
        if item.image_id != make_image_id(self._domain, index, item.picture):
            yield "the picture does not match its id"
        if any(row["image"]["bytes"] != item.picture for row in item.public):
            yield "its rows show different pictures"
        if not fits_rung(image.size, item.public[0]["rung"]):
            yield "the picture is over 1.2 megapixels or 1,536 px a side"
        if image.format == "PNG" and image.palette:
            colours = re.findall(b"(?s)...", bytes(image.palette.palette))
            if image.info or colours != sorted(colours):
                yield "the picture has metadata or an unsorted palette"

    def _check_row(self, row: Row, key: Row) -> Iterator[str]:
        prompt = row["prompt"]
        if row["question_id"] != make_question_id(row["image_id"], row["level"], prompt):
            yield "the prompt does not match its id"
        # A column that this format lacks is filled in from what each half knows, and the keys know more.
        if any(row[name] != key[name] for name in self._stored(self._in_both, split_of(row["level"]))):
            yield "the public row and its key differ"
        if _holds_seed((prompt + row["parameters"]).encode(), self._manifests):
            yield "the row holds the seed"
        for name, value in json.loads(row["parameters"]).items():
            if write_parameter(value) not in prompt:
                yield f"the parameter {name} is not in the prompt"
        try:
            facts = load_key(key["facts"])
        except InputError as error:
            yield str(error)
            return
        if not earns_full_marks(key["answer"], key["facts"]):
            yield "the key's own answer does not earn full marks"
        for fact in facts:
            if ", ".join(fact.vocabulary) not in prompt:
                yield f"the vocabulary of {fact.name} is not in the prompt"
            if fact.is_its_vocabulary():
                yield f"repeating the vocabulary of {fact.name} earns credit"
            if fact.tolerance and not any(f"within {stated} " in prompt for stated in _tolerance_forms(fact)):
                yield f"the tolerance of {fact.name} is not in the prompt"


def _tolerance_forms(fact: Fact) -> Iterator[str]:
    yield write_number(fact.tolerance)
    if fact.type == "number" and fact.value:
        yield f"{write_number(round(100 * fact.tolerance / abs(fact.value), 2))}%"
