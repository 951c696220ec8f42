import pytest

from browsing import HOSTILE, every_way, visiting
from grip_datasets import build
from grip_datasets.reports import failures as report_page
from grip_datasets.reports.page import write_page
from grip_datasets.scoring import score
from support import rows_of, write_replies


@pytest.fixture(scope="module")
def flawed(demo, tmp_path_factory):
    """Unparsed at level 2 of both domains, and wrong about every clock's time."""

    def reply(row):
        is_time = (row["domain"], row["level"]) == ("clock_reading", 3)
        return HOSTILE if row["level"] == 2 else "Answer: 1:01" if is_time else row["answer"]

    replies = {row["question_id"]: reply(row) for row in rows_of(demo)}
    return score(write_replies(tmp_path_factory.mktemp("replies") / "r.jsonl", replies), demo)


def column(page, table, place=1):
    return page.locator(f"{table} td:nth-child({place})").all_inner_texts()


@every_way
def test_reading_a_report(flawed, tmp_path, browser, way):
    write_page(flawed, tmp_path / "r.html")
    with visiting(browser, tmp_path / "r.html", way) as visitor:
        page = visitor.page
        assert page.title() == "GRIP score: r.jsonl" and page.inner_text(".score") == "70.0%"
        assert "config all, unreleased, 144 questions" in page.inner_text(".findings")
        assert (page.inner_text(".weakest li"), page.inner_text(".strongest li")) == (
            "clock_reading 60.0%",
            "depth_height 80.0%",
        )
        assert "Worse than blind at L2." in page.inner_text(".blind")
        assert "stated confidence (%)" in page.text_content("svg[aria-label=Calibration]")

        assert column(page, "#heat", 5) == ["0%", "100%"]
        for _ in range(2):
            visitor.press(page.locator("#heat").get_by_role("button", name="L3"))
        assert column(page, "#heat") == ["depth_height", "clock_reading"]
        visitor.press(page.locator("summary", has_text="By question type"))
        assert not visitor.cut_off()

        wrong, unparsed = page.locator(".failures").first.locator("section").all()
        assert set(wrong.locator(".reply").all_inner_texts()) == {"Answer: 1:01"}
        assert set(unparsed.locator(".reply").all_inner_texts()) == {HOSTILE}
        visitor.press(wrong.locator(".enlarge").first)
        assert page.locator("#viewer img").evaluate("async image => (await image.decode(), image.clientWidth)") > 375


def test_failures_are_spread_over_types_and_verdicts_whatever_comes_first(demo, tmp_path):
    rows = sorted((row for row in rows_of(demo) if row["domain"] == "clock_reading"), key=lambda row: row["level"] or 6)
    replies = {row["question_id"]: "" for row in rows[:-12]}
    late = next(row for row in reversed(rows) if row["level"] == 3)
    del replies[late["question_id"]]
    failures = (
        score(write_replies(tmp_path / "r.jsonl", replies | {late["question_id"]: "1:01"}), demo)
        .models[0]
        .marks.failures
    )
    assert {failure.key.question_type for failure in failures} == {row["question_type"] for row in rows[:-12]}
    assert [failure.verdict for failure in failures[:2]] == ["wrong", "unparsed"]


def test_a_report_keeps_to_its_room_and_domains_share_it(flawed, tmp_path, monkeypatch):
    monkeypatch.setattr(report_page, "_FAILURE_BYTES", 60_000)
    write_page(flawed, tmp_path / "r.html")
    text = (tmp_path / "r.html").read_text("utf-8")
    assert len(text) < 100_000 and text.count('class="group failures"') == 2


def test_four_models_with_their_reach_curves(tmp_path, browser):
    out = build(tmp_path / "out", "gauge_reading", 12, 1, difficulty="ladder", workers=1, validate=False).out
    tops, rows = {"weak": 0, "<img src=x>": 10, "fair": 2, "good": 3}, rows_of(out)
    files = [
        write_replies(tmp_path / f"{name}.jsonl", {r["question_id"]: r["answer"] * (r["rung"] <= top) for r in rows})
        for name, top in tops.items()
    ]
    write_page(score(files, out), tmp_path / "r.html")
    with visiting(browser, tmp_path / "r.html", (375, "mouse")) as visitor:
        page, ranked = visitor.page, ["<img src=x>", "good", "fair", "weak"]
        assert column(page, "#ranking") == ranked
        visitor.press(page.locator("#ranking").get_by_role("button", name="GRIP score"))
        assert column(page, "#ranking") == ranked[::-1]  # as text, 100% would come before 50%
        assert page.locator("#reach td").all_inner_texts()[1::3] == ["above the top", "below 1"]
        assert page.locator("#curves g:visible").count() == 4
        visitor.press(page.get_by_label("Curves to show").get_by_role("button", name="fair"))
        assert page.locator("#curves g:visible").get_attribute("data-model") == "2"
        visitor.press(page.locator(".model > summary").last)
        assert page.locator(".model .score:visible").inner_text() == "0.0%" and not visitor.cut_off()
        assert all(f"Reply of {name}" in page.inner_text(".failures") for name in ranked[1:])
