"""One text's way from a request to a result."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from anaphor.analysis import given
from anaphor.analysis.words import Words, adopt_words, split_words, tokens_of
from anaphor.document import Tokens
from anaphor.errors import LanguageError
from anaphor.formats.chat import Transcript
from anaphor.lang import language_of
from anaphor.lang.language import Language
from anaphor.result import Offsets, Result
from anaphor.systems.pipeline import Pipeline
from anaphor.views.entities import Outcome
from anaphor.views.explaining import Explanations
from anaphor.views.offers import offers_of


@dataclass(frozen=True)
class Request:
    """One text, checked."""

    id: str | int
    text: str
    tokens: Tokens | None = None
    mentions: list[Offsets] | None = None


@dataclass(frozen=True)
class Resolving:
    """A pipeline with its settings."""

    pipeline: Pipeline
    lang: str
    singletons: bool
    threshold: float

    def __call__(self, request: Request, explain: bool, again: Callable[[], Explanations] = Explanations) -> Result:
        """With `explain`, the result keeps its arithmetic. Otherwise it calls `again` when it is asked for that."""
        text, language, pipeline = request.text, language_of(request.text, self.lang), self.pipeline
        if language.code not in pipeline.rankers:
            known = ", ".join(pipeline.rankers)
            raise LanguageError(f"the text is in {language.code}, and this model is for {known} only")
        words, spans = _words(request, language)
        if not len(words):
            return Result(request.id, language.code, text, (), Tokens((), (), (), ()))
        analysis = pipeline.analyser(words)
        tokens = tokens_of(text, words, analysis.sentences, request.tokens)
        if not (m := pipeline.markables(analysis, language, None if spans is None else list(spans))):
            return Result(request.id, language.code, text, (), tokens)
        decisions: Iterable[Any] = pipeline.link(m, self.threshold, explain)
        decisions = list(decisions) if explain else decisions
        outcome = Outcome(text, m, decisions, self.singletons, spans)
        result = Result(request.id, language.code, text, outcome.entities(), tokens, None, offers_of(outcome), again)
        if explain:
            linker = pipeline.rankers[language.code]
            vars(result)["explanations"] = Explanations(text, outcome.offsets, linker, list(decisions))
        return result


def _words(request: Request, language: Language) -> tuple[Words, dict[Offsets, Offsets] | None]:
    """The words, and the caller's mentions by their word spans."""
    text, tokens, mentions = request.text, request.tokens, request.mentions
    words = split_words(text, language.spelling) if tokens is None else adopt_words(text, tokens)
    if mentions is not None and tokens is None:
        words = given.cut_words(text, words, mentions)
    if isinstance(text, Transcript):
        words = replace(words, labels=tuple(words.between(*label) for label in text.labels))
    return words, None if mentions is None else given.word_spans(words, mentions)
