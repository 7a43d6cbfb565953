import textwrap
import unicodedata

import numpy as np
import pytest

from anaphor.analysis.given import cut_words
from anaphor.analysis.words import GLUED, PARAGRAPH, SPACE, split_words
from anaphor.lang import ENGLISH, GERMAN, LANGUAGES


def split(text, lang="en"):
    return split_words(text, LANGUAGES[lang].spelling)


def paragraphs(text):
    words = split(text)
    return [form for form, gap in zip(words.forms, words.gaps, strict=True) if gap == PARAGRAPH]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She doesn't know Teo's plan.", "She does n't know Teo 's plan ."),
        ("I cannot, I'm gonna go.", "I can not , I 'm gon na go ."),
        ("Dr. J. Moss of Acme Inc. left the U.S. in Jan.", "Dr. J. Moss of Acme Inc. left the U.S. in Jan."),
        ("So did I. Wait...", "So did I . Wait ..."),
        ("a well-known co-founder", "a well - known co-founder"),
        ("$1,200.50 at 10:30 (or 5%)", "$ 1,200.50 at 10:30 ( or 5 % )"),
        ("See https://example.org/a?b=c, or ann@example.org.", "See https://example.org/a?b=c , or ann@example.org ."),
        ("“It’s the girls’ ﬁrst”", "\" It 's the girls ' first \""),
    ],
)
def test_english(text, expected):
    assert split(text).forms == expected.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Im Haus geht's zur Sache.", "In dem Haus geht 's zu der Sache ."),
        ("Am 3. Mai kam der SPD-Chef, z.B. um 5.", "An dem 3. Mai kam der SPD-Chef , z.B. um 5 ."),
        ("Der 2. Versuch endete 1990. Dann", "Der 2. Versuch endete 1990 . Dann"),
        ("„Ja“, »nein«", '" Ja " , " nein "'),
    ],
)
def test_german(text, expected):
    assert split(text, "de").forms == expected.split()


def test_both_parts_of_a_fused_preposition_point_at_all_of_it():
    words = split("Geh zum Tor", "de")
    assert list(zip(words.starts, words.ends, strict=True)) == [(0, 3), (4, 7), (4, 7), (8, 11)]
    assert words.between(4, 11) == (2, 4)


def test_ordinals_and_titles_end_no_sentence():
    words = split("Am 3. Mai kam Dr. Roth usw. Gut", "de")
    assert [form for form, on in zip(words.forms, words.continues, strict=True) if on] == ["Mai", "Roth"]


def test_offsets_point_into_the_untouched_input():
    text = "\ufeff" + unicodedata.normalize("NFD", "Zoë") + "\u00a0 of\u00adfered ﬁsh\r\n"
    words = split(text)
    assert words.forms == ["Zoë", "offered", "fish"]
    assert [text[a:b] for a, b in zip(words.starts, words.ends, strict=True)] == ["Zoe\u0308", "of\u00adfered", "ﬁsh"]


def test_gaps():
    assert split("One,  two\r\n\r\nthree").gaps.tolist() == [PARAGRAPH, GLUED, SPACE, PARAGRAPH]


@pytest.mark.parametrize("width", [30, 45, 72])
def test_wrapped_lines_read_as_one_paragraph(width):
    text = "The well-known pilot came home. Nobody in Port Ellery had seen Her Grace since. She stayed a week. " * 3
    plain, wrapped = split(text), split(textwrap.fill(text, width))
    assert wrapped.forms == plain.forms
    assert wrapped.gaps.tolist() == plain.gaps.tolist()


def test_titles_items_and_turns_are_paragraphs():
    assert paragraphs("Harbour news\nThe ferry will run again from the first of May.") == ["Harbour", "The"]
    assert paragraphs("# Plan for the coming year\nBuy:\n- nails\n- rope") == ["#", "Buy", "-", "-"]
    assert paragraphs("Ann: are you coming along\nBo: yes") == ["Ann", "Bo"]


def test_the_callers_mentions_leave_the_known_sentence_breaks():
    text = "We met Mrs. Q. She sold houseboats."
    words = split_words(text, ENGLISH.spelling)
    cut = cut_words(text, words, [(24, 29)])
    assert (cut.forms[-3:], np.array(cut.forms)[cut.breaks].tolist()) == (["house", "boats", "."], ["She"])


def test_fused_words_are_not_spelt_as_another_word():
    assert split_words("Im Haus, zum Glück.", GERMAN.spelling).spelt(0, 7) == "In dem Haus, zu dem Glück"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Stay out of block D. The roof leaks.", "D"),
        ("We chose plan B. Nobody minded, as plan B is cheap.", "B"),
        ("It is by author J. Smith.", "J."),
    ],
)
def test_a_letter_keeps_its_full_stop_only_as_an_initial(text, wanted):
    forms = split_words(text, ENGLISH.spelling).forms
    assert next(form for form in forms if form.startswith(wanted[0]) and len(form) < 3) == wanted
