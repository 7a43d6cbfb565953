"""Terms that a contract defines for its parties, as in 'Velmora Ltd (the "Supplier")' and "nachfolgend Mieter"."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from anaphor.analysis.words import PARAGRAPH
from anaphor.mentions.table import Mentions, derived

_LONGEST_DEFINITION = 14
_FARTHEST_PARTY = 60
"""How many words, such as an address, may stand between a party's name and its term."""
_OPENERS = ("(", ",", "-", "–", "—")
_PARTIES = ("person", "organization")


class DefinedTerms(NamedTuple):
    """Each array has a value for each mention."""

    parties: np.ndarray
    """For a use of a defined term, the mention of the party that it stands for; otherwise -1."""
    defines: np.ndarray
    """Whether the mention is the term in its own definition."""


@derived
def defined_terms(m: Mentions) -> DefinedTerms:
    """Find the uses of defined terms. A later definition of a term replaces an earlier one."""
    parties, defines, done = np.full(len(m), -1), np.zeros(len(m), dtype=bool), 0
    for opening, term in _definitions(m):
        uses = _uses(m, term)
        is_role = bool((m.type[uses].among(*_PARTIES) | m.senses.semantic_class[uses].among("person", "group")).any())
        if len(uses) and (party := _party(m, done, opening, is_role)) >= 0:
            parties[uses], defines[uses] = party, m.heads[uses] < term.stop
        done = term.stop
    return DefinedTerms(parties, defines)


def _definitions(m: Mentions) -> Iterator[tuple[int, range]]:
    """Yield the first word of each definition, with the words of its term."""
    words, forms, done = m.analysis.words, m.tree.forms, 0
    cues = m.language.defining_cues
    for word in (w for w, form in enumerate(forms) if form in cues or (form == "(" and '"' in forms[w : w + 3])):
        own = words.forms[word : word + _LONGEST_DEFINITION]
        if word >= done and (found := m.language.definition.match(" ".join(own) + " ")):
            first, done = (word + found.string.count(" ", 0, at) for at in found.span(found.lastindex or 0))
            opening = word
            while opening and (forms[opening - 1] in _OPENERS or m.tree.tags[opening - 1] in ("ADP", "DET")):
                opening -= 1
            yield opening, range(first, done)


def _uses(m: Mentions, term: range) -> np.ndarray:
    """Return the mentions from the definition onwards that consist of the term, with or without an article."""
    forms, size = m.analysis.words.forms, len(term)
    *before, last = forms[term.start : term.stop]

    def is_use(k: int) -> bool:
        head, start = m.phrases[k][:2]
        is_same = forms[head] == last or (forms[head][0] == last[0] and m.tree.keys[head] == m.tree.keys[term[-1]])
        is_bare = all(m.tree.tags[word] in ("DET", "PUNCT") for word in range(start, head + 1 - size))
        return is_same and is_bare and forms[head + 1 - size : head] == before

    definite = m.definiteness.among("definite", "bare") & ~m.coordinated & ~m.is_pronoun & (m.heads >= term.start)
    return np.array([k for k in np.flatnonzero(definite).tolist() if is_use(k)], dtype=np.int64)


def _party(m: Mentions, earliest: int, opening: int, is_role: bool) -> int:
    """Return the name that a definition belongs to, or -1.

    That is the name directly before it. A term for a role may also belong to a name that an aside follows, as in
    "Velmora Ltd, a unit of Brackwater".
    """
    forms, gaps = m.tree.forms, m.analysis.words.gaps
    is_near = (m.heads >= max(earliest, opening - _FARTHEST_PARTY)) & (m.heads < opening)
    adjacent = -1
    for k in np.flatnonzero(is_near & m.form.among("name") & ~m.coordinated).tolist():
        end = m.phrases[k].head + 1
        while (
            end < opening and gaps[end] != PARAGRAPH and (m.analysis.words.forms[end][0].isupper() or forms[end] == "&")
        ):
            end += 1
        if end >= opening:
            adjacent = k if adjacent < 0 else adjacent
        elif is_role and m.phrases[k].type in _PARTIES and (forms[end] in _OPENERS or gaps[end] == PARAGRAPH):
            is_main_verb = (
                m.tree.parents[w] < 0 and m.tree.feature(w, "VerbForm") == "Fin" for w in range(end, opening)
            )
            if not any(is_main_verb):
                return k
    is_party = adjacent >= 0 and (m.phrases[adjacent].type in _PARTIES) == is_role
    return adjacent if is_party or (adjacent >= 0 and is_role and m.phrases[adjacent].type != "place") else -1
