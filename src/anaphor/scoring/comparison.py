"""Reading a key and a response from files, and aligning them for scoring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike

import numpy as np

from anaphor import formats
from anaphor.errors import InputError
from anaphor.formats.annotated import Annotated, Span
from anaphor.scoring import metrics
from anaphor.scoring.alignment import Aligned, align
from anaphor.scoring.pairing import over_key_words, pair_documents
from anaphor.scoring.scores import Scores, Settings

MATCHES = ("head", "partial", "exact")
ZERO_MATCHES = ("dependent", "linear")

Documents = str | PathLike[str] | Sequence[Annotated]


@dataclass(frozen=True)
class Comparison:
    """All the documents of a key, each with its mentions aligned with those of the response."""

    documents: Sequence[Aligned]
    settings: Settings
    notices: Sequence[str]

    def scores(self) -> Scores:
        """Compute the scores for all metrics."""
        counts = np.array([metrics.count(aligned.key, aligned.response) for aligned in self.documents])
        return Scores([aligned.document.id for aligned in self.documents], counts, self.settings, self.notices)


def compare(
    key: Documents, response: Documents, match: str | None = None, singletons: bool = False, zeros: str = "dependent"
) -> Comparison:
    """Align a key and a response, each of which is a file, a folder or a list of documents.

    Unless `match` is given, mentions are matched by head if the key has heads or trees, partially if it has MUC's MIN
    spans, and otherwise exactly.
    """
    wanted = documents_of(key)
    given = pair_documents(wanted, documents_of(response), name_of(response, "the response"))
    settings = _settings(wanted, match, singletons, zeros)
    notices: list[str] = []
    aligned = []
    for own, other in zip(wanted, given, strict=True):
        other = over_key_words(own, other, notices)
        if settings.match != "exact" or own.empty_nodes:
            trusted = settings.heads == "file" and (other.own_tokens or not own.syntax)
            other = _with_heads(other, own, trusted)
            own = own if settings.heads == "none" else _with_heads(own, own, settings.heads == "file")
        aligned.append(align(own, other, settings))
    for side, name in ((key, "key"), (response, "response")):
        if not any(getattr(document, name) for document in aligned):
            notices.append(f"{name_of(side, 'the ' + name)}: it holds no {'mention' if singletons else 'link'}")
    return Comparison(aligned, settings, notices)


def documents_of(given: Documents) -> Sequence[Annotated]:
    """Return the given documents, reading them first if a file or folder is given. There must be at least one."""
    documents = list(formats.read(given)) if isinstance(given, str | PathLike) else given
    if not documents:
        raise InputError("there are no documents to score")
    return documents


def name_of(given: Documents, otherwise: str) -> str:
    """Return the name to use in messages: the path of a file or folder, or `otherwise` for a list of documents."""
    return str(given) if isinstance(given, str | PathLike) else otherwise


def _settings(key: Sequence[Annotated], match: str | None, singletons: bool, zeros: str) -> Settings:
    if match not in (None, *MATCHES) or zeros not in ZERO_MATCHES:
        raise InputError(f"match must be one of {', '.join(MATCHES)}, and zeros one of {', '.join(ZERO_MATCHES)}")
    spans = [span for document in key for chain in document.chains for span in chain]
    named = [span.head is not None for span in spans]
    heads = "file" if named and all(named) else "tree" if all(document.syntax for document in key) else "none"
    has_minimal = any(span.minimal for span in spans)
    match = match or ("head" if heads != "none" else "partial" if has_minimal else "exact")
    if heads == "none" and (match == "head" or (match == "partial" and not has_minimal)):
        raise InputError(
            f"{key[0].place}: {match} match needs heads or trees in the key, which has neither; use exact match"
        )
    return Settings(match, singletons, zeros, heads)


def _with_heads(document: Annotated, key: Annotated, trusted: bool) -> Annotated:
    """Return the document with a head for every mention.

    A mention keeps its own head if `trusted` is true. Otherwise, or if it has none, it gets one from the key's tree.
    """

    def headed(span: Span) -> Span:
        if trusted and span.head is not None:
            return span
        if span.start == span.end:
            return span._replace(head=span.nodes[0])
        word = key.head_word(Span(span.start, span.end))
        return span._replace(head=word if word in span.nodes else span.start)

    return replace(document, chains=tuple(tuple(map(headed, chain)) for chain in document.chains))
