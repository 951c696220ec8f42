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
DRAWN = [name for name, entry in ENTRIES.items() if not entry.uses_photos]
# A generator that has moved on is held by its pin.
UNCHANGED = [name for name in DRAWN if builder(name).version == ENTRIES[name].generator_version]


@pytest.mark.parametrize("domain", DRAWN)
def test_the_reader_reads_the_first_generators_pictures(domain):
    known = {template.name for template in builder(domain).templates} | set(builder(domain).retired)
    assert ENTRIES[domain].question_types.keys() <= known
    for item in SOURCE.items(domain):
        assert find_disputes(add_noise(decode(item.picture), 0), item.rows, gates=1) == []


@pytest.mark.parametrize("domain", UNCHANGED)
def test_a_generator_at_its_stored_version_repeats_the_stored_build(domain):
    def content(item):
        return decode(item.picture).tobytes(), [(row["prompt"], row["facts"]) for row in item.rows]

    recipe, stored = Recipe(domain, int(SOURCE.keys.manifest.seed)), list(SOURCE.items(domain))
    assert stored
    assert [content(make_item(recipe, index)) for index in range(len(stored))] == list(map(content, stored))
