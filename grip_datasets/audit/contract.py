"""What every domain must do, as pytest tests. Subclass `Contract` in a test module:

class TestDice(Contract):
    domain = "dice"
    pins = Path(__file__).parent
"""

import hashlib
import json
import re
import string
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest

from ..drawing.canvas import Canvas
from ..drawing.png import decode, picture_size
from ..generation.descriptions import can_describe
from ..generation.items import Item, Recipe, make_draft, make_item
from ..generation.plugins import CARD_FIELDS
from ..generation.reader import Reader
from ..generation.registry import builder, card_text, reader
from ..generation.solving import describe
from ..records.facts import load_facts
from ..records.rows import Row
from ..records.rungs import RUNGS, fits_rung
from .marking import earns_full_marks
from .readers import add_noise, find_disputes, find_disputes_in, inspect_picture
from .solutions import solution_problems, step_problems
from .statistics import measure

SEED = 7
_READ = {3: 24, 4: 10}  # pictures that are read and pinned; four at any other rung
_DESCRIBED = 8
# Enough for every gate to be able to fail at rung 3, and for the guessers' gates elsewhere.
_JUDGED = dict.fromkeys(RUNGS, 12) | dict.fromkeys(range(1, 7), 30) | {3: 240}


@lru_cache(maxsize=1000)
def _item(domain: str, rung: int, photos: str | None, index: int) -> Item:
    return make_item(Recipe(domain, SEED, str(rung), photos=photos), index)


class Contract:
    domain: str
    pins: Path  # the folder of NAME.json, which ties the domain's output to its version
    photos: str | None = None

    def items(self, rung: int, count: int = 0) -> list[Item]:
        return [_item(self.domain, rung, self.photos, index) for index in range(count or _READ.get(rung, 4))]

    def ladder(self) -> dict[int, list[Item]]:
        return {rung: self.items(rung) for rung in builder(self.domain).rungs}

    def test_the_reader_recovers_every_fact_with_and_without_noise(self) -> None:
        for rung, items in self.ladder().items():
            for index, item in enumerate(items):
                if index % 2 and isinstance(reader(self.domain), Reader):
                    disputes = find_disputes(add_noise(decode(item.picture), index), item.rows)
                else:
                    disputes = inspect_picture(item.picture, item.rows, item.scene, self.photos).disputes
                assert not disputes, f"rung {rung}, picture {index}: {disputes}"

    def test_the_reader_disputes_a_blank_picture_and_other_pictures(self) -> None:
        first, *others = self.items(3)

        def is_disputed(picture: bytes, rows: list[Row]) -> bool:
            return bool(inspect_picture(picture, rows, first.scene, self.photos).disputes)

        assert is_disputed(Canvas(*picture_size(first.picture)).png(), first.rows), "the reader accepts a blank picture"
        assert any(is_disputed(other.picture, first.rows) for other in others), "the reader accepts any picture"
        # Another picture may have the same answer, but never where its own key to that question is another.
        for index, other in enumerate(others, 1):
            for row in first.rows:
                if any(_contradicts(own, row) for own in other.rows):
                    assert is_disputed(other.picture, [row]), f"picture {index} passes for 0 at {row['question_type']}"

    def test_each_solution_earns_full_marks_and_points_at_what_it_names(self) -> None:
        if not any(row["solution"] for items in self.ladder().values() for item in items for row in item.rows):
            pytest.skip("the domain gives no steps")
        for rung, items in self.ladder().items():
            for index, item in enumerate(items):
                size = picture_size(item.picture)
                problems = [problem for row in item.rows for problem in solution_problems(row, size)]
                problems += step_problems(make_draft(Recipe(self.domain, SEED, str(rung)), index))
                assert not problems, f"rung {rung}, picture {index}: {problems}"

    def test_the_reader_answers_from_the_description_alone(self) -> None:
        if not can_describe(self.domain):
            pytest.skip("the domain gives no descriptions")
        for rung, items in self.ladder().items():
            for index, item in enumerate(items[:_DESCRIBED]):
                description = describe({"domain": self.domain, "image": item.picture})
                disputes = find_disputes_in(description, item.rows)
                assert not disputes, f"rung {rung}, picture {index}: {disputes}\n{description}"

    def test_the_gates_pass_at_a_size_that_can_fail(self) -> None:
        if self.photos:
            pytest.skip("a build checks these against the user's own photos")
        for rung in builder(self.domain).rungs:
            items = self.items(rung, _JUDGED[rung])
            sizes = {item.image_id: picture_size(item.picture) for item in items}
            findings = measure([row for item in items for row in item.rows], [i.scene for i in items], sizes).findings
            statuses = [finding.status(len(findings)) for finding in findings]
            failed = [finding for finding, status in zip(findings, statuses, strict=True) if status == "fail"]
            assert not failed and "pass" in statuses, f"rung {rung}: {failed}"
            assert all(fits_rung(size, rung) for size in sizes.values()), f"rung {rung}: a picture is too large"

    def test_the_load_rises_with_the_rung(self) -> None:
        domain = builder(self.domain)
        assert all(low != high for low, high in pairwise(domain.rungs.values())), "two rungs have the same settings"
        if domain.unit:
            loads = {
                rung: fmean(item.rows[0]["load"] for item in self.items(rung, _JUDGED[rung])) for rung in domain.rungs
            }
            assert all(low < high for low, high in pairwise(loads.values())), f"mean load must rise: {loads}"
            assert all(1.5 < loads[rung] / loads[rung - 1] < 2.7 for rung in loads if rung > 4), loads

    def test_each_image_has_its_questions_from_declared_templates(self) -> None:
        domain = builder(self.domain)
        templates = {template.name: template for template in domain.templates}
        assert len(templates) == len(domain.templates) and not templates.keys() & set(domain.retired)
        shapes: dict[str, list[tuple[str, str]]] = {}
        for item in (item for items in self.ladder().values() for item in items):
            if len(item.rows) > 1:
                assert [row["level"] for row in item.rows] == [1, 2, 3, 4, 5, None]
            for row in item.rows:
                for text in templates[row["question_type"]].wordings:
                    placeholders = {name for _, name, _, _ in string.Formatter().parse(text) if name}
                    assert placeholders == set(json.loads(row["parameters"])), row["question_type"]
                shape = [(fact.name, fact.type) for fact in load_facts(row["facts"])]
                assert shapes.setdefault(row["question_type"], shape) == shape, row["question_type"]
                assert (len(shape) == 1) == (shape[0][0] == "answer"), row["question_type"]

    def test_open_questions_are_one_flowing_instruction(self) -> None:
        for template in builder(self.domain).templates:
            assert template.name.startswith("open") == (template.level is None), template.name
            for text in template.wordings if template.level is None else ():
                assert re.fullmatch(r"[^\n]+: [^\n]+ Justify [^\n]+ confidence from 0 to 1\.", text), template.name

    def test_the_card_text_and_the_conditions_are_filled_in(self) -> None:
        assert all(card_text(self.domain).get(name) for name in CARD_FIELDS)
        assert json.loads(self.items(3)[0].scene["conditions"]), "declare what a researcher would group by"

    def test_the_output_is_that_of_its_version(self, request: pytest.FixtureRequest) -> None:
        version, path = builder(self.domain).version, self.pins / f"{self.domain}.json"
        digests = {str(rung): _digest(items) for rung, items in self.ladder().items()}
        pinned = json.loads(path.read_bytes()) if path.exists() else None
        if pinned and pinned["version"] >= version:
            changed = [rung for rung, digest in pinned["rungs"].items() if digests.get(rung) != digest]
            advice = f"raise the domain's version, or delete {path.name} if its version was never released"
            assert pinned["version"] == version and not changed, f"the output changed at rungs {changed}; {advice}"
        current = {"version": version, "rungs": digests}
        if not pinned or request.config.getoption("--repin", False):
            path.write_text(json.dumps(current, indent=1) + "\n")
        assert pinned == current or request.config.getoption("--repin", False), (
            f"{path.name} was missing, and is written now"
            if not pinned
            else f"delete {path.name} to pin the new output"
        )


def _contradicts(row: Row, other: Row) -> bool:
    same_question = all(row[column] == other[column] for column in ("question_type", "parameters"))
    return same_question and not earns_full_marks(row["answer"], other["facts"], 1)


def _digest(items: list[Item]) -> str:
    digest = hashlib.sha256()
    for item in items:
        digest.update(decode(item.picture).tobytes())
        digest.update(json.dumps([(row["prompt"], row["facts"]) for row in item.rows]).encode())
    return digest.hexdigest()[:24]
