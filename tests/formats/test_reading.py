import json

import pytest
from samples import CHAINS, CONLL, COREFUD, IRREGULAR, MUC, TEXT, conllu, texts

from anaphor import InputError, formats
from anaphor.formats.source import Source

E2E = json.dumps(
    {"doc_key": "a", "sentences": [["Ann", "Orr", "won", "."], ["She", "left"]], "clusters": [[[0, 1], [4, 4]]]}
)


def test_corefud(file):
    [document] = formats.read(file("a.conllu", COREFUD))
    assert (document.id, document.text, texts(document)) == ("boat", TEXT, CHAINS)
    assert document.tokens.sentence_starts == (0, 6)
    assert document.chains[1][0] == formats.Span(3, 5, "object", head=4)
    assert document.syntax.parents == (2, 0, -1, 4, 2, 2, 8, 8, -1, 8, 8)


def test_the_header_names_the_fields(file):
    content = conllu("# global.Entity = GRP-infstat-etype", "1 Ann _ _ _ _ 0 root _ Entity=(1-new-person)")
    [document] = formats.read(file("gum.conllu", content))
    assert (document.id, document.chains) == ("gum", ((formats.Span(0, 1, "person"),),))


def test_gaps_and_zeros(file):
    [[gapped, zero]] = next(formats.read(file("a.conllu", IRREGULAR))).chains
    assert list(gapped.nodes) == [0, 2, 3]
    assert zero.start == zero.end == 4
    assert 3 < zero.head < 4


def test_a_fused_token_keeps_its_spelling(file):
    content = conllu("1-2 im _ _ _ _ _ _ _ _", "1 in _ _ _ _ _ _ _ _", "2 dem _ _ _ _ _ _ _ _", "3 Tal _ _ _ _ _ _ _ _")
    [document] = formats.read(file("a.conllu", content))
    assert (document.text, document.tokens.forms, document.syntax) == ("im Tal", ("in", "dem", "Tal"), None)


def test_conll_2012(file):
    [document] = formats.read(file("key", CONLL))
    assert (document.id, texts(document), document.speakers[0]) == ("news/boat:2", CHAINS, "Bo")


@pytest.mark.parametrize(
    "content",
    [
        "#begin document T990507.2\nT990507.2\t1\t1\tUte\tNE\t(0\nT990507.2\t1\t2\tRoth\tNE\t0)\n#end document\n",
        "#begin document (x); part 0\nx\t0\t0\tUte\t_\t(0(1)\nx\t0\t1\tRoth\t_\t0)\nx\t0\t2\t(\t_\t\n#end document",
        "#begin document (__); __\n1\tUte\t_\t_\t_\t(0\n2\tRoth\t_\t_\t_\t0)\n\n#end document\n",
    ],
)
def test_dialects_of_conll_2012(file, content):
    assert texts(next(formats.read(file("a.conll", content))))[0] == ["Ute Roth"]


def test_e2e_ends_are_inclusive(file):
    assert texts(next(formats.read(file("a.jsonl", E2E)))) == [["Ann Orr", "She"]]


def test_muc(file):
    [document] = formats.read(file("a.sgml", MUC))
    assert (document.id, document.text) == ("boat", "Ann Orr sold her boat to R&D.\n\nShe misses it.")
    assert texts(document) == CHAINS
    assert document.chains[0][0].minimal == ((1, 2), (0, 1))
    assert document.chains[1][1].optional


@pytest.mark.parametrize(
    "attributes",
    [
        ['coref_class="set_1"', 'coref_class="set_1"', 'coref_class="empty"'],
        ["", 'anaphor_antecedent="coref:m0"', ""],
    ],
)
def test_mmax2_sets_and_links(file, attributes):
    words = "".join(f'<word id="w{2 * k}">{form}</word>' for k, form in enumerate(["Ute", "Roth", "sah", "sich", "um"]))
    marks = zip(["w0..w2", "w6", "w8"], attributes, strict=True)
    file("base/a_words.xml", f"<words>{words}</words>")
    file(
        "a_coref.xml",
        "<markables>"
        + "".join(f'<markable id="m{k}" span="{s}" {a}/>' for k, (s, a) in enumerate(marks))
        + "</markables>",
    )
    file("common_paths.xml", '<p><basedata_path>base/</basedata_path><level name="coref">$_coref.xml</level></p>')
    project = file("a.mmax", "<mmax_project><words>a_words.xml</words></mmax_project>")
    assert [texts(document) for document in formats.read(project.parent)] == [[["Ute Roth", "sich"]]]


@pytest.mark.parametrize("content", [COREFUD, CONLL, MUC, E2E])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n" + text.rstrip()).encode(),
    ],
)
def test_files_as_people_save_them(file, content, save):
    [clean], [saved] = formats.read(file("a", content)), formats.read(file("B.DAT", save(content)))
    assert (saved.tokens.forms, saved.chains) == (clean.tokens.forms, clean.chains)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_decoding(file, encoding):
    text = "Jürgen grüßte die Bäckerin. „Schön“, sagte sie."
    assert Source.open(file("a.txt", text.encode(encoding))).text == text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", "", "line 1: the file is empty"),
        ("a.key", "Just prose.", "line 1: this is in none of the formats"),
        ("a.conllu", "Just prose.", "line 1: a CoNLL-U line has 10 columns"),
        ("a.conllu", COREFUD.replace("Entity=e2)|", ""), "line 8: unbalanced bracket: a mention of e2 begins"),
        ("a.conllu", COREFUD.replace("(e1-person-1\n", "(e7-person-1)\n"), "line 6: unbalanced bracket"),
        ("a.conllu", COREFUD.replace("3\tsold", "4\tsold"), "line 7: expected the word id 3"),
        ("a.conllu", COREFUD.replace("object-2", "object-9"), "line 8: the head '9'"),
        ("a.conllu", COREFUD.replace("0\troot", "77\troot"), "line 7: the head '77'"),
        ("a.conllu", IRREGULAR.replace("[2/2]", "[2/3]"), "line 5: a mention of e1 lacks its part 3"),
        ("a.conll", CONLL.replace("#end document", ""), "line 1: the file is cut short"),
        ("a.conll", CONLL.replace("* 2)", "* -"), "line 5: unbalanced bracket"),
        ("a.jsonl", E2E + "\n{oops", "line 2: not JSON"),
        ("a.jsonl", E2E.replace("[4, 4]", "[4, 6]"), r"line 1: \[4, 6\] is no \[first, last\] among the 6 tokens"),
        ("a.jsonl", '{"id": "a", "text": "No entities."}', "line 1: the field 'entities' is missing"),
        ("a.sgml", MUC.replace("it</COREF>", "it"), "line 6: unbalanced element"),
        ("a.sgml", MUC.replace("</DOC>", ""), "line 1: the file is cut short"),
    ],
)
def test_errors_name_file_line_and_cause(file, name, content, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        list(formats.read(file(name, content)))


@pytest.mark.parametrize(
    ("type", "head", "cause"), [(True, [0, 3], "type must be"), (None, [None, 3], "whole numbers")]
)
def test_a_result_with_fields_of_the_wrong_kind(file, type, head, cause):
    mention = {"start": 0, "end": 3, "text": "Ben", "head": head, "antecedent": None, "confidence": 1}
    entity = {"id": 0, "name": "Ben", "type": type, "parts": [], "mentions": [mention]}
    row = json.dumps({"id": 0, "lang": "en", "text": "Ben", "entities": [entity]})
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        list(formats.read(file("a.jsonl", row)))
