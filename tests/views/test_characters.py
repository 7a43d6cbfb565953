"""The characters of a book, in each format."""

import csv
import json
from io import StringIO
from xml.etree import ElementTree

import pytest
from hand_built import hand_built

from anaphor.views.chapters import chapters_of
from anaphor.views.characters import Characters
from anaphor.views.spreadsheets import csv_row, mention_rows

BOOK = hand_built(
    """Chapter 1

[Ann Orr]0 met [Mr. Lee]1 at [the mill]2, and [they]3 sat by [it]2. [You]4 never know what [you]4 may hear.
{0>1 "[I]0 am late, [Mr. Lee]1,"} [she]0 said. {1>0 "[My dear Annie]0, [you]0 are not."}

Chapter 2

[The cat]5 saw [poor ^Annie, who slept]0 in [her]0 chair. {5>0 "Wake up!"} [it]5 said.
{0>1 "Help!"} {> "No."} [^Orr and Lee]3 ran.
""",
    {3: "Ann Orr and Mr. Lee"},
    types={2: "place", 5: "animal"},
    parts={3: (0, 1)},
    id="/home/me/mill.txt",
)
HOSTILE = '=1+1 <img src=x onerror=alert(1)> "&\x01\ufffe'


def table(text):
    return list(csv.DictReader(StringIO(text)))


def test_who_is_a_character_and_what_is_known_of_them():
    found = Characters.of(BOOK)
    assert [(own.name, own.other_names, own.pronouns, own.mentions, own.quotations) for own in found] == [
        ("Ann Orr", ("Annie",), ("she",), 7, 2),
        ("Mr. Lee", (), (), 2, 1),
        ("The cat", (), ("it",), 2, 1),
    ]
    assert (found[0].by_chapter, found[2].first_appearance) == ((5, 2), "Chapter 2, line 8")
    assert [(own.speaker, own.addressee, own.quotations) for own in found.conversations] == [
        (0, 1, 2),
        (1, 0, 1),
        (5, 0, 1),
    ]
    assert str(found).splitlines()[1].split() == ["Ann", "Orr", "Annie", "she", "7", "2", "Chapter", "1,", "line", "3"]


def test_a_narrator_is_a_character():
    [narrator] = Characters.of(hand_built("[I]0 took [my]0 hat, and [I]0 left. [She]1 knew [her]1 way."))
    assert (narrator.name, narrator.pronouns) == ("I", ("I",))


def test_german_nouns_are_no_names_and_polite_address_is_no_pronoun():
    marked = "[Effi]0 kam. [Die Tochter]0 lachte, und [sie]0 rief [Herrn von Crampas]1. [Sie]1 irren! Da ging [er]1."
    found = Characters.of(hand_built(marked, {0: "Effi Briest", 1: "Crampas"}, lang="de"))
    assert [(own.other_names, own.pronouns) for own in found] == [
        (("Effi",), ("sie",)),
        (("Herrn von Crampas",), ("er",)),
    ]


def test_json_csv_and_graphml_agree():
    found = Characters.of(BOOK)
    row = json.loads(found.to_json())
    assert row == found.to_dict()
    assert [own["title"] for own in row["chapters"]] == ["Chapter 1", "Chapter 2"]
    assert [(own["name"], int(own["mentions"])) for own in table(found.to_csv())] == [
        (own["name"], own["mentions"]) for own in row["characters"]
    ]
    graph = ElementTree.fromstring(found.to_graphml())
    labels = {node.get("id"): node.findtext("*[@key='label']") for node in graph.iterfind(".//{*}node")}
    edges = [
        (labels[own.get("source")], labels[own.get("target")], own[0].text) for own in graph.iterfind(".//{*}edge")
    ]
    assert edges == [("Ann Orr", "Mr. Lee", "2"), ("Mr. Lee", "Ann Orr", "1"), ("The cat", "Ann Orr", "1")]
    assert "/home" not in found.to_graphml() + found.to_html()


def test_a_row_for_each_mention():
    rows = table("".join(mention_rows([BOOK])))
    assert [BOOK.text[int(row["start"]) : int(row["end"])] for row in rows] == [own.text for own, _ in BOOK.mentions()]
    assert [(row["text"], row["line"], row["speaker"]) for row in rows[7:10]] == [
        ("I", "4", "Ann Orr"),
        ("Mr. Lee", "4", "Ann Orr"),
        ("she", "4", ""),
    ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r\n=1", " =1", "＝1", "a;=1", 'a;"=1', "a\n=1"]
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_however_the_row_is_split(text, delimiter):
    [cells] = csv.reader(StringIO(csv_row(["x", text, text])), delimiter=delimiter)
    assert not any(cell.strip().startswith(tuple("=+-@＝")) for cell in cells)


def test_a_name_stays_text_in_every_format(shown):
    found = Characters.of(hand_built('{0>1 "Hi,"} [Ann]0 told [Ben]1.', {0: HOSTILE}, id="=A1"))
    assert [table(found.to_csv())[0][column][:3] for column in ("document", "name")] == ["'=A", "'=1"]
    assert ElementTree.fromstring(found.to_graphml()).findtext(".//*[@key='label']").startswith(HOSTILE[:-2])
    page = shown(found.to_html())
    assert page.locator("img").count() == 0
    assert page.locator(".cast td").first.text_content().startswith(HOSTILE[:-2])


def test_the_page_has_the_network_and_the_timeline(shown):
    page = shown(Characters.of(BOOK).to_html())
    assert page.locator("path title").all_text_contents() == ["Ann Orr and The cat: 1", "Ann Orr and Mr. Lee: 3"]
    page.locator("svg text", has_text="The cat").tap()
    strong, dimmed = page.locator("path").evaluate_all("all => all.map(own => +getComputedStyle(own).opacity)")
    assert dimmed < strong
    cells = page.locator(".timeline tbody tr").first.locator("td")
    assert [own.get_attribute("title") for own in cells.all()] == ["Chapter 1: 5", "Chapter 2: 2"]


@pytest.mark.parametrize("marked", ["", "Nothing.", "[Ann]0 said [she]0 would."])
def test_little_or_nothing_to_show(marked):
    found = Characters.of(hand_built(marked))
    assert len(table(found.to_csv())) == len(found) == marked.count("Ann")
    assert ("No characters" in found.to_html()) == ("No characters" in str(found)) == (not found)


BODY = "It rained, and then it rained again. " * 12


@pytest.mark.parametrize(
    "headings",
    [
        ["CHAPTER I. The Mill", "CHAPTER II. The Cat"],
        ["Chapter One", "Chapter Twenty-Two", "CHAPTER THE LAST"],
        ["Erstes Kapitel", "Zweites Kapitel.", "3. Kapitel"],
        ["I", "II.", "III"],
        ["I. The Return", "II. Mrs. Todd"],
        ["LETTER I", "LETTER II"],
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_chapters_are_found_but_not_in_the_table_of_contents(headings, line_end, gap):
    contents = f"Contents\n\n{gap.join(headings)}\n\nPreface. {BODY}\n\n"
    text = (contents + "".join(f"{heading}\n\n{BODY}\n\n" for heading in headings)).replace("\n", line_end)
    found = chapters_of(text)
    assert [own.title for own in found] == ["", *headings]
    assert "".join(text[own.start : own.end] for own in found) == text
    assert all(text[own.start :].startswith(own.title) and BODY in text[own.start : own.end] for own in found)


def test_markdown_headings_and_a_text_without_any():
    assert [own.title for own in chapters_of(f"# Mill\n\n{BODY}\n\n## Cat\n\n{BODY}")] == ["Mill", "Cat"]
    assert [own.title for own in chapters_of(f"Chapter 3 was dull.\n\n{BODY}\n\n" * 50)] == [""] * 20
    poem = f"{BODY}\n\n" * 40 + "I.\n\nA verse\n\nII.\n\nA verse\n\nIII.\n\nA verse\n\n" + f"{BODY}\n\n" * 2
    assert not any(own.title for own in chapters_of(poem))
