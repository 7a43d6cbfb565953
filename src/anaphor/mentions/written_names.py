"""Finds the name in a mention from its spelling alone, so that a stored result needs no analysis."""

import re
from collections import Counter

from anaphor.analysis.normalise import normal_form
from anaphor.document import Document, Mention
from anaphor.lang import LANGUAGES
from anaphor.lang.en import ENGLISH
from anaphor.lang.language import Language

_WORD = re.compile(r"[^\W_]+(?:(?:-|'(?![sS]\b))[^\W_]+)*")
_POSSESSIVE = re.compile(r"'[sS]\b")
_WITHIN_SENTENCE = re.compile(r"(?<=[^\W_]|,)[ \r\n]{1,2}([^\W_]+)")
_LOWER_CASE_ODDS = 10
"""A word is no name if it stands in lower case this many times as often as it is capitalised inside a sentence."""
_BARE_SHARE = 1 / 3
"""A name stands without a determiner at least this often, which tells "Effi" from "die Mutter"."""


def name_key(name: str) -> str:
    """Return the form in which names are compared: without letter case, punctuation or a possessive ending."""
    return " ".join(_WORD.findall(_POSSESSIVE.sub("", normal_form(name)))).casefold()


def language_for(document: Document) -> Language:
    """Return the language of a document. A converted file may not state one, and is then read as English."""
    return LANGUAGES.get(document.lang, ENGLISH)


class WrittenNames:
    """The names in the mentions of one document. That of "poor Mr. Darcy, who left" is "Mr. Darcy"."""

    def __init__(self, document: Document) -> None:
        self._language = language_for(document)
        self._words = Counter(_WORD.findall(document.text))
        self._within_sentence = Counter(_WITHIN_SENTENCE.findall(document.text))
        found = {mention: self._find(mention) for entity in document.entities for mention in entity.mentions}
        uses, bare = Counter(name for name, _ in found.values()), Counter(name for name, own in found.values() if own)
        self._names = {mention: name for mention, (name, _) in found.items() if bare[name] >= _BARE_SHARE * uses[name]}

    def __getitem__(self, mention: Mention) -> str:
        """Return the name that a mention calls its entity by, or an empty string if it has none."""
        return self._names.get(mention, "")

    def _find(self, mention: Mention) -> tuple[str, bool]:
        """Return the capitalised words around a mention's head, and whether no determiner comes before them."""
        language = self._language
        if mention.text.lower() in language.pronouns:
            return "", False
        text = _POSSESSIVE.sub("  ", normal_form(mention.text))
        at = len(normal_form(mention.text[: max(mention.head[0] - mention.start, 0)]))
        words = list(_WORD.finditer(text))
        forms = [word[0] for word in words]
        lower = [form.lower() for form in forms]

        def continues(k: int) -> bool:
            """Return whether the word `k` and the next one could both be in one name."""
            gap = text[words[k].end() : words[k + 1].start()].strip()
            is_short = len(forms[k]) == 1 or lower[k] in language.titles
            fits = all(forms[w][0].isupper() or lower[w] in language.naming.particles for w in (k, k + 1))
            return fits and (not gap or (gap == "." and is_short))

        head = next((k for k, word in enumerate(words) if word.end() > at), len(words))
        # In "her sister Jane", the name follows the head.
        first = last = head = head + (head < len(words) - 1 and forms[head].islower())
        if head == len(words):
            return "", False
        while first > 0 and continues(first - 1):
            first -= 1
        while last + 1 < len(words) and continues(last):
            last += 1
        while first < head and (lower[first] in language.common_words or not self._is_name_word(forms[first])):
            first += 1
        while last > head and not forms[last][0].isupper():
            last -= 1
        following = next((form for form in forms[last + 1 :] if not form[0].isupper()), "")
        is_part = following == language.grammar.conjunction or following in language.name_joints
        is_name = forms[first][0].isupper() and (first < last or self._is_name_word(forms[first]))
        if is_part or not is_name or all(word in language.titles for word in lower[first : last + 1]):
            return "", False
        is_bare = not any(word in language.determiners or word in language.pronouns for word in lower[:first])
        return " ".join(text[words[first].start() : words[last].end()].split()), is_bare

    def _is_name_word(self, word: str) -> bool:
        in_lower_case = self._words[word.lower()]
        is_usual = not in_lower_case or _LOWER_CASE_ODDS * self._within_sentence[word] > in_lower_case
        return word[0].isupper() and (is_usual or word.lower() in self._language.titles)
