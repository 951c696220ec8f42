import shutil
from collections import Counter

import pytest

from browsing import HOSTILE, every_way, visiting
from grip_datasets import build
from grip_datasets.exports import quiz
from grip_datasets.exports.quiz_forms import Field, read_form
from grip_datasets.records.facts import load_facts
from grip_datasets.scoring import score
from quizzing import current, drag, fill_in, questions_in, quiz_of, save
from support import DOMAINS, ROOT, rows_of


@pytest.fixture(scope="module")
def every_domain(tmp_path_factory):
    return shutil.copytree(ROOT / "tests/stored/format_1_every_domain", tmp_path_factory.mktemp("stored") / "out")


@pytest.fixture(scope="module")
def stored_rows(every_domain):
    return rows_of(every_domain)


def test_every_stored_prompt_gives_the_fields_of_its_key(stored_rows):
    for row in stored_rows:
        text, fields = read_form(row["prompt"])
        due = [(fact.name.lower(), fact.type, fact.vocabulary) for fact in load_facts(row["facts"])]
        due += [("confidence", "confidence", ())] * (row["level"] is None)
        assert [(field.name.lower(), field.kind, field.words) for field in fields] == due
        assert "End your reply" not in text


def test_an_unknown_form_takes_free_text():
    prompt = "What is it?\n\nEnd your reply with this line:\nAnswer: <the name, in a few words>"
    assert read_form(prompt) == ("What is it?", [Field("Answer", "text", hint="the name, in a few words")])
    assert read_form("What is it?") == ("What is it?", [Field("Answer", "text")])


def test_the_sample_is_balanced_and_holds_only_what_a_model_sees(demo, tmp_path, grip):
    printed = grip("gallery", demo, tmp_path, "--quiz", "--images", 6).out
    assert printed.endswith("quiz.html: config mini, unreleased, 12 questions.\n")
    rows = {row["question_id"]: row for row in rows_of(demo)}
    asked = [rows[question["id"]] for question in questions_in(tmp_path / "quiz.html")]
    assert [row["domain"] for row in asked] == DOMAINS * 6 and len({row["image_id"] for row in asked}) == 12
    assert Counter(row["level"] for row in asked) == dict.fromkeys((1, 2, 3, 4, 5, None), 2)

    shutil.copytree(demo / "public", tmp_path.with_name("no-keys"))
    assert "config dev" in grip("gallery", tmp_path.with_name("no-keys"), tmp_path, "--quiz", "--config", "dev").out
    questions = questions_in(tmp_path / "quiz.html")
    assert {name for question in questions for name in question} == {
        "id",
        "show_ms",
        "text",
        "fields",
        "picture",
        "size",
    }
    assert not rows.keys() & {question["id"] for question in questions}


def test_a_quiz_of_one_question_a_domain_has_open_ones():
    levels = (1, 2, 3, 4, 5, None)
    pool = {d: [{"domain": d, "level": at, "rung": 3, "image_id": str(at)} for at in levels] for d in "abcdefghijkl"}
    assert [row["level"] is None for row in quiz._sample(pool, 1)] == [*[False] * 5, True] * 2


def test_a_ladder_is_asked_at_every_rung(tmp_path):
    out = build(tmp_path / "out", "gauge_reading", 12, 1, difficulty="ladder", workers=1, validate=False).out
    rungs = {row["question_id"]: row["rung"] for row in rows_of(out)}
    page = quiz.write_quiz(out, tmp_path / "quiz", images=len(set(rungs.values()))).path
    assert {rungs[question["id"]] for question in questions_in(page)} == set(rungs.values())


def test_a_build_without_mini_and_bad_requests(every_domain, tmp_path, grip, refused):
    assert "config all, unreleased, 38 questions" in grip("gallery", every_domain, tmp_path, "--quiz").out
    levels = Counter(question["id"].split("-")[2] for question in questions_in(tmp_path / "quiz.html"))
    assert len(levels) == 5 and min(levels.values()) >= 5
    assert "has no dev rows" in refused("gallery", every_domain, tmp_path, "--quiz", "--config", "dev")
    assert "needs --quiz" in refused("gallery", every_domain, tmp_path, "--config", "dev")
    assert "images must be" in refused("gallery", every_domain, tmp_path, "--quiz", "--images", 0)


def test_no_kind_of_answer_fails_on_format(every_domain, stored_rows, tmp_path, browser, monkeypatch):
    def kind_of(row):
        fact = load_facts(row["facts"])[0]
        return row["level"] and (fact.type, " = " in row["answer"], fact.type == "set" and not fact.value)

    plain = [row for row in stored_rows if (row["level"] or "point_a" in row["answer"]) and "[]" not in row["answer"]]
    rows = list({kind_of(row): row for row in plain}.values())
    assert len({fact.type for row in rows for fact in load_facts(row["facts"])}) == 9
    with visiting(browser, quiz_of(rows, every_domain, tmp_path / "quiz", monkeypatch), (375, "keyboard")) as visitor:
        visitor.press("Start")
        for _ in rows:
            fill_in(visitor, current(visitor, rows))
            assert not visitor.cut_off()
            visitor.press("Next")
        path, _ = save(visitor, tmp_path)
    summary = score(path, every_domain).summary
    assert (summary["questions"], summary["overall"]["accuracy"]) == (len(rows), 1)
    assert summary["open"]["calibration"][0]["confidence"] == 0.7


def test_boxes_are_dragged_on_a_shrunken_picture(every_domain, stored_rows, tmp_path, browser, monkeypatch):
    row = next(row for row in stored_rows if '"annotation": [[' in row["answer"])
    with visiting(browser, quiz_of([row], every_domain, tmp_path / "quiz", monkeypatch), (375, "mouse")) as visitor:
        visitor.press("Start")
        drag(visitor.page, (10, 10), (60, 60))
        visitor.press("Remove box 1")
        fill_in(visitor, row)
        visitor.page.reload()
        visitor.press("Next")
        assert score(save(visitor, tmp_path)[0], every_domain).summary["score"] == 1


@every_way
def test_a_quiz_is_taken_reloaded_saved_and_scored(demo, tmp_path, browser, way):
    rows = rows_of(demo)
    with visiting(browser, quiz.write_quiz(demo, tmp_path / "quiz", images=2).path, way) as visitor:
        page = visitor.page
        visitor.write(page.locator("#participant"), "../Ada <b>")
        visitor.press("Start")
        visitor.press("Next")  # with nothing filled in
        assert page.inner_text("#place") == "Question 1 of 4"
        visitor.press("Skip")
        fill_in(visitor, row := current(visitor, rows))
        page.wait_for_timeout(200)
        page.reload()
        assert current(visitor, rows) == row and page.inner_text("#place") == "Question 2 of 4"
        visitor.press("Next")
        visitor.press("Pause or save")
        assert "answered 1 of 4, and skipped 1" in page.inner_text("#tally") and not visitor.cut_off()
        path, lines = save(visitor, tmp_path)
        visitor.press("Go on")
        assert page.inner_text("#place") == "Question 3 of 4"
    assert path.name.startswith("grip-Ada-b-") and lines[0]["participant"] == "../Ada <b>"
    assert [line["skipped"] for line in lines] == [True, False, False, False] and lines[1]["seconds"] >= 0.2
    summary = score(path, demo).summary
    assert (summary["config"], summary["score"], summary["empty"], summary["not_asked"]) == ("mini", 0.5, 1, 2)


def test_two_people_share_a_browser_and_are_pooled(demo, tmp_path, browser):
    page = quiz.write_quiz(demo, tmp_path / "quiz", domains=["clock_reading"], images=1).path
    with visiting(browser, page) as visitor:
        visitor.press("Start")
        fill_in(visitor, current(visitor, rows_of(demo)))
        visitor.press("Next")
        save(visitor, tmp_path / "people")
        visitor.press("Start over as someone else")
        visitor.press("Start")
        visitor.press("Skip")
        save(visitor, tmp_path / "people")
    summary = score(tmp_path / "people", demo).summary
    assert (summary["score"], summary["samples"]["replies"], summary["questions"]) == (0.5, 2, 1)


def test_the_pen_zoom_long_lists_and_text(every_domain, stored_rows, tmp_path, browser, monkeypatch):
    words = ", ".join(f"word {number}" for number in range(30))
    prompt = f"{HOSTILE}\n\nEnd your reply with these lines:\nkind: <one of: {words}>\nname: <the name, in a few words>"
    page = quiz_of([stored_rows[0] | {"prompt": prompt}], every_domain, tmp_path / "quiz", monkeypatch)
    with visiting(browser, page) as visitor:
        page = visitor.page
        visitor.press("Start")
        assert (page.title(), page.text_content("#text")) == ("GRIP quiz", HOSTILE)
        width = page.locator("#ink").bounding_box()["width"]
        drag(page, (50, 60), (90, 70))
        visitor.press("Zoom in")
        assert page.locator("#ink").bounding_box()["width"] == pytest.approx(1.5 * width, abs=1)
        drag(page, (200, 200), (220, 260))
        page.reload()
        ends = page.locator("polyline").evaluate_all("lines => lines.map(line => line.points[2].y)")
        assert ends == pytest.approx([70, 260], abs=1)
        visitor.press("Undo")
        assert page.locator("polyline").count() == 1

        visitor.write(page.get_by_label("Find a choice"), "D 29")
        visitor.press(page.locator(".words button:visible"))
        visitor.write(page.get_by_label("name", exact=True), " sea shells ")
        visitor.press("Next")
        assert save(visitor, tmp_path)[1][0]["reply"] == "kind: word 29\nname: sea shells"
