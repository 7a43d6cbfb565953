"""A caller's request to resolve a text, and the splitting of that text into words."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from anaphor.analysis import given
from anaphor.analysis.languages import only, paragraphs_by_language
from anaphor.analysis.prose import Prose, format_of, read_prose
from anaphor.analysis.words import Words, adopt_words, split_words
from anaphor.document import MOST_CHARACTERS, Offsets, Tokens
from anaphor.errors import InputError, LanguageError, LimitError
from anaphor.formats.chat import Turns, as_text
from anaphor.formats.mime import without_base64
from anaphor.formats.text import AUTO, Text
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
    edges: tuple[Offsets, ...] = ()
    """The mentions of a stored result, at whose edges words must be split."""

    @classmethod
    def checked(
        cls,
        id: str | int,
        text: str | Turns | None,
        tokens: given.GivenTokens | None,
        mentions: Iterable[Offsets] | None,
        format: str | None = None,
        protect: Iterable[Offsets] | None = None,
    ) -> Request:
        """Check the arguments of a call to a resolver, and build a request from them."""
        text = as_text(text)
        if not isinstance(text, str) and (text is not None or tokens is None):
            raise InputError(f"text: expected a string or a list of turns, not {type(text).__name__}")
        if len(text or "") > MOST_CHARACTERS:
            raise LimitError(f"the text has over {MOST_CHARACTERS:,} characters; split it")
        text, own = (text or "", None) if tokens is None else given.place_tokens(text, tokens)
        if format is not None or protect is not None:
            text = Text(text, format, protect)
        if own and isinstance(text, Text) and text.read_as not in (AUTO, "text"):
            raise InputError(f"tokens: your own tokens need plain text, not {text.read_as}")
        if not own and mentions is None and "base64" in text.lower() and format_of(text) == "mail":
            text = _readable_mail(text)
        return cls(id, text, own, None if mentions is None else given.check_mentions(text, mentions))

    @cached_property
    def prose(self) -> Prose:
        """The part of the text that is read. With the caller's own tokens or mentions, no format is detected."""
        is_named = isinstance(self.text, Text) and self.text.read_as != AUTO
        if self.tokens is not None or (self.mentions is not None and not is_named):
            return read_prose(self.text, as_it_is=True)
        return read_prose(self.text)

    @cached_property
    def prose_mentions(self) -> list[Offsets] | None:
        """The caller's mentions, with offsets into the prose."""
        if self.mentions is None:
            return None
        spans = [self.prose.from_source(*mention) for mention in self.mentions]
        for (start, end), span in zip(self.mentions, spans, strict=True):
            if not self.prose.text[slice(*span)].strip():
                raise InputError(f"mentions: the mention at {start}-{end} lies outside the prose")
        return spans

    def parts(self, lang: str, known: Collection[str]) -> Parts:
        """Split the prose into words, separately for each of the `known` languages that it contains.

        There can be several languages only if `lang` is "auto" and the caller gave neither tokens nor mentions.
        """
        text = self.prose.text
        main = language_of(text, lang).code
        if main not in known:
            raise LanguageError(f"the text is in {main}, and this model is for {', '.join(known)} only")
        stretches = {main: [(0, len(text))]}
        if lang == "auto" and self.tokens is None and self.mentions is None:
            stretches = paragraphs_by_language(text, main)
        foreign = sorted(own for code in stretches if code not in known for own in stretches[code])
        words = [
            (LANGUAGES[code], self._words(only(text, own) if len(stretches) > 1 else text, LANGUAGES[code]))
            for code, own in stretches.items()
            if code in known
        ]
        return Parts(main, [(language, own) for language, own in words if len(own)], tuple(foreign))

    def _words(self, text: str, language: Language) -> Words:
        words = split_words(text, language.spelling) if self.tokens is None else adopt_words(text, self.tokens)
        if (edges := self.mentions or self.edges) and self.tokens is None:
            words = given.cut_words(self.prose.text, words, [self.prose.from_source(*own) for own in edges])
        return given.with_turns(words, self.prose.turns) if self.prose.turns else words


def _readable_mail(mail: str) -> str:
    """Return a mail in which no text is hidden by base64. It is the same object if none was."""
    if (readable := without_base64(mail)) == mail:
        return mail
    if isinstance(mail, Text) and mail.protected:
        raise InputError("protect: the text of this mail is in base64, so offsets cannot point into it")
    return Text(readable, "mail")
