"""The public interface."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from os import PathLike
from typing import Any

import numpy as np

from anaphor.analysis import given
from anaphor.analysis.analyser import Analysis
from anaphor.analysis.threads import available_cores, in_order
from anaphor.analysis.words import Words, adopt_words, split_words
from anaphor.document import Document, Tokens
from anaphor.errors import InputError, LanguageError, check_choice
from anaphor.lang import language_of
from anaphor.systems.folder import open_model
from anaphor.systems.pipeline import Pipeline
from anaphor.views.entities import entities_of


class Resolver:
    """A model, loaded by name or from a folder. Threads may share one, and it can be pickled.

    `scheme` says whose conventions to follow: "ontonotes", "gum" or "litbank". With `singletons`, entities
    of one mention are kept. A link with a confidence below `threshold` is not made. `threads`
    defaults to all available cores, and never changes a result.
    """

    def __init__(
        self,
        model: str | PathLike[str] = "default",
        lang: str = "auto",
        scheme: str = "ontonotes",
        *,
        singletons: bool = False,
        threshold: float = 0.0,
        threads: int | None = None,
    ) -> None:
        folder = open_model(model)
        check_choice("scheme", scheme, folder.rankers)
        check_choice("lang", lang, ("auto", *folder.rankers[scheme]))
        if not 0 <= threshold <= 1:
            raise InputError(f"threshold: {threshold} is no probability from 0 to 1")
        if threads is not None and threads < 1:
            raise InputError(f"threads: {threads} is less than 1")
        self._remake = partial(
            Resolver, model, lang, scheme, singletons=singletons, threshold=threshold, threads=threads
        )
        self._lang, self._languages = lang, ", ".join(folder.rankers[scheme])
        self._singletons, self._threshold, self._threads = singletons, threshold, threads or available_cores()
        self._pipeline = Pipeline(folder.analyser(self._threads), folder.rankers[scheme], scheme)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()

    def __call__(
        self,
        text: str | None = None,
        *,
        tokens: given.GivenTokens | None = None,
        mentions: Iterable[tuple[int, int]] | None = None,
        id: str | int = "0",
    ) -> Document:
        """Resolve one text.

        `tokens` are your own words, or sentences of words; with them the text may be left out.
        `mentions` are your own mentions as (start, end) offsets; no others are then sought.
        """
        if not isinstance(text, str) and (text is not None or tokens is None):
            raise InputError(f"text: expected a string, not {type(text).__name__}")
        own = None
        if tokens is not None:
            text, own = given.place_tokens(text, tokens)
        text = text or ""
        language = language_of(text, self._lang)
        if language.code not in self._pipeline.rankers:
            raise LanguageError(f"the text is in {language.code}, and this model is for {self._languages} only")
        words = split_words(text, language.spelling) if own is None else adopt_words(text, own)
        spans = None
        if mentions is not None:
            offsets = given.check_mentions(text, mentions)
            words = given.cut_words(text, words, offsets) if own is None else words
            spans = given.word_spans(words, offsets)
        if not len(words):
            return Document(id, language.code, text, (), Tokens((), (), (), ()))
        analysis = self._pipeline.analyser(words)
        m = self._pipeline.markables(analysis, language, None if spans is None else list(spans))
        entities = (
            entities_of(text, m, self._pipeline.link(m, self._threshold), self._singletons, spans or {}) if m else ()
        )
        return Document(id, language.code, text, entities, _tokens(text, analysis, own))

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Document]:
        """Resolve many texts, lazily and in order, a few at a time.

        A string's id is its place, from "0". A `Document` keeps its id, and its tokens if it has any.
        A text in another language gives a document with an `error` and no entities, and the others go on.
        """
        if isinstance(texts, str):
            raise InputError("pipe: expected several texts, not one string")
        return in_order(self._resolve_item, enumerate(texts), self._threads)

    def _resolve_item(self, item: tuple[int, str | Document]) -> Document:
        place, text = item
        document = text if isinstance(text, Document) else Document(str(place), "und", text)
        try:
            return self(document.text, tokens=document.tokens, id=document.id)
        except LanguageError as error:
            return Document(document.id, "und", document.text, error=str(error))


load = Resolver


def resolve(
    text: str | None = None,
    *,
    tokens: given.GivenTokens | None = None,
    mentions: Iterable[tuple[int, int]] | None = None,
) -> Document:
    """Resolve one text with the default model, which is loaded once. `Resolver.__call__` describes the arguments."""
    return _default()(text, tokens=tokens, mentions=mentions)


_default = cache(load)


def _tokens(text: str, analysis: Analysis, own: Tokens | None) -> Tokens:
    starts, ends = tuple(analysis.words.starts.tolist()), tuple(analysis.words.ends.tolist())
    forms = own.forms if own else _written_forms(text, analysis.words)
    firsts = tuple(np.flatnonzero(np.diff(analysis.sentences, prepend=-1)).tolist())
    return Tokens(forms, starts, ends, firsts)


def _written_forms(text: str, words: Words) -> tuple[str, ...]:
    """Each word as the text has it, but for the two of a fused token, which share their letters."""
    forms = [text[start:end] for start, end in zip(words.starts.tolist(), words.ends.tolist(), strict=True)]
    for fused in np.flatnonzero(np.diff(words.starts) == 0).tolist():
        forms[fused : fused + 2] = words.forms[fused : fused + 2]
    return tuple(forms)
