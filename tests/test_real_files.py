"""Files as people save them."""

import json
import unicodedata

import pytest

from anaphor import formats
from anaphor.formats.offsets import annotated_from
from anaphor.formats.source import Source
from anaphor.formats.table import WRITABLE

STORY = "Renée Müller öffnete ihr Büro. „Ich grüße Sie“, sagte sie.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_encodings(run, file, resolver, encoding, name):
    content = STORY if name == "a.txt" else json.dumps({"text": STORY}, ensure_ascii=False) + "\r\n"
    row = json.loads(run("resolve", file(name, content.encode(encoding)), "--to", "jsonl").stdout)
    assert (row["text"], row["entities"]) == (STORY, resolver(STORY).to_dict()["entities"])


@pytest.mark.parametrize(
    "text", ["😀🎉 ✓✓ §§ ±±", "\x1b[31m\x07 \x01\x02", "ÆØÅ ñ ß ǅ ſ", unicodedata.normalize("NFD", STORY)]
)
def test_odd_but_valid_text_is_read_as_it_is(file, text):
    assert Source.open(file("a.txt", text)).text == text


MARKDOWN = """Field notes
===========

# Ilsa Verhoeven
She keeps bees 🐝 at https://example.org/bees?id=1. Her hives are new
## Tasks
- buy wax
- ask her brother
1. Paint the shed

| name | age |
|------|-----|
| Ilsa | 34  |

Run this
```python
print("hello")
total = 1
```
That is all
"""


def test_markdown_as_plain_text_glues_no_sentences_together(resolver):
    result = resolver(MARKDOWN, format="text")
    starts = [result.tokens.starts[word] for word in result.tokens.sentence_starts]
    openings = [
        "# Ilsa",
        "She keeps",
        "Her hives",
        "## Tasks",
        "- buy",
        "- ask",
        "1. Paint",
        "| Ilsa",
        "Run this",
        "```python",
        "total",
        "That is",
    ]
    assert [own for own in openings if MARKDOWN.index(own) not in starts] == []
    assert [m.text for m in result.entities[0].mentions][:3] == ["Ilsa Verhoeven", "She", "Her"]


HOSTILE = "Ben\t(Orr) lost [his] <b>|key\x1b[31m\x00.\r\nHe\u2028swore\x9b &amp; left_(x=1) his\\ hat. #begin document"


@pytest.mark.parametrize("to", WRITABLE)
def test_no_character_breaks_a_format(resolver, tmp_path, to):
    document = annotated_from(resolver(HOSTILE, id="a\tb\n(c)"))
    formats.write([document], tmp_path / "out", to)
    [again] = formats.read(tmp_path / "out")
    assert [len(chain) for chain in again.chains] == [len(chain) for chain in document.chains] != []


def test_json_lines_hold_no_control_character(resolver):
    assert resolver(HOSTILE).to_json().isprintable()
