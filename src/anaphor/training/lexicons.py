"""Compiles the lexicons of the package: `python -m anaphor.training.lexicons CORPORA`."""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from anaphor.corpora.running_text import read_klexikon, read_onestop
from anaphor.corpora.tne import read_tne
from anaphor.lang.de import nouns, sources
from anaphor.lexicon import frequencies, genders, wordnet
from anaphor.lexicon.similarity import DEPTH
from anaphor.lexicon.storage import packed

_LEXICOGRAPHER_FILES = {
    "person": [18],
    "group": [14],
    "place": [15],
    "time": [28],
    "animal": [5],
    "thing": [6, 8, 13, 17, 20, 27],
    "event": [4, 11, 19, 22],
    "abstract": [7, 9, 10, 12, 16, 21, 23, 24, 25, 26],
}
_MAJORITY = 9
_NOTE = re.compile(r"\s*\([^()]*\)")


def compile_wordnet(folder: Path) -> dict[str, np.ndarray]:
    """Compile the nouns in Princeton WordNet's database files into arrays."""
    synsets = [row.partition(" | ")[0].split() for row in _rows(folder / "data.noun")]
    number = {fields[0]: k for k, fields in enumerate(synsets)}
    hypernyms = [[number[row[k + 1]] for k, field in enumerate(row) if field in ("@", "@i")] for row in synsets]
    entries = (row.split() for row in _rows(folder / "index.noun"))
    senses = {entry[0].replace("_", " "): [number[offset] for offset in entry[-int(entry[2]) :]] for entry in entries}
    classes = {file: name for name, files in _LEXICOGRAPHER_FILES.items() for file in files}
    arrays = _arrays(senses, hypernyms, [classes.get(int(row[1]), "") for row in synsets])
    return arrays | {"counts": _counts(folder, number, wordnet.Compiled(arrays))}


def _counts(folder: Path, number: Mapping[str, int], net: wordnet.Compiled) -> np.ndarray:
    """Return a frequency count for each sense.

    A sense counts once, plus once for each time that it was tagged. Its count is also added to every sense above it in
    the hypernym hierarchy.
    """
    offsets = {key: offset for key, offset, *_ in map(str.split, _rows(folder / "index.sense")) if "%1" in key}
    own, counts = np.ones(len(number), dtype=np.int32), np.zeros(len(number), dtype=np.int32)
    for key, _, tagged in map(str.split, _rows(folder / "cntlist.rev")):
        if key in offsets:
            own[number[offsets[key]]] += int(tagged)
    for sense, count in enumerate(own):
        counts[np.array(list(wordnet.ancestors(net, [sense], DEPTH)))] += count
    return counts


def compile_frequencies(texts: Iterable[str]) -> list[str]:
    """Return the words that occur five times or more, the most frequent first."""
    counts = Counter(word for text in texts for word in re.findall(r"[^\W\d_]+", text.lower()))
    return [word for word, count in counts.most_common() if count >= 5]


def compile_thesaurus(file: Path) -> dict[str, np.ndarray]:
    """Compile the nouns of OpenThesaurus into arrays.

    OpenThesaurus does not rank a word's senses, so the senses in which the word has no usage note are put first.
    """
    above: dict[tuple[str, ...], frozenset[str]] = {}
    for terms in (row.split("|")[1:] for row in _rows(file) if row.startswith("-|")):
        own = tuple(term for term in terms if not term.endswith(sources.HYPERNYM_MARK))
        if any(term[:1].isupper() for term in own):
            above[own] = frozenset(
                term.removesuffix(sources.HYPERNYM_MARK) for term in terms if term.endswith(sources.HYPERNYM_MARK)
            )
    synsets = list(above)
    holders = defaultdict(list)
    for k, synset in enumerate(synsets):
        holders[synset[0]].append(k)
    hypernyms = [
        sorted({k for term in terms for k in holders.get(term, ()) if terms.issuperset(synsets[k])})
        for terms in above.values()
    ]
    classes = _classes([{_NOTE.sub("", term) for term in synset} for synset in synsets], hypernyms)
    ranked = defaultdict(list)
    for k, synset in enumerate(synsets):
        for term in synset:
            if (bare := _NOTE.sub("", term).strip())[:1].isupper():
                ranked[nouns.plain(bare)].append((bare != term, not classes[k], k))
    return _arrays({lemma: [k for *_, k in sorted(own)] for lemma, own in ranked.items()}, hypernyms, classes)


def _classes(synsets: Sequence[set[str]], hypernyms: Sequence[Sequence[int]]) -> list[str]:
    """Return the semantic class of each synset, which is the class of the nearest root above it."""
    roots = [(name, set(root.split("|"))) for name, listed in sources.CLASS_ROOTS.items() for root in listed]
    classes = [next((name for name, terms in roots if terms <= synset), "") for synset in synsets]
    while True:
        wider = [
            own or next(filter(None, (classes[k] for k in up)), "") for own, up in zip(classes, hypernyms, strict=True)
        ]
        if wider == classes:
            return classes
        classes = wider


def _arrays(
    senses: Mapping[str, list[int]], hypernyms: Sequence[list[int]], classes: Sequence[str]
) -> dict[str, np.ndarray]:
    return {
        "lemmas": packed(senses),
        "senses": np.fromiter(chain(*senses.values()), dtype=np.int32),
        "sense_counts": np.fromiter(map(len, senses.values()), dtype=np.uint8),
        "hypernyms": np.fromiter(chain(*hypernyms), dtype=np.int32),
        "hypernym_counts": np.fromiter(map(len, hypernyms), dtype=np.uint8),
        "classes": np.array([wordnet.CLASSES.index(name) for name in classes], dtype=np.uint8),
    }


def compile_first_names(folder: Path) -> dict[str, list[str]]:
    """Return the census's first names by gender, keeping those where at least nine in ten bearers have that gender."""
    men, women = (
        {row.split()[0].lower(): float(row.split()[1]) for row in _rows(folder / "names" / f"dist.{sex}.first")}
        for sex in ("male", "female")
    )
    return {
        gender: sorted(name for name, share in own.items() if share >= _MAJORITY * other.get(name, 0))
        for gender, own, other in (("masculine", men, women), ("feminine", women, men))
    }


def compile_noun_genders(texts: Iterable[str]) -> dict[str, list[str]]:
    """Group German nouns by gender, judging by the articles that precede them in running text.

    The key "" holds the nouns that show no single gender.
    """
    sign = {word: gender for gender, listed in sources.GENDER_SIGNS.items() for word in listed}
    phrase = re.compile(rf"\b((?i:{'|'.join(sign)})) (?:{sources.ADJECTIVE} )?([A-ZÄÖÜ][a-zäöüß]+)\b(?!-| [A-ZÄÖÜ])")
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for article, noun in phrase.findall(text):
            seen[nouns.plain(noun)][sign[article.lower()]] += 1
    found = defaultdict(list)
    for noun, counts in sorted(seen.items()):
        # "den" also goes with plurals and "das" can be a relative pronoun, so other articles must show that the noun is
        # singular.
        if counts.total() > 1 and counts["feminine"] + counts["masculine or neuter"] > counts.total() / 10:
            found[_gender(counts)].append(noun)
    return dict(found)


def _gender(counts: Counter[str]) -> str:
    if counts["feminine"] >= 0.85 * counts.total():
        return "feminine"
    if counts["feminine"] > 0.15 * counts.total():
        return ""
    clear = (
        own for own, other in (("masculine", "neuter"), ("neuter", "masculine")) if counts[own] > 4 * counts[other]
    )
    return next(clear, "masculine or neuter")


def _rows(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith(" ")]


def main(corpora: Path) -> None:
    """Write every lexicon into the package."""
    thesaurus = corpora / "wordnet-de-openthesaurus" / "usr" / "share" / "mythes" / "th_de_DE_v2.dat"
    for language, arrays in (("en", compile_wordnet(corpora / "wordnet-en")), ("de", compile_thesaurus(thesaurus))):
        np.savez_compressed(wordnet.file(language), allow_pickle=False, **arrays)
    news = chain(read_onestop(corpora / "onestop"), (text.text for text in read_tne(corpora / "tne", "train")))
    frequencies.file("en").write_text(
        json.dumps(compile_frequencies(news), ensure_ascii=False) + "\n", encoding="utf-8"
    )
    articles = (text for part in ("klexikon", "wiki") for text in read_klexikon(corpora / "de-klexikon", part))
    for name, listed in (
        ("first-names", compile_first_names(corpora / "names-census")),
        ("de", compile_noun_genders(articles)),
    ):
        genders.file(name).write_text(json.dumps(listed, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
