import os
import shutil

import pytest

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page offline. A script error, a refusal by its policy or a request fails the test."""
    context = browser.new_context(offline=True)
    path, problems, requests = tmp_path / "shown.html", [], set()

    def open_page(html):
        path.write_text(html, encoding="utf-8")
        tab = context.new_page()
        tab.set_default_timeout(15_000)
        tab.on("pageerror", problems.append)
        tab.on("console", lambda message: problems.append(message.text))
        tab.on("request", lambda request: requests.add(request.url))
        tab.goto(path.as_uri())
        return tab

    yield open_page
    context.close()
    assert problems == []
    assert {url for url in requests if not url.startswith("data:")} == {path.as_uri()}
