"""The page, in headless Chromium."""

from dataclasses import replace

import pytest
from hand_built import hand_built

import anaphor
from anaphor.views.html import page as pieces

MARKUP = "<script>document.title = 'run'</script> <img src=x onerror=alert(1)> &amp; </span></script><!--"
TEXT = "Ilsa Verhoeven sold her boat. She regrets it."
STORY = hand_built(
    '[Ilsa Verhoeven]0 met [Zoë]1. {0>1 "[I]0 sold [the boat]2,"} [Illy]0 said. {1>0 "Why sell [it]2?"} {> "Hush!"}',
    types={2: "object"},
)
LONG = hand_built(("[Ann]0 saw [Ben]1.\n\n" + "Nothing happened for a long while.\n\n" * 70) * 12)
CROWD = hand_built(" ".join(f"[Guest{k}x]{k} left." for k in range(80)))


def html_of(*documents):
    return "".join(pieces((document, {}) for document in documents))


def current(page):
    return page.locator("[aria-current]").all_text_contents()


def rows(page):
    return page.locator("nav li span").all_text_contents()


def is_uncovered(locator):
    """Whether the element is what a finger would touch at its middle."""
    return locator.evaluate("""own => {
        const box = own.getClientRects()[0];
        return own.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }""")


def test_markup_stays_text(shown):
    marked = f"[{MARKUP}]0 spoke.\n\n" + '{0>0 "[I]0 did."}'
    document = hand_built(marked, {0: f'"> {MARKUP}'}, types={0: MARKUP}, id=f"a {MARKUP}")
    page = shown(html_of(document))
    assert page.locator("article").text_content() == document.text
    for own in page.locator("article [role=button]").all():
        own.dispatch_event("click")
        assert MARKUP in page.locator(".why h2").text_content()
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == ("Entities", 0, 2)


def test_hover_lights_an_entity_and_a_click_explains_in_words(shown, resolver):
    page = shown(resolver(TEXT).to_html())
    she = page.get_by_role("button", name="She")
    she.hover()
    assert page.locator("article .lit").all_text_contents() == ["Ilsa Verhoeven", "her", "She"]
    assert she.evaluate("own => getComputedStyle(own).outlineStyle") == "solid"
    assert she.evaluate("own => getComputedStyle(own, '::after').content") == '"]0"'
    she.click()
    chosen = page.locator(".chosen")
    assert chosen.inner_text().startswith("Ilsa Verhoeven (0)")
    assert "For: " in chosen.inner_text()
    assert chosen.inner_text().count("%") == 1
    assert not {"_", "+"} & set(page.locator(".why").inner_text())
    page.get_by_label("Numbers").check()
    *terms, score = (float(own.replace("−", "-")) for own in chosen.locator("td:last-child").all_inner_texts())
    best = next(own for own in resolver(TEXT).explain((30, 33)).candidates if own.chosen)
    assert sum(terms) == pytest.approx(score) == pytest.approx(best.score, abs=0.051)
    assert chosen.locator("table").is_visible()


def test_the_command_writes_the_page(run, resolver):
    assert run("resolve", "--to", "html", stdin=TEXT).stdout == resolver(TEXT).to_html()


def test_the_keyboard_goes_through_the_text_and_back_to_the_list(shown):
    page = shown(html_of(STORY))

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        return current(page)

    page.locator("article span").first.focus()
    assert [press(key) for key in ("Enter", "ArrowDown", "ArrowRight", "ArrowUp", "Escape")] == [
        ["Ilsa Verhoeven"],
        ["I"],
        ["the boat"],
        ["it"],
        [],
    ]
    assert press("/", "ArrowDown", "ArrowDown", "Enter") == ["the boat"]
    assert press("Escape", "ArrowDown", "Enter") == ["Zoë"]
    assert page.locator("article [tabindex='0'], nav [tabindex='0']").count() == 2


def test_touch_steps_through_an_entity_and_closes_the_panel(shown):
    page = shown(html_of(LONG))
    assert page.locator("article > div").count() > 5
    assert page.locator("article").text_content() == LONG.text
    row = page.locator("nav button", has_text="Ben")
    place = row.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(place["x"] + 20, place["y"] + 10)
    assert (current(page), page.locator("output").inner_text(), row.bounding_box()) == (["Ben"], "2 of 12", place)
    for name, position in [
        ("Previous", "1 of 12"),
        ("Previous", "12 of 12"),
        ("Previous", "11 of 12"),
        ("Next", "12 of 12"),
    ]:
        page.get_by_label(name).tap()
        page.evaluate("async () => { for (let k = 0; k < 11; k++) await new Promise(requestAnimationFrame); }")
        assert page.locator("output").inner_text() == position
        assert is_uncovered(page.locator("[aria-current]"))
        assert is_uncovered(row)
    page.get_by_label("Close").tap()
    assert (current(page), page.locator(".panel").is_visible()) == ([], False)


def test_the_search_knows_other_names_and_reaches_rows_that_are_not_shown(shown):
    page = shown(html_of(STORY))
    for query, found in [("illy", ["Ilsa Verhoeven"]), ("ZOE", ["Zoë"]), ("object", ["the boat"]), ("nobody", [])]:
        page.get_by_role("searchbox").fill(query)
        assert rows(page) == found
    page = shown(html_of(CROWD))
    assert len(rows(page)) == 50
    page.get_by_role("button", name="Show 30 more").click()
    assert len(rows(page)) == 80
    page.get_by_role("searchbox").fill("guest79")
    page.keyboard.press("Enter")
    assert current(page) == ["Guest79x"]


def test_each_quotation_shows_its_speaker(shown):
    page = shown(html_of(STORY))
    labels = page.locator("article b")
    names = labels.evaluate_all("all => all.map(own => getComputedStyle(own, '::before').content)")
    assert names == ['"Ilsa Verhoeven:"', '"Zoë:"', '"?:"']
    labels.nth(1).tap()
    assert page.locator(".why h2").inner_text() == "Zoë speaks to Ilsa Verhoeven"
    assert "80%" in page.locator(".why").inner_text()
    labels.nth(2).tap()
    assert "not found" in page.locator(".why").inner_text()
    page.locator("article span", has_text="the boat").tap()
    assert "Ilsa Verhoeven speaks to Zoë." in page.locator(".why").inner_text()


def test_documents_keep_to_themselves_and_show_no_path(shown):
    other = hand_built("[Ann]0 said [she]0 would.", id="C:\\Users\\me\\story.txt")
    html = html_of(replace(STORY, id="/home/me/books/story.txt"), other, hand_built("Nothing.", id="a/b.txt"))
    page = shown(html)
    assert page.locator("h1").all_inner_texts() == ["story.txt", "story.txt (2)", "a/b.txt"]
    assert "/home" not in html and "Users" not in html
    page.locator("article span", has_text="Illy").tap()
    page.locator("article span", has_text="she").dispatch_event("click")
    assert (page.locator("article .lit").all_text_contents(), current(page), rows(page)) == (
        ["Ann", "she"],
        ["she"],
        ["Ann"],
    )
    page.get_by_label("Document").select_option(index=0)
    assert (len(rows(page)), current(page)) == (3, [])


def test_a_line_break_inside_a_paragraph_is_shown_as_a_space(shown):
    document = hand_built("Then [Ann\r\nOrr]0 met\r\nhim.\r\n\r\n[She]0 left.")
    assert shown(html_of(document)).locator("article").inner_text() == "Then Ann Orr met him.\n\nShe left."


def test_in_a_notebook(shown, resolver):
    frame = shown(resolver(TEXT)._repr_html_()).frame_locator("iframe")
    frame.get_by_role("button", name="She").click()
    assert frame.locator(".why h2").text_content() == "“She” is Ilsa Verhoeven"


def test_a_page_takes_under_250_bytes_a_mention():
    sizes = [
        (len(result.to_html().encode()), len(result.mentions()))
        for result in (anaphor.resolve(f"{TEXT} Ben Orr told her that he liked it.\n\n" * count) for count in (10, 40))
    ]
    (small, few), (large, many) = sizes
    assert (large - small) / (many - few) < 250
