"""Finds direct speech, in quotations and in the turns of a transcript, and works out who speaks to whom."""

from dataclasses import dataclass

import numpy as np

from anaphor.mentions.quotation_marks import Quote, quotes_by_paragraph
from anaphor.mentions.tree import Tree
from anaphor.mentions.turns import Turn, find_turns

_NEAR = 12
_LONGEST_ADDRESS = 3


@dataclass(frozen=True)
class Quotations:
    """The direct speech in a text. Each array has one value for each word, and -1 stands for none.

    `numbers` holds the number of the quotation or turn that contains the word. `speakers` and `hearers` hold the head
    words of the phrases that name who is speaking there and who is being spoken to.
    """

    numbers: np.ndarray
    speakers: np.ndarray
    hearers: np.ndarray
    turns: list[Turn]
    spans: dict[Quote, int]
    """Maps the span of each quotation to the subject of its own reporting clause, or to -1 if it has none."""


def find_quotations(tree: Tree) -> Quotations:
    """Find the quotations and turns of a text, with their speakers and hearers.

    A quotation never runs past the end of its paragraph. If no speaker is named for a quotation, it is taken to
    continue the previous quotation in that paragraph.
    """
    gaps, turns = tree.analysis.words.gaps, find_turns(tree)
    numbers, speakers, hearers = np.full((3, len(gaps)), -1)
    for count, (turn, hearer) in enumerate(zip(turns, _other_parties(turns), strict=True)):
        said = slice(turn.label.stop, turn.end)
        numbers[said], speakers[said], hearers[said] = count, turn.head, hearer
    count, spans = len(turns), {}
    for start, end, quotes in quotes_by_paragraph(tree.analysis.words, tree.language.speech_verbs):
        speaker, hearer = -1, -1
        for first, last in quotes:
            numbers[first:last], count = count, count + 1
        for first, last in quotes:
            near = [*range(last, min(last + _NEAR, end)), *range(first - 1, max(first - _NEAR, start) - 1, -1)]
            if (verb := _speech_verb(tree, [word for word in near if numbers[word] < len(turns)], first, last)) >= 0:
                speaker, hearer = tree.subject(verb), _addressee(tree, verb, numbers)
            spans[first, last] = speaker if verb >= 0 else -1
            speakers[first:last], hearers[first:last] = speaker, hearer
    _add_vocatives(tree, numbers, hearers)
    return Quotations(numbers, speakers, hearers, turns, spans)


def _other_parties(turns: list[Turn]) -> list[int]:
    """Return the hearer of each turn: the other speaker if there are exactly two speakers, and otherwise -1."""
    latest = {turn.speaker: turn.head for turn in reversed(turns)}
    found = []
    for turn in turns:
        latest[turn.speaker] = turn.head
        found.append(next(head for name, head in latest.items() if name != turn.speaker) if len(latest) == 2 else -1)
    return found


def _speech_verb(tree: Tree, near: list[int], first: int, last: int) -> int:
    sentences = tree.analysis.sentences
    says = (word for word in near if tree.forms[word] in tree.language.speech_verbs and tree.subject(word) >= 0)
    return next((word for word in says if sentences[word] in (sentences[first], sentences[last - 1])), -1)


def _addressee(tree: Tree, verb: int, numbers: np.ndarray) -> int:
    """Return the word that names who is spoken to, such as "Bo" in "she told Bo" or "she said to Bo"; -1 if none.

    The dependents of the subject are searched too, because the parser often attaches the hearer to the speaker.
    """
    subject, prepositions = tree.subject(verb), tree.language.hearer_prepositions
    for word in (*tree.dependents(verb, "iobj", "obj", "obl", "obl:arg"), *tree.dependents(subject, "nmod")):
        marks = [tree.forms[mark] for mark in tree.dependents(word, "case")]
        is_person = tree.analysis.types[word : word + 1].among("person")[0] or tree.tags[word] == "PROPN"
        if numbers[word] == numbers[verb] and is_person and prepositions.issuperset(marks):
            return word
    return -1


def _add_vocatives(tree: Tree, numbers: np.ndarray, hearers: np.ndarray) -> None:
    """Record in `hearers` the people who are addressed by name.

    Such a person is the hearer from the start of that sentence to the end of the quotation or paragraph.
    """
    sentences, paragraphs = tree.analysis.sentences, tree.analysis.paragraphs
    for sentence in sorted({sentences[word] for word, own in tree.pronouns.items() if own.person == "2"}):
        start, end = np.searchsorted(sentences, [sentence, sentence + 1]).tolist()
        if (called := next((word for word in range(start, end) if _is_vocative(tree, word, start, end)), -1)) >= 0:
            stop = min(int(np.searchsorted(paragraphs, paragraphs[called], side="right")), end + 10 * _NEAR)
            hearers[start:stop][numbers[start:stop] == numbers[called]] = called


def _is_vocative(tree: Tree, word: int, start: int, end: int) -> bool:
    """Return whether a word begins a vocative, such as "Ann" in "Ann, are you there?".

    A vocative is a person's name without an article, at the start or the end of an utterance, set off by commas or by a
    greeting.
    """
    if tree.tags[word] != "PROPN" and tree.forms[word].rstrip(".") not in tree.language.titles:
        return False
    if tree.relations[word] == "vocative":
        return True
    stop = word + 1
    while stop < min(end, word + _LONGEST_ADDRESS) and tree.tags[stop] == "PROPN":
        stop += 1
    before, after = tree.forms[word - 1] if word > start else '"', tree.forms[stop] if stop < end else "."
    opens = (before in ('"', ":") or before in tree.language.greetings) and after in (",", "!")
    closes = before == "," and after in (".", "?", "!") and tree.relations[word] not in ("conj", "flat")
    is_listed = tree.has(word, "conj", "acl:relcl")
    return (opens or closes) and not is_listed and bool(tree.analysis.types[word : word + 1].among("person")[0])
