"""Identifies the people in a text from their names alone.

For example, it decides which of "Lizzy", "Miss Bennet" and "Elizabeth Bennet" are the same person.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from anaphor.lang.language import Language
from anaphor.mentions.attributes import GENDERS, Attributes
from anaphor.mentions.phrase import Phrase
from anaphor.mentions.table import Mentions, derived
from anaphor.mentions.tree import Tree

_ESTABLISHED = 6
"""A person who is named at least this many times counts as a character, and is kept apart from other characters."""
_MAJORITY = 0.8
_MOST_WORDS = 5
_MOST_RIVALS = 40


class PersonalName(NamedTuple):
    """One way of naming a person: a title, which may be empty, and the words of the name."""

    title: str
    words: tuple[str, ...]


class Cast(NamedTuple):
    """The people that the mentions name. Each array has one value for each mention, and 0 stands for none."""

    person: np.ndarray
    """A number for the person. Mentions share it if their names can be identified as the same person's."""
    character: np.ndarray
    """The same number as in `person`, but only for people who are named often."""
    gender: np.ndarray
    """The character's gender, as an index into `GENDERS`."""


@derived
def cast(m: Mentions) -> Cast:
    """Work out which person each mention names.

    A name is taken into account only if the analyser classes it as a person's name more often than not.
    """
    names = [
        _name(m.tree, phrase, row) if row.name and row.number != "plural" else None
        for phrase, row in zip(m.phrases, m.rows, strict=True)
    ]
    if not any(names):
        return Cast(*np.zeros((3, len(m)), dtype=np.int64))
    votes: Counter[PersonalName | None] = Counter()
    for name, phrase in zip(names, m.phrases, strict=True):
        votes[name] += 1 if phrase.type == "person" else -1
    counts = Counter(name for name in names if name and votes[name] > 0)
    people = _People(counts, m.language)
    numbers = {person: number for number, person in enumerate(people.sizes, 1)}
    found = [people.of.get(name) if name else None for name in names]
    person = np.array([numbers[own] if own else 0 for own in found])
    is_character = np.array([False, *(size >= _ESTABLISHED for size in people.sizes.values())])[person]
    gender = np.array([0, *(GENDERS.index(people.genders[own]) for own in numbers)])[person]
    return Cast(person, person * is_character, gender * is_character)


def _name(tree: Tree, phrase: Phrase, row: Attributes) -> PersonalName | None:
    """Return a mention's personal name, or None for a title alone or a name that only modifies another name."""
    language = tree.language
    words = tuple(word for word in row.name if word not in language.naming.particles)
    is_modifier = tree.relations[phrase.head] == "compound" and tree.tags[tree.parents[phrase.head]] == "PROPN"
    if not 0 < len(words) <= _MOST_WORDS or is_modifier or (len(words) == 1 and words[0] in language.titles):
        return None
    titles = [language.naming.title_forms.get(form, form) for form in row.titles]
    return PersonalName(next(filter(language.titles.get, titles), titles[0] if titles else ""), words)


class _People:
    """Groups names into people.

    The names are taken in turn, the fuller ones first, and each joins the person that it clearly fits. A person is
    identified by the first name that was assigned to them.
    """

    def __init__(self, counts: Counter[PersonalName], language: Language) -> None:
        self._counts, self._language, self._naming = counts, language, language.naming
        self.of: dict[PersonalName, PersonalName] = {}
        self.sizes: Counter[PersonalName] = Counter()
        self.genders: dict[PersonalName, str] = {}
        self._titles: dict[PersonalName, set[str]] = defaultdict(set)
        self._by_first: dict[str, list[PersonalName]] = defaultdict(list)
        self._by_last: dict[str, list[PersonalName]] = defaultdict(list)
        for name in sorted(
            counts, key=lambda name: (-len(name.words), self._is_short_form(name), not name.title, -counts[name])
        ):
            rivals = self._rivals(name)
            # If this name is frequent, a fuller name that occurs only once or twice may be a parsing error.
            if counts[name] >= 2 * _ESTABLISHED:
                rivals = [own for own in rivals if self.sizes[own] > 2] or rivals
            total = sum(self.sizes[own] for own in rivals)
            best = max(rivals, key=self.sizes.__getitem__, default=name)
            if not rivals or self.sizes[best] >= _MAJORITY * total:
                self._add(name, best)
            elif counts[name] >= max(_ESTABLISHED, total) or (name.title and counts[name] > 1):
                self._add(name, name)

    def _add(self, name: PersonalName, person: PersonalName) -> None:
        if name == person:
            self._by_last[name.words[-1]].append(name)
            self._by_first[name.words[0]].append(name)
        self.of[name] = person
        self.sizes[person] += self._counts[name]
        self.genders[person] = self._language.titles.get(name.title) or self.genders.get(person) or self._gender(name)
        self._titles[person] |= {name.title} - {""}

    def _gender(self, name: PersonalName) -> str:
        is_surname = len(name.words) == 1 and (name.title or self._by_last[name.words[0]] not in ([], [name]))
        return self._language.titles.get(name.title) or (
            "" if is_surname else self._language.first_name_gender(name.words[0])
        )

    def _is_short_form(self, name: PersonalName) -> bool:
        return name.words[0] in self._naming.nicknames

    def _rivals(self, name: PersonalName) -> list[PersonalName]:
        """Return the people found so far to whom the name could refer."""
        first, last = name.words[0], name.words[-1]
        if len(name.words) > 1:
            found: Iterable[PersonalName] = (
                own for own in self._by_last[last][:_MOST_RIVALS] if self._is_form_of(first, own.words[0])
            )
        else:
            by_first = self._by_first[first][:_MOST_RIVALS] or self._by_long_form(first)
            by_last = (own for own in self._by_last[last][:_MOST_RIVALS] if self._takes_surname(name, own))
            found = dict.fromkeys([*(own for own in by_first if self._takes_first_name(name, own)), *by_last])
        return [own for own in found if self._titles_agree(name, own)]

    def _by_long_form(self, first: str) -> list[PersonalName]:
        longer = (own for own in self._naming.nicknames.get(first, ()) if own in self._by_first)
        return [person for own in longer for person in self._by_first[own][:_MOST_RIVALS]]

    def _is_form_of(self, one: str, other: str) -> bool:
        short, long = sorted((one, other), key=len)
        is_start = long.startswith(short) and len(short) == 1
        return short == long or is_start or long in self._naming.nicknames.get(short, ())

    def _takes_first_name(self, name: PersonalName, person: PersonalName) -> bool:
        """Return whether a one-word name can be this person's first name.

        That depends on the title: "Mr. Thomas" is not "Thomas Reed", but "Sir Thomas" and "Miss Anna" are called by
        their first names.
        """
        if name.title:
            return name.title in self._naming.first_name_titles and len(person.words) > 1
        if any(
            self._counts[PersonalName(title, person.words[:1])] >= _ESTABLISHED for title in self._naming.formal_titles
        ):
            return False
        return len(person.words) > 1 or not person.title or bool(self._language.first_name_gender(person.words[0]))

    def _takes_surname(self, name: PersonalName, person: PersonalName) -> bool:
        if not name.title:
            # A woman who is called by a title is not meant by a bare surname that she shares with somebody else.
            return not (
                self.genders[person] == "feminine"
                and self._titles[person] & self._naming.exclusive_titles
                and len(self._by_last[name.words[0]]) > 1
            )
        # A son whom the text calls by his first name is not the "Mr." of his family.
        by_first_name = self._counts[PersonalName("", person.words[:1])] * (len(person.words) > 1)
        if min(by_first_name, self._counts[name]) < _ESTABLISHED:
            return True
        # "Miss Orr" may be any of several sisters, but if there is only one, it is she.
        bearers = [own for own in self._by_last[name.words[0]] if name.title in self._titles[own]]
        return person in bearers and (name.title not in self._naming.first_name_titles or len(bearers) == 1)

    def _titles_agree(self, name: PersonalName, person: PersonalName) -> bool:
        gender = self._gender(name) if len(name.words) > 1 else self._language.titles.get(name.title)
        exclusive = self._naming.exclusive_titles
        is_other_status = name.title in exclusive and bool((self._titles[person] & exclusive) - {name.title})
        return not is_other_status and (not gender or self.genders[person] in ("", gender))
