"""Each check fails on the fault that it exists for."""

import json
from dataclasses import replace

import pytest

from grip_datasets import GripError, build, describe
from grip_datasets.audit.findings import GATES
from grip_datasets.audit.options import guess_from_options
from grip_datasets.audit.readers import find_disputes, find_disputes_in
from grip_datasets.audit.solutions import step_problems
from grip_datasets.audit.statistics import measure
from grip_datasets.audit.validate import validate
from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.png import decode
from grip_datasets.generation import INK, Step, items, on
from grip_datasets.generation.randomness import Stream
from grip_datasets.generation.registry import builder, reader
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Template
from support import SECRET, edit_shard, manifest_of

CLOSED = "data/depth_height/closed-00000.parquet"


def failures(out):
    return {report.domain: report.failures for report in validate(out, workers=1).domains}["depth_height"]


def test_a_sound_build_passes_and_says_that_it_is_too_small(out, grip):
    result = grip("validate", out, "--workers", 1)
    assert result.status == 0 and "too small" in result.out and "Validation passed" in result.out
    checks = json.loads(grip("validate", out, "--json", "--workers", 1).out)["domains"]["depth_height"]["checks"]
    assert list(checks.values()) == ["pass", "pass", "too small", "too small", "too small"]


def test_validation_is_recorded_for_a_build_that_skipped_it(tmp_path):
    build(tmp_path, "depth_height", 3, workers=1, validate=False)
    assert manifest_of(tmp_path / "public")["domains"]["depth_height"]["validation"] == "skipped"
    assert validate(tmp_path, workers=2).passed
    assert manifest_of(tmp_path / "public")["domains"]["depth_height"]["validation"] == "passed"


def test_a_builds_workers_find_what_validation_finds_on_disk(tmp_path):
    built = build(tmp_path, ["depth_height", "ans_counting"], 60, 1, workers=2, difficulty="2-3").report.domains
    stored = validate(tmp_path, workers=1).domains
    assert all(report.findings for report in built)
    assert {report.domain: report for report in built} == {report.domain: report for report in stored}


def test_a_guesser_learns_nothing_from_the_rows_that_it_is_scored_on(tmp_path):
    (report,) = build(tmp_path, "clock_reading", 1, 1, workers=1).report.domains
    assert (report.baselines["time"], report.baselines["minutes_until"], report.baselines["half_past"]) == (0, 0, 0.5)


def test_a_wrong_key(out, grip):
    wrong = {"answer": "Answer: 9", "facts": facts.dump_facts([facts.integer(9)])}
    edit_shard(out / "keys" / CLOSED, lambda rows: rows[0].update(wrong))
    assert "key 'Answer: 9'" in failures(out)["readers"][0]
    assert grip("validate", out, "--workers", 1).status == 1
    assert manifest_of(out / "keys")["domains"]["depth_height"]["validation"] == "failed"


def test_two_swapped_images(out):
    def swap(rows):
        for a, b in zip(rows[:5], rows[5:10], strict=True):
            a["image"], b["image"] = b["image"], a["image"]

    edit_shard(out / "public" / CLOSED, swap)
    found = failures(out)
    assert len(found["readers"]) == 2 and any("does not match its id" in problem for problem in found["structure"])


def test_a_truncated_shard(out):
    path = out / "public" / CLOSED
    path.write_bytes(path.read_bytes()[:-100])
    assert "differs from the manifest" in failures(out)["structure"][0]


def test_a_field_name_stored_as_an_answer(out):
    def corrupt(rows):
        rows[1]["facts"] = json.dumps([json.loads(rows[1]["facts"])[0] | {"value": "nearest_colour"}])

    edit_shard(out / "keys" / CLOSED, corrupt)
    assert any("'nearest_colour' is not a valid 'label'" in problem for problem in failures(out)["structure"])


def test_a_key_that_is_its_whole_vocabulary(out):
    every = facts.dump_facts([facts.subset("AB", "AB")])
    edit_shard(out / "keys" / CLOSED, lambda rows: rows[1].update(answer="Answer: A, B", facts=every))
    assert any("repeating the vocabulary" in problem for problem in failures(out)["structure"])


@pytest.mark.parametrize(
    ("shard", "row", "column", "value", "cause"),
    [
        (CLOSED, 1, "prompt", "Which one?", "the vocabulary of answer is not in the prompt"),
        (CLOSED, 1, "parameters", '{"secret": "zebra"}', "the parameter secret is not in the prompt"),
        ("data/clock_reading/closed-00000.parquet", 4, "prompt", "What angle?", "the tolerance of answer is not"),
    ],
)
def test_a_prompt_that_does_not_state_its_terms(out, shard, row, column, value, cause):
    edit_shard(out / "public" / shard, lambda rows: rows[row].update({column: value}))
    assert any(cause in p for r in validate(out, workers=1).domains for p in r.failures.get("structure", []))


@pytest.mark.parametrize("name", ["notes.txt", "keys.parquet"])
def test_a_secret_in_the_public_half(out, name):
    (out / "public" / name).write_text(str(SECRET))
    assert name in failures(out)["structure"][0]


FIRST, SECOND = Template("first", 1, "What is it? {hint}"), Template("second", 2, "And now?")
BOTH = Template("open_both", OPEN, "Both?")
SIDES = ("left", "right", "top", "bottom")


def side(index):
    return facts.label(SIDES[index % 4], SIDES)


def sound(rng, width):
    return {
        "first": side(rng.randrange(4)),
        "hint": rng.choice(SIDES),
        "second": side(rng.randrange(4)),
        "other": side(rng.randrange(4)),
    }


FLAWS = {
    "none": (lambda rng, width, q: {}, set()),
    "constant": (
        lambda rng, width, q: {"first": facts.integer(3 if rng.chance(0.8) else 4)},
        {"constant answer", "blind guesser"},
    ),
    "constant within tolerance": (
        lambda rng, width, q: {"first": facts.number(rng.uniform(0, 12), 5)},
        {"constant answer", "blind guesser"},
    ),
    "index": (lambda rng, width, q: {"first": side(rng.key[-1] % 2)}, {"blind guesser"}),
    "canvas": (lambda rng, width, q: {"first": side(width // 25)}, {"blind guesser"}),
    "named in the prompt": (
        lambda rng, width, q: {"hint": q["first"].value if rng.chance() else q["hint"]},
        {"blind guesser"},
    ),
    "number in the prompt": (
        lambda rng, width, q: {"first": facts.integer(n := rng.randrange(10**6)), "hint": n},
        {"blind guesser"},
    ),
    "identical levels": (lambda rng, width, q: {"second": q["first"]}, {"redundancy"}),
    "a level is a function of a lower one": (
        lambda rng, width, q: {"first": side(SIDES.index(q["second"].value) + 1)},
        {"redundancy"},
    ),
    "skewed numbers": (
        lambda rng, width, q: {"first": facts.integer(1 if rng.chance(0.45) else rng.randrange(2, 9))},
        {"constant answer"},
    ),
    "fact follows": (lambda rng, width, q: {"other": side(SIDES.index(q["second"].value) + 1)}, {"redundancy"}),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flawed_builder_fails_the_statistical_checks(flaw, tmp_path, monkeypatch):
    spoil, expected = FLAWS[flaw]

    def ask(rng, scene):
        q = sound(rng, scene[0])
        q |= spoil(rng, scene[0], q)
        return [
            FIRST.ask(q["first"], hint=q["hint"]),
            SECOND.ask(q["second"]),
            BOTH.ask({"a": q["second"], "b": q["other"]}),
        ]

    design = replace(
        builder("depth_height").design_at(3),
        sample=lambda rng, settings: (rng.randrange(100, 200), rng.randrange(2**24)),
        draw=lambda scene: Canvas(scene[0], 8, tuple(scene[1].to_bytes(3))),
        ask=ask,
        conditions=lambda scene: {},
        glances=lambda scene, question: {},
        load=lambda scene: 1,
    )
    flawed = replace(builder("depth_height"), designs=[design])
    monkeypatch.setattr(items, "builder", lambda name: flawed)
    monkeypatch.setattr(reader("depth_height"), "read", None)
    build(tmp_path, "depth_height", 400, 1, workers=1, validate=False)
    assert failures(tmp_path).keys() - {"readers"} == expected


def test_a_build_whose_gates_fail_stores_nothing(tmp_path, monkeypatch):
    real = builder("depth_height")
    design = real.design_at(3)

    def always_four(rng, settings):
        return design.sample(rng, replace(settings, shapes=(4, 4)))

    monkeypatch.setattr(items, "builder", lambda name: replace(real, designs=[replace(design, sample=always_four)]))
    with pytest.raises(GripError, match=r"constant answer: object_count\.answer scores 100%"):
        build(tmp_path, "depth_height", 120, 1, workers=1)
    assert not (tmp_path / "public").exists()


@pytest.mark.parametrize(
    ("method", "values"),
    [("majority vote", [5, 5, 6, 7]), ("odd one out", [5, 6, 6, 6]), ("size rank 2", [5, 4, 6, 7]), (None, None)],
)
def test_options_that_give_the_answer_away(method, values):
    rng, trials = Stream("options"), []
    for _ in range(400):
        sizes, order = values or rng.shuffled([5, 5, 6, 7]), rng.shuffled(range(4))
        trials.append({"attributes": [{"size": sizes[place]} for place in order], "right": order.index(0)})
    failed = {finding.method for finding in guess_from_options("q", trials) if finding.status(100) == "fail"}
    assert method in failed if method else not failed


def failed(ask, gates=GATES, rungs=(3,)):
    """The subjects that fail on 400 made-up images a rung. `ask` gives an image's facts by level, and its scene."""
    rng, rows, scenes = Stream("made up"), [], []
    for index in range(400 * len(rungs)):
        shared = {
            "image_id": f"d-{index}-0",
            "rung": rungs[index % len(rungs)],
            "prompt": "?",
            "parameters": '{"letter": "A"}',
        }
        asked, scene = ask(rng, shared["rung"])
        rows += [
            shared | {"level": level, "question_type": f"L{level}", "facts": facts.dump_facts([fact])}
            for level, fact in enumerate(asked, 1)
        ]
        scenes.append(
            shared
            | {
                name: json.dumps(value)
                for name, value in ({"conditions": {}, "options": [], "glances": {}} | scene).items()
            }
        )
    findings = measure(rows, scenes, {row["image_id"]: (9, 9) for row in rows}, gates).findings
    return {(f.subject, f.rung) if f.rung else f.subject for f in findings if f.status(len(findings)) == "fail"}


def from_options(rng, rung, asked_about=()):
    """Whether option A fits, which only its odd area rules out."""
    areas = [rng.choice((7, 9, 8, 8)), 8, 8, 8]
    shift = rng.randrange(5)
    attributes = [{"area": area + shift} for area in areas]
    options = {"question_type": "L2", "attributes": attributes, "right": rng.randrange(4), "asked_about": asked_about}
    return [facts.yes_no(areas[0] == 8)], {"options": [options]}


def from_a_glance(rng, rung):
    count = rng.randrange(20)
    return [facts.integer(count)], {"glances": {"L1": {"tops": count + 1 if rng.chance(0.4) else rng.randrange(20)}}}


def from_all_lower_levels(rng, rung):
    a, b = rng.randrange(4), rng.randrange(4)
    return [side(a), side(b), side(a + b)], {}


@pytest.mark.parametrize(
    ("ask", "subject"),
    [
        (from_options, "L1.answer (options alone)"),
        (from_a_glance, "L1.answer (a glance)"),
        (from_all_lower_levels, "L3"),
    ],
)
def test_a_shortcut_fails_the_second_edition_of_the_gates_and_not_the_first(ask, subject):
    assert (failed(ask), failed(ask, gates=1)) == ({subject}, set())


def test_a_question_about_the_options_may_be_answered_from_them():
    assert not failed(lambda rng, rung: from_options(rng, rung, asked_about=["L1"]))


def test_each_rung_is_judged_alone():
    def ask(rng, rung):
        return [facts.yes_no(rng.chance({1: 0.8, 2: 0.5, 3: 0.2}[rung]))], {}

    assert failed(ask, rungs=(1, 2, 3)) == {("L1.answer", 1), ("L1.answer", 3)}


def test_a_reader_must_land_within_half_the_tolerance():
    item = items.make_item(items.Recipe("clock_reading", 1), 0)
    row = next(row for row in item.rows if '"tolerance"' in row["facts"])
    (fact,) = facts.load_facts(row["facts"])
    off = [row | {"facts": facts.dump_facts([replace(fact, value=fact.value + 0.75 * fact.tolerance)])}]
    assert [bool(find_disputes(decode(item.picture), off, gates)) for gates in (1, 2)] == [False, True]


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda steps: [Step("<think>Left open."), *steps], "does not earn full marks"),
        (lambda steps: [*steps, Step("It lies far off.", on(INK, (5000, 10)))], "points outside the picture"),
    ],
)
def test_a_bad_solution_fails_the_build(tmp_path, monkeypatch, spoil, problem):
    ask = Template.ask
    monkeypatch.setattr(Template, "ask", lambda self, key, steps, /, **given: ask(self, key, spoil(steps), **given))
    with pytest.raises(GripError, match=problem):
        build(tmp_path, "gauge_reading", 2, 1, workers=1)


def test_a_point_beside_what_it_names_and_another_pictures_description_are_found():
    recipe = items.Recipe("gauge_reading", 1)
    draft = items.make_draft(recipe, 0)
    moved = [
        replace(
            q, steps=tuple(Step(text, [s._replace(x=s.x + 25, y=s.y + 20) for s in spots]) for text, spots in q.steps)
        )
        for q in draft.questions
    ]
    assert not list(step_problems(draft))
    assert any("which is not there" in problem for problem in step_problems(replace(draft, questions=moved)))
    ours, other = (items.make_item(recipe, index) for index in (0, 1))
    own, foreign = (describe({"domain": "gauge_reading", "image": item.picture}) for item in (ours, other))
    assert not find_disputes_in(own, ours.rows) and find_disputes_in(foreign, ours.rows)
