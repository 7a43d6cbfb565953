import dataclasses
import itertools
import logging
import pickle
import subprocess
import sys
import textwrap
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import anaphor

BOAT = "Ilsa Verhoeven sold her boat. She regrets it."
STORY = (
    "Renée Castellane runs the office of a small shipping firm. She didn't expect its owner to retire, but he "
    'left in March. "I will miss the harbour," he told her. The firm was sold, and it moved to Leith. '
)


def chains(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def test_the_main_job():
    result = anaphor.resolve(BOAT)
    assert chains(result) == [["Ilsa Verhoeven", "her", "She"], ["her boat", "it"]]
    ilsa = result.entities[0]
    assert (ilsa.id, ilsa.name, ilsa.type, ilsa.parts) == (0, "Ilsa Verhoeven", "person", ())
    assert (ilsa.mentions[0].head, ilsa.mentions[0].antecedent, ilsa.mentions[1].antecedent) == ((0, 4), None, 0)


def test_german(resolver):
    result = resolver("Die Lehrerin kaufte einen Tisch. Er war teuer, aber sie mochte ihn.")
    assert result.lang == "de"
    assert chains(result) == [["Die Lehrerin", "sie"], ["einen Tisch", "Er", "ihn"]]


def test_results_are_frozen_and_survive_json(resolver):
    result = resolver(STORY, id=7)
    assert anaphor.Document.from_json(result.to_json()) == result
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.entities[0].mentions[0].start = 1


@pytest.mark.parametrize("text", ["", " \n\t", "Thanks", "She", "\u200b", "."])
def test_next_to_nothing_gives_an_empty_result(resolver, text):
    assert resolver(text).entities == ()


@pytest.fixture(scope="module", params=["en", "de"])
def with_singletons(request):
    return anaphor.load(lang=request.param, singletons=True)


PIECES = [
    "Ann Orr",
    "she",
    "her boat",
    "it",
    "zum Haus",
    "sie",
    " and ",
    ". ",
    "\n",
    '"',
    "'s",
    "-",
    " ",
    "ﬁ",
    "\u0301",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(st.characters(), max_size=6), max_size=40).map("".join))
def test_any_text_gives_true_offsets_and_no_mention_twice(with_singletons, text):
    entities = with_singletons(text).entities
    mentions = [mention for entity in entities for mention in entity.mentions]
    assert len({(m.start, m.end) for m in mentions}) == len(mentions)
    for m in mentions:
        assert text[m.start : m.end] == m.text
        assert m.start <= m.head[0] < m.head[1] <= m.end
        assert 0 <= m.confidence <= 1
        assert not any(m.start < other.start < m.end < other.end for other in mentions)
    for entity in entities:
        assert [m.antecedent is None or m.antecedent < k for k, m in enumerate(entity.mentions)].count(False) == 0


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\ufeff" + text.replace(" ", "\u00a0 "),
        lambda text: text.replace("ffi", "ﬃ").replace("shipping", "ship\u00adping"),
        lambda text: text.replace("'", "’").replace('"I', "“I").replace(',"', ",”"),
        lambda text: text.replace("Renée", "\x1b[1;32mRenée\x1b[0m"),
        lambda text: textwrap.fill(text, 50).replace("\n", "\r\n"),
    ],
)
def test_the_way_of_typing_changes_no_link(resolver, vary):
    def links(text):
        return [[(m.antecedent, m.confidence) for m in entity.mentions] for entity in resolver(text).entities]

    assert links(vary(STORY)) == links(STORY) != []


def test_neither_batch_nor_threads_change_a_result():
    texts = [BOAT, STORY * 12, "", STORY]
    alone = [anaphor.load(threads=1)(text, id=str(k)) for k, text in enumerate(texts)]
    many = anaphor.load(threads=3)
    assert list(many.pipe(texts)) == alone
    assert [result.entities for result in many.pipe(texts[::-1])] == [result.entities for result in alone[::-1]]
    with ThreadPoolExecutor(4) as pool:
        assert [result.entities for result in pool.map(many, texts)] == [result.entities for result in alone]


def test_pipe_is_lazy_and_goes_on_after_a_foreign_text(resolver):
    french = "Le capitaine est arrivé hier dans le port avec sa fille, et il ne repartira pas avant la fin du mois."
    first, second, third = itertools.islice(resolver.pipe(itertools.cycle([BOAT, french])), 3)
    assert chains(first) == chains(third) != []
    assert (second.id, second.entities) == ("1", ())
    assert "neither English nor German" in second.error


def test_a_long_text_keeps_a_name_together(resolver):
    filler = "The tide turned. A gull sat on a post. Rain fell on the roofs. " * 60
    result = resolver(f"Orsolya Brandreth came home. {filler} At last Orsolya Brandreth slept.")
    assert ["Orsolya Brandreth"] * 2 in chains(result)


def test_schemes_differ_on_predicates():
    text = "Ilsa Verhoeven is a pilot. She lives in Leith."
    assert chains(anaphor.load(scheme="gum")(text)) == [["Ilsa Verhoeven", "a pilot", "She"]]
    assert chains(anaphor.load(scheme="ontonotes")(text)) == [["Ilsa Verhoeven", "She"]]


def test_a_threshold_removes_unsure_links():
    links = [m for e in anaphor.load(threshold=0.9)(STORY).entities for m in e.mentions if m.antecedent is not None]
    assert links
    assert min(m.confidence for m in links) >= 0.9


def test_own_tokens_are_kept(resolver):
    sentences = [["Ilsa Verhoeven", "sold", "her", "boat", "."], ["She", "regrets", "it", "."]]
    for result in (resolver(BOAT, tokens=sentences), resolver(tokens=sentences)):
        assert result.text == BOAT
        assert (result.tokens.forms[0], result.tokens.sentence_starts) == ("Ilsa Verhoeven", (0, 5))
        assert chains(result)[0] == ["Ilsa Verhoeven", "her", "She"]


def test_own_mentions_are_the_only_ones_and_keep_their_offsets(resolver):
    assert chains(resolver(BOAT, mentions=[(30, 33), (0, 15)])) == [["Ilsa Verhoeven ", "She"]]
    assert resolver(BOAT, mentions=[]).entities == ()
    inside_a_word = anaphor.load(singletons=True)("The houseboat sank.", mentions=[(4, 9), (4, 13)])
    assert sorted(chains(inside_a_word)) == [["house"], ["houseboat"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": b"bytes"}, "expected a string"),
        ({"text": BOAT, "tokens": ["Ilsa", "sold"]}, "token 1, 'sold'"),
        ({"text": BOAT, "tokens": "Ilsa"}, "a list of words"),
        ({"text": BOAT, "mentions": [(0, 400)]}, "mention 0, at 0-400"),
        ({"text": BOAT, "mentions": ["Ilsa"]}, "no pair of offsets"),
    ],
)
def test_bad_arguments(resolver, arguments, message):
    with pytest.raises(anaphor.InputError, match=message):
        resolver(**arguments)


def test_a_resolver_can_be_pickled():
    resolver = anaphor.load(scheme="gum", singletons=True)
    assert pickle.loads(pickle.dumps(resolver))(STORY) == resolver(STORY)


def test_the_library_is_silent(capfd, caplog):
    with caplog.at_level(logging.INFO):
        anaphor.load()(STORY)
    assert capfd.readouterr() == ("", "")
    assert not caplog.records


def test_resolving_needs_no_torch_no_scipy_and_no_socket():
    code = f"""
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
import anaphor
anaphor.resolve({STORY!r})
print(sorted({{"torch", "spacy", "transformers", "scipy"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_a_noun_reaches_the_name_in_apposition(resolver):
    assert ["His sister, Georgiana", "her"] in chains(resolver("His sister, Georgiana, sold her boat."))


def test_pipe_goes_on_after_an_item_that_is_no_text(resolver):
    first, missing, turns, last = resolver.pipe([BOAT, None, [("Ann", 5)], BOAT])
    assert chains(first) == chains(last) != []
    assert (missing.id, "not NoneType" in missing.error, "turn 0" in turns.error) == ("1", True, True)


def test_each_paragraph_is_resolved_in_its_own_language(resolver):
    german, dutch = "Ute Brandl sucht seit Tagen ihren Hund.", "Jan heeft zijn fiets verloren. Hij is er niet blij mee."
    result = resolver(f"{STORY}\n\n{german}\n\n{dutch}\n\nRenée Castellane stayed, and she took over the office.")
    assert (result.lang, ["Ute Brandl", "ihren"] in chains(result)) == ("en", True)
    assert [entity.id for entity in result.entities] == list(range(len(result.entities)))
    assert chains(result)[0].count("Renée Castellane") == 2
    assert [result.text[start:end].strip() for start, end in result.foreign_paragraphs] == [dutch]
    assert "Ute Brandls Hund" in result.rewrite().text
    assert dutch in result.rewrite().text
    assert list(result.tokens.starts) == sorted(result.tokens.starts)
