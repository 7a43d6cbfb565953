"""Converting TIGER-XML phrase structure trees into unlabelled dependencies with content words as heads, as in UD."""

from pathlib import Path
from xml.etree.ElementTree import Element

from anaphor.formats.annotated import Syntax
from anaphor.formats.source import parse_xml

_TAGS = {
    "NN": "NOUN",
    "NE": "PROPN",
    "CARD": "NUM",
    "ART": "DET",
    "KON": "CCONJ",
    **dict.fromkeys(("PPER", "PRF", "PDS", "PIS", "PRELS", "PWS", "PPOSS", "PPOSAT", "PRELAT", "PROAV"), "PRON"),
    **dict.fromkeys(("PDAT", "PIAT", "PWAT"), "DET"),
    **dict.fromkeys(("$.", "$,", "$("), "PUNCT"),
}
_TAGS_BY_PREFIX = {"VV": "VERB", "VA": "AUX", "VM": "AUX", "AP": "ADP", "ADJ": "ADJ", "ADV": "ADV", "KO": "SCONJ"}
_NOMINAL = ("NN", "NE", "PPER", "PRF", "PDS", "PIS", "PRELS", "PWS", "PPOSS", "FM", "PN", "NP", "CNP")


def read_tiger(path: Path) -> tuple[Syntax, list[int]]:
    """Return the dependency trees of a file, and the index of the first word of each sentence."""
    tags: list[str] = []
    parents: list[int] = []
    firsts = []
    for sentence in parse_xml(path).iter("s"):
        firsts.append(len(tags))
        tags += (_tag(word.get("pos", "")) for word in sentence.iter("t"))
        parents += (parent + firsts[-1] if parent >= 0 else -1 for parent in _parents(sentence))
    relations = tuple("root" if parent < 0 else "dep" for parent in parents)
    return Syntax(tuple(tags), ("_",) * len(tags), tuple(parents), relations), firsts


def _tag(tag: str) -> str:
    return _TAGS.get(tag) or next((ud for prefix, ud in _TAGS_BY_PREFIX.items() if tag.startswith(prefix)), "X")


def _parents(sentence: Element) -> list[int]:
    """Return the parent of each word in a sentence, or -1 for the root.

    Words outside every phrase, such as punctuation, are attached to the head of the largest phrase.
    """
    words = {word.get("id", ""): k for k, word in enumerate(sentence.iter("t"))}
    phrases = {phrase.get("id", ""): phrase for phrase in sentence.iter("nt")}
    category = {node.get("id", ""): node.get("pos") or node.get("cat", "") for node in sentence.iter()}
    parents = [-1] * len(words)

    def head(node: str) -> int:
        if node in words:
            return words[node]
        edges = phrases[node].findall("edge")
        parts = sorted((head(e.get("idref", "")), e.get("label", ""), category[e.get("idref", "")]) for e in edges)
        chosen = _head_part(parts)
        for word, _, _ in parts:
            parents[word] = chosen if word != chosen else -1
        return chosen

    below = {edge.get("idref") for edge in sentence.iter("edge")}
    tops = [head(node) for node in phrases if node not in below]
    root = max(tops, key=parents.count, default=0)
    return [root if parent < 0 and word != root else parent for word, parent in enumerate(parents)]


def _head_part(parts: list[tuple[int, str, str]]) -> int:
    """Choose the head word of a phrase from the heads of its parts.

    This is the first noun in a noun phrase, the first conjunct in a coordination, or the verb or predicate that an
    auxiliary goes with.
    """
    auxiliary = any(label == "HD" and kind.startswith(("VA", "VM")) for _, label, kind in parts)
    preferences = (
        [word for word, label, kind in parts if label == "NK" and kind in _NOMINAL],
        [word for word, label, _ in parts if label == "NK"][::-1],
        [word for word, label, _ in parts if auxiliary and label in ("OC", "PD")],
        [word for word, label, _ in parts if label in ("HD", "CJ", "PH", "PNC")],
        [parts[0][0]],
    )
    return next(words[0] for words in preferences if words)
