"""The page, in headless Chromium."""

import shutil

import pytest

import anaphor

sync_api = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

MARKUP = "<script>document.title = 'run'</script> <img src=x onerror=alert(1)> &amp; </span></script><!--"
TEXT = f"Ilsa Verhoeven sold her boat. She regrets it.\n\n{MARKUP}"


@pytest.fixture(scope="module")
def browser():
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def shown(browser, tmp_path):
    """A function that opens a page. It may ask for nothing else, and raise no error."""
    page, others = browser.new_page(), []
    page.on("request", lambda request: request.url.startswith("file:") or others.append(request.url))
    page.on("pageerror", others.append)

    def show(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield show
    assert others == []


def test_markup_stays_text(shown, run):
    page = shown(run("resolve", "--singletons", "--to", "html", stdin=TEXT).stdout)
    assert page.locator("article").text_content() == TEXT
    for mention in page.locator("[data-m]").all():
        mention.dispatch_event("click")
    assert (page.title(), page.locator("img").count()) == ("Entities", 0)


def test_hover_lights_an_entity_and_a_click_explains(shown, resolver):
    page = shown(resolver(TEXT).to_html())
    assert page.locator("li span").all_text_contents()[:2] == ["Ilsa Verhoeven", "her boat"]
    she = page.get_by_role("button", name="She")
    she.hover()
    assert page.locator("article .lit").all_text_contents() == ["Ilsa Verhoeven", "her", "She"]
    assert she.evaluate("own => getComputedStyle(own).outlineStyle") == "solid"
    assert she.evaluate("own => getComputedStyle(own, '::after').content") == '"]0"'
    she.click()
    assert page.locator(".why .chosen").text_content().startswith(("→ “her”", "→ “Ilsa Verhoeven”"))


def test_the_keyboard(shown, resolver):
    page = shown(resolver(TEXT).to_html())

    def press(key):
        page.keyboard.press(key)
        return page.locator("[aria-current]").all_text_contents()

    press("Tab")
    assert [press(key) for key in ("Enter", "ArrowDown", "ArrowDown", "ArrowRight", "Escape")] == [
        ["Ilsa Verhoeven"],
        ["her"],
        ["She"],
        ["it"],
        [],
    ]


def test_in_a_notebook(shown, resolver):
    frame = shown(resolver(TEXT)._repr_html_()).frame_locator("iframe")
    frame.get_by_role("button", name="She").click()
    assert "confidence" in frame.locator(".why").text_content()


def test_a_long_text_is_laid_out_in_blocks(shown):
    text = "Ilsa Verhoeven sold her boat. She regrets it.\n\n" * 150
    page = shown(anaphor.resolve(text).to_html())
    assert page.locator("article > div").count() > 2
    assert page.locator("article").text_content() == text
