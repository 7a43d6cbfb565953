"""Reads the profile of each named thing from a result and the dependency trees of its text."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from anaphor.document import Document, Entity
from anaphor.lang import LANGUAGES
from anaphor.mentions.tree import Tree
from anaphor.merging import facts
from anaphor.merging.names import Name, could_be_one_person, parse
from anaphor.merging.placing import Placed, placed_chains
from anaphor.merging.profile import Occurrence, Profile
from anaphor.resolver import shared_resolver
from anaphor.result import Result

_SURE = 0.8
"""A name that is unlike an entity's usual one stays in that entity only if all its links have this confidence."""
_NEIGHBOURS, _TOPICS, _PROMINENT = 12, 16, 4
_STOP_WORDS = 300
"""A noun with a frequency rank below this says nothing about the topic."""


def digest_of(document: Document) -> str:
    """Return a short hash of a document's text."""
    return hashlib.sha1(document.text.encode("utf-8", "surrogatepass")).hexdigest()[:12]


def profiles_of(document: Document) -> list[Profile]:
    """Return a profile for each entity that has a proper name, and for each name that no entity holds."""
    found, digest = [], digest_of(document)
    for tree in _trees(document):
        chains = placed_chains(document, tree)
        context = _Context(tree, [own for _, chain in chains for own in chain if own.name])
        for entity, chain in chains:
            for part in _without_strays(chain):
                # The entity's type is that of most of its mentions, and so says nothing about a stray one.
                type = entity.type if entity and entity.type and 2 * len(part) > len(chain) else part[0].phrase.type
                found.append(profile := context.profile(part, type))
                profile.mentions = [_occurrence(document, digest, entity, own) for own in part]
    return found


def _occurrence(document: Document, digest: str, entity: Entity | None, placed: Placed) -> Occurrence:
    own = placed.mention
    return Occurrence(document.id, digest, entity.id if entity else None, own.start, own.end, own.text)


def _trees(document: Document) -> list[Tree]:
    """Return the trees that a result has kept, or else analyse its text again."""
    origin = document.origin if isinstance(document, Result) else None
    if origin is None or not origin.analyses:
        origin = (origin.resolver if origin else shared_resolver()).origin_of(document)
    return [Tree(analysis, LANGUAGES[code]) for code, analysis in origin.analyses.items()]


def _named(chain: list[Placed]) -> list[Placed]:
    """Return the mentions that have a name. One such as "the University" counts only if there is no better one."""
    named = [own for own in chain if own.name]
    return [own for own in named if not own.is_generic] or named


def _without_strays(chain: list[Placed]) -> Iterator[list[Placed]]:
    """Yield a chain that has a name, and apart from it each name that a doubtful link brought in.

    One wrong link could otherwise join two things in all later documents.
    """
    if named := _named(chain):
        usual = parse(Counter(own.name for own in named).most_common(1)[0][0])
        is_sure = all(own.mention.confidence >= _SURE for own in chain if own.mention.antecedent is not None)
        doubtful = () if is_sure else named
        strays = {
            own.mention: own for own in doubtful if not _are_alike(parse(own.name), usual, own.phrase.type == "person")
        }
        yield [own for own in chain if own.mention not in strays]
        yield from ([own] for own in strays.values())


def _are_alike(one: Name, other: Name, is_person: bool) -> bool:
    short, long = sorted((one, other), key=lambda name: len(name.personal))
    if short.sense and not is_person and (long.sense or not short.is_acronym):
        # "Leipzig" is a place of its own, and not short for "Universität Leipzig".
        return short.sense == long.sense or short.stem == long.stem
    fewer, more = short.personal, long.personal
    is_variant = len(fewer) > 1 and could_be_one_person(one, other)
    is_acronym = (one.is_acronym or other.is_acronym) and one.acronym == other.acronym
    return set(fewer) <= set(more) or one.stem == other.stem or is_variant or is_acronym


class _Context:
    """The names and the nouns in each sentence of a tree."""

    def __init__(self, tree: Tree, named: list[Placed]) -> None:
        self.tree, self.sentences = tree, tree.analysis.sentences.tolist()
        self.names_in: dict[int, list[str]] = defaultdict(list)
        for own in named:
            self.names_in[self.sentences[own.phrase.head]].append(_normal(own))
        self.named_at = {own.name_start: own for own in named}
        self.prominent = _commonest(map(_normal, named), _PROMINENT)
        self.nouns_in: dict[int, list[str]] = defaultdict(list)
        ranks = tree.language.word_ranks()
        for word, tag in enumerate(tree.tags):
            if tag == "NOUN" and ranks.get(tree.forms[word], _STOP_WORDS) >= _STOP_WORDS:
                self.nouns_in[self.sentences[word]].append(tree.lemma(word))

    def profile(self, chain: list[Placed], type: str) -> Profile:
        """Return the profile of a chain, without its mentions."""
        tree, named = self.tree, _named(chain)
        sentences = dict.fromkeys(self.sentences[own.phrase.head] for own in chain)
        near = [*(name for sentence in sentences for name in self.names_in[sentence]), *self.prominent]
        own_names = set(map(_normal, named))
        profile = Profile(
            names=dict(Counter(own.name for own in named)),
            types={type: len(chain)},
            neighbours=_commonest((name for name in near if name not in own_names), _NEIGHBOURS),
            topics=_commonest((noun for sentence in sentences for noun in self.nouns_in[sentence]), _TOPICS),
            is_generic=named[0].is_generic,
        )
        if type == "person":
            stated = Counter(fact for own in chain for fact in facts.personal_facts(tree, own))
            profile.facts = dict(fact for fact, _ in reversed(stated.most_common()))
            profile.roles = _commonest((role for own in chain for role in facts.roles(tree, own)), _TOPICS)
        elif type == "place":
            following = ((own, self.named_at.get(own.name_end + 1)) for own in named)
            regions = (_normal(other) for own, other in following if other and facts.lies_in(tree, own, other))
            profile.regions = _commonest(regions, _TOPICS)
        return profile


def _normal(placed: Placed) -> str:
    return " ".join(parse(placed.name).stem)


def _commonest(items: Iterable[str], most: int) -> tuple[str, ...]:
    return tuple(item for item, _ in Counter(items).most_common(most))
