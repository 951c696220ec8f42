"""A build of every format version stays readable. Add a folder for a new version, and never change an old one."""

import shutil
from pathlib import Path

import pytest

from grip_datasets import build
from grip_datasets.scoring import score
from grip_datasets.storage.manifest import FORMAT_VERSION
from support import rows_of, write_replies


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_build_validates_scores_and_grows(version, tmp_path, grip):
    out = shutil.copytree(Path(__file__).parent / f"format_{version}", tmp_path / "out")
    rows = rows_of(out)
    assert len(rows) == 12 and grip("validate", out, "--workers", 1).status == 0
    replies = write_replies(tmp_path / "replies.jsonl", {row["question_id"]: row["answer"] for row in rows})
    assert score(replies, out).summary["overall"]["accuracy"] == 1
    build(out, "clock_reading", 1, workers=1)
    assert rows_of(out)[6:] == rows
