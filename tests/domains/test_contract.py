"""What every domain must do."""

import hashlib
import json
import re
import string
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

from grip_datasets.audit.readers import add_noise, find_disputes, inspect_picture
from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.png import decode
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.registry import builder, domains, reader
from grip_datasets.records.facts import load_facts

pytestmark = pytest.mark.parametrize("domain", domains())


@cache
def make_items(recipe):
    return [
        make_item(Recipe(*recipe[:3], photos=recipe[3]), index) for index in range(24 if "standard" in recipe else 10)
    ]


@pytest.fixture
def items_of(domain, photos):
    return lambda difficulty: make_items((domain, 7, difficulty, str(photos) if needs_photos(domain) else None))


def needs_photos(domain):
    return builder(domain).photos == "required"


@pytest.mark.parametrize("difficulty", ["standard", "hard"])
def test_the_reader_recovers_every_fact_with_and_without_noise(domain, items_of, difficulty, photos):
    for index, item in enumerate(items_of(difficulty)):
        if index % 2 and hasattr(reader(domain), "read"):
            assert find_disputes(add_noise(decode(item.picture), index), item.rows) == []
        else:
            assert inspect_picture(item.picture, item.rows, item.scene, str(photos)).disputes == []


def test_the_reader_disputes_a_blank_picture_and_other_pictures(domain, items_of, photos):
    first, *others = items_of("standard")

    def disputes(picture):
        return inspect_picture(picture, first.rows, first.scene, str(photos)).disputes

    assert disputes(Canvas(*decode(first.picture).shape[1::-1]).png())
    assert any(disputes(other.picture) for other in others)


def test_each_image_has_its_questions_from_declared_templates(domain, items_of):
    templates = {template.name: template for template in builder(domain).templates}
    assert len(templates) == len(builder(domain).templates)
    fact_shapes = {}
    for item in items_of("standard") + items_of("hard"):
        if builder(domain).family != "number_sense":
            assert [row["level"] for row in item.rows] == [1, 2, 3, 4, 5, None]
        for row in item.rows:
            for text in templates[row["question_type"]].wordings:
                placeholders = {name for _, name, _, _ in string.Formatter().parse(text) if name}
                assert placeholders == set(json.loads(row["parameters"]))
            shape = [(fact.name, fact.type) for fact in load_facts(row["facts"])]
            assert fact_shapes.setdefault(row["question_type"], shape) == shape
            assert (len(shape) == 1) == (shape[0][0] == "answer")


def test_open_questions_are_one_flowing_instruction(domain):
    for template in builder(domain).templates:
        assert template.name.startswith("open") == (template.level is None)
        if template.level is None:
            assert re.fullmatch(r"[^\n]+: [^\n]+ Justify [^\n]+ confidence from 0 to 1\.", template.text)


def test_hard_differs_from_standard(domain):
    assert builder(domain).hard != builder(domain).standard


def test_the_card_text_is_complete(domain):
    text = tomllib.loads((files("grip_dataset_cards") / "domains" / f"{domain}.toml").read_text("utf-8"))
    assert all(text[key] for key in ("title", "summary", "overview", "ground_truth", "reader", "limitations", "skills"))


def test_the_output_matches_its_pinned_digest(domain, items_of, request):
    digest = hashlib.sha256()
    for item in items_of("standard") + items_of("hard"):
        digest.update(decode(item.picture).tobytes())
        digest.update(json.dumps([(row["prompt"], row["facts"]) for row in item.rows]).encode())
    pin = Path(__file__).parent / "digests" / f"{domain}.txt"
    if request.config.getoption("--repin"):
        pin.write_text(digest.hexdigest() + "\n")
    assert digest.hexdigest() == pin.read_text().strip(), "if the change is meant, run pytest again with --repin"
