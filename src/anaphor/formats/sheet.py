"""Sheets for labelling: a text with numbered candidates, and below it the chains as lists of those numbers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from anaphor.formats.annotated import Annotated, Quotation, Span, in_text_order
from anaphor.formats.offsets import plain_tokens, words_between
from anaphor.formats.sheet_answers import answers
from anaphor.formats.sheet_text import Stretch, marked, unmarked
from anaphor.formats.source import Source

_HEADING = re.compile(r"=== (?:text (?P<text>\d+):(?P<id>.*)|chains (?P<chains>\d+))")
_HELP = """\
# Under "=== chains", write a line for each entity with the numbers of its mentions, as in: Ilsa: 1 2 4
# 12=[the old boat] corrects the span of 12, and 12+[her crew] adds a missed mention that stands near 12.
# q3 in a line says that this entity speaks quotation 3, and >q3 that it is spoken to there.
"""


@dataclass
class _Part:
    """The lines that belong to one document, each with its line number."""

    id: str
    line: int
    text: list[tuple[int, str]] = field(default_factory=list)
    chains: list[tuple[int, str]] = field(default_factory=list)


def read(source: Source) -> Iterator[Annotated]:
    """Return the documents of a sheet in order. A document's chains may appear anywhere after its text."""
    parts: dict[str, _Part] = {}
    text, chains = None, None
    for number, line in enumerate((line.removesuffix("\r") for line in source.lines), 1):
        if line.startswith("==="):
            if not (heading := _HEADING.fullmatch(line.rstrip())):
                raise source.error(number, 'expected a heading such as "=== text 1: name" or "=== chains 1"')
            if heading["text"] in parts:
                raise source.error(number, f"there is a text {heading['text']} already")
            if heading["text"]:
                parts[heading["text"]] = _Part(heading["id"].strip(), number)
                text, chains = parts[heading["text"]].text, None
            elif heading["chains"] in parts:
                text, chains = None, parts[heading["chains"]].chains
            else:
                raise source.error(number, f"no text {heading['chains']} stands above these chains")
        elif text is not None:
            text.append((number, line))
        elif line.strip() and not line.lstrip().startswith("#"):
            if chains is None:
                raise source.error(number, 'a sheet begins with a heading such as "=== text 1: name"')
            chains.append((number, line))
    return (_document(part, source) for part in parts.values())


def _document(part: _Part, source: Source) -> Annotated:
    numbered = unmarked(part.text, source.error)
    entities = list(answers(part.chains, numbered, source.error))
    quoted = {name: phrase for name, phrase in numbered.phrases.items() if name.startswith("q")}
    for entity in entities:
        for name, phrase in (*entity.says.items(), *entity.hears.items()):
            if phrase != numbered.phrases.get(name):  # It was corrected or added.
                quoted[name] = phrase
    phrases = [*numbered.phrases.values(), *quoted.values(), *(m for entity in entities for m in entity.mentions)]
    tokens = plain_tokens(numbered.text, (edge for own in phrases for edge in (own.start, own.end, *(own.head or ()))))

    def span(phrase: Stretch) -> Span:
        head = words_between(tokens.starts, tokens.ends, *phrase.head)[0] if phrase.head else None
        return Span(*words_between(tokens.starts, tokens.ends, phrase.start, phrase.end), head=head)

    chains = tuple(in_text_order([*map(span, entity.mentions)]) for entity in entities)
    speakers = {name: chain[0] for entity, chain in zip(entities, chains, strict=True) for name in entity.says}
    addressees = {name: chain[0] for entity, chain in zip(entities, chains, strict=True) for name in entity.hears}
    quotations = (Quotation(*span(own)[:2], speakers.get(name), addressees.get(name)) for name, own in quoted.items())
    return Annotated(
        part.id,
        numbered.text,
        tokens,
        chains=chains,
        own_tokens=False,
        place=source.place(part.line),
        candidates=in_text_order([span(own) for name, own in numbered.phrases.items() if name not in quoted]),
        quotations=tuple(sorted(quotations, key=lambda quotation: quotation[:2])),
    )


def write(documents: Iterable[Annotated]) -> Iterator[str]:
    """Yield the text of a sheet: a few lines of help, and then each text followed by its chains."""
    for number, document in enumerate(documents, 1):
        candidates = _candidates(document)
        phrases = {str(k): phrase for k, phrase in enumerate(candidates, 1)}
        phrases |= {f"q{k}": Stretch(*document.offsets(*own[:2])) for k, own in enumerate(document.quotations, 1)}
        numbers = {(phrase.start, phrase.end): k for k, phrase in enumerate(candidates, 1)}
        lines = [
            f"=== text {number}: {' '.join(document.id.split())}",
            re.sub(r"\r\n?", "\n", marked(document.text, phrases)),
            f"=== chains {number}",
            *_chain_lines(document, numbers),
        ]
        yield (_HELP if number == 1 else "") + "\n" + "\n".join(lines) + "\n"


def _candidates(document: Annotated) -> list[Stretch]:
    """Return the phrases to number, in text order: the chains' mentions, and other candidates that cross no mention."""
    mentions = [span for chain in document.response for span in chain]
    found: dict[tuple[int, int], Stretch] = {}
    for span in (*mentions, *document.candidates):
        has_head = span.head is not None or document.syntax
        head = document.offsets(word := document.head_word(span), word + 1) if has_head else None
        found.setdefault(place := document.offsets(span.start, span.end), Stretch(*place, head))
    needed = {document.offsets(span.start, span.end) for span in mentions}
    around: list[Stretch] = []
    for phrase in sorted(found.values(), key=lambda phrase: (phrase.start, -phrase.end)):
        while around and around[-1].end < phrase.end:
            if around[-1].end > phrase.start:
                if phrase[:2] not in needed or around[-1][:2] in needed:
                    del found[phrase[:2]]
                    break
                del found[around[-1][:2]]
            around.pop()
        else:
            around.append(phrase)
    return sorted(found.values(), key=lambda phrase: (phrase.start, -phrase.end))


def _chain_lines(document: Annotated, numbers: dict[tuple[int, int], int]) -> Iterator[str]:
    """Yield one line for each chain. A phrase that is in several chains is listed only in the first of them."""
    roles: dict[tuple[int, int], list[str]] = {}
    for k, quotation in enumerate(document.quotations, 1):
        for mention, mark in ((quotation.speaker, f"q{k}"), (quotation.addressee, f">q{k}")):
            if mention:
                roles.setdefault(document.offsets(mention.start, mention.end), []).append(mark)
    for chain in document.response:
        places = [document.offsets(span.start, span.end) for span in in_text_order(chain)]
        if listed := {place: numbers.pop(place) for place in places if place in numbers}:
            name = " ".join(re.findall(r"[\w'’-]+", document.text[slice(*next(iter(listed)))])[:4])
            marks = [mark for place in listed for mark in roles.get(place, ())]
            yield " ".join([f"{name}:", *map(str, listed.values()), *marks])
