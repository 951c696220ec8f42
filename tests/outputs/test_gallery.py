import dataclasses
import json
import re

import pytest
from playwright.sync_api import expect

from browsing import every_way, visiting
from grip_datasets import build
from grip_datasets.audit.baselines import shipped_baselines
from grip_datasets.exports.gallery import write_gallery
from grip_datasets.generation import registry
from support import rows_of


@pytest.fixture(scope="module")
def site(demo, tmp_path_factory):
    write_gallery(demo, folder := tmp_path_factory.mktemp("site"), images=2)
    return folder


@every_way
def test_a_visit(site, demo, browser, way):
    first = rows_of(demo)[0]["image_id"]
    with visiting(browser, site / "index.html", way) as visitor:
        page = visitor.page
        assert "2 domains, 24 pictures and 144 questions (unreleased" in page.inner_text("#size")
        assert "Counterfactual" in page.inner_text(".levels") and not visitor.cut_off()
        visitor.follow("Projective geometry (1)")
        assert page.inner_text("h2:target") == "Projective geometry"
        visitor.follow("depth_height")
        visitor.follow("Previous: Clock reading")
        assert "Config clock_reading, unreleased, 72 questions" in page.inner_text("main")
        assert page.locator("[rel=prev]").count() == 0 and page.locator("[rel=next]").count() == 2

        visitor.press(page.locator("summary"))
        assert "half_past" in page.inner_text("#baselines") and not visitor.cut_off()
        visitor.press("Level 3")
        visitor.press("Rung 3")
        asked = page.locator(".question:visible p:not(.format)").all_inner_texts()
        assert asked == ["What time does the clock show, to the minute?"] * 2
        visitor.follow(first)
        assert page.locator(".item:target").get_attribute("id") == first

        visitor.press("Rung 4")
        assert page.locator(".item:visible").count() == page.locator(".example:visible").count() == 1
        visitor.press(page.locator(".enlarge:visible"))
        sizes = page.locator("#viewer img").evaluate("async i => (await i.decode(), [i.naturalWidth, i.clientWidth])")
        assert sizes[0] == sizes[1] > 375
        visitor.press("Close")
        assert not page.is_visible("#viewer")


def test_answers_are_absent_or_lie_behind_a_click(site, demo, tmp_path, grip, browser):
    answer = rows_of(demo)[2]["answer"]
    assert answer not in (site / "clock_reading.html").read_text("utf-8")
    grip("gallery", demo, tmp_path, "--images", 1, "--answers", "--domain", "clock_reading")
    with visiting(browser, tmp_path / "clock_reading.html", (1200, "keyboard")) as visitor:
        question = visitor.page.locator('[data-level="3"]').first
        assert not question.locator("pre").is_visible()
        visitor.press(question.locator("summary"))
        assert question.locator("pre").inner_text() == answer


def test_examples_stand_in_only_for_missing_rungs_of_the_same_generator(demo, tmp_path, monkeypatch):
    def examples(out):
        write_gallery(out, tmp_path / "site", domains=["clock_reading"], images=3)
        return (tmp_path / "site/clock_reading.html").read_text("utf-8").count('class="item example"')

    clock = registry.builder("clock_reading")
    ladder = build(tmp_path / "ladder", "clock_reading", 3, 1, difficulty="ladder", workers=1, validate=False).out
    assert (examples(demo), examples(ladder)) == (len(clock.rungs) - 1, len(clock.rungs) - 3)
    monkeypatch.setattr(registry, "builder", lambda name: dataclasses.replace(clock, version=clock.version + 1))
    assert examples(demo) == 0


def test_a_solution_marks_its_steps_on_the_picture(demo, tmp_path, browser):
    write_gallery(demo, tmp_path / "site", domains=["clock_reading"], images=1, answers=True)
    row = next(row for row in rows_of(demo) if row["question_type"] == "time")
    steps = [step["points"] for step in json.loads(row["steps"]) if step["points"]]
    with visiting(browser, tmp_path / "site/clock_reading.html", (1280, "mouse")) as visitor:
        item = visitor.page.locator(".item").first
        marks = item.locator(".marks circle")
        assert marks.count() == 0
        item.locator("[data-level='3'] summary").click()
        expect(marks).to_have_count(len({tuple(point) for points in steps for point in points}))
        item.locator("[data-level='3'] [data-points]").last.hover()
        expect(marks).to_have_count(len(steps[-1]))
        picture, mark = item.locator("img").bounding_box(), marks.first.bounding_box()
        scale = picture["width"] / int(item.locator("img").get_attribute("width"))
        centre = [(mark[at] + mark[size] / 2 - picture[at]) / scale for at, size in (("x", "width"), ("y", "height"))]
        assert centre == pytest.approx(steps[-1][0], abs=2)


def test_no_caption_gives_a_load_and_a_small_build_shows_the_shipped_baselines(tmp_path, browser):
    out = build(tmp_path / "out", "ans_counting", 2, 1, difficulty=1, workers=1).out
    for answers in (False, True):
        write_gallery(out, tmp_path / "site", answers=answers)
        with visiting(browser, tmp_path / "site/ans_counting.html") as visitor:
            assert not re.search(r"\d marks?\b", " ".join(visitor.page.locator(".item").all_inner_texts()))
            assert bool(visitor.page.locator(".load").count()) == answers
            (blind,) = shipped_baselines("ans_counting", registry.builder("ans_counting").version)[1]["rates"].values()
            assert f"(blind {blind:.0%})" in visitor.page.inner_text(".question")


def test_filters_outlast_a_reload_and_back_but_yield_to_a_link(site, demo, browser):
    first = rows_of(demo)[0]["image_id"]
    with visiting(browser, site / "clock_reading.html", (375, "mouse")) as visitor:
        page, pressed = visitor.page, visitor.page.locator("[aria-pressed=true]")
        visitor.press("Level 3")
        visitor.press("Rung 4")
        page.reload()
        visitor.follow("All domains")
        page.go_back()
        expect(pressed).to_have_text(["3", "4"])
        page.evaluate("id => void (location.hash = id)", first)
        expect(page.locator(".item:target")).to_be_in_viewport()
        expect(pressed).to_have_text(["3", "All"])
        pane = page.locator("#viewer div")
        for picture in page.locator(".enlarge").all()[:2]:
            visitor.press(picture)
            assert pane.evaluate(
                "pane => { const at = pane.scrollLeft; pane.scrollLeft = 99; return [at, pane.scrollLeft]; }"
            ) == [0, 99]
            visitor.press("Close")
