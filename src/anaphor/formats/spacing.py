"""Text from words, for files that hold words alone."""

import re
from collections.abc import Sequence
from itertools import accumulate

from anaphor.document import Tokens

_CLINGS_TO_LAST = re.compile(r"[.,;:!?…]+|[)\]}%”’]|''|n['’]t|['’](?:[a-z]{1,2})?|-|/", re.IGNORECASE)
_CLINGS_TO_NEXT = re.compile(r"[(\[{$£#„‘]|``|-|/")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "/.": ".", "/?": "?"}


def joined(forms: Sequence[str], gaps: Sequence[str], sentence_starts: Sequence[int] | None) -> tuple[str, Tokens]:
    """The text in which each form follows its gap."""
    pieces = [gap + form for gap, form in zip(gaps, forms, strict=True)]
    ends = tuple(accumulate(map(len, pieces)))
    starts = tuple(end - len(form) for end, form in zip(ends, forms, strict=True))
    return "".join(pieces), Tokens(tuple(forms), starts, ends, None if sentence_starts is None else tuple(sentence_starts))


def as_typed(forms: Sequence[str], sentence_starts: Sequence[int] | None) -> tuple[str, Tokens]:
    """The words joined as ordinary typing would. The Penn Treebank's escapes become their signs."""
    forms = [_ESCAPES.get(form, form) for form in forms]
    firsts = set(sentence_starts or ())
    gaps, glued, quoted, low_quoted = [], True, False, False
    for word, form in enumerate(forms):
        closes = quoted if form == '"' else low_quoted if form == "“" else bool(_CLINGS_TO_LAST.fullmatch(form))
        gaps.append("" if word == 0 or (glued or closes) and word not in firsts else " ")
        glued = not closes if form in ('"', "“") else bool(_CLINGS_TO_NEXT.fullmatch(form))
        quoted ^= form == '"'
        low_quoted = form == "„" or low_quoted and form != "“"
    return joined(forms, gaps, sentence_starts)
