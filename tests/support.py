"""Small helpers that several test modules use."""

import json
import re
from pathlib import Path

import pyarrow.parquet as pq

from grip_datasets.storage.sources import open_source

DOMAINS = ["clock_reading", "depth_height"]
SECRET = 0x9D2C5680B5026F5AA96619E9FFF7EEE1
ROOT = Path(__file__).parent.parent


def code_blocks(text):
    return re.findall(r"^```(sh|python)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def rows_of(out):
    """Every row of a build, with its public and private columns."""
    source = open_source(out)
    return [row for domain in source.select(None) for row in source.rows(domain)]


def manifest_of(half):
    return json.loads((half / "build_manifest.json").read_text())


def snapshot(folder):
    """The content of every file but the lock and unfinished work."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if "/." not in name}


def edit_shard(path, change):
    table = pq.read_table(path)
    rows = table.to_pylist()
    change(rows)
    pq.write_table(table.from_pylist(rows, table.schema), path)


def write_replies(path, replies):
    lines = (json.dumps({"question_id": question_id, "reply": reply}) for question_id, reply in replies.items())
    path.write_text("\n".join(lines) + "\n")
    return path
