"""CRAFT: 97 biomedical articles with standoff coreference annotation, in which some mentions are discontinuous."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from anaphor import formats
from anaphor.document import Tokens
from anaphor.formats.annotated import Annotated, Chains, Span, in_text_order
from anaphor.formats.components import components
from anaphor.formats.offsets import words_between
from anaphor.formats.source import Source, parse_xml


def read_craft(folder: Path, split: str) -> Iterator[Annotated]:
    """Yield the articles of a split, with their original text, the treebank's words, and the identity chains."""
    for name in Source.open(folder / "articles" / "ids" / f"craft-ids-{split}.txt").text.split():
        article = Source.open(folder / "articles" / "txt" / f"{name}.txt")
        [parsed] = formats.read(folder / "structural-annotation" / "dependency" / "conllu" / f"{name}.conllu", "conllu")
        tokens = _placed(parsed.tokens, article)
        marks = folder / "coreference-annotation" / "knowtator-2" / f"{name}.xml"
        yield Annotated(name, article.text, tokens, parsed.syntax, _chains(marks, tokens), place=str(marks))


def _placed(tokens: Tokens, article: Source) -> Tokens:
    starts, ends = [], [0]
    for form in tokens.forms:
        if (start := article.text.find(form, ends[-1])) < 0:
            raise article.error(article.text.count("\n", 0, ends[-1]) + 1, f"the treebank's word {form!r} is missing")
        starts.append(start)
        ends.append(start + len(form))
    return Tokens(tokens.forms, tuple(starts), tuple(ends[1:]), tokens.sentence_starts)


def _chains(path: Path, tokens: Tokens) -> Chains:
    """Read the identity chains of one article.

    CRAFT stores a chain as a separate annotation on its first mention, with an edge to each member of the chain.
    """
    root = parse_xml(path)
    words: dict[str | None, set[int]] = defaultdict(set)
    for annotation in root.iter("annotation"):
        for span in annotation.iter("span"):
            words[annotation.get("id")].update(
                range(*words_between(tokens.starts, tokens.ends, int(span.attrib["start"]), int(span.attrib["end"])))
            )
    at = {vertex.get("id"): tuple(sorted(words[vertex.get("annotation")])) for vertex in root.iter("vertex")}
    edges = [edge for edge in root.iter("triple") if edge.get("property") == "Coreferring strings"]
    links = [(at[edge.get("object")], edge.get("subject")) for edge in edges if at[edge.get("object")]]
    groups = components(dict.fromkeys(mention for mention, _ in links), links)
    return tuple(in_text_order([Span.over(mention) for mention in group]) for group in groups)
