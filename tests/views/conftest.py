"""A headless Chromium, at the widths of a desktop and of a phone."""

import shutil

import pytest

SCREENS = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 390, "height": 760}}


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(params=SCREENS)
def shown(request, browser, tmp_path):
    """A function that opens a page, once on each screen. The page may ask for nothing else, and raise no error."""
    page, others = browser.new_page(viewport=SCREENS[request.param], has_touch=True), []
    page.on("request", lambda request: request.url.startswith("file:") or others.append(request.url))
    page.on("pageerror", others.append)

    def show(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return page

    yield show
    page.close()
    assert others == []
