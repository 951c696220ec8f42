"""A visitor to a page, at a desktop's or a phone's width, with a mouse or with Tab and Enter alone."""

from contextlib import contextmanager

import pytest

WAYS = [(1200, "mouse"), (375, "keyboard")]
every_way = pytest.mark.parametrize("way", WAYS, ids=lambda way: f"{way[0]}-{way[1]}")
HOSTILE = '</pre></script><!--<script>document.title = "run"</script><img src=x onerror=alert(1)> {{ 7 * 7 }}'

_TABS_TO = """target => {
    if (document.activeElement === document.body) return 1;  // a link to a place moves the starting point
    const stops = [...document.querySelectorAll("a, button, input, summary, [tabindex]")].filter(
        stop => stop === document.activeElement || (stop.tabIndex >= 0 && !stop.disabled && stop.checkVisibility()));
    return stops.indexOf(target) - stops.indexOf(document.activeElement);
}"""
_CUT_OFF = """[document.documentElement, ...document.querySelectorAll(".scroll")]
    .filter(part => part.scrollWidth > part.clientWidth).map(part => part.textContent.slice(0, 60))"""


class Visitor:
    def __init__(self, page, hands):
        self.page, self.by_keyboard = page, hands == "keyboard"

    def reach(self, target):
        for _ in range(40):
            if target.evaluate("target => target === document.activeElement"):
                return
            steps = target.evaluate(_TABS_TO)
            for _ in range(abs(steps)):
                self.page.keyboard.press("Tab" if steps > 0 else "Shift+Tab")
        pytest.fail(f"Tab does not reach {target}")

    def press(self, target):
        if isinstance(target, str):
            target = self.page.get_by_role("button", name=target, exact=True)
        if self.by_keyboard:
            self.reach(target)
            self.page.keyboard.press("Enter")
        else:
            target.click()

    def write(self, target, text):
        if self.by_keyboard:
            self.reach(target)
            self.page.keyboard.press("Control+a")
            self.page.keyboard.insert_text(str(text))
        else:
            target.fill(str(text))

    def follow(self, name):
        with self.page.expect_navigation():
            self.press(self.page.get_by_role("link", name=name).first)

    def download(self, button, folder):
        browser = self.page.context.browser
        if browser.browser_type.name != "firefox":
            with self.page.expect_download() as saving:
                self.press(button)
            saving.value.save_as(path := folder / saving.value.suggested_filename)
            return path
        # Firefox saves the file, but Playwright misses the event.
        self.press(button)
        for _ in range(300):
            self.page.wait_for_timeout(100)
            saved = list(browser.downloads.iterdir())
            if len(saved) == 1 and saved[0].suffix != ".part" and saved[0].stat().st_size:
                folder.mkdir(exist_ok=True)
                return saved[0].replace(folder / saved[0].name)
        pytest.fail(f"{button} saves no file")

    def cut_off(self):
        """The page and the tables that are wider than their room."""
        return self.page.evaluate(_CUT_OFF)


@contextmanager
def visiting(browser, path, way=WAYS[0], **device):
    """Fails if the page reports an error, or asks for anything outside its own folder."""
    width, hands = way
    with browser.new_context(viewport={"width": width, "height": 800}, **device) as context:
        page, errors, fetched = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: fetched.append(request.url))
        page.goto(path.as_uri())
        yield Visitor(page, hands)
    assert errors == []
    assert [url for url in fetched if not url.startswith((path.parent.as_uri(), "data:", "blob:"))] == []
