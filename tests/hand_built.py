"""Results that are written out by hand, so that tests of what reads them do not depend on a model."""

import re
from collections import defaultdict

from anaphor import Entity, Mention, Quotation
from anaphor.result import Result

_MARK = re.compile(r"\[|\](?P<entity>\d+)|\{(?P<speaker>\d*)>(?P<addressee>\d*) |\}")


def hand_built(marked, names=None, *, types=None, parts=None, lang="en", id="0"):
    """Read a text in which `[Ann]0` is a mention of entity 0, and `{0>1 "Hi"}` is said by entity 0 to entity 1.

    A mention's head is its last word, unless `^` stands before another, and its antecedent is the mention before it. An
    entity is a person, and is named after its first mention, unless `types` or `names` say otherwise.
    """
    text, done, opened, spans, quotations = "", 0, [], defaultdict(list), []
    heads = set()
    for mark in [*_MARK.finditer(marked), None]:
        first, *rest = marked[done : mark and mark.start()].split("^")
        text += first
        for piece in rest:
            heads.add(len(text))
            text += piece
        if mark is None:
            break
        done = mark.end()
        if mark[0][0] in "[{":
            opened.append((len(text), mark))
        elif mark["entity"]:
            spans[int(mark["entity"])].append((opened.pop()[0], len(text)))
        else:
            start, own = opened.pop()
            voices = (int(own[role]) if own[role] else None for role in ("speaker", "addressee"))
            quotations.append(Quotation(start, len(text), *voices, 0.8))

    def mention(place, start, end):
        words = [(start + word.start(), start + word.end()) for word in re.finditer(r"\S+", text[start:end])]
        head = next((word for word in words if word[0] in heads), words[-1])
        return Mention(start, end, text[start:end], head, place - 1 if place else None, 0.9)

    def entity(number):
        mentions = tuple(mention(place, *span) for place, span in enumerate(sorted(spans[number])))
        name, type = (names or {}).get(number, mentions[0].text), (types or {}).get(number, "person")
        return Entity(number, name, type, mentions, (parts or {}).get(number, ()))

    return Result(id, lang, text, tuple(map(entity, sorted(spans))), quotations=tuple(quotations))
