"""Linked mentions as entities with offsets, a name and a type."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from anaphor.document import Entity, Mention
from anaphor.linking.closest_first import Links
from anaphor.linking.decoding import Decisions
from anaphor.markables.table import Markables

Offsets = tuple[int, int]

_AFTERTHOUGHTS = ("acl", "acl:relcl", "advcl", "appos", "parataxis", "case")


def entities_of(
    text: str, m: Markables, decisions: Iterable[Decisions | Links], singletons: bool, given: Mapping[Offsets, Offsets]
) -> tuple[Entity, ...]:
    """The entities in order of first mention. `given` has the caller's own offsets for word spans."""
    starts, ends = m.analysis.words.starts.tolist(), m.analysis.words.ends.tolist()
    members: dict[int, list[int]] = defaultdict(list)
    mentions: dict[int, list[Mention]] = defaultdict(list)
    places: list[tuple[int, int]] = []
    for k, (antecedent, confidence) in enumerate(_links(decisions)):
        entity, place = places[antecedent] if antecedent >= 0 else (k, None)
        places.append((entity, len(members[entity])))
        head, first, stop = m.phrases[k][:3]
        start, end = given.get((first, stop), (starts[first], ends[stop - 1]))
        members[entity].append(k)
        mentions[entity].append(
            Mention(start, end, text[start:end], (starts[head], ends[head]), place, round(confidence, 4))
        )

    def name(own: list[int]) -> str:
        first, stop = _naming_words(m, own)
        return " ".join(text[starts[first] : ends[stop - 1]].split())

    kept = [entity for entity, own in members.items() if len(own) > 1 or (singletons and m.odds[entity] > 0)]
    return tuple(Entity(k, name(members[e]), _type(m, members[e]), tuple(mentions[e])) for k, e in enumerate(kept))


def _links(decisions: Iterable[Decisions | Links]) -> Iterator[tuple[int, float]]:
    for block in decisions:
        yield from zip(block.antecedents.tolist(), block.confidences.tolist(), strict=True)


def _naming_words(m: Markables, own: list[int]) -> tuple[int, int]:
    """The fullest name, else the first description, else the first mention; without what is said of it after."""

    def merit(k: int) -> tuple[int, bool, bool]:
        row = m.rows[k]
        return len(row.name), row.form in ("name", "noun"), row.form != "possessive"

    head, start, end = m.phrases[max(own, key=merit)][:3]
    for dependent in m.tree.dependents(head, *_AFTERTHOUGHTS):
        if head < dependent < end:
            end = max(m.tree.left_edge(dependent), head + 1)
    while end - 1 > head and m.tree.forms[end - 1] in (",", "(", "-", "–", "—", ":", ";"):
        end -= 1
    return start, end


def _type(m: Markables, own: list[int]) -> str:
    """The type that most mentions have; a name or a noun counts for more than a pronoun."""
    votes: Counter[str] = Counter()
    for k in own:
        votes[m.phrases[k].type] += 1 if m.is_pronoun[k] else 2
    return votes.most_common(1)[0][0]
