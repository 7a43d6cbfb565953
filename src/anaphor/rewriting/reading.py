"""Aligns a result's entities with the dependency trees of its text. Rewriting needs no other input."""

from collections.abc import Iterator

import numpy as np

from anaphor.analysis.prose import Prose
from anaphor.document import Document, Entity, Mention
from anaphor.formats.annotated import tree_head
from anaphor.linking.clustering import Chains
from anaphor.linking.naming import Core, core, naming, referent
from anaphor.mentions.defined_terms import defined_terms
from anaphor.mentions.detection import in_text_order
from anaphor.mentions.table import Mentions
from anaphor.mentions.tree import Tree


class Reading:
    """The mentions of a document that fall on the words of one tree, with their entities and chains.

    Each chain is identified by the index of its first mention.
    """

    def __init__(self, prose: Prose, tree: Tree, placed: dict[tuple[int, int], tuple[Entity, Mention]]) -> None:
        self.prose, self.text = prose, prose.text
        slots = np.array([_slot(tree, *span, mention) for span, (_, mention) in placed.items()])
        starts, ends = np.array(list(placed)).T
        self.m = m = Mentions(tree, in_text_order(slots, starts, ends, np.zeros(len(slots))))
        rows = [placed[phrase.start, phrase.end] for phrase in m.phrases]
        self.mentions = [mention for _, mention in rows]
        self.entities = [entity for entity, _ in rows]
        """The entity of each mention."""
        self.chains = _chains(rows)
        self.by_hand = {k for k, own in enumerate(self.mentions) if own.antecedent is None and self.chains.of[k] != k}
        """The mentions that have been put into their entity without a link, which no doubt can overrule."""
        self.cores = [core(m, k) for k in range(len(m))]
        self.terms = defined_terms(m)
        self.namings: dict[int, Core] = {}
        """For each chain, the core of the mention that names it."""
        self.given_names: dict[int, str] = {}
        """The name of each chain whose entity is called what none of its mentions is, as after a correction."""
        for chain, members in self.chains.members.items():
            self._name(chain, cores := [self.cores[k] for k in members])
            self.namings[chain] = self._with_article(self.namings[chain], cores)

    def _name(self, chain: int, cores: list[Core]) -> None:
        """Find the mention that has the entity's name. A term that a contract defines never names its party."""
        m, name = self.m, self.entities[chain].name
        proper = [own for own in cores if self.terms.parties[own.mention] < 0] or cores
        self.namings[chain] = best = naming(m, proper)
        if (
            name == self.spelt(best)
            or name.lower() in m.language.pronouns
            or not name.strip()
            or self.entities[chain].parts
        ):
            return
        spelt = (own for own in cores if not m.is_pronoun[own.mention] and self.spelt(own) == name)
        whole = (own for own in cores if self.mentions[own.mention].text == name)
        if bearer := next(spelt, None):
            self.namings[chain] = bearer if bearer in proper else best
        elif not any(whole):  # A file of annotations names each entity by its first mention, clauses and all.
            self.given_names[chain] = name

    def _with_article(self, best: Core, cores: list[Core]) -> Core:
        """Prefer "the Cheka" to "Cheka": a heading or a modifier drops an article that the name needs in a sentence."""
        tags, row = self.m.tree.tags, self.m.rows[best.mention]
        if not best.name or tags[best.start] == "DET" or self.m.phrases[best.mention].type == "person":
            return best
        names = (best.name, best.name[tags[best.start] == "ADJ" :])
        alike = (own for own in cores if own.name in names and own.end - own.start == len(own.name) + 1)
        definite = (
            own for own in alike if tags[own.start] == "DET" and self.m.rows[own.mention].definiteness == "definite"
        )
        return best if row.role == "subject" and tags[best.start] != "ADJ" else next(definite, best)

    def spelt(self, own: Core) -> str:
        """Return a core as it would be written as the name of an entity."""
        return self.prose.plain(self.m.language.grammar.name(referent(self.text, self.m, own)))


def readings(document: Document, trees: list[Tree], prose: Prose) -> Iterator[Reading]:
    """Yield a `Reading` for each tree that has mentions. A text has one tree for each of its languages."""
    for tree in trees:
        spans = (
            (tree.analysis.words.between(mention.start, mention.end), (entity, mention))
            for entity in document.entities
            for mention in entity.mentions
            if mention.start < mention.end
        )
        if placed := {span: own for span, own in spans if span[0] < span[1]}:
            yield Reading(prose, tree, placed)


def _slot(tree: Tree, start: int, end: int, mention: Mention) -> int:
    """Return a mention's slot, as `mentions.detection` defines it.

    The mention's own recorded head is used if that is a single word. Otherwise the head is taken from the tree.
    """
    head, after = tree.analysis.words.between(*mention.head)
    if not (start <= head < end and after == head + 1):
        head = tree_head(start, end, tree.parents, tree.tags)
    return 2 * head + any(head < word < end for word in tree.dependents(head, "conj"))


def _chains(rows: list[tuple[Entity, Mention]]) -> Chains:
    """Rebuild the chains from the mentions and their entities.

    If a mention's antecedent is not among the earlier mentions, as can happen in an edited file, the mention is linked
    to the previous mention of its entity. Somebody has then put it there, so the link is certain.
    """
    firsts: dict[int, int] = {}
    members: dict[int, list[int]] = {}
    seen: dict[tuple[int, int, int], int] = {}
    antecedents, confidences = [], []
    for k, (entity, mention) in enumerate(rows):
        own = members.setdefault(firsts.setdefault(entity.id, k), [])
        place = mention.antecedent
        linked = entity.mentions[place] if place is not None and place in range(len(entity.mentions)) else mention
        antecedents.append(seen.get((entity.id, linked.start, linked.end), own[-1] if own else -1))
        confidences.append(1.0 if bool(own) and linked is mention else mention.confidence)
        own.append(k)
        seen[entity.id, mention.start, mention.end] = k
    plurals = (entity for entity, _ in rows if entity.parts and firsts.keys() >= set(entity.parts))
    return Chains(
        of=[firsts[entity.id] for entity, _ in rows],
        members=members,
        antecedents=antecedents,
        confidences=confidences,
        parts={firsts[entity.id]: tuple(firsts[part] for part in entity.parts) for entity in plurals},
    )
