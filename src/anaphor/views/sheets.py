"""Preparing a result to be written as a labelling sheet."""

from dataclasses import replace

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.words import adopt_words
from anaphor.document import Document
from anaphor.formats.annotated import Annotated, Quotation, Span
from anaphor.formats.offsets import annotated_from
from anaphor.lang import LANGUAGES
from anaphor.mentions.candidates import candidates
from anaphor.mentions.quotation_marks import quotes_by_paragraph
from anaphor.mentions.tree import Tree


def for_labelling(result: Document, analyser: Analyser, scheme: str, blank: bool = False) -> Annotated:
    """Return the result's words with their candidate mentions and quotations, and its chains unless `blank` is set."""
    document = annotated_from(result)
    if not len(document.tokens):
        return document
    words, language = adopt_words(result.text, document.tokens), LANGUAGES[result.lang]
    found = candidates(analyser.backend, Tree(analyser(words, language), language), SCHEMES.index(scheme))
    rows = zip(found.starts.tolist(), found.ends.tolist(), found.heads.tolist(), strict=True)
    return replace(
        document,
        chains=() if blank else document.chains,
        candidates=tuple(Span(start, end, head=head) for start, end, head in rows),
        quotations=tuple(Quotation(*quote) for _, _, quotes in quotes_by_paragraph(words) for quote in quotes),
    )
