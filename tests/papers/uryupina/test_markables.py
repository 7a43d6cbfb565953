"""The markables that MUC's task definition asks for."""

import pytest
from written_out import parse, value

from anaphor import formats, scoring
from anaphor.analysis.words import split_words
from anaphor.formats.offsets import marked_text
from anaphor.lang import ENGLISH
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree
from anaphor.models.folder import open_model
from anaphor.papers.uryupina.base_phrases import base_phrases
from anaphor.papers.uryupina.name_matching import alias
from anaphor.papers.uryupina.taxonomy import taxonomy


def markables(*sentences):
    tree, _ = parse(*sentences)
    m = Mentions(tree, base_phrases(tree))
    return m, [" ".join(tree.analysis.words.forms[phrase.start : phrase.end]) for phrase in m.phrases]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("copper/NOUN/2/compound prices/NOUN/0/root", ["copper prices", "copper"]),
        ("Leeds/PROPN/2/compound based/VERB/3/amod firms/NOUN/0/root", ["Leeds based firms", "Leeds"]),
        ("Velmora/PROPN/2/compound Group/PROPN/0/root", ["Velmora Group"]),
        ("Bank/PROPN/0/root of/ADP/3/case Leeds/PROPN/1/nmod", ["Bank of Leeds", "Leeds"]),
        ("Ann/PROPN/0/root and/CCONJ/3/cc I/PRON/1/conj", ["Ann and I", "Ann", "I"]),
        ("Ann/PROPN/0/root ,/PUNCT/4/punct a/DET/4/det pilot/NOUN/1/appos", ["Ann", "a pilot"]),
        ("Profit/NOUN/3/nsubj was/AUX/3/cop $/SYM/0/root 5/NUM/3/nummod", ["Profit", "$ 5"]),
        ("the/DET/2/det rich/ADJ/3/nsubj left/VERB/0/root", ["the rich"]),
        ("May/PROPN/2/compound 5/NUM/0/root ,/PUNCT/4/punct 1995/NUM/2/nmod:unmarked", ["May 5 , 1995"]),
    ],
)
def test_each_kind_of_markable(sentence, expected):
    assert markables(sentence)[1] == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("$/SYM/0/root 5/NUM/3/compound million/NUM/1/nummod", "money"),
        ("5/NUM/2/nummod dollars/NOUN/0/root/Plur", "money"),
        ("12/NUM/2/nummod %/SYM/0/root", "percent"),
        ("12/NUM/2/nummod percent/NOUN/0/root", "percent"),
        ("3/NUM/0/root p.m./NOUN/1/nmod:unmarked", "time"),
        ("3/NUM/2/nummod p.m./NOUN/0/root", "time"),
        ("May/PROPN/0/root 5/NUM/1/nummod", "date"),
        ("1995/NUM/0/root", "date"),
        ("12/NUM/2/nummod boats/NOUN/0/root/Plur", "object"),
    ],
)
def test_soons_classes_of_amounts(sentence, expected):
    assert taxonomy(markables(sentence)[0]).semantic_class.names() == [expected]


def test_dates_are_aliases_if_they_name_the_same_day():
    m, _ = markables("Feb./PROPN/0/root 14/NUM/1/nummod", "May/PROPN/0/root 14/NUM/1/nummod", "02-14-96/NUM/0/root")
    assert [value(alias, m, 2, candidate) for candidate in (0, 1)] == ["yes", "no"]


WIRE = """<DOC>
<DOCID> wire-1 </DOCID>
<SLUG fv=x> BC-<COREF ID="1">VELMORA</COREF>-DEAL </SLUG>
<DATE> <COREF ID="2">02-14</COREF> </DATE>
<PREAMBLE>
&UR; <COREF ID="3" REF="1">VELMORA</COREF> BUYS SHIPYARD &LR;
</PREAMBLE>
<TEXT>
<p><COREF ID="4" REF="3">Velmora</COREF> said <COREF ID="5" REF="2">today</COREF> that <COREF ID="6" MIN="$5 million">$5
million</COREF> was <COREF ID="7" REF="6" MIN="price">the price of the shipyard</COREF>.
<p><COREF ID="8" MIN="Ann Orr and Ben Lee">Ann Orr and Ben Lee</COREF> sell <COREF ID="9">copper</COREF>, and
<COREF ID="10" REF="8">they</COREF> fear higher <COREF ID="11" REF="9">copper</COREF> prices.
</TEXT>
<TRAILER> WIRE-<COREF ID="12" REF="5">02-14-96</COREF> 2003EST </TRAILER>
</DOC>
"""


def test_every_mention_of_a_newswire_story_has_a_markable(file):
    [key] = formats.read(file("a.sgml", WIRE))
    words = split_words(key.text, ENGLISH.spelling)
    found = base_phrases(Tree(open_model("default").analyser()(words, ENGLISH), ENGLISH))
    offsets = list(zip(words.starts[found.starts].tolist(), words.ends[found.ends - 1].tolist(), strict=True))
    assert scoring.compare([key], [marked_text(key.id, key.text, [offsets])]).scores()["muc"].recall == 1
