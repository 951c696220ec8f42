"""The example plug-in, installed with pip, gets everything that a built-in domain gets."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT, SECRET, rows_of, snapshot, write_replies

EXAMPLE = ROOT / "examples/dice_plugin"
BUILD = ("--domain", "dice", "--images", 60, "--seed", SECRET)


def install(plugin, folder):
    source = shutil.copytree(plugin, folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--target", folder / "site", source], check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return install(EXAMPLE, tmp_path_factory.mktemp("plugin"))


def run(sites, *arguments, module="grip_datasets"):
    command = [sys.executable, *(["-m", module] if module else []), *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sites))}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


@pytest.fixture(scope="module")
def built(site, tmp_path_factory):
    out = tmp_path_factory.mktemp("dice")
    assert "Validation passed" in run([site], "build", out, *BUILD, "--workers", 2).stdout
    return out


def test_it_is_built_proved_pushed_and_scored(site, built, hub, grip, tmp_path, refused):
    entry = json.loads((built / "keys/build_manifest.json").read_text())["domains"]["dice"]
    assert (entry["checks"]["readers"], entry["checks"]["blind guesser"]) == ("pass", "pass")
    assert entry["libraries"]["grip-dice"] == "1.0"
    assert "Released v1.0.0" in run([site], "push", built, "--repo", "org/lab").stdout
    card = hub.repos["org/lab"].files()["cards/dice.md"].data.decode()
    assert "Higher rungs have more dice" in card and "`grip-dice`" in card and "ANS Benchmark" not in card
    # Scoring needs no plug-in, and this process has none.
    replies = write_replies(tmp_path / "r.jsonl", {row["question_id"]: row["answer"] for row in rows_of(built)})
    assert json.loads(grip("score", replies, "--keys", "org/lab", "--json").out)["score"] == 1
    assert "unknown domain 'dice'" in refused("validate", built)


def test_it_streams_and_builds_on_ray(site, built, tmp_path):
    program = f"""
import ray
from grip_datasets import build, grade, solve, stream
assert all(grade(solve(row), row["facts"]).score for row in stream("dice", difficulty=(1, 5), validate=True).take(9))
ray.init(address="local", num_cpus=1, include_dashboard=False, object_store_memory=10**8, _node_ip_address="127.0.0.1")
build({str(tmp_path)!r}, "dice", 60, {SECRET}, executor="ray")
"""
    done = run([site], "-c", program, module=None)
    assert done.returncode == 0, done.stderr
    assert snapshot(tmp_path) == snapshot(built)


def test_its_author_can_run_the_contract(site, tmp_path):
    tests = shutil.copytree(EXAMPLE / "tests", tmp_path / "tests")
    assert "8 passed" in run([site], tests, "-q", "-p", "no:cacheprovider", module="pytest").stdout
    changed = shutil.copytree(site, tmp_path / "changed")
    source = changed / "grip_dice/builder.py"
    source.write_text(source.read_text().replace("radius=10", "radius=12.5"))
    assert "raise the domain's version" in run([changed], tests, "-q", "-k", "version", module="pytest").stdout


def test_the_released_plugin_builds_and_keeps_its_pin(tmp_path):
    site = install(ROOT / "tests/stored/manual_0.2.0/dice_plugin", tmp_path)
    assert "Validation passed" in run([site], "build", tmp_path / "out", *BUILD, "--workers", 1).stdout
    contract = run([site], tmp_path / "source/tests", "-q", "-p", "no:cacheprovider", module="pytest")
    assert contract.returncode == 0, contract.stdout


def test_a_broken_or_clashing_plugin_is_named_and_harms_no_other(site, tmp_path):
    offers = {"lab-broken": "shaky = shaky", "lab-twin": "dice = grip_dice", "lab-bold": "route = grip_dice"}
    for package, line in offers.items():
        (info := tmp_path / f"{package.replace('-', '_')}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[grip_datasets.domains]\n{line}\n")
    (tmp_path / "shaky").mkdir()
    (tmp_path / "shaky/builder.py").write_text("1 / 0")
    listed = run([site, tmp_path], "list", "--json")
    assert all(package in listed.stderr for package in (*offers, "grip-dice", "ZeroDivisionError"))
    records = {record["name"]: record for record in json.loads(listed.stdout)}
    assert records["route"]["family"] == "paths_and_graphs" and not records.keys() & {"shaky", "dice"}
    named = run([site, tmp_path], "build", tmp_path / "out", "--domain", "shaky")
    assert named.returncode == 2 and "lab-broken" in named.stderr.splitlines()[-1] and "Traceback" not in named.stderr
