"""Pages in real headless Chromium. Any script error, alert or breach of the content policy fails a test."""

import os
import shutil
from contextlib import contextmanager

import pytest

_QUICKEST_FIRST = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = os.environ.get("STARCERT_CHROMIUM") or next(filter(None, map(shutil.which, _QUICKEST_FIRST)), None)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("there is no Chromium on the PATH or in STARCERT_CHROMIUM")
    with playwright.sync_playwright() as driver:
        flags = ["--disable-background-networking", "--disable-quic"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


@contextmanager
def watched_page(browser, address, **device):
    page = browser.new_page(has_touch=True, permissions=["clipboard-read", "clipboard-write"], **device)
    faults = []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)

    def note_policy_breach(message):
        if "Content Security" in message.text:
            faults.append(message.text)

    page.on("console", note_policy_breach)
    page.goto(address)
    yield page
    page.context.close()
    assert faults == []


@pytest.fixture
def page(browser, server):
    with watched_page(browser, server.web, viewport={"width": 1280, "height": 900}) as opened:
        yield opened


@pytest.fixture
def phone(browser, server):
    with watched_page(browser, server.web, viewport={"width": 390, "height": 780}, is_mobile=True) as opened:
        yield opened
