"""The words of a text, which are either split by rule or supplied by the caller."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from sys import intern

import numpy as np

from anaphor.analysis.normalise import Normalised, normal_form, normalise
from anaphor.analysis.paragraphs import paragraph_starts
from anaphor.analysis.trees import changes
from anaphor.document import Tokens
from anaphor.formats.offsets import words_between
from anaphor.lang.language import Spelling

GLUED, SPACE, PARAGRAPH = range(3)

_Word = tuple[int, int, str]

_ORDINAL = re.compile(r"\d{1,3}")
_LETTER_AND_STOP = re.compile(r" [A-Z]\.")
_CHUNK = re.compile(r"\S+")
_PIECE = re.compile(
    r"""(?P<whole>
          (?:https?://|www\.)[^"<>]*[^"<>.,;:!?')\]]        # address
        | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+                 # e-mail
        | [@\#][^\W\d_]\w+                                  # handle, tag
        | (?:[^\W\d_]\.){2,}                                # initials
        | \d+(?:[.,:/]\d+)+                                 # number, time, date
        )
      | (?P<word>[^\W_]+(?:(?:['&_-]|\.(?=[a-z]{2,4}\b))[^\W_]+)*)
      | [.!?]+ | ([-=*_\#~])\3* | \S""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Words:
    """The words of a text, as normalised forms with their character offsets in the input.

    `gaps` says what comes before each word: no space (GLUED), white space (SPACE) or a paragraph break (PARAGRAPH).
    """

    forms: list[str]
    starts: np.ndarray
    ends: np.ndarray
    gaps: np.ndarray
    opens_sentence: np.ndarray | None = None
    """True for the first word of each sentence. It is None unless the caller supplied sentences."""
    continues: np.ndarray | None = None
    """True for a word that is known not to start a sentence, as after "Mr." or after a comma and a quotation mark."""
    breaks: np.ndarray | None = None
    """True for a word that follows an abbreviation and is known to start a new sentence."""
    labels: tuple[tuple[int, int], ...] = ()
    """The word spans of the speakers' names, if the caller supplied the turns of a dialogue."""

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def lower(self) -> list[str]:
        """The forms in lower case."""
        return [intern(form.lower()) for form in self.forms]

    @property
    def paragraph_edges(self) -> list[int]:
        """The index of each paragraph's first word, followed by the number of words."""
        return [*np.flatnonzero(self.gaps == PARAGRAPH).tolist(), len(self)]

    def spelt(self, start: int, end: int) -> str:
        """Return the words from `start` up to, but not including, `end` as text, with any white space as one space."""
        return "".join(self.space_before(word) + self.forms[word] for word in range(start, end)).lstrip()

    def space_before(self, word: int) -> str:
        """Return the space to write before a word, or an empty string if it is attached to the previous word.

        The two words of a fused token are separated too: German "im" is written "in dem", as "indem" is another word.
        """
        return "" if self.gaps[word] == GLUED and self.starts[word] != self.starts[word - 1] else " "

    def between(self, start: int, end: int) -> tuple[int, int]:
        """Return the index of the first word that these character offsets overlap, and the index after the last."""
        return words_between(self.starts, self.ends, start, end)


def split_words(text: str, spelling: Spelling) -> Words:
    """Split raw text into words in the way that the language's Universal Dependencies treebanks do."""
    normal = normalise(text)
    found: list[_Word] = []
    for chunk in _CHUNK.finditer(normal.text):
        if chunk[0].isalpha() and chunk[0].lower() not in spelling.fused:
            found.append((*chunk.span(), chunk[0]))
        else:
            found += ((chunk.start() + a, chunk.start() + b, form) for a, b, form in _split_chunk(chunk[0], spelling))
    if _LETTER_AND_STOP.search(normal.text):
        found = list(_free_letters(found, spelling))
    found, ordinals = _join_ordinals(found, spelling)
    bounds = np.array([word[:2] for word in found], dtype=np.int64).reshape(-1, 2)
    starts, ends = normal.starts[bounds[:, 0]], normal.ends[bounds[:, 1] - 1]
    forms = [intern(form) for _, _, form in found]
    unfinished = np.array([form.lower() in spelling.never_final for form in forms], dtype=bool)
    unfinished[ordinals] = True
    unfinished[[place for place, pair in enumerate(pairwise(forms), 1) if pair == (",", '"')]] = True
    continues, breaks = np.append(False, unfinished[:-1])[: len(forms)], np.zeros(len(forms), dtype=bool)
    breaks[1:] = [
        a[-1] == "." and a[0].isalpha() and b.istitle() and b.lower() in spelling.openers for a, b in pairwise(forms)
    ]
    return Words(forms, starts, ends, _gaps(text, normal, starts, ends), None, continues, breaks & ~continues)


def _free_letters(found: list[_Word], spelling: Spelling) -> Iterator[_Word]:
    """Split the full stop off a capital letter that is a label at the end of a sentence, as in "zone C. The gate".

    The letter is not an initial if no name can follow it, or if the text has the same label without a full stop.
    """
    pairs = {(a[2].lower(), b[2]) for a, b in pairwise(found) if len(b[2]) == 1 and b[2].isupper()}
    for place, (start, end, form) in enumerate(found):
        if len(form) == 2 and form[1] == "." and form[0].isupper() and place:
            before, after = found[place - 1][2], found[place + 1][2] if place + 1 < len(found) else ""
            ends_sentence = not after or (after.istitle() and after.lower() in spelling.openers)
            if before.isalpha() and (ends_sentence or (len(before) > 3 and (before.lower(), form[0]) in pairs)):
                yield from ((start, end - 1, form[0]), (end - 1, end, "."))
                continue
        yield start, end, form


def _join_ordinals(found: list[_Word], spelling: Spelling) -> tuple[list[_Word], list[int]]:
    """Join each ordinal number to its full stop. Return the resulting words and the indices of the ordinals."""
    if spelling.is_ordinal is None:
        return found, []
    forms, joined, ordinals = [form for _, _, form in found], list[_Word](), []
    for place, (start, end, form) in enumerate(found):
        after_number = form == "." and place and found[place - 1][1] == start and _ORDINAL.fullmatch(forms[place - 1])
        if after_number and spelling.is_ordinal(forms, place - 1):
            joined[-1] = joined[-1][0], end, forms[place - 1] + form
            ordinals.append(len(joined) - 1)
        else:
            joined.append((start, end, form))
    return joined, ordinals


def adopt_words(text: str, tokens: Tokens) -> Words:
    """Build `Words` from the caller's tokens, keeping their word and sentence boundaries."""
    starts, ends = np.array(tokens.starts, dtype=np.int64), np.array(tokens.ends, dtype=np.int64)
    opens = None
    if tokens.sentence_starts is not None:
        opens = np.isin(np.arange(len(tokens)), (0, *tokens.sentence_starts))
    forms = [form if form.isalpha() and form.isascii() else normal_form(form) for form in tokens.forms]
    return Words(forms, starts, ends, _gaps(text, normalise(text), starts, ends), opens)


def tokens_of(text: str, words: Words, sentences: np.ndarray, own: Tokens | None) -> Tokens:
    """Return the words as `Tokens`, spelt as in the caller's tokens (`own`) or, without those, as in the text.

    The two words of a fused token, such as German "im", share one stretch of the text, so they get their normalised
    forms instead of that stretch.
    """
    starts, ends = tuple(words.starts.tolist()), tuple(words.ends.tolist())
    forms = [intern(str(text[start:end])) for start, end in zip(starts, ends, strict=True)]
    for fused in (words.starts[1:] == words.starts[:-1]).nonzero()[0].tolist():
        forms[fused : fused + 2] = words.forms[fused : fused + 2]
    firsts = tuple(changes(sentences).nonzero()[0].tolist())
    return Tokens(own.forms if own else tuple(forms), starts, ends, firsts)


def _gaps(text: str, normal: Normalised, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    gaps = np.full(len(starts), SPACE)
    gaps[1:][np.searchsorted(normal.starts, starts[1:]) <= np.searchsorted(normal.starts, ends[:-1])] = GLUED
    opening = np.searchsorted(ends, list(paragraph_starts(text)), side="right")
    gaps[opening[opening < len(gaps)]] = PARAGRAPH
    gaps[:1] = PARAGRAPH
    return gaps


def _split_chunk(chunk: str, spelling: Spelling) -> Iterator[_Word]:
    position = 0
    while piece := _PIECE.match(chunk, position):
        start, position = piece.span()
        if not piece["word"]:
            yield start, position, piece[0]
            continue
        if (pair := spelling.fused.get(piece[0].lower())) and "".join(pair) != piece[0].lower():
            # The token cannot be cut into its two words ("im" is "in dem"), so both get the offsets of the whole.
            yield start, position, pair[0].title() if piece[0].istitle() else pair[0]
            yield start, position, pair[1]
            continue
        *parts, last = _split_word(piece[0], spelling)
        single_stop = chunk.startswith(".", position) and not chunk.startswith("..", position)
        if single_stop and spelling.is_abbreviation(last):
            last += "."
            position += 1
        for part in (*parts, last):
            yield start, start + len(part), part
            start += len(part)


def _split_word(word: str, spelling: Spelling) -> Iterator[str]:
    """Split a word at its hyphens, then split a clitic off the last part or separate the two words fused in it."""
    held = 0
    for hyphen in re.finditer("(?<![^-])([^-]+)-", word):
        if not spelling.keeps_hyphen(hyphen[1].lower()):
            yield from (word[held : hyphen.end(1)], "-")
            held = hyphen.end()
    last = word[held:]
    if pair := spelling.fused.get(last.lower()):
        yield from (last[: len(pair[0])], last[len(pair[0]) :])
    elif clitic := spelling.clitic.search(last, 1):
        yield from (last[: clitic.start()], clitic[0])
    else:
        yield last


def merged_tokens(parts: Sequence[Tokens]) -> Tokens:
    """Merge the tokens of several parts of one text, in the order of the text."""
    if len(parts) == 1:
        return parts[0]
    rows: list[tuple[str, int, int, bool]] = []
    for own in parts:
        firsts = set(own.sentence_starts or ())
        rows += zip(own.forms, own.starts, own.ends, map(firsts.__contains__, range(len(own))), strict=True)
    forms, starts, ends, opens = zip(*sorted(rows, key=lambda row: row[1]), strict=True) if rows else ((), (), (), ())
    return Tokens(forms, starts, ends, tuple(word for word, is_first in enumerate(opens) if is_first))
