"""How a domain is declared, and what its contract catches."""

import subprocess
import sys
from dataclasses import replace

import pytest

from grip_datasets import generation
from grip_datasets.audit.contract import Contract
from grip_datasets.drawing.png import decode
from grip_datasets.generation import Design, Domain, Ladder, Template
from grip_datasets.generation.registry import reader

FIRST, SECOND = Template("first", 1, "One?"), Template("second", 2, "Two?")
PARTS = {"sample": print, "draw": print, "ask": print, "templates": (FIRST,)}
LOW = Design(rungs={3: "c", 4: "d"}, load=len, **PARTS)
HIGH = replace(LOW, rungs={5: "e"}, templates=(FIRST, SECOND))


def test_each_rung_has_its_design_and_a_shared_template_is_listed_once():
    domain = Domain(family="grounding", designs=(HIGH, LOW), unit="marks")
    assert list(domain.rungs.items()) == [(3, "c"), (4, "d"), (5, "e")]
    assert [domain.design_at(rung) for rung in domain.rungs] == [LOW, LOW, HIGH]
    assert domain.templates == (FIRST, SECOND)


def test_one_design_is_declared_by_its_parts():
    domain = Domain(family="grounding", standard="c", hard="d", ladder=Ladder("marks", len, ["b"], ["e"]), **PARTS)
    assert domain.designs == (replace(LOW, rungs={2: "b", 3: "c", 4: "d", 5: "e"}),) and domain.unit == "marks"


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"designs": (LOW, replace(HIGH, rungs={4: "e"}))}, "without gap or repeat"),
        ({"designs": (LOW, replace(HIGH, rungs={6: "e"}))}, "without gap or repeat"),
        ({"designs": (HIGH,)}, "through 3 and 4"),
        ({"designs": (LOW, replace(HIGH, load=None))}, "`load` in every design"),
        ({"designs": (LOW, replace(HIGH, templates=(replace(SECOND, name="first"),)))}, "are named first"),
        ({"designs": (LOW,), "standard": "c"}, "not both"),
        ({}, "needs `designs`"),
    ],
)
def test_a_wrong_declaration_names_its_fault(given, problem):
    with pytest.raises((TypeError, ValueError), match=problem):
        Domain(family="grounding", unit="marks", **given)


def test_every_name_for_builders_is_there_and_a_reader_loads_no_drawing_or_sampling_code():
    assert all(hasattr(generation, name) for name in generation.__all__)
    code = "import sys, grip_validation.ans_counting; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert "grip_datasets.generation.photos" in loaded
    assert not {"grip_datasets.drawing.canvas", "grip_datasets.generation.randomness"} & set(loaded)


def test_the_contract_fails_a_reader_that_disputes_only_one_other_picture(monkeypatch):
    contract, module = Contract(), reader("clock_reading")
    contract.domain, read = "clock_reading", module.read
    first, second = (decode(item.picture) for item in contract.items(3)[:2])

    def stubborn(pixels):
        return read(pixels if pixels.min() == pixels[0, 0].min() or pixels.tobytes() == second.tobytes() else first)

    monkeypatch.setattr(module, "read", stubborn)
    with pytest.raises(AssertionError, match="picture 2 passes for 0"):
        contract.test_the_reader_disputes_a_blank_picture_and_other_pictures()
