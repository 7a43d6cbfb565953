"""The grammar of rewriting, on trees that are written out and links that are given."""

import numpy as np
import pytest
from written_out import mentions_of

from anaphor.lang.de.conjugation import third_person
from anaphor.linking.entities import entities_of, offsets_of
from anaphor.linking.links import Links
from anaphor.result import Origin, Result


def resolved(links, *sentences, lang="en", confidence=1.0):
    """`links` gives the antecedent of each anaphor, by the places of the mentions."""
    m = mentions_of(*sentences, lang=lang)
    text = m.analysis.words.spelt(0, len(m.analysis.words))
    antecedents = np.array([links.get(k, -1) for k in range(len(m))])
    entities = entities_of(text, m, [Links(antecedents, np.where(antecedents < 0, 1.0, confidence))], offsets_of(m))
    return Result("0", lang, text, entities, origin=Origin(None, None, 0.55, {lang: m.analysis}))


def after(first, second, lang="en", links=None, **options):
    """What becomes of the second sentence, all of whose mentions mean the first one's first."""
    start = len(mentions_of(first, lang=lang))
    links = links or dict.fromkeys(range(start, start + second.count("[")), 0)
    result = resolved(links, f"{first} ./PUNCT/1/punct", second, lang=lang)
    return result.rewrite(**options).text.partition(". ")[2]


ROSS = "[Ross/PROPN/0/root/person]"
ILSA = "[Ilsa/PROPN/0/root/person]"
BOX = "[A/DET/2/det box/NOUN/0/root/object]"
DOGS = "[The/DET/2/det dogs/NOUN/0/root/animal/Plur]"


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        (ROSS, "[His/PRON/2/nmod:poss] hat/NOUN/0/root", "Ross's hat"),
        (DOGS, "Fill/VERB/0/root [their/PRON/3/nmod:poss] bowls/NOUN/1/obj", "Fill the dogs' bowls"),
        ("[men/NOUN/0/root/person/Plur]", "[Their/PRON/2/nmod:poss] hats/NOUN/0/root", "Men's hats"),
        (ILSA, "Give/VERB/0/root [her/PRON/1/iobj] [her/PRON/4/nmod:poss] hat/NOUN/1/obj", "Give Ilsa Ilsa's hat"),
        (ILSA, "Take/VERB/0/root [hers/PRON/1/obj]", "Take Ilsa's"),
        (ILSA, "[She/PRON/3/nsubj] 's/AUX/3/cop late/ADJ/0/root", "Ilsa is late"),
        (ILSA, "[She/PRON/3/nsubj] 's/AUX/3/aux left/VERB/0/root/Past", "Ilsa has left"),
        (ILSA, "[She/PRON/3/nsubj:pass] 's/AUX/3/aux:pass loved/VERB/0/root/Past", "Ilsa is loved"),
        (ILSA, "[She/PRON/3/nsubj] 'd/AUX/3/aux left/VERB/0/root/Past", "Ilsa had left"),
        (ILSA, "[She/PRON/3/nsubj] 'd/AUX/3/aux leave/VERB/0/root", "Ilsa would leave"),
        (DOGS, "[They/PRON/3/nsubj] 've/AUX/3/aux eaten/VERB/0/root/Past", "The dogs have eaten"),
        ("[A/DET/2/det box/NOUN/0/root/object]", "Open/VERB/0/root [it/PRON/1/obj]", "Open the box"),
        ("[iPhone/PROPN/0/root/object]", "[It/PRON/2/nsubj] rang/VERB/0/root", "iPhone rang"),
        (ILSA, "ASK/VERB/0/root [HER/PRON/1/obj]", "ASK ILSA"),
        ("[A/DET/2/det guest/NOUN/0/root/person]", "[They/PRON/2/nsubj] left/VERB/0/root/Past", "The guest left"),
    ],
)
def test_english(first, second, wanted):
    assert after(first, second) == wanted


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (ILSA, "Ask/VERB/0/root [herself/PRON/1/obj]"),
        (ILSA, "[I/PRON/2/nsubj] left/VERB/0/root"),
        ("[She/PRON/0/root]", "Ask/VERB/0/root [her/PRON/1/obj]"),
        ("[Every/DET/2/det boy/NOUN/0/root/person]", "Ask/VERB/0/root [him/PRON/1/obj]"),
        ("[A/DET/2/det guest/NOUN/0/root/person]", "[They/PRON/3/nsubj] are/AUX/3/cop late/ADJ/0/root"),
        (ILSA, "Late/ADJ/0/root ,/PUNCT/3/punct is/AUX/1/parataxis [she/PRON/3/nsubj] ?/PUNCT/1/punct"),
        (ROSS, "Ask/VERB/0/root [him/PRON/1/obj] or/CCONJ/4/cc her/PRON/2/conj"),
        ("[The/DET/2/det plan/NOUN/0/root/abstract]", "Ask/VERB/0/root [her/PRON/1/obj]"),
    ],
)
def test_what_stays_in_english(first, second):
    assert resolved({1: 0}, f"{first} ./PUNCT/1/punct", second).rewrite().edits == ()


def test_a_description_that_holds_a_pronoun():
    first = "[Teodor/PROPN/2/nsubj/person] met/VERB/0/root [[his/PRON/4/nmod:poss] mother/NOUN/2/obj/person]"
    assert after(first, "[Her/PRON/2/nmod:poss] hat/NOUN/0/root", links={2: 0, 3: 1}) == "Teodor's mother's hat"


def test_an_unsure_link_stays():
    result = resolved({1: 0}, ILSA, "Ask/VERB/0/root [her/PRON/1/obj]", confidence=0.4)
    assert (len(result.rewrite().edits), len(result.rewrite(threshold=0.3).edits)) == (0, 1)


@pytest.mark.parametrize(
    ("mention", "name"),
    [
        ("[the/DET/2/det poet/NOUN/3/nmod:desc Ann/PROPN/0/root/person Lee/PROPN/3/flat]", "Ann Lee"),
        ("[Ann/PROPN/0/root/person Lee/PROPN/1/flat (/PUNCT/4/punct 34/NUM/1/appos )/PUNCT/4/punct]", "Ann Lee"),
        ("[my/PRON/2/nmod:poss aunt/NOUN/0/root/person ,/PUNCT/4/punct Ann/PROPN/2/appos/person]", "Ann"),
        ("[Dr./PROPN/2/nmod:desc Lee/PROPN/0/root/person 's/PART/2/case]", "Dr. Lee"),
        ("[a/DET/2/det man/NOUN/0/root/person who/PRON/4/nsubj sings/VERB/2/acl:relcl]", "a man"),
        ("[the/DET/2/det Bank/PROPN/0/root of/ADP/4/case Leith/PROPN/2/nmod]", "the Bank of Leith"),
        ("[Velmora/PROPN/0/root in/ADP/3/case Leith/PROPN/1/nmod]", "Velmora"),
        ("[Ann/PROPN/0/root/person and/CCONJ/3/cc Bo/PROPN/1/conj/person]", "Ann and Bo"),
    ],
)
def test_names(mention, name):
    assert resolved({1: 0}, "[they/PRON/0/root]", mention).entities[0].name == name


ARZT = "[Ein/DET/3/det junger/ADJ/3/amod Arzt/NOUN/0/root/person/Nom]"
HANS = "[Hans/PROPN/0/root/person/Nom]"
KINDER = "[Die/DET/2/det Kinder/NOUN/0/root/person/Plur/Nom]"
DATIVE = "Hilf/VERB/0/root [ihm/PRON/1/obl:arg]"


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        (ARZT, DATIVE, "Hilf dem jungen Arzt"),
        (ARZT, "[Er/PRON/2/nsubj] kam/VERB/0/root", "Der junge Arzt kam"),
        ("[Der/DET/2/det Student/NOUN/0/root/person/Nom]", DATIVE, "Hilf dem Studenten"),
        ("[Ein/DET/2/det Angestellter/NOUN/0/root/person/Nom]", DATIVE, "Hilf dem Angestellten"),
        ("[Herr/NOUN/0/root/person/Nom Albers/PROPN/1/flat/person]", DATIVE, "Hilf Herrn Albers"),
        ("[dem/DET/2/det Kollegen/NOUN/0/root/person/Dat]", "[Er/PRON/2/nsubj] kam/VERB/0/root", "Der Kollege kam"),
        ("[des/DET/2/det Hundes/NOUN/0/root/animal/Gen]", "Ruf/VERB/0/root [ihn/PRON/1/obj]", "Ruf den Hund"),
        (KINDER, "Hilf/VERB/0/root [ihnen/PRON/1/obl:arg]", "Hilf den Kindern"),
        ("[den/DET/2/det Kindern/NOUN/0/root/person/Plur/Dat]", "Ruf/VERB/0/root [sie/PRON/1/obj]", "Ruf die Kinder"),
        ("[den/DET/2/det Frauen/NOUN/0/root/person/Plur/Dat]", "Ruf/VERB/0/root [sie/PRON/1/obj]", "Ruf die Frauen"),
        (HANS, "[Sein/DET/3/det:poss] alter/ADJ/3/amod Hut/NOUN/0/root", "Hans' alter Hut"),
        (HANS, "Mit/ADP/4/case [seinem/DET/4/det:poss] alten/ADJ/4/amod Hut/NOUN/0/root", "Mit Hans' altem Hut"),
        (HANS, "Wegen/ADP/3/case [seines/DET/3/det:poss] Hundes/NOUN/0/root", "Wegen des Hundes von Hans"),
        (HANS, "Mit/ADP/3/case [dessen/PRON/3/nmod] Frau/NOUN/0/root", "Mit Hans' Frau"),
        (ARZT, "Mit/ADP/3/case [dessen/PRON/3/nmod] Frau/NOUN/0/root", "Mit der Frau des jungen Arztes"),
        (KINDER, "Mit/ADP/3/case [deren/PRON/3/nmod] Hund/NOUN/0/root", "Mit dem Hund der Kinder"),
        (
            ARZT,
            "[Sein/DET/3/det:poss] alter/ADJ/3/amod Hut/NOUN/4/nsubj fiel/VERB/0/root",
            "Der alte Hut des jungen Arztes fiel",
        ),
        ("[Utes/PROPN/0/root/person/Gen]", "Ruf/VERB/0/root [sie/PRON/1/obj]", "Ruf Ute"),
        ("[Utes/PROPN/2/nmod Hund/NOUN/0/root/animal/Nom]", "Ruf/VERB/0/root [ihn/PRON/1/obj]", "Ruf Utes Hund"),
    ],
)
def test_german(first, second, wanted):
    assert after(first, second, "de") == wanted


def test_descriptions_on_request():
    name, second = "[Velmora/PROPN/0/root/organization]", "Ask/VERB/0/root [the/DET/3/det firm/NOUN/1/obj/organization]"
    assert [after(name, second, descriptions=own) for own in (False, True)] == ["Ask the firm", "Ask Velmora"]
    german = "Hilf/VERB/0/root [dem/DET/3/det Arzt/NOUN/1/obl:arg/person]"
    assert (
        after("[Herr/NOUN/0/root/person Roth/PROPN/1/flat/person]", german, "de", descriptions=True)
        == "Hilf Herrn Roth"
    )


QUOTE = '"/PUNCT/3/punct'


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        (ILSA, f"{QUOTE} [She/PRON/3/nsubj] left/VERB/0/root ./PUNCT/3/punct {QUOTE}", '"[Ilsa] left."'),
        (ILSA, f"{QUOTE} [She/PRON/3/nsubj] Loves/VERB/0/root You/PRON/3/obj {QUOTE}", '"She Loves You"'),
        (BOX, "Ask/VERB/0/root [IT/PRON/1/obj]", "Ask IT"),
        (BOX, "Read/VERB/0/root [It/PRON/1/obj]", "Read It"),
        ("[a/DET/2/det Kindle/PROPN/0/root/object]", "Open/VERB/0/root [it/PRON/1/obj]", "Open the Kindle"),
        ("-/PUNCT/3/punct [The/DET/3/det log/NOUN/0/root/object]", "Open/VERB/0/root [it/PRON/1/obj]", "Open the log"),
        ("[The/DET/2/det works/NOUN/0/root/object]", "[Its/PRON/2/nmod:poss] gate/NOUN/0/root", "The works' gate"),
        (
            "[Prime/ADJ/2/amod Minister/PROPN/3/nmod:desc Teo/PROPN/0/root/person Vasko/PROPN/3/flat]",
            "[He/PRON/2/nsubj] left/VERB/0/root",
            "Teo Vasko left",
        ),
        (
            "[Velmora/PROPN/0/root/organization]",
            "[They/PRON/3/nsubj] are/AUX/3/cop late/ADJ/0/root",
            "Velmora is late",
        ),
    ],
)
def test_nothing_is_damaged(first, second, wanted):
    assert after(first, second) == wanted


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        ("[Der/DET/2/det Planet/NOUN/0/root/object/Nom]", DATIVE, "Hilf dem Planeten"),
        ("[Der/DET/2/det Geldautomat/NOUN/0/root/object/Nom]", DATIVE, "Hilf dem Geldautomaten"),
        ("[Der/DET/2/det Apparat/NOUN/0/root/object/Nom]", DATIVE, "Hilf dem Apparat"),
        (
            "[Mönche/PROPN/0/root/person/Plur]",
            "Mit/ADP/3/case [ihrem/DET/3/det:poss] Bier/NOUN/0/root",
            "Mit dem Bier der Mönche",
        ),
        ("[Ute/PROPN/0/root/person]", "[Sie/PRON/2/nsubj] erreichen/VERB/0/root uns/PRON/2/obj", "Sie erreichen uns"),
        (
            "[Ute/PROPN/2/nsubj/person] hilft/VERB/0/root Ihnen/PRON/2/obl:arg",
            "[Ihre/DET/2/det:poss] Daten/NOUN/0/root/Plur",
            "Ihre Daten",
        ),
    ],
)
def test_nothing_is_damaged_in_german(first, second, wanted):
    assert after(first, second, "de") == wanted


@pytest.mark.parametrize(
    "pair",
    [
        *("bin ist", "schicke schickt", "arbeite arbeitet", "fahre fährt", "nimmst nimmt", "vergesse vergisst"),
        *("öffne öffnet", "sammle sammelt", "können kann", "lesen liest", "schickte schickte", "gingst ging"),
        *("sagtest sagte", "schrieben schrieb", "würden würde", "hatten hatte", "beantrage beantragt"),
    ],
)
def test_the_third_person_of_german_verbs(pair):
    assert third_person(pair.split()[0]) == pair.split()[1]
