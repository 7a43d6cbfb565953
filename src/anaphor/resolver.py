"""The public interface: the resolver, which takes a text through each stage in turn to find its entities."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import starmap, tee
from os import PathLike
from typing import Any, NamedTuple

from anaphor.analysis import given
from anaphor.analysis.analyser import Analyser
from anaphor.analysis.labels import SCHEMES
from anaphor.analysis.processes import batches, can_fork, in_copies, opening
from anaphor.analysis.threads import available_cores, in_order
from anaphor.analysis.words import merged_tokens, tokens_of
from anaphor.document import Document, Offsets
from anaphor.errors import InputError, check_choice, check_probability
from anaphor.features.user_rules import Constraint, NameGroups
from anaphor.formats.chat import Turns, transcript
from anaphor.formats.text import Text
from anaphor.lang import LANGUAGES
from anaphor.linking.entities import Resolved, combined, entities_of, offsets_of, quotations_of
from anaphor.linking.explaining import Explanations
from anaphor.linking.linker import find_mentions, link_whole
from anaphor.linking.ranker import Linker
from anaphor.linking.user_rules import Constraints, with_user_rules
from anaphor.mentions.tree import Tree
from anaphor.mentions.turns import mark_parties
from anaphor.models.folder import open_model
from anaphor.request import Request
from anaphor.result import Origin, Result
from anaphor.rewriting.candidates import candidate_edits
from anaphor.rewriting.follow_ups import on_topic

__all__ = ["Constraint", "Resolver", "Result", "load", "resolve", "stand_alone"]

_OPENING = 6000
"""The number of characters of a stream that are resolved before any worker processes start.

For a shorter stream, starting them is not worth the time.
"""
_BATCH = 2000
"""The approximate number of characters that a worker process is sent at a time."""


@dataclass(frozen=True)
class Settings:
    """The arguments of `Resolver`. They are described in its docstring."""

    model: str | PathLike[str]
    lang: str
    scheme: str
    singletons: bool
    threshold: float
    threads: int | None
    constraints: Constraints
    aliases: NameGroups
    apart: NameGroups
    explain: bool
    rewrite: bool


class _Model(NamedTuple):
    analyser: Analyser
    linkers: Mapping[str, Linker]
    """The linker for each language, keyed by language code."""


class Resolver:
    """A coreference resolver, whose model is loaded by name or from a folder.

    Threads may share a resolver, and it can be pickled.

    `scheme` says which annotation conventions to follow: "ontonotes", "gum" or "litbank". With `singletons`, entities
    that have only one mention are kept. A link with a confidence below `threshold` is not made. `threads` defaults to
    all available cores, and never changes a result.

    `constraints` are your own constraints on links, given as functions or as `Constraint` objects. The names in each
    group of `aliases` refer to one entity, and the names in each group of `apart` never refer to the same entity.

    With `explain`, each result keeps the scores behind its links; otherwise the text is resolved again when the first
    explanation is asked for. With `rewrite`, the possible edits for rewriting are worked out during resolving, so that
    this work also runs on all cores.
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
        rewrite: bool = False,
    ) -> None:
        check_probability("threshold", threshold)
        if threads is not None and threads < 1:
            raise InputError(f"threads: {threads} is less than 1")
        self._settings = Settings(
            model, lang, scheme, singletons, threshold, threads, constraints, aliases, apart, explain, rewrite
        )
        # Load the model now, so that an invalid setting is reported at once. Only an unpickled resolver puts off
        # loading until its first text.
        _ = self._model

    def __getstate__(self) -> dict[str, Any]:
        return {"_settings": self._settings}

    @cached_property
    def _model(self) -> _Model:
        settings, folder = self._settings, open_model(self._settings.model)
        check_choice("scheme", settings.scheme, folder.rankers)
        check_choice("lang", settings.lang, ("auto", *folder.rankers[settings.scheme]))
        linkers = {
            code: with_user_rules(linker, settings.constraints, settings.aliases, settings.apart)
            for code, linker in folder.rankers[settings.scheme].items()
        }
        return _Model(folder.analyser(settings.threads), linkers)

    def __call__(
        self,
        text: str | Turns | None = None,
        *,
        tokens: given.GivenTokens | None = None,
        mentions: Iterable[Offsets] | None = None,
        id: str | int = "0",
        format: str | None = None,
        protect: Iterable[Offsets] | None = None,
    ) -> Result:
        """Resolve one text, or a chat given as a list of (speaker, text) pairs.

        `tokens` are your own tokens, as a list of words or a list of sentences of words. If you give them, you may
        leave out the text. `mentions` are your own mentions, as (start, end) offsets. If you give them, no other
        mentions are detected.

        `format` is "text", "markdown", "html", "xml", "subtitles" or "mail"; by default the content shows it. Only the
        prose is read, but all offsets point into the text as you gave it. The spans in `protect` are never rewritten.
        """
        return self._resolve(Request.checked(id, text, tokens, mentions, format, protect), self._settings.explain)

    def stand_alone(self, messages: Turns, *, descriptions: bool = False, threshold: float | None = None) -> str:
        """Return the last turn of a chat, rewritten so that it can be understood without the turns before it.

        A pronoun whose link is doubtful is taken to mean the topic of the chat. If you give a `threshold`, only the
        links count, as in `Result.rewrite`, which also describes `descriptions`.
        """
        chat = transcript(messages)
        if not chat.turns:
            raise InputError("messages: the chat has no turn")
        result, last = self._resolve(Request.checked("0", chat, None, None), False, singletons=True), chat.turns[-1]
        origin = result.origin
        assert origin
        trees = [Tree(analysis, LANGUAGES[code]) for code, analysis in origin.analyses.items()]
        if threshold is None:
            result = replace(result, entities=on_topic(result, trees, origin.request.prose))
        return result.rewrite(descriptions=descriptions, threshold=threshold, per=[(last.start, last.end)]).chunks[0]

    def _resolve(self, request: Request, explain: bool, singletons: bool = False) -> Result:
        """Run the pipeline for each language of the text: find its words, analysis, mentions, links and entities."""
        settings, (analyser, linkers), prose = self._settings, self._model, request.prose
        text, own_mentions = prose.text, request.prose_mentions
        parts, explanations = request.parts(settings.lang, linkers), Explanations() if explain else None
        trees, tokens, resolved = [], [], []
        for language, words in parts.words:
            trees.append(tree := Tree(analyser(words, language), language))
            mark_parties(tree)
            tokens.append(tokens_of(text, words, tree.analysis.sentences, request.tokens))
            linker, backend = linkers[language.code], analyser.backend
            spans = None if own_mentions is None else given.word_spans(words, own_mentions)
            if m := find_mentions(
                backend, tree, linker.system, settings.scheme, None if spans is None else list(spans)
            ):
                offsets = offsets_of(m, spans)
                links, said = link_whole(backend, m, linker, settings.scheme, settings.threshold, explain)
                if explanations is not None:
                    explanations.add(request.text, list(starmap(prose.to_source, offsets)), links)
                found = entities_of(text, m, links, offsets, settings.singletons or singletons, said)
                resolved.append(Resolved(found, quotations_of(m, said, offsets, found)))
        entities, quotations = combined(resolved)
        document = Document(
            request.id, parts.lang, text, entities, merged_tokens(tokens), None, parts.foreign_paragraphs, quotations
        )
        document, threshold = prose.in_source(document), linkers[parts.lang].calibration.rewriting_threshold
        edits = candidate_edits(document, trees, threshold, prose) if settings.rewrite and not singletons else None
        analyses = {} if edits else {tree.language.code: tree.analysis.without_vectors() for tree in trees}
        return Result(**vars(document), origin=Origin(self, request, threshold, analyses, edits, explanations))

    def explanations(self, request: Request) -> Explanations:
        """Resolve a result's request again, this time keeping the scores, and return the explanations."""
        return self._resolve(request, explain=True).explanations

    def origin_of(self, stored: Document) -> Origin:
        """Analyse the text of a result that was read from a file, so that it can be rewritten."""
        edges = tuple((mention.start, mention.end) for mention, _ in stored.mentions())
        request, (analyser, linkers) = Request(stored.id, stored.text, edges=edges), self._model
        try:
            parts = request.parts("auto", linkers)
        except InputError:
            parts = None
        if parts is None or (stored.lang in LANGUAGES and stored.lang != parts.lang):
            parts = request.parts(stored.lang if stored.lang in LANGUAGES else "auto", linkers)
        analyses = {language.code: analyser(words, language).without_vectors() for language, words in parts.words}
        return Origin(self, request, linkers[parts.lang].calibration.rewriting_threshold, analyses)

    def pipe(
        self, texts: Iterable[str | Turns | Document], *, format: str | None = None, processes: bool | None = None
    ) -> Iterator[Result]:
        """Resolve many texts lazily, a few at a time, and yield the results in order.

        A string's id is its position in the input, counted from "0". A `Document` keeps its id, and its tokens if it
        has any. An item that cannot be resolved, such as None or a text in an unsupported language, gives a result with
        an `error`, and the other items are still resolved. `format` is that of all the texts; a `Text` can carry its
        own.

        On Linux, a long stream is handed to forks of this process, which are quicker than threads. By default, that
        happens only if no other thread is running and none of your own functions would run in the forks. Set
        `processes` to True or False to override that default.
        """
        if isinstance(texts, str):
            raise InputError("pipe: expected several texts, not one string")
        Text("", format)  # A wrong format is the caller's mistake, and not that of an item.
        return self._stream((_as_request(*item, format) for item in enumerate(texts)), processes)

    def _stream(self, requests: Iterator[Request | Result], processes: bool | None) -> Iterator[Result]:
        """Resolve the requests in order, in forked processes where that is allowed and on threads otherwise.

        The first texts are always resolved in this process, so that a single text can use all threads, and so that any
        forks inherit the loaded lexicons.
        """
        settings, threads = self._settings, self._settings.threads or available_cores()
        may_fork = (
            threads > 1 and not settings.explain and (not settings.constraints if processes is None else processes)
        )
        if may_fork:
            yield from in_order(self._resolve_item, opening(requests, _size, _OPENING), threads)
        if may_fork and can_fork(beside_threads=bool(processes)):
            work, sent = tee(batches(requests, _size, _BATCH))
            for results, batch in zip(in_copies(self._resolve_in_fork, work, threads), sent, strict=True):
                yield from (_attached(own, item.text, self, item) for own, item in zip(results, batch, strict=True))
        else:
            yield from in_order(self._resolve_item, requests, threads)

    def _resolve_item(self, item: Request | Result) -> Result:
        try:
            return item if isinstance(item, Result) else self._resolve(item, self._settings.explain)
        except InputError as error:
            return Result(item.id, "und", item.text, error=str(error))

    def _resolve_in_fork(self, items: list[Request | Result]) -> list[Result]:
        """Resolve a batch in a worker. The results leave out the text and the resolver, which the parent has."""
        self._model.analyser.backend.threads = 1
        return [_attached(self._resolve_item(item), "", None, None) for item in items]


load = Resolver


@cache
def shared_resolver() -> Resolver:
    """Return the resolver for the default model, which is loaded only once."""
    return Resolver()


def resolve(
    text: str | Turns | None = None,
    *,
    tokens: given.GivenTokens | None = None,
    mentions: Iterable[Offsets] | None = None,
    format: str | None = None,
    protect: Iterable[Offsets] | None = None,
) -> Result:
    """Resolve one text with the default model, which is loaded once. `Resolver.__call__` describes the arguments."""
    return shared_resolver()(text, tokens=tokens, mentions=mentions, format=format, protect=protect)


def stand_alone(messages: Turns, *, descriptions: bool = False, threshold: float | None = None) -> str:
    """Make the last turn of a chat stand alone, with the default model. See `Resolver.stand_alone`."""
    return shared_resolver().stand_alone(messages, descriptions=descriptions, threshold=threshold)


def stored_explanations(stored: Document) -> Explanations:
    """Return the default model's explanations for a stored result.

    They come from the first scheme under which the model makes exactly the stored links. If there is no such scheme,
    they are empty.
    """

    def links(document: Document) -> list[list[tuple[int, int, int | None]]]:
        linked = (entity.mentions for entity in document.entities if len(entity.mentions) > 1)
        return [[(mention.start, mention.end, mention.antecedent) for mention in mentions] for mentions in linked]

    for scheme in SCHEMES:
        [again] = Resolver(scheme=scheme, explain=True).pipe([stored.text])
        if links(again) == links(stored):
            return again.explanations
    return Explanations()


def _attached(result: Result, text: str, resolver: Any, request: Any) -> Result:
    return replace(
        result, text=text, origin=result.origin and replace(result.origin, resolver=resolver, request=request)
    )


def _size(item: Request | Result) -> int:
    return len(item.text) + 30


def _as_request(place: int, item: Any, format: str | None) -> Request | Result:
    """Turn an item of a stream into a request or, if it is unusable, into a result whose `error` says why."""
    id, text, tokens = (item.id, item.text, item.tokens) if isinstance(item, Document) else (str(place), item, None)
    try:
        return Request.checked(id, text, tokens, None, format)
    except InputError as error:
        return Result(id, "und", text if isinstance(text, str) else "", error=str(error))
