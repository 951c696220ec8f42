"""A run folder of every format stays whole. Add a folder for a new format, and never change an old one."""

import json
import shutil
from pathlib import Path

import pytest


def test_a_stored_run_scores_and_reports_from_its_folder_alone(tmp_path, grip):
    out = shutil.copytree(Path(__file__).parent / "run_1", tmp_path / "out")
    summary = json.loads(grip("score", out, "--json").out)
    reach = summary["reach"]["optical_illusion"]
    assert (summary["model"], summary["answered"], summary["unparsed"]) == ("stops-at-2", 8, 4)
    assert [at["accuracy"] for at in reach["by_rung"]] == [1, 1, 0, 0]
    assert reach["rung"] == pytest.approx(2.5, abs=0.5)
    assert grip("score", out, "--html", tmp_path / "report.html").status == 0
    assert "I cannot tell." in (tmp_path / "report.html").read_text()
