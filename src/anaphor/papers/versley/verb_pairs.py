"""Subject-verb and object-verb pairs from running text, parsed by the analyser."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from anaphor.analysis.analyser import Analyser
from anaphor.analysis.words import split_words
from anaphor.corpora import running_text
from anaphor.corpora.tne import read_tne
from anaphor.formats.output import save
from anaphor.lang.language import Language
from anaphor.mentions.tree import Tree
from anaphor.papers.versley.arguments import Argument, argument

WORDS = 5_000_000

_PIECE = 60_000


def running_texts(corpora: Path, lang: str) -> Iterator[str]:
    """Yield pieces of the texts from which a shipped model may be built.

    The modern texts come first. The novels follow, taking turns with one piece each.
    """
    if lang == "en":
        news = (document.text for document in read_tne(corpora / "tne", "train"))
        yield from _pieces(chain(running_text.read_onestop(corpora / "onestop"), news))
        novels = running_text.read_novels(corpora / "litbank")
    else:
        yield from _pieces(running_text.read_klexikon(corpora / "de-klexikon", "klexikon"))
        yield from _pieces(islice(running_text.read_klexikon(corpora / "de-klexikon", "wiki"), 0, None, 3))
        novels = running_text.read_eltec(corpora / "de-eltec")
    turns = zip_longest(*(_pieces(novel.replace("\r\n", "\n").split("\n\n")) for novel in novels))
    yield from filter(None, chain.from_iterable(turns))


def _pieces(texts: Iterable[str]) -> Iterator[str]:
    piece = ""
    for text in texts:
        piece += text + "\n\n"
        if len(piece) > _PIECE:
            yield piece
            piece = ""
    if piece.strip():
        yield piece


def gather(analyser: Analyser, language: Language, texts: Iterable[str], work: Path) -> tuple[Counter[Argument], int]:
    """Count the pairs in the texts until `WORDS` words have been read. Return the counts and the number of words.

    Each text's pairs are saved in `work`, so that an interrupted run can resume.
    """
    work.mkdir(parents=True, exist_ok=True)
    pairs, total = Counter[Argument](), 0
    for number, text in enumerate(texts):
        if not (file := work / f"{language.code}-{number}.json").exists():
            tree = Tree(analyser(split_words(text, language.spelling), language), language)
            found = [argument(tree, head, type) for head, type in enumerate(tree.analysis.types.names())]
            save([json.dumps({"words": len(tree.forms), "pairs": list(filter(None, found))})], file)
        parsed = json.loads(file.read_bytes())
        pairs.update(Argument(*pair) for pair in parsed["pairs"])
        if (total := total + parsed["words"]) >= WORDS:
            break
    return pairs, total
