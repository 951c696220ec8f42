from support import rows_of


def test_browsing_and_filtering(demo, tmp_path, grip, browser):
    assert grip("gallery", demo, tmp_path, "--images", 3).status == 0
    page = browser.new_page()
    page.goto((tmp_path / "index.html").as_uri())
    assert page.locator("h2").all_inner_texts() == ["Instruments and mechanics", "Projective geometry"]
    page.get_by_text("Clock reading").click()
    page.wait_for_load_state()
    assert page.locator("img").first.evaluate("async image => (await image.decode(), image.naturalWidth)") > 300
    assert page.locator(".question:visible").count() == 18
    page.get_by_label("Level 3").check()
    assert (
        page.locator(".question:visible p:not(.format)").all_inner_texts()
        == ["What time does the clock show, to the minute?"] * 3
    )
    page.get_by_text("Blind baselines").click()
    assert "half_past" in page.locator("#baselines").inner_text()
    assert rows_of(demo)[2]["answer"] not in page.content() and "Show the answer" not in page.content()


def test_answers_lie_behind_a_click(demo, tmp_path, grip, browser):
    grip("gallery", demo, tmp_path, "--images", 1, "--answers")
    page = browser.new_page()
    page.goto((tmp_path / "clock_reading.html").as_uri())
    answer = page.locator('[data-level="3"] pre')
    assert not answer.is_visible()
    page.locator('[data-level="3"] summary').click()
    assert answer.inner_text() == rows_of(demo)[2]["answer"]
