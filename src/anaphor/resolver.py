"""The public interface."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import starmap, tee
from os import PathLike
from typing import Any

from anaphor.analysis import given
from anaphor.analysis.processes import batches, can_fork, in_copies, opening
from anaphor.analysis.threads import available_cores, in_order
from anaphor.document import MOST_CHARACTERS, Document
from anaphor.errors import InputError, LanguageError, LimitError, check_choice, check_probability
from anaphor.features.own import Constraint, NameGroups
from anaphor.formats.chat import Turns, as_text
from anaphor.resolving import Request, Resolving
from anaphor.result import Offsets, Result
from anaphor.systems.folder import open_model
from anaphor.systems.pipeline import Pipeline
from anaphor.systems.tailoring import Constraints, tailored
from anaphor.views.explaining import Explanations

__all__ = ["Constraint", "Resolver", "Result", "load", "resolve"]

_OPENING, _BATCH = 6000, 2000
"""Characters: those before forks are worth their start, and those that one is sent at a time."""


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
        check_probability("threshold", threshold)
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
        self._explain, self._is_pure, self._threads = explain, not constraints, threads or available_cores()
        rankers = {code: tailored(ranker, **own) for code, ranker in folder.rankers[scheme].items()}
        pipeline = Pipeline(folder.analyser(self._threads), rankers, scheme)
        self._resolve = Resolving(pipeline, lang, singletons, threshold)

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
        text = as_text(text)
        if not isinstance(text, str) and (text is not None or tokens is None):
            raise InputError(f"text: expected a string or a list of turns, not {type(text).__name__}")
        if len(text or "") > MOST_CHARACTERS:
            raise LimitError(f"the text has over {MOST_CHARACTERS:,} characters; split it")
        text, own = (text or "", None) if tokens is None else given.place_tokens(text, tokens)
        offsets = None if mentions is None else given.check_mentions(text, mentions)
        request = Request(id, text, own, offsets)
        return self._resolve(request, self._explain, _Again(self._remake, request, self))

    def pipe(self, texts: Iterable[str | Turns | Document], *, processes: bool | None = None) -> Iterator[Result]:
        """Resolve many texts, lazily and in order, a few at a time.

        A string's id is its place, from "0". A `Document` keeps its id, and its tokens if it has any.
        A foreign or overlong text gives a result with an `error` and no entities, and the others go on.
        On Linux, a long stream goes to forks of this process, which are quicker than threads. By default
        that is done only if no other thread runs and no function of yours would run there; `processes` decides.
        """
        if isinstance(texts, str):
            raise InputError("pipe: expected several texts, not one string")
        return self._stream(starmap(_as_document, enumerate(texts)), processes)

    def _stream(self, documents: Iterator[Document], processes: bool | None) -> Iterator[Result]:
        """The first texts are resolved here: a single one gets all threads, and any forks inherit the lexicons."""
        may_fork = self._threads > 1 and not self._explain and (processes or (processes is None and self._is_pure))
        if may_fork:
            yield from in_order(self._resolve_document, opening(documents, _size, _OPENING), self._threads)
        if may_fork and can_fork(beside_threads=bool(processes)):
            yield from self._in_processes(batches(documents, _size, _BATCH))
        else:
            yield from in_order(self._resolve_document, documents, self._threads)

    def _in_processes(self, work: Iterator[list[Document]]) -> Iterator[Result]:
        work, sent = tee(work)
        for results, batch in zip(in_copies(self._resolve_in_fork, work, self._threads), sent, strict=True):
            for result, document in zip(results, batch, strict=True):
                request = Request(document.id, document.text, document.tokens)
                explainer = Explanations if result.error else _Again(self._remake, request, self)
                yield replace(result, text=document.text, explainer=explainer)

    def _resolve_in_fork(self, documents: list[Document]) -> list[Result]:
        self._resolve.pipeline.analyser.graphs.threads = 1
        return [replace(self._resolve_document(own), text="", explainer=Explanations) for own in documents]

    def _resolve_document(self, document: Document) -> Result:
        try:
            return self(document.text, tokens=document.tokens, id=document.id)
        except (LanguageError, LimitError) as error:
            return Result(document.id, "und", document.text, error=str(error))


load = Resolver


@dataclass(frozen=True)
class _Again:
    """Resolves a text again, to explain it. A pickled one loads its resolver only when it is called."""

    remake: Callable[[], Resolver]
    request: Request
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


def _size(document: Document) -> int:
    return len(document.text) + 30 if isinstance(document.text, str) else _BATCH


def _as_document(place: int, text: Any) -> Document:
    text = as_text(text)
    return text if isinstance(text, Document) else Document(str(place), "und", text)
