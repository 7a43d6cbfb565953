from dataclasses import replace
from itertools import product

import pytest
import udapi
from samples import CHAINS, CONLL, COREFUD, IRREGULAR, MUC, texts

from anaphor import InputError, formats
from anaphor.formats import Span, losses
from anaphor.formats.table import WRITABLE


def converted(source, target, format):
    lost = formats.write(formats.read(source), target, format)
    return list(formats.read(target)), lost


@pytest.mark.parametrize(("first", "second"), list(product(WRITABLE, repeat=2)))
def test_chains_survive_any_two_formats(file, tmp_path, first, second):
    converted(file("a.conllu", COREFUD + COREFUD.replace("boat\n", "other\n")), tmp_path / "first", first)
    documents, _ = converted(tmp_path / "first", tmp_path / "second", second)
    part = "_0" * ((first, second) == ("conll", "e2e"))
    assert [(own.id, texts(own)) for own in documents] == [(f"boat{part}", CHAINS), (f"other{part}", CHAINS)]


@pytest.mark.parametrize(
    "content", [COREFUD, COREFUD + IRREGULAR, COREFUD.rstrip(), COREFUD.replace("\n", "\r\n") * 2, f"\n{COREFUD}\n\n"]
)
def test_conllu_comes_back_byte_for_byte(file, tmp_path, content):
    _, lost = converted(file("a.conllu", content), tmp_path / "b.conllu", None)
    assert (tmp_path / "b.conllu").read_bytes() == content.encode()
    assert not lost


def test_rewriting_the_same_chains_gives_the_same_brackets(file, tmp_path):
    for content in (COREFUD, IRREGULAR):
        [document] = formats.read(file("a.conllu", content))
        formats.write([replace(document, predicted=document.chains)], tmp_path / "b.conllu")
        assert (tmp_path / "b.conllu").read_text() == content.replace("Bridge=e1<e2|", "")


@pytest.mark.parametrize("content", [CONLL, MUC])
def test_udapi_reads_what_we_write(file, tmp_path, content):
    [document] = formats.read(file("a", content))
    formats.write([document, replace(document, id="again")], tmp_path / "b.conllu")
    entities = udapi.Document(str(tmp_path / "b.conllu")).coref_entities
    assert [[" ".join(word.form for word in m.words) for m in entity.mentions] for entity in entities] == CHAINS * 2


def test_muc_keeps_min_opt_and_markup_in_the_text(file, tmp_path):
    [before] = formats.read(file("a.sgml", MUC.replace("R&amp;D", "&lt;/COREF&gt;")))
    [after], lost = converted(tmp_path / "a.sgml", tmp_path / "b.sgml", None)
    assert (after.text, after.chains, lost) == (before.text, before.chains, {})
    assert "</COREF>" in after.text


def test_what_a_format_cannot_hold_is_counted(file, tmp_path):
    [document], lost = converted(file("a.conllu", IRREGULAR), tmp_path / "b.conll", None)
    assert texts(document) == [["Boats came that leaked"]]
    assert lost == dict.fromkeys([losses.ZEROS, losses.GAPS, losses.HEADS, losses.TREES, losses.COLUMNS], 1)


@pytest.mark.parametrize(("format", "kept"), [("muc", 1), ("conll", 2), ("conllu", 2), ("e2e", 3), ("jsonl", 3)])
def test_crossing_mentions_are_dropped_only_where_brackets_would_lie(file, tmp_path, format, kept):
    [document] = formats.read(file("a.conll", CONLL))
    lost = formats.write([replace(document, chains=((Span(0, 3), Span(1, 4)), (Span(2, 5),)))], tmp_path / "b", format)
    assert sum(map(len, next(formats.read(tmp_path / "b")).chains)) == kept
    assert lost[losses.CROSSING] + lost[losses.OWN_CROSSING] == 3 - kept


def test_a_failed_write_leaves_the_old_file(file):
    target = file("out.conll", "earlier result")
    with pytest.raises(InputError):
        formats.write(formats.read(file("a.conll", CONLL + CONLL[:80])), target)
    assert target.read_text() == "earlier result"
    assert {path.name for path in target.parent.iterdir()} == {"a.conll", "out.conll"}
