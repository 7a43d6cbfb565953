"""The JSON Lines of e2e-coref: sentences of tokens, and clusters of spans with inclusive ends."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from anaphor.formats.annotated import Annotated, Chains, Span, known_speakers
from anaphor.formats.brackets import sentences
from anaphor.formats.fields import with_fields
from anaphor.formats.parts import DOC_KEY, doc_key
from anaphor.formats.source import Source
from anaphor.formats.spacing import as_typed, flatten

_FIELDS = ("doc_key", "sentences", "speakers", "clusters", "predicted_clusters")


def read(source: Source) -> Iterator[Annotated]:
    """Yield one document for each line. A document without a `doc_key` is named after the file."""
    for count, (line, row) in enumerate(source.json_rows()):
        try:
            yield _document(row, str(row.get("doc_key", f"{source.path.stem}-{count}")), source.place(line))
        except KeyError as error:
            raise source.error(line, f"the field {error} is missing") from None
        except (TypeError, ValueError) as error:
            raise source.error(line, str(error)) from None


def _document(row: dict[str, Any], name: str, place: str) -> Annotated:
    forms, firsts = flatten(_strings(row["sentences"], "sentences"))
    speakers, _ = flatten(_strings(row.get("speakers") or [], "speakers"))
    known = known_speakers(speakers) if len(speakers) == len(forms) else None
    chains = _chains(row.get("clusters", []), len(forms))
    predicted = _chains(row["predicted_clusters"], len(forms)) if "predicted_clusters" in row else None
    others = {field: value for field, value in row.items() if field not in _FIELDS}
    text, tokens = as_typed(forms, firsts)
    return Annotated(name, text, tokens, None, chains, predicted, known, place=place, source=DOC_KEY, fields=others)


def _strings(lists: Any, field: str) -> list[list[str]]:
    if not isinstance(lists, list) or not all(
        isinstance(s, list) and all(isinstance(w, str) for w in s) for s in lists
    ):
        raise TypeError(f"{field!r} must be a list of lists of strings")
    return lists


def _chains(clusters: Any, length: int) -> Chains:
    if not isinstance(clusters, list) or not all(isinstance(cluster, list) for cluster in clusters):
        raise TypeError("clusters must be lists of [first, last] pairs")
    for span in (span for cluster in clusters for span in cluster):
        if not (isinstance(span, list) and [*map(type, span)] == [int, int] and 0 <= span[0] <= span[1] < length):
            raise ValueError(f"{span} is no [first, last] among the {length} tokens; ends are inclusive")
    return tuple(tuple(Span(first, last + 1) for first, last in cluster) for cluster in clusters if cluster)


def write(documents: Iterable[Annotated]) -> Iterator[str]:
    """Yield one line for each document.

    If a document has both its own clusters and predicted ones, the prediction is written beside the former, in
    `predicted_clusters`.
    """
    for document in documents:
        ranges, speakers = list(sentences(document)), document.speakers or ("-",) * len(document.tokens)
        row = {
            "doc_key": doc_key(document),
            "sentences": [document.tokens.forms[words.start : words.stop] for words in ranges],
            "speakers": [speakers[words.start : words.stop] for words in ranges],
            "clusters": _clusters(document.chains or document.response),
        }
        if document.predicted is not None:
            row["predicted_clusters"] = _clusters(document.predicted)
        yield json.dumps(with_fields(row, document.fields), ensure_ascii=False) + "\n"


def _clusters(chains: Chains) -> list[list[tuple[int, int]]]:
    return [sorted((span.start, span.end - 1) for span in chain) for chain in chains]
