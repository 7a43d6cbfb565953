"""A caller's request to resolve a text, and the splitting of that text into words."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from anaphor.analysis import given
from anaphor.analysis.languages import only, paragraphs_by_language
from anaphor.analysis.words import Words, adopt_words, split_words
from anaphor.document import MOST_CHARACTERS, Offsets, Tokens
from anaphor.errors import InputError, LanguageError, LimitError
from anaphor.formats.chat import Transcript, Turns, as_text
from anaphor.lang import LANGUAGES, language_of
from anaphor.lang.language import Language


class Parts(NamedTuple):
    """The words of a text, grouped by language."""

    lang: str
    """The code of the text's main language."""
    words: list[tuple[Language, Words]]
    foreign_paragraphs: tuple[Offsets, ...]


@dataclass(frozen=True)
class Request:
    """One text, with the caller's own tokens and mentions, if any."""

    id: str | int
    text: str
    tokens: Tokens | None = None
    mentions: list[Offsets] | None = None

    @classmethod
    def checked(
        cls,
        id: str | int,
        text: str | Turns | None,
        tokens: given.GivenTokens | None,
        mentions: Iterable[Offsets] | None,
    ) -> Request:
        """Check the arguments of a call to a resolver, and build a request from them."""
        text = as_text(text)
        if not isinstance(text, str) and (text is not None or tokens is None):
            raise InputError(f"text: expected a string or a list of turns, not {type(text).__name__}")
        if len(text or "") > MOST_CHARACTERS:
            raise LimitError(f"the text has over {MOST_CHARACTERS:,} characters; split it")
        text, own = (text or "", None) if tokens is None else given.place_tokens(text, tokens)
        return cls(id, text, own, None if mentions is None else given.check_mentions(text, mentions))

    def parts(self, lang: str, known: Collection[str]) -> Parts:
        """Split the text into words, separately for each of the `known` languages that it contains.

        There can be several languages only if `lang` is "auto" and the caller gave neither tokens nor mentions.
        """
        main = language_of(self.text, lang).code
        if main not in known:
            raise LanguageError(f"the text is in {main}, and this model is for {', '.join(known)} only")
        stretches = {main: [(0, len(self.text))]}
        if lang == "auto" and self.tokens is None and self.mentions is None:
            stretches = paragraphs_by_language(self.text, main)
        foreign = sorted(own for code in stretches if code not in known for own in stretches[code])
        words = [
            (LANGUAGES[code], self._words(only(self.text, own) if len(stretches) > 1 else self.text, LANGUAGES[code]))
            for code, own in stretches.items()
            if code in known
        ]
        return Parts(main, [(language, own) for language, own in words if len(own)], tuple(foreign))

    def _words(self, text: str, language: Language) -> Words:
        words = split_words(text, language.spelling) if self.tokens is None else adopt_words(text, self.tokens)
        if self.mentions is not None and self.tokens is None:
            words = given.cut_words(text, words, self.mentions)
        if isinstance(self.text, Transcript):
            labels = (words.between(*turn.speaker) for turn in self.text.turns)
            words = replace(words, labels=tuple((start, end) for start, end in labels if start < end))
        return words
