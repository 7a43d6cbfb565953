"""Rewriting documents through the shipped model: the prose changes, and nothing else."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anaphor

BEN = "Ben Orr lost his keys."
NAMED = "Ben Orr lost Ben Orr's keys."
MAIL = "From: Ann Orr <a@example.org>\nTo: Bo Lind <b@example.org>\n\n"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Ben Orr lost [his keys](/his/keys).", "Ben Orr lost [Ben Orr's keys](/his/keys)."),
        ("<p>Ilsa <b>Orr</b> left. She&#39;s ill.</p>", "<p>Ilsa <b>Orr</b> left. Ilsa Orr is ill.</p>"),
        ("<p>AT&amp;T raised its prices.</p>", "<p>AT&amp;T raised AT&amp;T's prices.</p>"),
        (f"{BEN}\n\n## His keys", f"{NAMED}\n\n## His keys"),
        ("# Ilsa Verhoeven\n\nShe keeps bees.", "# Ilsa Verhoeven\n\nIlsa Verhoeven keeps bees."),
        (f"{BEN} See ben-and-his-dog, /his/keys and -his.", f"{NAMED} See ben-and-his-dog, /his/keys and -his."),
    ],
)
def test_only_prose_is_rewritten_and_a_stored_result_agrees(resolver, text, wanted):
    result = resolver(text)
    assert (
        result.rewrite(threshold=0.2).text
        == anaphor.Result.from_json(result.to_json()).rewrite(threshold=0.2).text
        == wanted
    )
    assert all(text[m.start : m.end] == m.text == result.explain(m).text for m, _ in result.mentions())


NO_PROSE = {
    "markdown": [
        "`he -it his`",
        "\n\n```\nhe = his\n```\n\n",
        "[x](/his/he)",
        "![his he](he.png)",
        "<!-- his -->",
        "\n\n    he\n\n",
    ],
    "html": [
        "<a href='his he'>x</a>",
        "<script>he = his</script>",
        "<!-- he -->",
        "<pre>he is his</pre>",
        "<code>he</code>",
    ],
}


@pytest.mark.parametrize("format", NO_PROSE)
def test_no_edit_falls_outside_the_prose(resolver, format):
    texts = []

    @settings(max_examples=25)
    @given(st.lists(st.sampled_from([*NO_PROSE[format], BEN, "He swore.", "\n\n"]), max_size=8))
    def check(pieces):
        text = resolver(" ".join([BEN, *pieces]), format=format).rewrite(threshold=0, descriptions=True).text
        texts.append(text)
        assert all(text.count(piece) >= pieces.count(piece) for piece in NO_PROSE[format])

    check()
    assert any(NAMED in text for text in texts)


def test_protected_spans_stay_in_a_stream_and_in_a_stored_result(resolver):
    [result] = resolver.pipe([anaphor.Text(f"{BEN} He swore.", protect=[(0, len(BEN))])])
    assert anaphor.Result.from_json(result.to_json()).rewrite().text == result.rewrite().text == f"{BEN} Ben Orr swore."


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (f"{MAIL}I will send you my report.", "Ann Orr will send Bo Lind Ann Orr's report."),
        (f"{MAIL}Do you have time?", "Does Bo Lind have time?"),
        (
            "Ann Orr (00:10): I write reports.\nBo Lind (00:15): I am ready.",
            "writes reports.\nBo Lind (00:15): Bo Lind is ready.",
        ),
        ("**Ann:** I have a plan\n**Tom:** I have none", "Ann has a plan\n**Tom:** Tom has none"),
        (
            "Von: Ute Brandl\nAn: Jens Albers\n\nIch schicke dir den Bericht.",
            "Ute Brandl schickt Jens Albers den Bericht.",
        ),
    ],
)
def test_speakers_on_request(resolver, text, wanted):
    result = resolver(text)
    assert result.rewrite().edits == ()
    assert result.rewrite(speakers=True, threshold=0.2).text.endswith(wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            'Velmora Ltd (the "Supplier") sells pumps. The Supplier shall pay.',
            '"Supplier") sells pumps. Velmora Ltd shall pay.',
        ),
        ('Ben Orr sells pumps (the "Goods"). The Goods are new.', "The Goods are new."),
        (
            "Jens Albers (nachfolgend Mieter) mietet ein Haus. Der Mieter zahlt.",
            "Mieter) mietet ein Haus. Jens Albers zahlt.",
        ),
    ],
)
def test_defined_terms(resolver, text, wanted):
    assert resolver(text).rewrite(descriptions=True).text.endswith(wanted)


def test_a_name_given_by_hand_is_obeyed(resolver):
    row = resolver(BEN).to_dict()
    row["entities"][0]["name"] = "Benjamin T. Orr"
    assert anaphor.Result.from_dict(row).rewrite().text == "Ben Orr lost Benjamin T. Orr's keys."


def test_each_turn_of_a_chat(resolver):
    rewritten = resolver([("Ann", BEN), ("Tom", "Poor man.")]).rewrite()
    assert json.loads(json.dumps(rewritten.to_dict()))["rewritten_turns"] == [NAMED, "Poor man."]
