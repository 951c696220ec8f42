"""Readers go on reading what earlier generators drew and asked."""

from pathlib import Path

import pytest

from grip_datasets.audit.readers import add_noise, find_disputes
from grip_datasets.drawing.png import decode
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.registry import builder
from grip_datasets.storage.sources import open_source

SOURCE = open_source(Path(__file__).parent / "format_1_every_domain")
ENTRIES = SOURCE.keys.manifest.domains
pytestmark = pytest.mark.parametrize("domain", [name for name, entry in ENTRIES.items() if not entry.uses_photos])


def test_the_reader_reads_the_first_generators_pictures(domain):
    known = {template.name for template in builder(domain).templates} | set(builder(domain).retired)
    assert ENTRIES[domain].question_types.keys() <= known
    for item in SOURCE.items(domain):
        assert find_disputes(add_noise(decode(item.picture), 0), item.rows, gates=1) == []


def test_a_generator_is_at_version_1_only_while_it_repeats_the_stored_build(domain):
    def content(item):
        return decode(item.picture).tobytes(), [(row["prompt"], row["facts"]) for row in item.rows]

    recipe = Recipe(domain, int(SOURCE.keys.manifest.seed))
    same = all(content(make_item(recipe, index)) == content(item) for index, item in enumerate(SOURCE.items(domain)))
    assert same or builder(domain).version > 1
