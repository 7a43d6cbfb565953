"""The public interface."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import starmap, tee
from os import PathLike
from typing import Any

from anaphor.analysis import given
from anaphor.analysis.processes import batches, can_fork, in_copies
from anaphor.analysis.threads import available_cores, in_order
from anaphor.analysis.words import Words, adopt_words, split_words, tokens_of
from anaphor.document import MOST_CHARACTERS, Document, Tokens
from anaphor.errors import InputError, LanguageError, LimitError, check_choice
from anaphor.features.own import Constraint, NameGroups
from anaphor.formats.chat import Transcript, Turns
from anaphor.lang import language_of
from anaphor.lang.language import Language
from anaphor.result import Offsets, Result
from anaphor.systems.folder import open_model
from anaphor.systems.pipeline import Pipeline
from anaphor.systems.tailoring import Constraints, tailored
from anaphor.views.entities import Outcome
from anaphor.views.explaining import Explanations
from anaphor.views.offers import offers_of

__all__ = ["Constraint", "Resolver", "Result", "load", "resolve"]

_BATCH = 2000
"""Characters."""


@dataclass(frozen=True)
class _Request:
    """One text, checked."""

    id: str | int
    text: str
    tokens: Tokens | None = None
    mentions: list[Offsets] | None = None


class Resolver:
    """A model, loaded by name or from a folder. Threads may share one, and it can be pickled.

    `scheme` says whose conventions to follow: "ontonotes", "gum" or "litbank". With `singletons`, entities
    of one mention are kept. A link with a confidence below `threshold` is not made. `threads`
    defaults to all available cores, and never changes a result.

    `constraints` are your own: functions, or `Constraint`s. Each group of `aliases` names one entity, and
    the names of each group in `apart` never share one. With `explain`, each result keeps the arithmetic
    behind it; otherwise its first explanation resolves the text again.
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
        constraints: Constraints = (),
        aliases: NameGroups = (),
        apart: NameGroups = (),
        explain: bool = False,
    ) -> None:
        folder = open_model(model)
        check_choice("scheme", scheme, folder.rankers)
        check_choice("lang", lang, ("auto", *folder.rankers[scheme]))
        if not 0 <= threshold <= 1:
            raise InputError(f"threshold: {threshold} is no probability from 0 to 1")
        if threads is not None and threads < 1:
            raise InputError(f"threads: {threads} is less than 1")
        own: dict[str, Any] = {"constraints": constraints, "aliases": aliases, "apart": apart}
        settings: dict[str, Any] = {
            "singletons": singletons,
            "threshold": threshold,
            "threads": threads,
            "explain": explain,
        }
        self._remake = partial(Resolver, model, lang, scheme, **settings, **own)
        self._lang, self._explain = lang, explain
        self._singletons, self._threshold, self._threads = singletons, threshold, threads or available_cores()
        rankers = {code: tailored(ranker, **own) for code, ranker in folder.rankers[scheme].items()}
        self._pipeline = Pipeline(folder.analyser(self._threads), rankers, scheme)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()

    def __call__(
        self,
        text: str | Turns | None = None,
        *,
        tokens: given.GivenTokens | None = None,
        mentions: Iterable[Offsets] | None = None,
        id: str | int = "0",
    ) -> Result:
        """Resolve one text, or a chat as a list of (speaker, text).

        `tokens` are your own words, or sentences of words; with them the text may be left out.
        `mentions` are your own mentions as (start, end) offsets; no others are then sought.
        """
        text = Transcript.of(text) if isinstance(text, list | tuple) else text
        if not isinstance(text, str) and (text is not None or tokens is None):
            raise InputError(f"text: expected a string or a list of turns, not {type(text).__name__}")
        if len(text or "") > MOST_CHARACTERS:
            raise LimitError(f"the text has over {MOST_CHARACTERS:,} characters; split it")
        text, own = (text or "", None) if tokens is None else given.place_tokens(text, tokens)
        offsets = None if mentions is None else given.check_mentions(text, mentions)
        return self._resolve(_Request(id, text, own, offsets), self._explain)

    def pipe(self, texts: Iterable[str | Turns | Document], *, processes: bool = False) -> Iterator[Result]:
        """Resolve many texts, lazily and in order, a few at a time.

        A string's id is its place, from "0". A `Document` keeps its id, and its tokens if it has any.
        A foreign or overlong text gives a result with an `error` and no entities, and the others go on.
        With `processes`, on Linux, forks of this process do the work in place of threads, which is quicker.
        """
        if isinstance(texts, str):
            raise InputError("pipe: expected several texts, not one string")
        documents = starmap(_as_document, enumerate(texts))
        if processes and self._threads > 1 and not self._explain and can_fork():
            return self._in_processes(documents)
        return in_order(self._resolve_document, documents, self._threads)

    def _in_processes(self, documents: Iterable[Document]) -> Iterator[Result]:
        """The first texts are resolved here: a single one gets all threads, and the forks inherit the lexicons."""
        work = batches(documents, lambda own: len(own.text) + 50 if isinstance(own.text, str) else _BATCH, _BATCH)
        yield from map(self._resolve_document, next(work, ()))
        work, sent = tee(work)
        for results, batch in zip(in_copies(self._resolve_in_fork, work, self._threads), sent, strict=True):
            for result, document in zip(results, batch, strict=True):
                request = _Request(document.id, document.text, document.tokens)
                explainer = Explanations if result.error else _Again(self._remake, request, self)
                yield replace(result, text=document.text, explainer=explainer)

    def _resolve_in_fork(self, documents: list[Document]) -> list[Result]:
        self._pipeline.analyser.graphs.threads = 1
        return [replace(self._resolve_document(own), text="", explainer=Explanations) for own in documents]

    def _resolve_document(self, document: Document) -> Result:
        try:
            return self(document.text, tokens=document.tokens, id=document.id)
        except (LanguageError, LimitError) as error:
            return Result(document.id, "und", document.text, error=str(error))

    def _resolve(self, request: _Request, explain: bool) -> Result:
        text, language = request.text, language_of(request.text, self._lang)
        if language.code not in self._pipeline.rankers:
            raise LanguageError(
                f"the text is in {language.code}, and this model is for {', '.join(self._pipeline.rankers)} only"
            )
        words, spans = _words(request, language)
        if not len(words):
            return Result(request.id, language.code, text, (), Tokens((), (), (), ()))
        analysis = self._pipeline.analyser(words)
        tokens = tokens_of(text, words, analysis.sentences, request.tokens)
        if not (m := self._pipeline.markables(analysis, language, None if spans is None else list(spans))):
            return Result(request.id, language.code, text, (), tokens)
        decisions: Iterable[Any] = self._pipeline.link(m, self._threshold, explain)
        outcome = Outcome(text, m, decisions := list(decisions) if explain else decisions, self._singletons, spans)
        explainer = _Again(self._remake, request, self)
        result = Result(
            request.id, language.code, text, outcome.entities(), tokens, None, offers_of(outcome), explainer
        )
        if explain:
            linker = self._pipeline.rankers[language.code]
            vars(result)["explanations"] = Explanations(text, outcome.offsets, linker, list(decisions))
        return result


load = Resolver


@dataclass(frozen=True)
class _Again:
    """Resolves a text again, to explain it. A pickled one loads its resolver only when it is called."""

    remake: Callable[[], Resolver]
    request: _Request
    resolver: Resolver | None = None

    def __call__(self) -> Explanations:
        return (self.resolver or self.remake())._resolve(self.request, explain=True).explanations

    def __reduce__(self) -> tuple[Any, ...]:
        return _Again, (self.remake, self.request)


def resolve(
    text: str | Turns | None = None,
    *,
    tokens: given.GivenTokens | None = None,
    mentions: Iterable[Offsets] | None = None,
) -> Result:
    """Resolve one text with the default model, which is loaded once. `Resolver.__call__` describes the arguments."""
    return _default()(text, tokens=tokens, mentions=mentions)


_default = cache(load)


def _as_document(place: int, text: Any) -> Document:
    text = Transcript.of(text) if isinstance(text, list | tuple) else text
    return text if isinstance(text, Document) else Document(str(place), "und", text)


def _words(request: _Request, language: Language) -> tuple[Words, dict[Offsets, Offsets] | None]:
    """The words, and the caller's mentions by their word spans."""
    text, tokens, mentions = request.text, request.tokens, request.mentions
    words = split_words(text, language.spelling) if tokens is None else adopt_words(text, tokens)
    if mentions is not None and tokens is None:
        words = given.cut_words(text, words, mentions)
    if isinstance(text, Transcript):
        words = replace(words, labels=tuple(words.between(*label) for label in text.labels))
    return words, None if mentions is None else given.word_spans(words, mentions)
