"""Runs the manual: the README's demo, then each page's `sh` and `python` blocks in order.

Blocks marked `console` need something that the tests do not have, such as a model.
"""

import inspect
import json
import pkgutil
import re
import shlex
import shutil
from pathlib import Path

import datasets
import pytest

from grip_datasets import cli, domains, solve
from grip_datasets.generation.registry import builder
from support import ROOT, code_blocks, rows_of, write_replies

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RELEASED = ROOT / "tests/stored/manual_0.2.0"  # the examples of that version's manual, which go on working


def blocks(page):
    return code_blocks(page.read_text("utf-8"))


def pages_to_run():
    """Today's pages, and each released page unless one of them has the very same examples."""
    today = [page for page in PAGES if blocks(page)]
    return today + [page for page in sorted(RELEASED.glob("*.md")) if blocks(page) not in map(blocks, today)]


def test_the_readmes_demo_builds_every_drawn_domain_and_the_readers_score_it_all(tmp_path, monkeypatch, grip):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GRIP_SEED", "1")
    assert cli.main(shlex.split(re.search(r"\.venv/bin/grip (build .*)", PAGES[0].read_text("utf-8"))[1])) == 0
    rows = [row for row in rows_of("demo") if "-00000-" in row["image_id"]]
    assert {row["domain"] for row in rows} == {name for name in domains() if builder(name).photos != "required"}
    replies = write_replies(tmp_path / "replies.jsonl", {row["question_id"]: solve(row) for row in rows})
    assert json.loads(grip("score", replies, "--keys", "demo", "--json").out)["overall"]["accuracy"] == 1
    assert grip("export", "demo", "files", "--format", "csv").status == 0


@pytest.mark.parametrize("page", pages_to_run(), ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples_run(page, demo, photos, hub, grip, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    shutil.copytree(demo, "demo")
    shutil.copytree(photos, "FSC147")
    for language, code in blocks(page):
        if language == "python":
            exec(code, {})
        for line in code.splitlines() if language == "sh" else ():
            if not line.startswith("python3 -m venv"):  # the test above, and `.ci/run`, cover the set-up commands
                command, _, redirect = line.removeprefix("grip ").partition(" > ")
                result = grip(*shlex.split(command))
                assert result.status == 0, (line, result.err)
                if redirect:
                    Path(redirect).write_text(result.out, "utf-8")


@pytest.mark.parametrize(
    ("path", "arguments", "flags"),
    [
        ("audit.validate.validate", ["out"], []),
        ("hub.pushing.push", ["out", "repo"], ["bump", "dry_run", "retire"]),
        ("scoring.score", ["files", "keys"], ["by"]),
        ("exports.export", ["source", "dest", "format"], []),
        ("exports.gallery.write_gallery", ["source", "dest"], ["images", "answers"]),
        ("exports.quiz.write_quiz", ["source", "dest"], ["config"]),
        ("rewards.compute_score", [], ["data_source", "solution_str", "ground_truth"]),
    ],
)
def test_the_functions_that_the_released_manual_only_names_take_its_arguments(path, arguments, flags):
    inspect.signature(pkgutil.resolve_name(f"grip_datasets.{path}")).bind(*arguments, **dict.fromkeys(flags))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
