"""Shared fixtures. Every test talks to a loopback stand-in, never to the real Hub."""

import atexit
import os
import shutil
import signal
import tempfile
import threading
import time
from types import SimpleNamespace

import pytest

from stand_in import WRITER, Hub

# The Hub's clients read these when they are imported.
_HUB = Hub()
threading.Thread(target=_HUB.server.serve_forever, daemon=True).start()
_HOME = tempfile.mkdtemp(prefix="grip-tests-")
atexit.register(shutil.rmtree, _HOME, ignore_errors=True)
for _name in ("GRIP_SEED", "RANK", "HF_TOKEN", "HF_HUB_CACHE", "HF_DATASETS_CACHE", "HF_HUB_OFFLINE", "RAY_ADDRESS"):
    os.environ.pop(_name, None)
os.environ.update(
    HF_ENDPOINT=_HUB.url,
    HF_HOME=_HOME,
    HF_HUB_DISABLE_XET="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    NO_PROXY="127.0.0.1",
    RAY_USAGE_STATS_ENABLED="0",
    XDG_DATA_HOME=_HOME,
)

import datasets  # noqa: E402

from grip_datasets import build, cli  # noqa: E402
from grip_datasets.documents import illustrations  # noqa: E402
from photo_folder import make_photo_folder  # noqa: E402
from support import DOMAINS, SECRET  # noqa: E402

datasets.config.USE_PARQUET_EXPORT = False
# A shell's background job ignores Ctrl-C, and so would the commands that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


FIREFOX_PREFERENCES = {
    "browser.sessionhistory.max_total_viewers": 0,  # Playwright never hears of a page that Back takes from the cache
    "messaging-system.rsexperimentloader.enabled": False,
}


def pytest_addoption(parser):
    parser.addoption("--repin", action="store_true", help="rewrite the pinned digests of the selected domains")
    parser.addoption("--firefox", metavar="PROGRAM", help="run the browser tests in this Firefox, in place of Chromium")


@pytest.fixture(scope="session", autouse=True)
def ladder_strips():
    """Hundreds of tiny builds would each draw the same tall ladders for their cards, so those are drawn once."""
    draw = illustrations.ladder_strip
    drawn = {name: draw(name) for name in DOMAINS}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(illustrations, "ladder_strip", lambda name: drawn.get(name) or draw(name))
        yield


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A small validated build. Tests that change it use `out`."""
    return build(tmp_path_factory.mktemp("demo"), DOMAINS, 12, SECRET, workers=1).out


@pytest.fixture(scope="session")
def photos(tmp_path_factory):
    return make_photo_folder(tmp_path_factory.mktemp("photos"))


@pytest.fixture
def out(demo, tmp_path):
    return shutil.copytree(demo, tmp_path / "out")


@pytest.fixture
def grip(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        status = cli.main([str(argument) for argument in arguments])
        captured = capsys.readouterr()
        return SimpleNamespace(status=status, out=captured.out, err=captured.err)

    return run


@pytest.fixture
def refused(grip):
    """Runs a command that must fail with a one-line error, and returns that line."""

    def run(*arguments, status=2):
        result = grip(*arguments)
        line = result.err.splitlines()[-1]
        assert (result.status, result.out) == (status, "")
        assert line.startswith("grip: error: ") and "Traceback" not in result.err
        return line

    return run


@pytest.fixture
def hub(monkeypatch):
    _HUB.reset()
    monkeypatch.setenv("HF_TOKEN", WRITER)
    monkeypatch.setattr(time, "sleep", lambda seconds, sleep=time.sleep: sleep(min(seconds, 0.005)))
    return _HUB


@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    """Closed after each module, because Playwright's event loop would block Inspect's."""
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the browser tests need chromium")
    with sync_playwright() as playwright:
        if firefox := request.config.getoption("--firefox"):
            saved = tmp_path_factory.mktemp("downloads")
            options = {"executable_path": firefox, "downloads_path": saved, "firefox_user_prefs": FIREFOX_PREFERENCES}
            launched = playwright.firefox.launch(channel="moz-firefox", **options)
            launched.downloads = saved
            yield launched
            return
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
