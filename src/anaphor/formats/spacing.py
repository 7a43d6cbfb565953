"""Rebuilding running text from words, for files that store only the words."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from operator import add, sub

from anaphor.document import Tokens

_CLINGS_TO_LAST = re.compile(r"[.,;:!?…]+|[)\]}%”’]|''|[a-z]['’][a-z]|['’][a-zA-Z]{0,2}|-|/")
_CLINGS_TO_NEXT = re.compile(r"[(\[{$£#„‘]|``|-|/")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "/.": ".", "/?": "?"}
_SPACE = re.compile(r"\s*")
_SLACK = 200


def flatten(sentences: Iterable[Sequence[str]]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Return all words and the index of each sentence's first word. Empty sentences are left out."""
    kept = [sentence for sentence in sentences if len(sentence)]
    return tuple(chain.from_iterable(kept)), tuple(accumulate(map(len, kept), initial=0))[:-1]


def joined(forms: Sequence[str], gaps: Sequence[str], sentence_starts: Sequence[int] | None) -> tuple[str, Tokens]:
    """Join the words into a text, putting each gap before its word, and return the text with its tokens."""
    pieces = list(map(add, gaps, forms, strict=False))
    ends = tuple(accumulate(map(len, pieces)))
    starts = tuple(map(sub, ends, map(len, forms), strict=False))
    return "".join(pieces), Tokens(
        tuple(forms), starts, ends, None if sentence_starts is None else tuple(sentence_starts)
    )


def as_typed(forms: Sequence[str], sentence_starts: Sequence[int] | None) -> tuple[str, Tokens]:
    """Join the words with the spacing of ordinary typing, and return the text with its tokens.

    The Penn Treebank's escapes are replaced by the characters that they stand for, such as "(" for "-LRB-".
    """
    forms = [_ESCAPES.get(form, form) for form in forms]
    firsts = set(sentence_starts or ())
    gaps, glued, quoted, low_quoted = [], True, False, False
    for word, form in enumerate(forms):
        closes = quoted if form == '"' else low_quoted if form == "“" else bool(_CLINGS_TO_LAST.fullmatch(form))
        gaps.append("" if word == 0 or ((glued or closes) and word not in firsts) else " ")
        glued = not closes if form in ('"', "“") else bool(_CLINGS_TO_NEXT.fullmatch(form))
        quoted ^= form == '"'
        low_quoted = form == "„" or (low_quoted and form != "“")
    return joined(forms, gaps, sentence_starts)


def as_in(original: str, forms: Sequence[str], sentence_starts: Sequence[int] | None) -> tuple[str, Tokens]:
    """Join the words with the spaces and paragraph breaks that they have in `original`.

    Returns the text with its tokens. The original may contain more text than the words cover.
    """
    gaps, at = [], 0
    for word, form in enumerate(forms):
        start = space.end() if (space := _SPACE.match(original, at)) else at
        if word == 0 or not original.startswith(form, start):
            ahead = re.compile(r"[\s_]*".join(map(re.escape, forms[word : word + 8]))).search(original, at)
            start = ahead.start() if ahead else original.find(form, at, at + _SLACK)
        between = original[at:start] if start >= 0 else " "
        gaps.append("" if word == 0 else "\n\n" if between.count("\n") > 1 else " " * bool(between))
        at = start + len(form) if start >= 0 else at
    return joined(forms, gaps, sentence_starts)
