"""The cues that speak for or against an entity as the speaker or the addressee of a quotation.

A cue is a short description, such as "subject of a speech verb, after it in its sentence". Its weights are learnt.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from anaphor.features.speakers import headed_by
from anaphor.linking.dialogue.choosing import NOBODY, UNKNOWN, Cues
from anaphor.linking.dialogue.scene import Quote, Scene

_RECENT = 12
_NARRATION = 3
"""The number of earlier paragraphs whose narration is searched for candidates."""
_MOST_MENTIONS = 8
_SHORTEST_SENTENCE = 5


class Parties(NamedTuple):
    """The chains of the speaker and the addressee of a quotation."""

    speaker: int
    addressee: int


def cues_of(scene: Scene, number: int, earlier: Sequence[Parties], with_links: bool = True) -> Cues:
    """Return the candidates for the parties of one quotation, given the parties of the quotations before it.

    `with_links` says whether to use the links that the ranker made for the quotation's "I" and "you".
    """
    quote, found = scene.quotes[number], defaultdict[int, dict[str, None]](dict)
    # Turn taking matters most where the paragraph does not say who speaks, so its cues have two sets of weights.
    setting = (
        "reported"
        if scene.reported[quote.paragraph]
        else "narrated"
        if scene.narration[quote.paragraph] > 1
        else "bare"
    )
    indirect = [*_in_earlier_paragraphs(scene, quote), *_turn_taking(scene, number, earlier)]
    indirect += _in_later_turns(scene, number)
    cues = [*_in_paragraph(scene, quote), *_inside(scene, quote, with_links), *indirect]
    for chain, cue in [*cues, *((chain, f"{cue}; {setting}") for chain, cue in indirect)]:
        if chain >= 0 and scene.anchors[chain]:
            found[chain][cue] = None
    candidates = {chain: [*own, *scene.traits(chain)] for chain, own in found.items()}
    unknown = ["unknown", f"unknown; {setting}", f"unknown, with you: {bool(quote.you)}"]
    return candidates | {UNKNOWN: unknown, NOBODY: list(_of_no_speech(scene, quote))}


def _of_no_speech(scene: Scene, quote: Quote) -> Iterator[str]:
    tree, (start, end) = scene.m.tree, quote.span
    first, last = min(start + 1, end - 1), max(end - 2, start)
    facts = {
        "length": int(np.log2(end - start)),
        "capital": tree.analysis.words.forms[first][0].isupper(),
        "ends in": tree.forms[last] if tree.tags[last] == "PUNCT" else "a word",
        "verb": "VERB" in tree.tags[start:end] or "AUX" in tree.tags[start:end],
        "follows": tree.tags[start - 1] if start > scene.edges[quote.paragraph] else "nothing",
        "I or you": bool(quote.i or quote.you),
        "reported": quote.reporter >= 0,
        "verb of speech": not tree.language.speech_verbs.isdisjoint(tree.forms[scene.sentence_of(start)]),
        "follows the word": tree.forms[start - 1],
        "last word's tag": tree.tags[last],
        "is a sentence": tree.opens(start) and end - start > _SHORTEST_SENTENCE,
    }
    yield from (f"no speech, {name}: {value}" for name, value in facts.items())
    verbs = (word for word in range(len(tree.forms))[scene.sentence_of(start)] if tree.tags[word] in ("VERB", "AUX"))
    yield from dict.fromkeys(f"no speech, beside '{tree.forms[word]}'" for word in verbs if not start <= word < end)


def _in_paragraph(scene: Scene, quote: Quote) -> Iterator[tuple[int, str]]:
    """Yield the cues from the narration of the quotation's own paragraph."""
    m, (start, end), narrated = scene.m, quote.span, scene.narrated[quote.paragraph]
    sentences, split = m.analysis.sentences, int(np.searchsorted(m.starts[narrated], start))
    sides = {"before": (narrated[:split][::-1], start), "after": (narrated[split:], end - 1)}
    if quote.reporter >= 0:
        yield scene.chain[quote.reporter], "reports it"
    for k in scene.things.get(int(sentences[start]), ())[:_MOST_MENTIONS]:
        tree, (head, first, stop) = m.tree, m.phrases[k][:3]
        words = {"follows": first - 1, "precedes": min(stop, len(tree.forms) - 1), "is": head, "of": tree.parents[head]}
        yield scene.chain[k], f"a thing as {scene.role(k)} in its sentence"
        yield from ((scene.chain[k], f"a thing that {name} '{tree.forms[word]}'") for name, word in words.items())
    for side, (mentions, edge) in sides.items():
        ranks = Counter[str]()
        for k in mentions[:_MOST_MENTIONS]:
            chain, role, (head, first, stop) = scene.chain[k], scene.role(k), m.phrases[k][:3]
            apart = min(abs(int(sentences[head] - sentences[edge])), 2)
            place = f"{role}, {apart} sentences {side} it"
            yield chain, f"{place}, number {min(ranks[role], 2)}"
            yield chain, f"{role} in its paragraph"
            ranks[role] += 1
            if (gap := start - stop if side == "before" else first - end) < 4:
                yield chain, f"{max(gap, 0)} words {side} it"
                yield chain, f"{role}, just {side} it"
            if apart == 0:
                yield chain, f"{role} of '{m.tree.forms[m.tree.parents[head]]}'"
                yield chain, f"follows '{m.tree.forms[first - 1]}', {side} it"
            elif apart == 1 and side == "before":
                yield chain, f"{role} of '{m.tree.forms[m.tree.parents[head]]}', a sentence before"


def _inside(scene: Scene, quote: Quote, with_links: bool) -> Iterator[tuple[int, str]]:
    """Yield the cues from the quotation's own words, and from the other quotations of its paragraph."""
    for other in scene.quotes_in[quote.paragraph]:
        yield from ((scene.chain[k], f"addressed, in this quotation: {other is quote}") for k in other.addressed)
    yield from ((scene.chain[k], "spoken of in it") for k in quote.spoken_of[:_MOST_MENTIONS])
    if quote.you and (hearer := headed_by(scene.m)[scene.m.hearers[quote.you[0]]]) >= 0:
        yield scene.chain[hearer], "named as the one who is spoken to"
    if with_links:
        for name, mentions in (("I", quote.i), ("you", quote.you)):
            for k in mentions[:1]:
                yield scene.chain[k], f"linked to its '{name}'"
                if scene.confidences[k] > 0.8:
                    yield scene.chain[k], f"surely linked to its '{name}'"


def _in_earlier_paragraphs(scene: Scene, quote: Quote) -> Iterator[tuple[int, str]]:
    """Yield the cues from the narration of the paragraphs before the quotation's own, and of the one after it."""
    m = scene.m
    for steps in (*range(-_NARRATION, 0), 1):
        if 0 <= (paragraph := quote.paragraph + steps) < len(scene.narrated):
            mentions, ranks = scene.narrated[paragraph][:: 1 if steps > 0 else -1], Counter[str]()
            kind = "speech" if scene.quotes_in[paragraph] else "narration"
            leads_on = steps == -1 and m.tree.forms[scene.edges[quote.paragraph] - 1] != "."
            for k in mentions[:_MOST_MENTIONS]:
                role = scene.role(k)
                yield scene.chain[k], f"in {kind} at {steps} paragraphs"
                if abs(steps) == 1 and not ranks[role]:
                    yield scene.chain[k], f"nearest {role} in {kind} at {steps} paragraphs, leading on: {leads_on}"
                ranks[role] += 1


def _turn_taking(scene: Scene, number: int, earlier: Sequence[Parties]) -> Iterator[tuple[int, str]]:
    """Yield the cues from who spoke before. The quotations of one paragraph count as one turn."""
    quote = scene.quotes[number]
    spoken = [k for k in range(number - 1, max(number - 3 * _RECENT, 0) - 1, -1) if earlier[k].speaker != NOBODY]
    turns = list({scene.quotes[k].paragraph: k for k in reversed(spoken)}.values())[::-1][:_RECENT]
    for place, k in enumerate(turns[:4]):
        other, steps = scene.quotes[k], min(quote.paragraph - scene.quotes[k].paragraph, place + 3)
        turn = f"turn {place + 1} before, {steps} paragraphs away{', left open' * (other.is_open and not place)}"
        yield earlier[k].speaker, f"spoke {turn}"
        if place < 2:
            yield earlier[k].addressee, f"heard {turn}"
            for own in scene.quotes_in[other.paragraph]:
                yield from ((scene.chain[j], f"addressed in {turn}") for j in own.addressed)
                yield from ((scene.chain[j], f"spoken of in {turn}") for j in own.spoken_of[:_MOST_MENTIONS])
            if not place and not steps:
                follows_on = quote.span[0] - other.span[1] < _RECENT and not scene.m.tree.opens(quote.span[0])
                yield earlier[k].speaker, f"spoke just before, in the same sentence: {follows_on}"
                if quote.reporter not in (-1, other.reporter):
                    yield earlier[k].speaker, "spoke just before, with another reporting clause"
                if not (mark := scene.m.tree.forms[quote.span[0] - 1]).isalnum():
                    yield earlier[k].speaker, f"spoke just before the '{mark}' that it follows"
                    yield earlier[k].addressee, f"heard just before the '{mark}' that it follows"
    if turns and (other_party := next((k for k in spoken if earlier[k].speaker != earlier[turns[0]].speaker), -1)) >= 0:
        steps = min(quote.paragraph - scene.quotes[turns[0]].paragraph, 2)
        yield earlier[other_party].speaker, f"spoke before the last speaker, who is {steps} paragraphs away"
    counts = Counter(earlier[k].speaker for k in turns)
    for rank, (speaker, count) in enumerate(counts.items()):
        yield speaker, f"speaker number {min(rank, 3)} from the last"
        yield speaker, f"spoke {min(count, 4)} of the last turns"


def _in_later_turns(scene: Scene, number: int) -> Iterator[tuple[int, str]]:
    """Yield the cues from the reporting clauses and the forms of address in the next few turns."""
    quote = scene.quotes[number]
    for other in scene.quotes[number + 1 : number + _RECENT]:
        if (steps := other.paragraph - quote.paragraph) <= 4:
            turn = f"{steps} paragraphs later{', after this is left open' * (quote.is_open and steps == 1)}"
            if other.reporter >= 0:
                yield scene.chain[other.reporter], f"speaks {turn}"
            if steps:
                yield from ((scene.chain[k], f"addressed {turn}") for k in other.addressed)
