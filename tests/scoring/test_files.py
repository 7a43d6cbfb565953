import json

import pytest
from samples import CONLL, COREFUD, MUC, TEXT

from anaphor import InputError
from anaphor.formats.gap import COLUMNS
from anaphor.scoring import compare, diagnose, score_gap


def result(chains, text=TEXT, id="boat"):
    """A line of our JSON Lines. Each mention is the first match of its string, with its last character as its head."""

    def mention(words):
        start, end = text.index(words), text.index(words) + len(words)
        return {"start": start, "end": end, "text": words, "head": [end - 1, end], "antecedent": None, "confidence": 1}

    entities = [{"id": 0, "name": "", "type": None, "parts": [], "mentions": list(map(mention, c))} for c in chains]
    return json.dumps({"id": id, "lang": "en", "text": text, "entities": entities}) + "\n"


RIGHT = [["Ann Orr", "her", "She"], ["her boat", "it"]]


@pytest.mark.parametrize(
    ("span", "found"),
    [("her boat", (1, 1, 1)), ("boat", (1, 1, 0)), ("her boat.", (1, 0, 0)), ("sold her boat", (0, 0, 0))],
)
def test_head_partial_and_exact_match(file, span, found):
    key, response = file("key.conllu", COREFUD), file("r.jsonl", result([RIGHT[0], [span, "it"]]))
    assert tuple(compare(key, response, match).scores().conll == 1 for match in ("head", "partial", "exact")) == found


def test_the_default_match_follows_the_key(file):
    signatures = [
        compare(key, key).scores().signature for key in (file("a", COREFUD), file("b", CONLL), file("c", MUC))
    ]
    assert [signature.split("|")[0] for signature in signatures] == ["match:head", "match:exact", "match:partial"]
    headless = file("d", COREFUD.replace("etype-head", "etype-rank"))
    assert "|heads:file|" in signatures[0]
    assert "|heads:tree-unlike-corefud|" in compare(headless, headless).scores().signature
    with pytest.raises(InputError, match="head match needs heads or trees"):
        compare(file("b", CONLL), file("b", CONLL), "head")


def test_muc_min_and_opt(file):
    key, text = file("key.sgml", MUC), "Ann Orr sold her boat to R&D. She misses it."

    def mentions(chains):
        return compare(key, file("r.jsonl", result(chains, text))).scores()["mentions"][:2]

    assert mentions([["Orr", "her", "She"]]) == (1, 1)
    assert mentions([["Ann", "her", "She"], ["boat", "it"]]) == (1, 1)
    assert mentions([["Ann Orr sold", "her", "She"]]) == pytest.approx((2 / 3, 2 / 3))


def test_other_spacing_and_other_quotes_are_bridged(file):
    response = file("r.jsonl", result(RIGHT, " Ann Orr  sold her boat .\nShe’s missing it."))
    scores = compare(file("key.conllu", COREFUD), response, "exact").scores()
    assert scores.conll == 1
    assert "bridged" in scores.notices[0]


def test_other_words_are_scored_by_position_with_a_notice(file):
    scores = compare(file("key", CONLL), file("response", CONLL.replace("sold", "sank"))).scores()
    assert scores.conll == 1
    assert "word 3, 'sank' for 'sold'" in scores.notices[0]


def test_documents_are_paired_by_id_or_else_by_text(file):
    key = file("key.conllu", COREFUD + COREFUD.replace("boat", "raft"))
    raft = result([RIGHT[0], ["her raft", "it"]], TEXT.replace("boat", "raft"), id=0)
    assert compare(key, file("r.jsonl", raft + result(RIGHT))).scores().conll == 1


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (result(RIGHT), "r: the document 'raft' is missing, which the key has at .*key, line 22"),
        (result(RIGHT) + result([], TEXT[:22], "raft").replace("boat", "raft"), "r, line 2: .* is cut short"),
        (result(RIGHT) + result([], "Something else entirely, and long.", "raft"), "r, line 2: .* another text"),
        (COREFUD + COREFUD.replace("boat", "raft").partition("# newpar")[0], "r, line 22: .* is cut short"),
        (COREFUD + COREFUD.replace("boat", "raft") + COREFUD.replace("boat", "punt"), "'punt' is not in the key"),
    ],
)
def test_a_response_that_does_not_answer_the_key_is_an_error(file, response, message):
    with pytest.raises(InputError, match=message):
        compare(file("key", COREFUD + COREFUD.replace("boat", "raft")), file("r", response))


def test_a_response_without_links_gets_a_notice(file):
    scores = compare(file("key", COREFUD), file("r", result([]))).scores()
    assert scores.conll == 0
    assert scores.notices[0].endswith("r: it holds no link")


@pytest.mark.parametrize(
    ("chains", "sort", "mention", "type"),
    [
        ([["Ann Orr", "her"], RIGHT[1]], "missed mentions", "She", "pronoun"),
        ([RIGHT[0], [*RIGHT[1], "missing"]], "extra mentions", "missing", "other"),
        ([RIGHT[0], ["boat", "it"]], "wrong spans", "her boat", "noun"),
        ([RIGHT[0] + RIGHT[1]], "fused entities", "her boat", "noun"),
    ],
)
def test_each_error_is_found_with_all_the_points_that_it_costs(file, chains, sort, mention, type):
    comparison = compare(file("key", COREFUD), file("r", result(chains)), "exact")
    worst, *others = diagnose(comparison)
    assert (worst.name, worst.by_type, worst.examples[0].mention) == (sort, {type: 1}, mention)
    assert worst.points == pytest.approx(1 - comparison.scores().conll)
    assert not any(errors.examples for errors in others)


def test_a_split_entity(file):
    comparison = compare(file("key", result([RIGHT[0] + RIGHT[1]])), file("r", result(RIGHT)))
    [example] = diagnose(comparison)[0].examples
    assert (example.mention, example.other, example.after[:1]) == ("her boat", "Ann Orr", ".")


def test_gap(file):
    texts = {"she": "Ann Orr met Ida Lee, and she won.", "his": "Ben Orr met Tom Lee, and his won."}
    rows = [f"{p}\t{text}\t{p}\t25\t{text[:7]}\t0\tTRUE\t{text[12:19]}\t12\tFALSE" for p, text in texts.items()]
    response = result([["Orr", "she"]], texts["she"], "she") + result(
        [["Ben Orr", "Tom Lee", "his"]], texts["his"], "his"
    )
    scores = score_gap(
        file("gap.tsv", "\n".join(["\t".join(COLUMNS), *rows])), file("r", response), {"she": "f", "his": "m"}
    )
    assert scores == {"overall": pytest.approx((1, 2 / 3, 0.8)), "f": (1, 1, 1), "m": pytest.approx((1, 0.5, 2 / 3))}
