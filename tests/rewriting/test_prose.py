"""What is read of each format, and the map back to the file. No model is needed."""

import base64
import html
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from anaphor import InputError, Text
from anaphor.analysis.prose import format_of, read_prose
from anaphor.formats.chat import transcript
from anaphor.formats.mime import without_base64


def read(text, format=None):
    prose = read_prose(Text(text, format))
    return [" ".join(own.split()) for own in prose.text.replace("\u2029", "\n\n").split("\n\n") if own.strip()]


def turns(text):
    prose = read_prose(text)
    return [
        (
            prose.text[slice(*own.speaker)],
            own.addressee and prose.text[slice(*own.addressee)],
            " ".join(prose.text[own.start : own.end].split()),
        )
        for own in prose.turns
    ]


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("He left.\n\n    She stayed, 1 < 2 > 0.\n\n``Go,'' he said. `No,' said she.", "text"),
        ("From: the start, he was wrong.", "text"),
        ("# Title\nText", "markdown"),
        ("Run `it` now.", "markdown"),
        ("See [this](https://example.org/a).", "markdown"),
        ("<!DOCTYPE html><p>`a`", "html"),
        ("One <b>two</b>", "html"),
        ("<TEI><text/></TEI>", "xml"),
        ("WEBVTT\n", "subtitles"),
        ("1\r\n00:00:01,000 --> 00:00:02,000\r\nHi", "subtitles"),
        ("From: Ann\nTo: Bo\n\nHi", "mail"),
    ],
)
def test_the_content_shows_the_format(text, format):
    assert format_of(text) == format


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown(newline):
    text = (
        '---\nhe: 1\n---\nTitle\n=====\n\n> - A **bold** [link](/he "his") &amp; `he`\n>   goes on\\*. '
        "![he](he.png)\n\n"
        "```\nhe = 1\n```\n\n    he = 2\n\n| a \\| b | <kbd>it</kbd> |\n|-|-|\n\n"
        "<div><p>Raw &lt;</p></div>\n\n[he]: /his\n"
    )
    wanted = ["Title", "A bold link & Xq1 goes on*.", "a | b", "Xq2", "Raw <"]
    assert read(text.replace("\n", newline), "markdown") == wanted


def test_html():
    text = (
        "<title>T</title><style>it{}</style><p a='he'>She&#39;s <i>in</i>\nit<!-- he --><p>B<pre>he</pre><code>x</code>"
    )
    assert read(text, "html") == ["T", "She's in it", "B", "Xq1"]


def test_tei():
    text = (
        "<TEI><teiHeader><p>he</p></teiHeader><head>One</head><p><persName>Ann</persName> <choice><sic>lft</sic>"
        '<corr>left</corr></choice><note>see</note> ear<lb break="no"/>ly.</p>'
        "<sp><speaker>Bo.</speaker><l>I go,</l><l>I stay.</l></sp></TEI>"
    )
    assert read(text)[:2] == ["One", "Ann left early."]
    assert turns(text) == [("Bo", None, "I go, I stay.")]


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT\n\nNOTE x\n\na\n00:01.000 --> 00:02.000 line:0\n<v Ann Orr>I will</v>\n\n00:02.000 --> 00:03.000\n"
        "<v Ann Orr>go.\n\n00:03.000 --> 00:04.000\n<v.loud Bo>I <i>stay</i>. [door]\n",
        "1\n00:00:01,000 --> 00:00:02,000\nAnn Orr: I will\n\n2\n00:00:02,000 --> 00:00:03,000\ngo.\n"
        "- Bo: I stay.\n- Me too.",
        "Ann Orr (00:10): I will go.\nBo (00:15): I stay.",
        "[00:10] Ann Orr: I will go.\r\n[00:15] Bo: I stay.",
        "Ann Orr  0:10\nI will go.\n\nBo  1:02:15\nI stay.",
        "**Ann Orr** (00:10): I will go.\n**Bo** (00:15): I stay.",
        transcript(
            [("system", "Be kind."), ("Ann Orr", "I will go."), ("tool", "{}"), ("Bo", "I stay.\n```\nhe\n```")]
        ),
    ],
)
def test_turns(text):
    assert turns(text) == [("Ann Orr", None, "I will go."), ("Bo", None, "I stay.")]


@pytest.mark.parametrize(
    "text",
    [
        "Zoe\u0308\u00a0Orr (00:10): I go.\rBo (00:15): I stay.",
        "1\r00:00:01,000 --> 00:00:02,000\rZoe\u0308\u00a0Orr: I go.\rBo: I stay.",
        "From:\u00a0Zoe\u0308 Orr\rTo: Bo\r\rI go.",
    ],
)
def test_turns_with_hard_spaces_combining_accents_and_old_line_ends(text):
    assert turns(text)[0][::2] == ("Zoe\u0308 Orr", "I go.")


THREAD = [("Ann Orr", "Bo Lind", "I agree."), ("Bo Lind", "Ann Orr", "I ask you.")]
HEAD = 'From: "Orr, Ann" <a@example.org>\nTo: Bo Lind <b@example.org>\nSubject: x\n'


@pytest.mark.parametrize(
    "body",
    [
        "I agree.\n\nBest regards,\nAnn\nVelmora Ltd\n\nOn 4 Jan 2027, at 10:00, Bo Lind <b@example.org>\n"
        "wrote:\n\n> I ask you.\n",
        "I agree.\n-- \nVelmora Ltd\n\n-----Original Message-----\nFrom: Bo Lind [mailto:b@example.org]\nSent: Monday\n"
        "To: Ann Orr\n\nI ask you.\n\nBo",
        "I agree.\n\nAm 04.01.2027 um 10:00 schrieb Bo Lind:\n> I ask you.\n> \n> Viele Grüße\n> Bo",
    ],
)
def test_each_message_of_a_thread_has_its_own_parties(body):
    assert turns(f"{HEAD}\n{body}") == turns(f"{HEAD}\n{body}".replace("\n", "\r\n")) == THREAD


def test_several_recipients_are_no_addressee():
    assert turns("From: Ann\nTo: Bo <b@example.org>, Cy <c@example.org>\n\nHello.") == [("Ann", None, "Hello.")]


def test_the_parts_of_a_saved_mail():
    text = (
        "From: =?utf-8?q?J=C3=B6rg?= <j@example.org>\nContent-Type: multipart/mixed; boundary=b\n\nhe\n--b\n"
        "Content-Transfer-Encoding: quoted-printable\n\nGr=C3=BC=\n=C3=9Fe an ihn.\n--b\nContent-Type: text/html\n"
        f"Content-Transfer-Encoding: base64\n\n{base64.b64encode('<p>Schön</p>'.encode()).decode()}\n--b\n"
        "Content-Disposition: attachment\n\nhe\n--b--\n"
    )
    readable = without_base64(text)
    assert turns(readable) == [("Jörg", None, "Grüße an ihn."), ("Jörg", None, "Schön")]
    prose = read_prose(readable)
    assert prose.written("Jörg", prose.text.index("ihn") + 3) == "J=C3=B6rg"


@pytest.mark.parametrize(
    ("text", "name", "wanted"),
    [("<p>he</p>", "A<T&T", "A&lt;T&amp;T"), ("# a\nhe", "*a_b*", r"\*a_b\*"), ("# a\nhe(x)", "[Bo]", r"\[Bo\]")],
)
def test_a_replacement_is_escaped(text, name, wanted):
    prose = read_prose(text)
    assert prose.written(name, prose.text.index("he") + 2) == wanted


PIECES = [
    "he",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\t",
    "`",
    "```",
    "*",
    "_",
    "[",
    "](",
    ")",
    "]",
    "> ",
    "- ",
    "|",
    "#",
    "\\",
    "\0",
]
PIECES += ["<p>", "</p>", "<code>", "<![CDATA[", "]]>", "&amp;", "&#", "<", "From: Ann\n", "To: Bo\n", "=C3", "<v A>"]
PIECES += ["00:01.000 --> 00:02.000\n", "Ann (0:10): ", "Content-Transfer-Encoding: quoted-printable\n"]


@pytest.mark.parametrize("format", ["auto", "markdown", "html", "xml", "subtitles", "mail"])
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_whatever_may_be_changed_maps_to_its_own_letters(format, text):
    prose = read_prose(Text(text, format))
    assert list(prose.view.starts) == sorted(prose.view.starts)
    for start in range(len(prose.text)):
        if prose.text.startswith("he", start) and prose.may_change(start, start + 2):
            assert html.unescape(text[slice(*prose.to_source(start, start + 2))]) == "he"


def test_a_text_keeps_its_settings_when_pickled_and_refuses_bad_ones():
    again = pickle.loads(pickle.dumps(Text("He left.", "html", [(0, 2)])))
    assert (again, again.read_as, again.protected) == ("He left.", "html", ((0, 2),))
    for settings in ({"format": "pdf"}, {"protect": [(0, 9)]}, {"protect": (0, 2)}):
        with pytest.raises(InputError, match=f"{next(iter(settings))}: "):
            Text("He left.", **settings)
