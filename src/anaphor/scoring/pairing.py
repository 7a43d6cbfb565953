"""Pairing the documents of the response with those of the key, and mapping their mentions onto the key's words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from anaphor.errors import InputError
from anaphor.formats.annotated import Annotated, Span
from anaphor.formats.offsets import words_between
from anaphor.formats.parts import name_and_part

_LONGEST_SLIP = 8
_MOST_SLIPS = 0.05


def pair_documents(key: Sequence[Annotated], response: Sequence[Annotated], response_name: str) -> list[Annotated]:
    """Return the response's documents in the order of the key's.

    Documents are paired by id, then by name and part, and failing that by their text. If each side has only one
    document, the two are always paired.
    """
    if len(key) == len(response) == 1:
        return list(response)
    free = dict(enumerate(response))
    found: dict[int, Annotated] = {}
    for name in (lambda document: document.id, name_and_part, _letters):
        waiting: dict[object, list[int]] = {}
        for place, document in free.items():
            waiting.setdefault(name(document), []).append(place)
        for place, document in enumerate(key):
            if place not in found and waiting and (places := waiting.get(name(document))):
                found[place] = free.pop(places.pop(0))
    for document in (document for place, document in enumerate(key) if place not in found):
        raise InputError(
            f"{response_name}: the document {document.id!r} is missing, which the key has at {document.place}"
        )
    for document in free.values():
        raise InputError(f"{document.place}: the document {document.id!r} is not in the key")
    return [found[place] for place in range(len(key))]


def over_key_words(key: Annotated, response: Annotated, notices: list[str]) -> Annotated:
    """Return the response with its `chains` expressed as spans of the key's words.

    Files with the same number of words are compared word by word. Other files are aligned by their characters, ignoring
    white space, and each mention is mapped to the words of the key that it overlaps.
    """
    same_count = key.own_tokens and response.own_tokens and len(key.tokens) == len(response.tokens)
    if key.tokens.forms == response.tokens.forms or (same_count and _letters(key) != _letters(response)):
        pairs = enumerate(zip(key.tokens.forms, response.tokens.forms, strict=True))
        if differing := [(k, own, other) for k, (own, other) in pairs if own != other]:
            k, own, other = differing[0]
            notices.append(
                f"{response.place}: {len(differing)} words differ from the key's and are scored by position; "
                f"the first is word {k + 1}, {other!r} for {own!r}"
            )
        return replace(response, chains=response.response)

    to_key = _character_map(key, response, notices)
    (key_starts, key_ends), (starts, ends) = _letter_offsets(key), _letter_offsets(response)

    def touched(first: int, last: int) -> range:
        """Return the key's words that overlap the response's words from `first` to `last` inclusive."""
        letters = (min(letter, len(to_key) - 1) for letter in (starts[first], max(ends[last] - 1, starts[first])))
        start, end = (min(to_key[letter], key_ends[-1] - 1) for letter in letters)
        start, stop = words_between(key_starts, key_ends, start, end + 1)
        return range(start, max(stop, start + 1))

    def moved(span: Span) -> Span:
        own = [int(node) for node in span.nodes if node % 1 == 0]
        stretches = [(k, k) for k in own] if span.irregular else [(own[0], own[-1])]
        words = sorted({word for stretch in stretches for word in touched(*stretch)})
        head = touched(int(span.head), int(span.head))[0] if span.head is not None and span.head in own else None
        return Span.over(words, span.type, head if head in words else None)

    chains = tuple(tuple(moved(span) for span in chain if span.start < span.end) for chain in response.response)
    return replace(response, chains=chains, empty_nodes={})


def _letters(document: Annotated) -> str:
    return "".join(document.text.replace("\ufeff", "").split())


def _letter_offsets(document: Annotated) -> tuple[list[int], list[int]]:
    """Where each word starts and ends among the characters of `_letters`."""
    before = list(accumulate((not (sign.isspace() or sign == "\ufeff") for sign in document.text), initial=0))
    return [before[start] for start in document.tokens.starts], [before[end] for end in document.tokens.ends]


def _character_map(key: Annotated, response: Annotated, notices: list[str]) -> Sequence[int]:
    """Map each character of the response to its position in the key, ignoring white space.

    Small differences, such as different quotation marks, are tolerated.
    """
    wanted, given = _letters(key), _letters(response)
    if wanted == given:
        return range(len(given))
    if wanted.startswith(given):
        raise InputError(
            f"{response.place}: the document {response.id!r} is cut short: it ends after {len(given)} of the "
            f"key's {len(wanted)} characters, white space aside"
        )
    from rapidfuzz.distance import Indel

    places: list[int] = []
    slips = 0
    for step in Indel.opcodes(given, wanted):
        size = max(step.src_end - step.src_start, step.dest_end - step.dest_start)
        slips += size * (step.tag != "equal")
        if step.tag != "equal" and (size > _LONGEST_SLIP or slips > _LONGEST_SLIP + _MOST_SLIPS * len(wanted)):
            at = next((k for k, (a, b) in enumerate(zip(given, wanted, strict=False)) if a != b), len(wanted))
            raise InputError(
                f"{response.place}: the document {response.id!r} has another text than the key's at {key.place}: "
                f"{given[at : at + 30]!r} for {wanted[at : at + 30]!r}"
            )
        places += (step.dest_start + k * (step.tag == "equal") for k in range(step.src_end - step.src_start))
    notices.append(f"{response.place}: the text differs from the key's in {slips} characters, which were bridged")
    return places
