import numpy as np
from written_out import mentions_of, parse, person

from anaphor.mentions import detection


def test_a_description():
    [row] = mentions_of(
        "[The/DET/4/det two/NUM/4/nummod old/ADJ/4/amod boats/NOUN/7/nsubj/object/Plur of/ADP/6/case Teo/PROPN/4/nmod] "
        "sank/VERB/0/root"
    ).rows
    assert (row.form, row.lemma, row.definiteness, row.number) == ("noun", "boat", "definite", "plural")
    assert (row.role, row.animacy, row.restricted) == ("subject", "inanimate", True)
    assert (row.modifiers, row.numerals) == (("two", "old", "teo"), ("two",))


def test_a_possessive_inside_its_phrase():
    outer, inner = mentions_of("[[her/PRON/2/nmod:poss] sister/NOUN/0/root/person]").rows
    assert (outer.definiteness, outer.natural_gender) == ("possessed", "feminine")
    assert (inner.form, inner.lemma, inner.role, inner.person) == ("possessive", "she", "possessor", "3")


def test_a_coordination_is_plural_and_has_the_lowest_person():
    whole, first, _ = mentions_of("[[Ann/PROPN/0/root/person] and/CCONJ/3/cc [I/PRON/1/conj]]").rows
    assert (whole.number, whole.person, whole.name) == ("plural", "1", ())
    assert (first.number, first.name) == ("singular", ("ann",))


def test_a_title_is_certain_and_a_first_name_only_likely():
    titled, plain = mentions_of(
        "[Mrs./PROPN/2/nmod:desc Oake/PROPN/3/nsubj/person] met/VERB/0/root " + person("Harold Oake", 3, "obj", 4)
    ).rows
    assert (titled.name, titled.natural_gender) == (("oake",), "feminine")
    assert (plain.name, plain.natural_gender, plain.likely_gender) == (("harold", "oake"), "", "masculine")


def test_a_quotation_and_its_speaker():
    m = mentions_of(
        '"/PUNCT/3/punct [I/PRON/3/nsubj] won/VERB/6/ccomp ,/PUNCT/3/punct "/PUNCT/3/punct said/VERB/0/root '
        "[Ann/PROPN/6/nsubj/person]"
    )
    assert m.quotation.tolist() == [0, -1]
    assert m.speakers.tolist() == [6, -1]


def ruled_out(sentence, lang):
    tree, _ = parse(sentence, lang=lang)
    return [tree.forms[word] for word in np.flatnonzero(detection.slot_odds(tree, 0)[::2] == -np.inf)]


def test_german_relatives_articles_and_inherent_reflexives_are_no_mentions():
    sentence = "Der/DET/2/det Mann/NOUN/0/root ,/PUNCT/6/punct der/PRON/6/nsubj sich/PRON/6/obj {}/VERB/2/acl:relcl"
    assert ruled_out(sentence.format("freut"), "de") == ["der", "der", "sich"]
    assert ruled_out(sentence.format("wäscht"), "de") == ["der", "der"]


def test_sie_follows_its_verb_and_its_capital():
    she, they, polite = mentions_of(
        "[Sie/PRON/2/nsubj] lacht/VERB/0/root/Fin/Sing",
        "[Sie/PRON/2/nsubj] grüßen/VERB/0/root/Fin/Plur [Sie/PRON/2/obj]",
        lang="de",
    ).rows
    assert (she.number, she.gender, she.natural_gender) == ("singular", "feminine", "")
    assert (they.number, they.gender) == ("plural", "")
    assert polite.person == "2"


def test_ihr_has_three_readings():
    you, her, _, possessive = mentions_of(
        "[Ihr/PRON/2/nsubj] gebt/VERB/0/root/Fin/Plur [ihr/PRON/2/obl:arg] [[ihr/DET/5/det:poss] Buch/NOUN/2/obj]",
        lang="de",
    ).rows
    assert [(row.person, row.form) for row in (you, her, possessive)] == [
        ("2", "personal"),
        ("3", "personal"),
        ("3", "possessive"),
    ]


def test_a_german_noun_and_the_name_after_it_are_one_mention():
    sentence = "[Ministerin/NOUN/0/root/person Ute/PROPN/1/appos Brandl/PROPN/2/flat]"
    [row] = mentions_of(sentence, lang="de").rows
    assert (row.form, row.name, row.natural_gender) == ("name", ("ute", "brandl"), "feminine")
    assert ruled_out(sentence, "de") == ["ute", "brandl"]


def test_german_names_among_nouns():
    rows = mentions_of(
        "[Krastwitz/NOUN/0/root]",
        "[die/DET/2/det KVB/NOUN/0/root/Plur]",
        "[Bauer/PROPN/0/root]",
        "[Bauer/NOUN/0/root]",
        "[der/DET/2/det Bauer/NOUN/0/root]",
        "[Wasser/NOUN/0/root]",
        lang="de",
    ).rows
    assert [row.form for row in rows] == ["name", "name", "name", "name", "noun", "noun"]
    assert (rows[1].number, rows[1].gender) == ("singular", "feminine")


def test_a_german_article_or_a_feminine_lemma_shows_the_singular():
    phrases = ["dem/DET/2/det Lehrer", "die/DET/2/det Regierung", "die/DET/2/det Regierungen", "die/DET/2/det Lehrer"]
    rows = mentions_of(*(f"[{phrase}/NOUN/0/root/Plur]" for phrase in phrases), lang="de").rows
    assert [row.number for row in rows] == ["singular", "singular", "plural", "plural"]


def test_a_leading_name_is_a_name_and_a_mention_everywhere():
    tree, _ = parse(
        *["Else/PROPN/2/nsubj/person kam/VERB/0/root"] * 40, "Else/ADV/2/advmod ging/VERB/0/root", lang="de"
    )
    assert tree.tags[80] == "PROPN"
    assert detection.slot_odds(tree, 0)[2 * 80] > 0
