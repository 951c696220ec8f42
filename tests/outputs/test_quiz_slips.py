"""Slips that people make in a quiz, none of which may change what is recorded."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from browsing import visiting
from grip_datasets import build
from grip_datasets.exports.quiz import write_quiz
from grip_datasets.scoring import score
from quizzing import current, drag, fill_in, quiz_of, save
from support import ROOT, rows_of

NUMBERS = "How far?\n\nEnd your reply with these lines:\nAnswer: <a number>\nConfidence: <a number from 0 to 1>"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    out = shutil.copytree(ROOT / "tests/stored/format_1_every_domain", tmp_path_factory.mktemp("stored") / "out")
    return out, next(row for row in rows_of(out) if '"annotation": [[' in row["answer"])


@pytest.fixture
def asking(stored, tmp_path, monkeypatch):
    """A quiz of these prompts, or else of one question that takes boxes."""
    out, row = stored

    def make(*prompts):
        rows = [row | {"prompt": prompt, "question_id": f"q{n}"} for n, prompt in enumerate(prompts)]
        return quiz_of(rows or [row], out, tmp_path / "quiz", monkeypatch)

    return make


def test_numbers_are_recorded_as_typed(asking, tmp_path, browser):
    with visiting(browser, asking(NUMBERS)) as visitor:
        page = visitor.page
        visitor.press("Start")
        answer, confidence = page.locator("#fields input").all()
        for typed, sure in (("1,000", "0.9"), ("19.2.1", "0.9"), ("19,2", "90")):
            answer.fill(typed)
            confidence.fill(sure)
            visitor.press("Next")
            assert page.is_visible("#asking")
        confidence.fill("0,9")
        answer.click()
        page.mouse.wheel(0, 300)
        page.keyboard.press("Enter")  # not in the last field
        assert page.is_visible("#asking")
        confidence.press("Enter")
        assert save(visitor, tmp_path)[1][0]["reply"] == "Answer: 19.2\nConfidence: 0.9"


def test_a_double_click_touches_nothing_of_the_next_question_and_a_long_list_shows_its_end(asking, browser):
    words = ", ".join(f"word {number}" for number in range(90))
    with visiting(browser, asking(*[f"Which?\n\nAnswer: <one of: {words}>"] * 3)) as visitor:
        page = visitor.page
        visitor.press("Start")
        assert page.locator(".words").evaluate("list => list.scrollHeight <= list.clientHeight")
        visitor.press("word 89")
        # Lays the next question's first choice under the pointer, wherever that is.
        page.add_style_tag(content=":has([value='1']) .words :first-child { position: fixed; inset: 0; z-index: 9 }")
        page.get_by_role("button", name="Next").dblclick()
        assert page.inner_text("#place") == "Question 2 of 3" and not page.locator(".words [aria-pressed=true]").count()


def test_boxes_are_numbered_undone_and_never_sent_by_enter(asking, browser):
    with visiting(browser, asking()) as visitor:
        page, numbers = visitor.page, visitor.page.locator("#ink text")
        visitor.press("Start")
        assert "frame" in page.inner_text("fieldset")
        for start in (10, 100):
            drag(page, (start, start), (start + 60, start + 60))
        page.get_by_label("Box 2 bottom").press("Enter")
        assert numbers.all_text_contents() == ["1", "2"] and page.is_visible("#asking")
        counts = []
        for action in ("Clear", "Undo", "Undo", "There are none", "Undo"):
            visitor.press(action)
            counts.append((numbers.count(), page.locator(".box").count()))
        assert counts == [(0, 0), (2, 2), (1, 1), (0, 0), (1, 1)]


def test_a_swipe_draws_nothing_and_two_fingers_move_the_picture(asking, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("touches are sent through Chromium's own protocol")
    if browser.browser_type.name == "firefox":
        pytest.skip("only Chromium can be sent touches")
    with visiting(browser, asking(), (375, "mouse"), has_touch=True, is_mobile=True) as visitor:
        page, screen = visitor.page, visitor.page.context.new_cdp_session(visitor.page)

        def swipe(fingers):
            page.locator("#stage").scroll_into_view_if_needed()
            frame = page.locator("#stage").bounding_box()
            for step, kind in enumerate(("touchStart", *["touchMove"] * 4)):
                x, y = frame["x"] + 150 - 15 * step, frame["y"] + 120 - 15 * step
                points = [{"x": x + 60 * finger, "y": y, "id": finger} for finger in range(fingers)]
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        visitor.press("Start")
        visitor.press("Box")
        swipe(1)
        expect(page.locator("#ink rect")).to_have_count(1)
        for _ in range(3):
            visitor.press("Zoom in")
        visitor.press("Box")
        before = page.evaluate("stage.scrollLeft")
        swipe(2)
        page.wait_for_function("before => stage.scrollLeft > before + 30", arg=before)
        page.reload()
        swipe(1)
        assert page.locator("#ink rect").count() == 1 and not visitor.cut_off()


def test_a_shared_computer_says_whose_session_it_has_and_erases_none(demo, tmp_path, browser):
    path = write_quiz(demo, tmp_path / "quiz", images=2).path
    with visiting(browser, path) as visitor:
        page = visitor.page
        assert "colour vision" in page.inner_text("#welcome")
        page.fill("#participant", "Ada")
        visitor.press("Start")
        assert page.inner_text("#who") == "Ada"
        visitor.press("Skip")
        page.goto("about:blank")
        page.goto(path.as_uri())
        assert page.inner_text("#whose") == "This is the session of Ada. 1 answer is not saved yet."
        visitor.press("Start over as someone else")
        visitor.press("Go on as Ada")
        save(visitor, tmp_path)
        assert page.inner_text("#whose").endswith("Every answer is saved.")


def test_people_start_at_different_questions(demo, tmp_path, browser):
    with visiting(browser, write_quiz(demo, tmp_path / "quiz", images=1).path) as visitor:
        first = set()
        for luck in (0.1, 0.9):
            visitor.page.evaluate("luck => void (Math.random = () => luck)", luck)
            visitor.press("Start")
            first.add(visitor.page.text_content("#text"))
            visitor.press("Pause or save")
            visitor.press("Start over as someone else")
        assert len(first) == 2


def test_a_timed_showing_happens_once_and_records_its_time(tmp_path, browser, grip, refused, demo):
    out = build(tmp_path / "out", "ans_discrimination", 2, 1, workers=1).out
    assert "has none" in refused("gallery", demo, tmp_path / "quiz", "--quiz", "--timed")
    assert grip("gallery", out, tmp_path / "quiz", "--quiz", "--timed", 200, "--images", 1).status == 0
    with visiting(browser, tmp_path / "quiz/quiz.html") as visitor:
        page = visitor.page
        visitor.press("Start")
        page.evaluate("""() => {
            window.seen = [];
            const note = () => seen.push([asking.dataset.phase, getComputedStyle(paper.firstChild).visibility]);
            note();
            new MutationObserver(note).observe(asking, { attributeFilter: ["data-phase"] });
        }""")
        visitor.press("Show the picture")
        page.wait_for_selector("#mask")
        phases = [["ready", "hidden"], ["fixation", "hidden"], ["picture", "visible"], ["mask", "hidden"]]
        assert page.evaluate("seen") == phases
        page.reload()
        assert page.is_visible("#mask") and not page.is_visible("#flash") and not page.is_visible("#paper img")
        fill_in(visitor, current(visitor, rows_of(out)))
        visitor.press("Next")
        path, (line,) = save(visitor, tmp_path)
    summary = score(path, out).summary
    assert summary["people"]["median_shown_ms"] == line["shown_ms"] >= 130 and summary["score"] == 1


def test_each_person_counts_once_with_their_latest_answers(demo, tmp_path, grip):
    rows = [row for row in rows_of(demo) if row["domain"] == "clock_reading" and row["level"]][:10]
    (tmp_path / "people").mkdir()
    saves = {"ada (1)": ("Ada", 10, 9, 4), "ada": ("ada ", 2, 1, 4), "bo": ("Bo", 4, 2, 8)}
    for name, (participant, reached, right, seconds) in saves.items():
        lines = [
            {"question_id": row["question_id"], "participant": participant, "seconds": seconds if n < reached else None}
            | {"reply": None if n >= reached else row["answer"] * (n < right)}
            for n, row in enumerate(rows)
        ]
        (tmp_path / "people" / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    summary = score(tmp_path / "people", demo).summary
    assert (summary["samples"]["replies"], summary["score"]) == (14, pytest.approx(0.8))
    assert (summary["people"]["count"], summary["people"]["scores"]) == (2, [0.5, 0.9])
    assert "Median seconds: 4.0 at rung 3." in grip("score", tmp_path / "people", "--keys", demo).out
