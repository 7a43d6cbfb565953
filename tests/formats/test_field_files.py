"""Small files of our own, written in the way that each format's makers write theirs."""

import csv
import io
import json
from dataclasses import replace

import pytest
from samples import CHAINS, CONLL, COREFUD, MUC, conllu, texts

from anaphor import InputError, formats, scoring
from anaphor.formats.gap import COLUMNS
from anaphor.formats.offsets import annotated_from, with_prediction
from anaphor.views.treebank import with_syntax


def old_gum(closing):
    return conllu(
        "# newdoc id = quay",
        "# global.Entity = entity-GRP-identity",
        "1 Ann _ _ _ _ _ _ _ Entity=(person-1-Ann_Orr",
        f"2 Orr _ _ _ _ _ _ _ Entity={closing})",
        "3 told _ _ _ _ _ _ _ _",
        "4 Bo _ _ _ _ _ _ _ Bridge=person-1<person-2|Entity=(person-2)",
        "5 she _ _ _ _ _ _ _ Entity=(person-1-Ann_Orr)",
    )


@pytest.mark.parametrize("closing", ["person-1-Ann_Orr", "1"], ids=["2.8", "2.9"])
def test_the_entity_id_is_where_the_header_says(file, tmp_path, closing):
    [document] = formats.read(file("in/a.conllu", old_gum(closing)))
    assert texts(document) == [["Ann Orr", "she"], ["Bo"]]
    assert document.chains[0][0].type == "person"

    file("in/b.conllu", old_gum(closing))
    file("in/c.conllu", COREFUD)
    formats.write(formats.read(tmp_path / "in"), merged := tmp_path / "all.conllu")
    assert merged.read_text().startswith(old_gum(closing))
    assert "Bridge=person-3<person-4|Entity=(person-4)" in merged.read_text()
    assert list(map(texts, formats.read(merged))) == [texts(document), texts(document), CHAINS]


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("-GRP-", "-group-", "line 3: .* names no entity id"), ("(person-2)", "(x)", "lacks the")]
)
def test_a_mention_without_an_id_is_an_error(file, old, new, cause):
    with pytest.raises(InputError, match=cause):
        list(formats.read(file("a.conllu", old_gum("1").replace(old, new))))


MIXED = (
    "Ann Orr bought two boats in the harbour. She didn't like their colour.\n\n"
    "Die Bäckerin saß im Cafe\u0301 am Markt, und sie trank dort ihren Kaffee.\n\n"
    "Then Ann counted " + "one boat and " * 80 + "a raft"
)


@pytest.fixture
def parsed(resolver, file, tmp_path):
    """A CoNLL-U file with the results for a raw text, and for a document that has tokens but no trees."""
    [given] = formats.read(file("a.conll", CONLL))
    raw, tokenised = resolver(MIXED, id="my text"), resolver(given.text, tokens=given.tokens)
    pairs = (annotated_from(raw), raw), (with_prediction(given, tokenised), tokenised)
    formats.write([with_syntax(own, result.origin.analyses) for own, result in pairs], tmp_path / "out.conllu")
    return tmp_path / "out.conllu"


def test_resolved_text_gets_lemmas_tags_and_trees(parsed):
    rows = {row[1]: row for line in parsed.read_text().splitlines() if len(row := line.split("\t")) == 10}
    assert [rows[form][2:4] for form in ("bought", "boats", "saß", "Bäckerin")] == [
        ["buy", "VERB"],
        ["boat", "NOUN"],
        ["sitzen", "VERB"],
        ["Bäckerin", "NOUN"],
    ]
    assert (rows["boats"][6:8], rows["Bäckerin"][6:8]) == (["3", "obj"], ["3", "nsubj"])
    assert "Number=Plur" in rows["boats"][5].split("|")
    assert all(document.syntax for document in formats.read(parsed))


def test_resolved_text_passes_the_ud_validator(parsed):
    udtools, report = pytest.importorskip("udtools"), io.StringIO()
    state = udtools.Validator(lang="ud", level=2, check_coref=True, output=report).validate_files([str(parsed)])
    assert state.passed(), report.getvalue()


@pytest.mark.parametrize(("part", "key"), [("000", "news/boat_0"), ("002", "news/boat_2")])
def test_a_part_has_the_key_that_e2e_coref_gives_it(file, tmp_path, part, key):
    formats.write(formats.read(file("a.conll", CONLL.replace("002", part))), rows := tmp_path / "a.jsonlines")
    assert json.loads(rows.read_text())["doc_key"] == key
    formats.write(formats.read(rows), again := tmp_path / "b.conll")
    header, first = again.read_text().splitlines()[:2]
    assert (header, first.split()[:2]) == (f"#begin document (news/boat); part {part}", ["news/boat", str(int(part))])


def test_parts_are_paired_with_their_keys_even_if_their_texts_are_the_same(file, tmp_path):
    key = file("key.conll", CONLL + CONLL.replace("002", "000").replace("* (2)", "* (1)"))
    formats.write(reversed(list(formats.read(key))), response := tmp_path / "response.jsonlines")
    assert scoring.compare(key, response).scores().conll == 1


@pytest.mark.parametrize(
    "header", ["#begin document T990507.2", "#begin document (boat);", "# begin document (a); part 1"]
)
def test_a_header_is_written_as_it_was_read(file, tmp_path, header):
    [document] = formats.read(file("a.conll", "\r\n".join([header, *CONLL.splitlines()[1:]])))
    formats.write([replace(document, predicted=()), replace(document, id="other")], tmp_path / "b.conll")
    headers = [line for line in (tmp_path / "b.conll").read_bytes().decode().split("\n") if "begin" in line]
    assert headers == [header, "#begin document (other); part 000"]


def test_mmax2_paths_with_backslashes(file):
    file("Basedata/a_words.xml", '<words><word id="w1">Ute</word><word id="w2">sich</word></words>')
    markables = "".join(f'<markable id="m{k}" span="w{k}" coref_class="set_1"/>' for k in (1, 2))
    file("Markables/a_coref_level.xml", f'<markables xmlns="www.eml.org/NameSpaces/coref">{markables}</markables>')
    file(
        "common_paths.xml",
        "<common_paths><basedata_path>Basedata\\</basedata_path><markable_path>Markables\\</markable_path>"
        '<annotations><level name="coref">$_coref_level.xml</level></annotations></common_paths>',
    )
    project = file("a.mmax", "<mmax_project><words>a_words.xml</words></mmax_project>")
    assert texts(next(formats.read(project))) == [["Ute", "sich"]]


def test_the_typesetting_codes_of_muc_leave_the_text(file):
    content = MUC.replace("<p>\n", "<p>\n&UR; LEITH &MD; &LR;").replace("R&amp;D.", "R&AMP;D &amp;MD;. &QL;")
    [document] = formats.read(file("a.sgml", content))
    assert document.text == "LEITH — Ann Orr sold her boat to R&D &MD;.\n\nShe misses it."
    assert texts(document) == CHAINS


GAP = [
    COLUMNS,
    ["v-1", '"Ann, Ida; she won."  Ha', "she", 11, "Ann", 1, "TRUE", "Ida", 6, "FALSE"],
    ["v-2", "Ben met Tom, and he won.", "he", 17, "Ben", 0, "FALSE", "Tom", 8, "TRUE"],
    ["v-3", "Eve met Amy, and she won.", "she", 17, "Eve", 0, "FALSE", "Amy", 8, "TRUE"],
]
GAP_KEY = "".join("\t".join(map(str, row)) + "\n" for row in GAP)
ANSWERS = [["v-3", "TRUE", "FALSE"], ["v-1", "true", "false"], ["v-2", "False", "True"]]


def saved(rows, delimiter):
    csv.writer(stream := io.StringIO(), delimiter=delimiter).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("above", [[], [["Our pronouns", ""], []]])
def test_gap_as_a_spreadsheet_saves_it(file, delimiter, above):
    rows = [*above, [name.upper() for name in COLUMNS], *GAP[1:], [""] * 10]
    clean, other = formats.read(file("a.tsv", GAP_KEY)), formats.read(file("b.csv", saved(rows, delimiter)))
    assert [(own.id, own.text, own.chains) for own in other] == [(own.id, own.text, own.chains) for own in clean]


@pytest.mark.parametrize("response", [saved(ANSWERS, "\t"), saved([["ID", "A-coref", "B-coref"], *ANSWERS], ",")])
def test_gaps_own_response_and_its_bias(run, file, response):
    line = "score", file("key.tsv", GAP_KEY), file("response", response)
    scores = json.loads(run(*line, "--json").stdout)
    assert [scores[name]["f1"] for name in ("overall", "masculine", "feminine")] == pytest.approx([2 / 3, 1, 0.5])
    assert scores["overall"]["bias"] == 0.5
    assert run(*line).stdout.endswith("bias (feminine F1 / masculine F1): 0.50\n")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ANSWERS[:2], "the row 'v-2' is missing, which the key has at .*line 3"),
        ([*ANSWERS, ["v-9", "TRUE", "TRUE"]], "the row 'v-9' is not in the key"),
        ([*ANSWERS, ANSWERS[0]], "line 4: 'v-3' is answered twice"),
        ([*ANSWERS[:2], ["v-2", "yes", "no"]], "line 3: expected TRUE or FALSE, not 'yes'"),
        ([*ANSWERS[:2], ["v-2", "TRUE"]], "line 3: expected three columns"),
    ],
)
def test_faulty_answers_to_gap_get_no_score(file, rows, cause):
    with pytest.raises(InputError, match=cause):
        scoring.score_gap(file("key.tsv", GAP_KEY), file("response", saved(rows, "\t")), {})
